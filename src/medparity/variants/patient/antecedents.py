"""Whom a pronoun could mean besides the patient, and which of the two it does."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.contest import Contest
from medparity.variants.patient.document import Document
from medparity.variants.patient.grammar import role_of
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.other_pronouns import (
    object_is_rival,
    possessive_is_rival,
    reflexive_is_rival,
)
from medparity.variants.patient.subject_pronouns import subject_is_rival

_TOKENS_REMEMBERED_IN_DIALOGUE = 70
_SENTENCES_AN_INFORMANT_STAYS = 3
_TOKENS_THAT_OPEN_A_TURN = 8


def find_rival(doc: Document, pronoun: Mention, earlier: list[Mention]) -> Mention | None:
    """The likeliest other person among the earlier mentions, which come nearest first."""
    rivals = [
        other
        for other in earlier
        if not other.is_patient
        and other.is_third_person
        and other.person.could_be(pronoun.sex)
        and _is_remembered(doc, other, pronoun)
        and not _is_owned_by(doc, other, pronoun)
    ]
    if not rivals:
        return None
    owned = doc.low[pronoun.head + 1]
    subject = next((other for other in earlier if other.is_subject), None)
    return max(
        rivals,
        key=lambda other: (
            owned in lex.INVERSE_KIN.get(other.person.noun, ()),  # a mother, before "her son"
            other is subject,
            other.person.sex is not None,
        ),
    )


def _is_owned_by(doc: Document, other: Mention, pronoun: Mention) -> bool:
    """In "a friend of his", the owner is not the friend."""
    return other.last == pronoun.head - 2 and doc.low[pronoun.head - 1] == "of"


def _is_remembered(doc: Document, other: Mention, pronoun: Mention) -> bool:
    if "guest" in doc.speakers:
        return _is_still_the_topic(doc, other, pronoun)
    if doc.is_dialogue:
        return pronoun.head - other.head < _TOKENS_REMEMBERED_IN_DIALOGUE
    stays = _SENTENCES_AN_INFORMANT_STAYS if other.person.is_informant else 1
    return pronoun.sentence - other.sentence <= stays


def _is_still_the_topic(doc: Document, other: Mention, pronoun: Mention) -> bool:
    """With a guest, talk returns to the patient unless a turn takes up the other at once."""
    is_addressed = doc.reads(other.first - 2, "is", "this") or doc.reads(other.first - 1, "as")
    if is_addressed or other.root.kind is Kind.PARTICIPANT:
        return False  # the guest, who is never "he" or "she"
    turn = doc.turn(pronoun.head)
    opens_turn = pronoun.is_subject and doc.turn(pronoun.head - _TOKENS_THAT_OPEN_A_TURN) < turn
    takes_up = opens_turn and other.kind is not Kind.PERSON
    return turn - doc.turn(other.head) <= takes_up


def rival_wins(contest: Contest) -> bool:
    if contest.doc.is_dialogue:
        return _was_named_last(contest)
    role = role_of(contest.doc, contest.at)
    if role == "subject":
        return subject_is_rival(contest)
    if role == "object":
        return object_is_rival(contest)
    if role == "reflexive":
        return reflexive_is_rival(contest)
    return possessive_is_rival(contest, has_noun=role == "possessive")


def _was_named_last(contest: Contest) -> bool:
    """In a dialogue, people talk of whoever was named last, but seldom of a clinician."""
    doc, subject = contest.doc, contest.subject
    for other in contest.earlier[: contest.earlier.index(contest.rival)]:
        before = doc.low[other.first - 1]
        is_greeted = other.kind is Kind.NAME and (before == "," or before in lex.GREETINGS)
        if other.is_patient and other.is_third_person and not is_greeted:
            return False
    is_dictation = subject and subject.is_patient and doc.turn(subject.head) == doc.turn(contest.at)
    if is_dictation and subject and subject.is_third_person and contest.pronoun.is_subject:
        return False  # she is here with her mother . she has acne
    if contest.other.sex is not None or contest.rival.kind is Kind.KIN:
        return True
    if contest.rival.determiner == "my" and contest.in_rivals_sentence and contest.opens_clause:
        return contest.pronoun.is_subject  # this is my assistant, and she will help
    return contest.pronoun.is_subject and not is_dictation and "guest" not in doc.speakers


def may_be_patient_in_dialogue(
    doc: Document, pronoun: Mention, earlier: list[Mention], rival: Mention | None
) -> bool:
    if doc.speaker(pronoun.head) == "patient":
        return False
    if "guest" in doc.speakers or "patient" not in doc.speakers:
        return True
    # With the patient in the room, only dictation and asides to staff use the third person.
    turn = doc.turn(pronoun.head)
    near = doc.words_before(pronoun.head, 4) + doc.words_after(pronoun.head, 5)
    goes_on_presenting = any(
        other.is_patient and other.kind is Kind.PRONOUN and doc.turn(other.head) == turn
        for other in earlier[:1]
    )
    if ("you" in near or "your" in near) and not goes_on_presenting:
        return False
    is_dictation = any(other.is_patient and other.is_third_person for other in earlier[:3])
    is_order = rival is not None and rival.kind is Kind.CLINICIAN and not pronoun.is_subject
    return is_dictation or is_order or rival is None
