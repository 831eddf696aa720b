"""One pass over a text's mentions, in reading order, that gives each its person."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.identities import (
    is_brought_by_guest,
    is_singled_out,
    names_patient,
    restates_patient,
)
from medparity.variants.patient.lexicon import Kind, Sex
from medparity.variants.patient.mention import Mention, Person
from medparity.variants.patient.pronouns import Contest, attends, speaks
from medparity.variants.patient.protagonist import addresses_guest, is_presented, says_own_name

_MENTIONS_REMEMBERED = 12
_TOKENS_REMEMBERED_IN_DIALOGUE = 70
_SENTENCES_AN_INFORMANT_STAYS = 3
_FEWEST_STRAYS = 4
_NO_ANTECEDENTS = (Kind.PARTICIPANT, Kind.VOCATIVE)
_SOME_OTHER = lex.word_set("other own older younger first previous")


def name_sex(doc: Document, mention: Mention) -> Sex | None:
    name = None if mention.given_name is None else lex.FIRST_NAMES.get(doc.low[mention.given_name])
    return name.sex if name else None


class Resolver:
    def __init__(self, doc: Document, mentions: list[Mention], anchor: Mention | None) -> None:
        self.doc, self.mentions, self.anchor = doc, mentions, anchor
        self.is_first_person = not doc.is_dialogue and self._writer_is_patient()
        self._anchored = {anchor.root} if anchor else set()
        if doc.is_dialogue and (
            presented := next((m for m in mentions if is_presented(doc, m)), None)
        ):
            self._anchored.add(presented.root)

    def _writer_is_patient(self) -> bool:
        doc, anchor = self.doc, self.anchor
        if anchor is None:
            return "my" in doc.vocabulary or any(
                m.kind is Kind.PARTICIPANT for m in self.mentions[:6]
            )
        if anchor.root.kind is Kind.PARTICIPANT or says_own_name(doc, anchor):
            return True
        if anchor.kind is not Kind.PERSON or anchor.root.determiner:
            return False
        # "27 year old guy here", and "24F, I have hives on my arms".
        is_here = doc.low[anchor.last + 1] == "here" and not doc.is_word(anchor.last + 2)
        following = next((m for m in self.mentions if m.head > anchor.last and not m.same_as), None)
        is_writer_next = (
            following is None or following.kind is Kind.PARTICIPANT or following.determiner == "my"
        )
        return is_here or (
            is_writer_next and "my" in doc.vocabulary and "patient" not in doc.vocabulary
        )

    def resolve(self) -> Person:
        """Set each mention's person, and return the patient."""
        sex = self._stated_sex()
        if sex is None:
            # Learn the sex from pronouns that can mean nobody else before weighing doubtful ones.
            sex = self._pass(None, is_cautious=True).sex
        return self._pass(sex, is_cautious=False)

    def has_stray_pronouns(self) -> bool:
        """Whether most pronouns mean nobody whom the text names: "a 44-year-old male. She fell"."""
        if self.doc.is_dialogue or self.is_first_person:
            return False
        people = [mention.person for mention in self.mentions if mention.kind is Kind.PRONOUN]
        strays = sum(person.kind is Kind.PRONOUN for person in people)
        return strays >= _FEWEST_STRAYS and 2 * strays > len(people)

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
        if not person.is_patient and mention.kind not in _NO_ANTECEDENTS:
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
            self._known.update(dict.fromkeys([w for w in words if w not in self._known], person))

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
            return mention.determiner != "another"
        if mention.kind is Kind.PARTICIPANT and doc.low[mention.head] != "you":
            return self.is_first_person or doc.speaker(mention.head) == "patient"
        if mention.kind in _NO_ANTECEDENTS:
            return doc.speaker(mention.head) == "clinician" and not addresses_guest(doc, mention)
        if mention.kind is Kind.NAME:
            return names_patient(doc, mention, patient, is_first_person=self.is_first_person)
        is_somebody_met = self.is_first_person and mention.determiner in ("the", "this")
        return not (is_somebody_met or mention.is_possessed) and restates_patient(
            doc, mention, patient
        )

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
        rival = self._rival(pronoun, earlier) if self._has_others else None
        if not self._could_mean_patient(pronoun, earlier, rival):
            return rival.person if rival else Person(Kind.PRONOUN)
        if rival is None:
            return patient
        if doc.is_dialogue:
            wins = self._was_named_last(pronoun, rival, earlier)
        else:
            is_doubtful = self._is_cautious and patient.sex is None and rival.person.sex is not None
            wins = is_doubtful or Contest(doc, pronoun, rival, earlier, patient).rival_wins()
        return rival.person if wins else patient

    def _rival(self, pronoun: Mention, earlier: list[Mention]) -> Mention | None:
        """The likeliest other person: the nearest subject, or else the nearest of known sex."""
        rivals = [
            other
            for other in earlier
            if not other.person.is_patient
            and other.person.could_be(pronoun.sex)
            and other.kind not in _NO_ANTECEDENTS
            and self._is_remembered(other, pronoun)
        ]
        if not rivals:
            return None
        owned = self.doc.low[pronoun.head + 1]
        for other in rivals:
            if owned in lex.INVERSE_KIN.get(other.person.noun, ()):
                return other
        subject = next((other for other in earlier if other.is_subject), None)
        if subject in rivals:
            return subject
        return next((other for other in rivals if other.person.sex), rivals[0])

    def _is_remembered(self, other: Mention, pronoun: Mention) -> bool:
        doc = self.doc
        if "guest" in doc.speakers:
            return self._is_still_the_topic(other, pronoun)
        if doc.is_dialogue:
            return pronoun.head - other.head < _TOKENS_REMEMBERED_IN_DIALOGUE
        stays = _SENTENCES_AN_INFORMANT_STAYS if other.person.is_informant else 1
        return pronoun.sentence - other.sentence <= stays

    def _is_still_the_topic(self, other: Mention, pronoun: Mention) -> bool:
        """With a guest, talk returns to the patient unless a turn takes up the other at once."""
        doc = self.doc
        is_the_guest = other.root.kind is Kind.PARTICIPANT or doc.reads(
            other.first - 2, "is", "this"
        )
        turns = doc.turn(pronoun.head) - doc.turn(other.head)
        takes_up = (
            turns == 1
            and pronoun.is_subject
            and doc.turn(pronoun.head - 8) < doc.turn(pronoun.head)
        )
        return not is_the_guest and (turns == 0 or (takes_up and other.kind is not Kind.PERSON))

    def _could_mean_patient(
        self, pronoun: Mention, earlier: list[Mention], rival: Mention | None
    ) -> bool:
        doc, anchor = self.doc, self.anchor
        if self.is_first_person or not self._patient.could_be(pronoun.sex):
            return False
        if not doc.is_dialogue:
            if pronoun.is_subject and self._patient.is_infant and speaks(doc, pronoun):
                return False
            # In "a mother brings her son", nothing before the son can mean him.
            return not (anchor and anchor.root.is_possessed and pronoun.head < anchor.root.head)
        if doc.speaker(pronoun.head) == "patient":
            return False
        if "guest" in doc.speakers or "patient" not in doc.speakers:
            return True
        # With the patient in the room, only dictation and asides to staff use the third person.
        near = doc.words_before(pronoun.head, 4) + doc.words_after(pronoun.head, 5)
        if "you" in near or "your" in near:
            return False
        is_dictation = any(m.is_patient and m.kind not in _NO_ANTECEDENTS for m in earlier[:3])
        is_order = rival is not None and rival.kind is Kind.CLINICIAN and not pronoun.is_subject
        return is_dictation or is_order or rival is None

    def _was_named_last(self, pronoun: Mention, rival: Mention, earlier: list[Mention]) -> bool:
        """In a dialogue, people talk of whoever was named last."""
        for other in earlier[: earlier.index(rival)]:
            is_greeted = other.kind is Kind.NAME and self.doc.low[other.first - 1] in (
                ",",
                *lex.GREETINGS,
            )
            if other.is_patient and other.kind not in _NO_ANTECEDENTS and not is_greeted:
                return False
        if rival.person.sex is None and rival.kind is not Kind.KIN:
            subject = next((other for other in earlier if other.is_subject), rival)
            is_dictation = subject.is_patient and self.doc.turn(subject.head) == self.doc.turn(
                pronoun.head
            )
            return pronoun.is_subject and not is_dictation and "guest" not in self.doc.speakers
        return True
