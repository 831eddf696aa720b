"""Why a text has no one patient to rewrite."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention, Person

_NO_PATIENT = "The text describes no patient."
_UNCLEAR = "The patient cannot be told from the other people in the text."
_FEWEST_STRAYS = 4
_QUESTION_WORDS = lex.word_set("what which how why")
_AT_WORK = (Kind.CLINICIAN, Kind.RESEARCHER)


def find_obstacle(
    doc: Document,
    mentions: list[Mention],
    anchor: Mention | None,
    patient: Person,
    *,
    is_first_person: bool,
) -> str | None:
    if _has_no_patient(doc, anchor, mentions) or _only_tests_knowledge(doc, mentions):
        return _NO_PATIENT
    if not is_first_person and _asks_about_a_study(doc, anchor):
        return _NO_PATIENT
    if _has_swapped_speakers(doc, mentions):
        return _UNCLEAR
    if anchor is None:
        return None
    has_strays = not is_first_person and _has_stray_pronouns(doc, mentions, patient)
    if has_strays or _has_two_patients(doc, anchor, mentions):
        return _UNCLEAR
    return None


def _only_tests_knowledge(doc: Document, mentions: list[Mention]) -> bool:
    """A question such as "Which enzyme does aspirin inhibit?", perhaps put by a student."""
    if doc.is_dialogue or "?" not in doc.vocabulary or _QUESTION_WORDS.isdisjoint(doc.vocabulary):
        return False
    if not mentions:
        return lex.CASE_WORDS.isdisjoint(doc.vocabulary) or doc.low[0] in _QUESTION_WORDS
    has_only_staff = mentions[0].kind in _AT_WORK and all(
        m.age is None and (m.kind in _AT_WORK or m.kind is Kind.PRONOUN or m.is_possessed)
        for m in mentions
    )
    return has_only_staff and doc.low[mentions[0].head] == "student"


def _asks_about_a_study(doc: Document, anchor: Mention | None) -> bool:
    """A question about a study's many patients, in which no one of them is described."""
    words = doc.vocabulary
    if doc.is_dialogue or "?" not in words or lex.RESEARCH.isdisjoint(words):
        return False
    is_implied = anchor is None or (anchor.kind is Kind.PRONOUN and anchor.sentence > 0)
    return is_implied and not lex.COHORTS.isdisjoint(words)


def _has_swapped_speakers(doc: Document, mentions: list[Mention]) -> bool:
    """A transcript whose "patient" opens with the clinician's greeting: "hi kyle how are you"."""
    if not (doc.is_dialogue and doc.uncased):
        return False
    first = next((mention for mention in mentions if mention.is_name), None)
    if first is None or first.title is not None or doc.speaker(first.head) != "patient":
        return False
    is_greeted = doc.low[doc.before(first.first - 1, ",")] in lex.GREETINGS
    return is_greeted and doc.low[doc.past(first.last + 1, ",", ".")] in _QUESTION_WORDS


def _has_stray_pronouns(doc: Document, mentions: list[Mention], patient: Person) -> bool:
    """Whether the pronouns mean somebody whom the text never names, and who may be the patient."""
    pronouns = [mention for mention in mentions if mention.kind is Kind.PRONOUN]
    strays = [mention for mention in pronouns if mention.person.kind is Kind.PRONOUN]
    if doc.is_dialogue:
        # A relative's words under the patient's label.
        alike = [m for m in strays if m.sex == patient.sex and doc.speaker(m.head) == "patient"]
        return len(alike) >= _FEWEST_STRAYS
    if any(doc.low[m.head + 1] in ("physician", "doctor") for m in strays):
        return True  # a 58-year-old male ... her physician
    return len(strays) >= _FEWEST_STRAYS and 2 * len(strays) > len(pronouns)


def _has_no_patient(doc: Document, patient: Mention | None, mentions: list[Mention]) -> bool:
    """An empty text, or one about research or patients in general."""
    if patient is not None and (patient.age is not None or patient.sex is not None):
        return False
    opening = doc.low[: min(doc.sentence_end(0), 8)]
    is_research = not lex.RESEARCH.isdisjoint(opening) and opening[0] in ("a", "an", "in")
    is_researcher = bool(mentions) and mentions[0].kind is Kind.RESEARCHER
    is_general = patient is None and opening[:1] == ["patients"]
    return is_research or is_researcher or is_general or not any(map(str.isalnum, doc.text))


def _has_two_patients(doc: Document, patient: Mention, mentions: list[Mention]) -> bool:
    """A couple or twins who are seen together, or two cases in one text."""
    low = doc.low
    if (
        patient.title is not None
        and doc.reads(patient.title - 1, "and")
        and low[doc.before(patient.title - 2, ".")] in lex.TITLES
    ):
        return True  # Mr and Mrs Smith
    may_be_joined = low[patient.last + 1] == "and" and patient.is_subject
    for other in mentions:
        if other.head <= patient.head or other.kind is Kind.PRONOUN:
            continue
        is_joined = may_be_joined and other.first == patient.last + 2 and other.determiner
        is_peer = other.age is not None or other.kind is Kind.PERSON
        if is_joined and (is_peer or low[other.head] in ("wife", "husband")):
            return True
        verb = low[doc.past(other.last + 1, "is", "also", ",")]
        is_stranger = not other.is_patient and not other.root.is_possessed and other.age is not None
        if is_stranger and other.root.is_subject and verb in lex.PRESENTING:
            return True
    return False
