"""One pass over a text's mentions, in reading order, that gives each its person."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.antecedents import (
    find_rival,
    may_be_patient_in_dialogue,
    rival_wins,
)
from medparity.variants.patient.contest import Contest, attends, speaks
from medparity.variants.patient.document import Document
from medparity.variants.patient.identities import (
    is_brought_by_guest,
    is_singled_out,
    names_patient,
    restates_patient,
)
from medparity.variants.patient.lexicon import Kind, Sex
from medparity.variants.patient.mention import Mention, Person
from medparity.variants.patient.protagonist import addresses_guest, is_presented, writer_is_patient

_MENTIONS_REMEMBERED = 12
_SOME_OTHER = lex.word_set("other own older younger first previous")


def name_sex(doc: Document, mention: Mention) -> Sex | None:
    name = None if mention.given_name is None else lex.FIRST_NAMES.get(doc.low[mention.given_name])
    return name.sex if name else None


class Resolver:
    def __init__(self, doc: Document, mentions: list[Mention], anchor: Mention | None) -> None:
        self.doc, self.mentions, self.anchor = doc, mentions, anchor
        self.is_first_person = writer_is_patient(doc, mentions, anchor)
        self._anchored = {anchor.root} if anchor else set()
        if doc.is_dialogue:
            self._anchored.update([m.root for m in mentions if is_presented(doc, m)][:1])

    def resolve(self) -> Person:
        """Set each mention's person, and return the patient."""
        sex = self._stated_sex()
        if sex is None:
            # Learn the sex from pronouns that can mean nobody else before weighing doubtful ones.
            sex = self._pass(None, is_cautious=True).sex
        return self._pass(sex, is_cautious=False)

    def _stated_sex(self) -> Sex | None:
        own = [m for m in self.mentions if m.root in self._anchored or m.kind is Kind.FIELD]
        stated = next((mention.sex for mention in own if mention.sex), None)
        if stated is None and self.anchor and self.doc.is_dialogue:
            return name_sex(self.doc, self.anchor)
        return stated

    def _pass(self, sex: Sex | None, *, is_cautious: bool) -> Person:
        self._patient = patient = Person(Kind.PATIENT, sex, is_patient=True)
        self._is_cautious = is_cautious
        self._known: dict[str, Person] = {}
        self._has_others = False
        if self.anchor:
            self._learn(patient, self.anchor)
        for n, mention in enumerate(self.mentions):
            mention.person = self._person_of(mention, n)
            self._learn(mention.person, mention)
        if patient.sex is None:
            by_name = (name_sex(self.doc, m) for m in self.mentions if m.person is patient)
            patient.sex = next(filter(None, by_name), None)
        return patient

    def _learn(self, person: Person, mention: Mention) -> None:
        doc = self.doc
        person.sex = person.sex or mention.sex
        if not person.is_patient and mention.is_third_person:
            self._has_others = True
            person.sex = person.sex or name_sex(doc, mention)
            mention.attends = attends(doc, mention)
            person.is_informant |= mention.attends
        if mention.age is not None and person.years is None:
            person.years = doc.years(mention.age)
        if mention.noun is not None and mention.kind is not Kind.PATIENT:
            is_baby = doc.low[mention.noun] in lex.SPEECHLESS
            person.noun = person.noun or doc.low[mention.noun if is_baby else mention.head]
            if not (person.is_patient and mention.same_as):
                self._known[doc.low[mention.head]] = person
        if mention.kind is Kind.NAME or (mention.is_name and person.is_patient):
            words = {doc.low[i] for i in (mention.given_name, mention.head) if i is not None}
            person.name_words = max(person.name_words, len(words) + (mention.title is not None))
            for word in words:
                self._known.setdefault(word, person)

    def _person_of(self, mention: Mention, n: int) -> Person:
        doc, patient = self.doc, self._patient
        if mention.root in self._anchored and patient.could_be(mention.sex):
            return patient
        if mention.same_as:
            return mention.same_as.person
        if mention.kind is Kind.PRONOUN:
            return self._of_pronoun(mention, n)
        if (
            mention.is_possessed
            and patient.could_be(mention.sex)
            and self._is_somebodys(mention, n)
        ):
            return patient
        word = doc.low[mention.head if mention.given_name is None else mention.given_name]
        known = self._known.get(word)
        if known and not known.could_be(mention.sex):
            known = None
        if known and (mention.kind is Kind.NAME or self._refers_back(mention, known)):
            return known
        return patient if self._is_patient(mention) else Person(mention.kind)

    def _refers_back(self, mention: Mention, known: Person) -> bool:
        if mention.title is not None:  # a doctor, who may share a name with the patient
            is_patient_too = self.anchor is not None and self.anchor.root.kind is Kind.CLINICIAN
            return is_patient_too or not known.is_patient
        if known.is_patient:
            is_definite = mention.determiner in ("the", "this") and mention.age is None
            return is_definite and not is_singled_out(self.doc, mention)
        is_definite = mention.determiner in ("the", "this") or mention.kind is not Kind.PERSON
        return (
            is_definite and mention.determiner not in ("a", "an", "another") and mention.age is None
        )

    def _is_patient(self, mention: Mention) -> bool:
        doc, patient = self.doc, self._patient
        if not patient.could_be(mention.sex or name_sex(doc, mention)):
            return False
        if mention.kind in (Kind.FIELD, Kind.PATIENT):
            is_second = doc.low[mention.head - 1] in ("other", "source")
            return mention.determiner != "another" and not is_second
        if mention.kind is Kind.PARTICIPANT and doc.low[mention.head] != "you":
            return self.is_first_person or doc.speaker(mention.head) == "patient"
        if not mention.is_third_person:
            return doc.speaker(mention.head) == "clinician" and not addresses_guest(doc, mention)
        if mention.kind is Kind.NAME:
            return names_patient(doc, mention, patient, is_first_person=self.is_first_person)
        is_somebody_met = self.is_first_person and mention.determiner in ("the", "this")
        if is_somebody_met or mention.is_possessed:
            return False
        return restates_patient(doc, mention, patient)

    def _is_somebodys(self, mention: Mention, n: int) -> bool:
        """Whether this is the patient as another's relative, as in "she says her son fell"."""
        doc, anchor = self.doc, self.anchor
        word = doc.low[mention.head]
        if doc.low[mention.first + 1] in _SOME_OTHER:
            return False
        if anchor and anchor.is_possessed and word == doc.low[anchor.head]:
            return mention.determiner == anchor.determiner
        if doc.is_dialogue:
            return is_brought_by_guest(doc, mention, self._patient)
        owner = self.mentions[n - 1]
        if n == 0 or owner.head != mention.first or owner.is_patient:
            return False
        return word in lex.INVERSE_KIN.get(owner.person.noun, ())

    def _of_pronoun(self, pronoun: Mention, n: int) -> Person:
        doc, patient = self.doc, self._patient
        earlier = self.mentions[max(0, n - _MENTIONS_REMEMBERED) : n][::-1]
        rival = find_rival(doc, pronoun, earlier) if self._has_others else None
        is_ruled_out = doc.is_dialogue and not may_be_patient_in_dialogue(
            doc, pronoun, earlier, rival
        )
        if is_ruled_out or not self._could_mean_patient(pronoun):
            return rival.person if rival else Person(Kind.PRONOUN)
        if rival is None:
            return patient
        is_doubtful = self._is_cautious and patient.sex is None and rival.person.sex is not None
        wins = is_doubtful or rival_wins(Contest(doc, pronoun, rival, earlier, patient))
        return rival.person if wins else patient

    def _could_mean_patient(self, pronoun: Mention) -> bool:
        if self.is_first_person or not self._patient.could_be(pronoun.sex):
            return False
        if pronoun.is_subject and self._patient.is_infant and speaks(self.doc, pronoun):
            return self.doc.is_dialogue
        verb = self.doc.low[self.doc.past_adverbs(pronoun.head + 1)]
        if pronoun.is_subject and verb in lex.PRESCRIBING:
            return False
        # In "a mother brings her son", nothing before the son can mean him.
        root = self.anchor and self.anchor.root
        return not (root and root.is_possessed and pronoun.head < root.head)
