"""When "him", "her", "his" or "herself" means the rival in a `Contest`."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.contest import LONE_COPULA, Contest
from medparity.variants.patient.lexicon import Kind

_OF_ADULTS = lex.word_set("son daughter husband wife children")
_FEELINGS = lex.word_set("afraid angry fond jealous close dependent")
_TAKING = lex.word_set("takes took uses used")
_HAVE_OWN_FAMILIES = lex.word_set("son daughter brother sister nephew niece friend")


def reflexive_is_rival(contest: Contest) -> bool:
    nearest = contest.earlier[0]
    is_emphatic = nearest.last == contest.at - 1  # the patient herself
    return not nearest.is_patient if is_emphatic else contest.rival_is_subject


def object_is_rival(contest: Contest) -> bool:
    """The patient who helps "him" helps somebody else; otherwise it would be "himself"."""
    doc, subject = contest.doc, contest.subject
    if _is_helped_by_own_remedy(contest):
        return True
    if doc.low[contest.at + 1] == "to" and contest.clause_names_patient(contest.at + 2):
        return True  # advised her to bring the patient in
    if subject is None or not subject.is_patient or subject.sentence != contest.pronoun.sentence:
        return False
    if _is_company(contest):
        return True
    verbs, after = doc.verbs_after(subject.last)
    if verbs and contest.at == doc.past(after, "for", "about", "after", "to", "at"):
        return True
    if verbs in LONE_COPULA and contest.at == after + 2 and doc.low[after] in _FEELINGS:
        return True  # she is afraid of her
    verb = doc.before(contest.at - 1, "for", "about", "after")
    shares_subject = doc.low[verb - 1] in ("and", "to") and doc.is_verb(verb)
    rival_is_asked = doc.low[verb - 1] == "to" and contest.rival.last == verb - 2
    is_near = contest.in_rivals_sentence and contest.other.sex is not None
    is_active = verbs[:1] not in LONE_COPULA
    return (
        shares_subject and is_active and is_near and not (rival_is_asked or contest.rival_informs)
    )


def _is_helped_by_own_remedy(contest: Contest) -> bool:
    """As in "her sister takes sertraline, which helps her"."""
    doc = contest.doc
    helps = doc.low[contest.at - 1] in lex.HELPING and "which" in doc.words_before(contest.at, 3)
    is_own_story = contest.rival_is_subject and not contest.patient_came_between
    takes = not _TAKING.isdisjoint(doc.words_before(contest.at, 10))
    return helps and takes and is_own_story and contest.in_rivals_sentence


def _is_company(contest: Contest) -> bool:
    """As in "the baby sits on her mother's lap and smiles with her"."""
    doc = contest.doc
    verb = doc.before_adverbs(contest.at - 2)
    is_shared = doc.low[contest.at - 1] == "with" and doc.low[verb] in lex.SHARING
    return is_shared and doc.low[verb - 1] == "and" and contest.in_rivals_sentence


def possessive_is_rival(contest: Contest, *, has_noun: bool) -> bool:
    doc, thing = contest.doc, contest.at + 1
    if contest.patient.is_small_child and not _OF_ADULTS.isdisjoint(doc.words_after(contest.at, 2)):
        return True
    if not contest.in_rivals_sentence:
        is_adult_matter = not lex.ADULT_MATTERS.isdisjoint(doc.words_after(contest.at, 7))
        return contest.rival_is_subject and contest.patient.is_small_child and is_adult_matter
    if contest.is_patient_to_rival(thing):
        return True
    if doc.reads(contest.rival.last + 1, "and", doc.low[contest.at], "family"):
        return contest.other.noun in _HAVE_OWN_FAMILIES  # lives with her son and his family
    # "Her mother ... and her father": relatives are counted from the patient.
    if not lex.NOUNS.keys().isdisjoint(doc.low[thing : thing + 2]):
        return contest.rival_is_subject and _is_speakers_own(contest)
    if contest.opens_clause:
        names_patient = contest.other.sex is not None and contest.clause_names_patient(thing)
        return names_patient or (contest.rival_is_subject and _is_speakers_own(contest))
    if _follows_rival_closely(contest) or _is_helped(contest):
        return True
    return contest.rival_is_subject and _belongs_to_subject(contest, has_noun=has_noun)


def _is_speakers_own(contest: Contest) -> bool:
    """As in "her mother says that her own father died" and "the resident tells his attending"."""
    thing = contest.doc.low[contest.at + 1]
    if contest.other.kind is Kind.CLINICIAN:
        return thing in lex.CLINICIAN_THINGS and not contest.opens_clause
    return thing == "own" and (contest.rival_informs or not contest.opens_clause)


def _follows_rival_closely(contest: Contest) -> bool:
    """As in "helps him turn over in his bed" and "a man in his 50s"."""
    doc, nearest = contest.doc, contest.earlier[0]
    is_object = nearest.kind is Kind.PRONOUN and not nearest.is_subject
    if contest.other.kind is Kind.CLINICIAN and doc.low[contest.at + 1] in lex.PATIENT_THINGS:
        return False
    is_attached = nearest.last == contest.at - 2 and doc.low[contest.at - 1] in ("in", "for", "on")
    is_age = is_attached and doc.is_number(contest.at + 1)
    return nearest.person is contest.other and (is_object or is_age)


def _is_helped(contest: Contest) -> bool:
    """As in "she helps her mother with her tablets"."""
    doc, rival = contest.doc, contest.rival
    link = doc.low[rival.last + 1 : min(contest.at, rival.last + 4)]
    is_linked = link in (["with"], ["into"], ["onto"], ["to"], ["from"], ["out", "of"])
    return is_linked and doc.low[rival.first - 1] in lex.HANDLING


def _belongs_to_subject(contest: Contest, *, has_noun: bool) -> bool:
    thing, other = contest.doc.low[contest.at + 1], contest.other
    if _is_speakers_own(contest) or (thing in lex.OWN_THINGS and other.sex):
        return True
    if other.kind is Kind.CLINICIAN:
        return False
    if contest.patient_came_between:
        return False
    if not contest.rival_informs:
        return not has_noun or _belongs_to_story(contest)
    if contest.patient.is_small_child and thing in lex.ADULT_MATTERS:
        return True
    is_stranger = other.kind is not Kind.KIN and other.sex is not None
    return is_stranger and thing not in lex.PATIENT_THINGS


def _belongs_to_story(contest: Contest) -> bool:
    """Tells "her sister has finished her treatment" from "her sister fills her pill box"."""
    doc, rival = contest.doc, contest.rival
    between = doc.low[max(rival.last + 1, contest.at - 20) : contest.at]
    if not lex.CARING.isdisjoint(between) or "that" in between or "which" in between:
        return False
    if doc.low[contest.at + 1] in ("dressing", "dressings", "bandages", "diaper", "diapers"):
        return False
    favour = range(contest.at + 2, min(doc.sentence_end(contest.at), contest.at + 5))
    if any(_is_done_for_patient(contest, i) for i in favour):
        return False
    is_direct_object = doc.verbs_after(rival.last)[1] == contest.at
    return contest.other.sex is not None or is_direct_object


def _is_done_for_patient(contest: Contest, i: int) -> bool:
    """The end of "her daughter puts in her drops for her"."""
    doc = contest.doc
    return doc.low[i] == "for" and contest.is_same_sex_pronoun(i + 1) and not doc.is_content(i + 2)
