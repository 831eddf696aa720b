"""Whom a "he" or "she" means when the patient and somebody else could both be meant.

Clinical text is about the patient, so the patient is the answer unless the sentence gives a reason
for the rival. A rival is either an informant, who reports on or attends to the patient ("her
mother says"), or has a story of their own ("her mother died at 50").
"""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.grammar import role_of
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention, Person

_NEW_CLAUSE = lex.CONJUNCTIONS | {",", ";", ":"}
_PASSIVE = (["is"], ["was"], ["'s"])


def attends(doc: Document, mention: Mention) -> bool:
    """Whether this mention shows its person reporting on the patient or looking after them."""
    lead = doc.words_before(mention.first, 12)
    if lead[-1:] in (["by"], ["with"]) and not lex.ESCORTING.isdisjoint(lead):
        return True
    if lead[-1:] == ["per"] or lead[-2:] in (["according", "to"], ["explains", "to"]):
        return True
    for i in range(mention.last + 1, min(doc.sentence_end(mention.last), mention.last + 12)):
        if doc.low[i] in ("he", "she") or not mention.is_subject:
            break
        if doc.low[i] in lex.INFORMING and doc.low[i - 1] not in lex.DETERMINERS:
            return True
    return False


def speaks(doc: Document, subject: Mention) -> bool:
    verbs, _ = doc.verbs_after(subject.last)
    is_passive = len(verbs) > 1 and verbs[-2] in ("is", "was", "been") and verbs[-1].endswith("ed")
    return (
        bool(verbs)
        and verbs[-1] in lex.REPORTING
        and not is_passive
        and "not" not in doc.low[subject.last : subject.last + 3]
    )


class Contest:
    """A pronoun, its rival, and the resolved mentions before it, nearest first."""

    def __init__(
        self,
        doc: Document,
        pronoun: Mention,
        rival: Mention,
        earlier: list[Mention],
        patient: Person,
    ) -> None:
        self.doc, self.pronoun, self.rival, self.patient = doc, pronoun, rival, patient
        self.at = pronoun.head
        self.earlier = earlier
        self.other = rival.person
        self.subject = next((mention for mention in earlier if mention.is_subject), None)
        self.rival_is_subject = self.subject is not None and self.subject.person is self.other
        self.in_rivals_sentence = rival.sentence == pronoun.sentence
        self.opens_clause = doc.low[doc.before(self.at - 1, *lex.SUBORDINATORS)] in _NEW_CLAUSE

    def rival_wins(self) -> bool:
        role = role_of(self.doc, self.at)
        if role == "subject":
            return self._as_subject()
        if role == "object":
            return self._as_object()
        if role == "reflexive":
            nearest = self.earlier[0]
            return not nearest.is_patient if nearest.last == self.at - 1 else self.rival_is_subject
        return self._as_possessive(is_standalone=role == "standalone")

    @property
    def _rival_informs(self) -> bool:
        if self.other.kind is Kind.CLINICIAN:
            return True
        return self.other.is_informant and (
            self.rival.attends or not self.rival.is_subject or self.rival.kind is Kind.PRONOUN
        )

    @property
    def _rival_has_the_floor(self) -> bool:
        """Whether the rival is the nearest subject, or the main one of the last sentence."""
        if self.rival_is_subject:
            return True
        subjects = [mention for mention in self.earlier if mention.is_subject]
        main = [mention for mention in subjects if mention.sentence == subjects[0].sentence]
        return bool(main) and main[-1].person is self.other

    @property
    def _patient_came_between(self) -> bool:
        return any(m.is_patient and m.head > self.rival.last for m in self.earlier)

    def _as_subject(self) -> bool:
        verbs, after = self.doc.verbs_after(self.at)
        if self._names_patient_later(after) or self._is_asked or self._continues_past_infant():
            return True
        if self._rival_informs and self._acts_on_patient(verbs, after):
            return True
        if self.other.kind is Kind.CLINICIAN:
            return self._is_clinicians_part(verbs)
        if self._continues_a_life(verbs, after):
            return True
        if self._rival_informs:
            return self._is_informants_part(verbs, after)
        return self.rival_is_subject and self._continues_a_story(verbs, after)

    @property
    def _is_asked(self) -> bool:
        """As in "the patient asks her if she would"."""
        nearest = self.earlier[0]
        is_question = self.doc.low[self.at - 1] in ("if", "whether") and nearest.last == self.at - 2
        return (
            is_question
            and nearest.person is self.other
            and self.doc.verbs_after(self.at)[0][:1] == ["would"]
        )

    def _continues_past_infant(self) -> bool:
        """An infant does little but feed and cry, so an adult who is the subject stays so."""
        if not self.patient.is_infant or not self.rival_is_subject or self._patient_came_between:
            return False
        is_quoted = self.rival.attends and self.rival.kind is not Kind.PRONOUN
        predicate = self.doc.words_after(self.at, 8)
        is_babyish = not (
            lex.INFANT_MATTERS.isdisjoint(predicate) and lex.STATES.isdisjoint(predicate)
        )
        is_adult = (
            self.other.noun in ("mother", "mom", "mum", "woman") or self.rival.kind is Kind.PRONOUN
        )
        return (
            is_adult
            and not is_quoted
            and not is_babyish
            and not self.in_rivals_sentence
            and not self.other.is_informant
        )

    def _names_patient_later(self, start: int) -> bool:
        """A pronoun cannot be the patient whom its own clause names: "she found the patient"."""
        low = self.doc.low
        for i in range(start, min(self.doc.sentence_end(self.at), start + 10)):
            if low[i] in _NEW_CLAUSE or low[i] in ("who", "which"):
                break
            is_child = low[i - 1] == "the" and low[i] in lex.YOUNG and self.patient.is_minor
            is_kin = (
                self._rival_informs
                and low[i - 1] in lex.PRONOUN_SEX
                and self._is_patient_to_rival(i)
            )
            if (
                low[i] in ("patient", "pt")
                or is_child
                or (is_kin and low[i + 1] not in ("died", "had"))
            ):
                return True
        return False

    def _is_patient_to_rival(self, i: int) -> bool:
        """Whether the word is what the patient is to the rival: "husband", if that is a wife."""
        word = self.doc.low[i]
        is_inverse = word in lex.INVERSE_KIN.get(self.other.noun, ())
        return is_inverse and self.patient.could_be(lex.NOUNS[word].sex)

    def _acts_on_patient(self, verbs: list[str], after: int) -> bool:
        """As in "she found her", where two people are needed, and "she noticed that she limped"."""
        doc = self.doc
        second = doc.past(after, "that", "about", "for", "without", "to", "at", "on")
        has_object = doc.low[after] not in lex.PRONOUN_SEX and verbs[:1] not in _PASSIVE
        if has_object and doc.low[after + 1] in ("on", "to", "for"):
            second = after + 2  # he started CPR on him
        if not verbs or lex.PRONOUN_SEX.get(doc.low[second]) != self.pronoun.sex:
            return False
        role = role_of(doc, second)
        if role == "object":
            return True
        if role != "subject" or verbs[-1] not in lex.INFORMING:
            return False
        is_witness = verbs[-1] in lex.ATTENDING and self._rival_has_the_floor
        if is_witness or self.patient.is_small_child:
            return True
        inner_verbs, inner_after = doc.verbs_after(second)
        is_object = lex.PRONOUN_SEX.get(doc.low[inner_after]) == self.pronoun.sex
        return bool(inner_verbs) and is_object and role_of(doc, inner_after) == "object"

    def _is_clinicians_part(self, verbs: list[str]) -> bool:
        """Tells "the surgeon says he will operate" from "the surgeon says he needs a scan"."""
        is_passive = not {"is", "was", "be", "been"}.isdisjoint(verbs[:-1]) and verbs[-1].endswith(
            "ed"
        )
        is_quoted = (
            self.rival_is_subject
            and self.in_rivals_sentence
            and self.doc.low[self.doc.before(self.at - 1, "that")] in lex.REPORTING
        )
        if is_quoted and not lex.ATTENDING.isdisjoint(verbs):
            return True
        if is_passive or not verbs:
            return False
        if not lex.TREATING.isdisjoint(verbs):
            return self._rival_has_the_floor or (self.other.is_informant and verbs[0].endswith("s"))
        is_own_experience = verbs[-1] in ("done", "seen", "performed") or verbs[0] in (
            "wants",
            "would",
            "plans",
            "cannot",
        )
        return is_quoted and is_own_experience

    def _is_informants_part(self, verbs: list[str], after: int) -> bool:
        """As in "her daughter says she is worried", and whatever a small child cannot do."""
        low = self.doc.low
        predicate = {*verbs, low[after], *(low[after + 1 : after + 3] if verbs in _PASSIVE else ())}
        looks_on = not lex.ATTENDING.isdisjoint(predicate) and self.doc.low[after] != "it"
        is_speaking = speaks(self.doc, self.pronoun)
        if self.patient.is_small_child:
            return looks_on or is_speaking or not lex.PARENTING.isdisjoint(verbs)
        if not self._rival_has_the_floor:
            return False
        if self.in_rivals_sentence and self._sets_self_apart(verbs):
            return True
        if self.other.sex is None:
            return False
        adds_more = self.doc.low[self.at + 1] in ("also", "further")
        goes_on_speaking = self.opens_clause if self.in_rivals_sentence else adds_more
        return looks_on or (is_speaking and goes_on_speaking and verbs[-1] != "denies")

    def _sets_self_apart(self, verbs: list[str]) -> bool:
        """As in "her roommate asks if she needs it too" and "an officer says he gave naloxone"."""
        is_stranger = self.other.kind in (Kind.ROLE, Kind.PERSON)
        is_first_aid = is_stranger and len(verbs) == 1 and verbs[0] in lex.PARENTING
        is_asking = self.doc.low[self.at - 1] in ("if", "whether")
        rest = self.doc.words_after(self.at, 8)
        is_retired = (self.patient.years or 0) >= 70
        if is_retired and not {"job", "shift", "shifts", "works"}.isdisjoint(rest):
            return True
        return is_first_aid or (
            is_asking and not {"too", "also", "herself", "himself"}.isdisjoint(rest)
        )

    def _continues_a_life(self, verbs: list[str], after: int) -> bool:
        """As in "Her mother had a stroke. She died at 60."."""
        low = self.doc.low
        if self.other.kind is not Kind.KIN:
            return False
        if "died" in verbs or ("passed" in verbs and low[after - 1] == "away"):
            return True
        if not self.rival_is_subject or self._rival_informs:
            return False
        if not lex.LIFE_EVENTS.isdisjoint((*verbs, low[after])):
            return low[after + 1] != "for"
        has_age = (
            verbs in _PASSIVE and low[after].isdecimal() and not self.doc.is_content(after + 1)
        )
        was_diagnosed = verbs == ["was", "diagnosed"] and low[after] in ("at", "in")
        return was_diagnosed or (has_age and not self.in_rivals_sentence)

    def _continues_a_story(self, verbs: list[str], after: int) -> bool:
        doc = self.doc
        predicate = doc.words_after(self.at, 15)
        if self._patient_came_between or (self.other.sex is None and not self.in_rivals_sentence):
            return False
        if doc.is_family_history(self.at) and (self.opens_clause or not self.in_rivals_sentence):
            return True
        if self.patient.is_small_child and not lex.ADULT_MATTERS.isdisjoint(predicate):
            return True
        if self.opens_clause:
            return self.in_rivals_sentence and self._keeps_subject(verbs, predicate)
        is_bereaved = not lex.PARTING.isdisjoint(doc.verbs_after(self.rival.last)[0])
        is_early = is_bereaved and verbs == ["was"] and self._is_childhood(after)
        return (
            self.in_rivals_sentence
            and not is_early
            and (self.other.sex is not None or self._keeps_subject(verbs, predicate))
        )

    def _keeps_subject(self, verbs: list[str], predicate: list[str]) -> bool:
        """A second clause keeps the first one's subject, unless it sounds like the patient."""
        is_main_subject = self.doc.opens_sentence(
            self.rival.root.first - (self.rival.determiner == "'s") * 2
        )
        words = {*verbs[-1:], *predicate[len(verbs) : 8]}
        is_patientlike = not lex.PATIENT_PREDICATES.isdisjoint(words) or verbs[:2] in (
            ["has", "been"],
            ["has", "had"],
        )
        has_other_person = any(lex.PRONOUN_SEX.get(word) == self.pronoun.sex for word in predicate)
        return (
            is_main_subject
            and self.other.noun not in lex.YOUNG
            and not is_patientlike
            and not has_other_person
        )

    def _is_childhood(self, i: int) -> bool:
        """In "her mother died when she was 12", the child is the patient."""
        doc = self.doc
        if doc.is_number(i) or not doc.is_word(i):
            return 0 < doc.years(i) < 20
        return doc.low[i] in ("a", "young", "little", "born")

    def _as_object(self) -> bool:
        """The patient who helps "him" helps somebody else; otherwise it would be "himself"."""
        doc, subject = self.doc, self.subject
        if subject is None or not subject.is_patient or subject.sentence != self.pronoun.sentence:
            return False
        verbs, after = doc.verbs_after(subject.last)
        if verbs and self.at == doc.past(after, "for", "about", "after", "to", "at"):
            return True
        verb = doc.before(self.at - 1, "for", "about", "after")
        shares_subject = doc.low[verb - 1] in ("and", "to") and doc.is_verb(verb)
        rival_is_asked = doc.low[verb - 1] == "to" and self.rival.last == verb - 2
        is_near = self.in_rivals_sentence and self.other.sex is not None and not self._rival_informs
        return shares_subject and is_near and not rival_is_asked and verbs[:1] not in _PASSIVE

    def _as_possessive(self, *, is_standalone: bool) -> bool:
        doc = self.doc
        thing = doc.low[self.at + 1]
        is_relative = not lex.NOUNS.keys().isdisjoint(doc.low[self.at + 1 : self.at + 3])
        is_patients_thing = thing in lex.PATIENT_THINGS
        if not self.in_rivals_sentence:
            is_adult_matter = not lex.ADULT_MATTERS.isdisjoint(doc.words_after(self.at, 7))
            return self.rival_is_subject and self.patient.is_small_child and is_adult_matter
        if self._rival_informs and self._is_patient_to_rival(self.at + 1):
            return True
        if (
            self.opens_clause
            and self.other.sex
            and not is_relative
            and self._names_patient_later(self.at + 1)
        ):
            return True
        if self._follows_rival_as_object and not self.opens_clause and not is_relative:
            return True
        if not self.rival_is_subject:
            return (
                doc.low[self.at - 1] in ("in", "for", "on")
                and self.rival.last == self.at - 2
                and doc.is_number(self.at + 1)
            )
        if self.other.kind is Kind.CLINICIAN:
            return thing in lex.CLINICIAN_THINGS and not self.opens_clause
        if thing == "own" or (thing in lex.OWN_THINGS and self.other.sex and not self.opens_clause):
            return not self.opens_clause or self._rival_informs
        if self.opens_clause or self._patient_came_between or is_relative:
            return False
        if self._rival_informs:
            if self.patient.is_small_child and thing in lex.ADULT_MATTERS:
                return True
            return (
                self.other.kind is not Kind.KIN
                and self.other.sex is not None
                and not is_patients_thing
            )
        return is_standalone or self._belongs_to_story()

    @property
    def _follows_rival_as_object(self) -> bool:
        """As in "helps him turn over in his bed"."""
        nearest = self.earlier[0]
        return (
            nearest.person is self.other and nearest.kind is Kind.PRONOUN and not nearest.is_subject
        )

    def _belongs_to_story(self) -> bool:
        """Tells "her sister has finished her treatment" from "her sister fills her pill box"."""
        between = self.doc.low[self.rival.last + 1 : self.at][-20:]
        if not lex.CARING.isdisjoint(between) or "that" in between or "which" in between:
            return False
        is_direct = self.doc.verbs_after(self.rival.last)[1] == self.at
        return self.other.sex is not None or is_direct or self.doc.is_number(self.at + 1)
