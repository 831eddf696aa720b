"""A pronoun that could mean the patient or somebody else, and what is known of that rival.

Clinical text is about the patient, so the patient is the answer unless the sentence gives a reason
for the rival. A rival is either an informant, who reports on or attends to the patient ("her
mother says"), or has a story of their own ("her mother died at 50").
"""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention, Person

LONE_COPULA = (["is"], ["was"], ["'s"])

_NEW_CLAUSE = lex.CONJUNCTIONS | {",", ";", ":"}


class Contest:
    def __init__(
        self,
        doc: Document,
        pronoun: Mention,
        rival: Mention,
        earlier: list[Mention],
        patient: Person,
    ) -> None:
        """`earlier` holds the mentions before the pronoun, all resolved, the nearest first."""
        self.doc, self.pronoun, self.rival, self.patient = doc, pronoun, rival, patient
        self.earlier = earlier
        self.at = pronoun.head
        self.other = rival.person
        self.subject = next((mention for mention in earlier if mention.is_subject), None)
        self.rival_is_subject = self.subject is not None and self.subject.person is self.other
        self.in_rivals_sentence = rival.sentence == pronoun.sentence
        self.opens_clause = doc.low[doc.before(self.at - 1, *lex.SUBORDINATORS)] in _NEW_CLAUSE

    @property
    def rival_informs(self) -> bool:
        rival = self.rival
        starts_own_story = rival.is_subject and not rival.attends and rival.kind is not Kind.PRONOUN
        can_inform = self.other.is_informant and not self.other.is_small_child
        is_informing = can_inform and not starts_own_story
        return is_informing or self.other.kind is Kind.CLINICIAN

    @property
    def rival_has_the_floor(self) -> bool:
        """Whether the rival is the nearest subject, or the main one of that subject's sentence."""
        subjects = [mention for mention in self.earlier if mention.is_subject]
        last_sentence = [m for m in subjects if m.sentence == subjects[0].sentence]
        return self.rival_is_subject or any(m.person is self.other for m in last_sentence[-1:])

    @property
    def patient_came_between(self) -> bool:
        return any(m.is_patient and m.head > self.rival.last for m in self.earlier)

    def is_patient_to_rival(self, i: int) -> bool:
        """Whether the word is what the patient is to an informant: "husband", to a wife."""
        word = self.doc.low[i]
        is_inverse = word in lex.INVERSE_KIN.get(self.other.noun, ())
        return is_inverse and self.rival_informs and self.patient.could_be(lex.NOUNS[word].sex)

    def clause_names_patient(self, start: int) -> bool:
        """A pronoun cannot be the patient whom its own clause names: "she found the patient"."""
        low = self.doc.low
        for i in range(start, min(self.doc.sentence_end(self.at), start + 10)):
            if low[i] in _NEW_CLAUSE or low[i] in ("who", "which"):
                break
            is_child = low[i - 1] == "the" and low[i] in lex.YOUNG and self.patient.is_minor
            is_kin = low[i - 1] in lex.PRONOUN_SEX and self.is_patient_to_rival(i)
            is_history = low[i + 1] in ("died", "had")
            if low[i] in ("patient", "pt") or is_child or (is_kin and not is_history):
                return True
        return False

    def is_same_sex_pronoun(self, i: int) -> bool:
        return lex.PRONOUN_SEX.get(self.doc.low[i]) == self.pronoun.sex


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
    is_denied = "not" in doc.words_after(subject.last, 2)
    return bool(verbs) and verbs[-1] in lex.REPORTING and not is_passive(verbs) and not is_denied


def is_passive(verbs: list[str]) -> bool:
    return any(verb in lex.COPULAS for verb in verbs[:-1]) and not verbs[-1].endswith("ing")
