"""Whether a name or a noun phrase that is linked to nobody is the patient once again."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention, Person
from medparity.variants.patient.protagonist import addresses_guest, introduces_self, says_own_name

_INDEFINITE = ("", "a", "an")


def restates_patient(doc: Document, mention: Mention, patient: Person) -> bool:
    """As in "the girl asks", "examination shows a thin man" and "SH: married, mother of two"."""
    low = doc.low
    before = low[mention.first - 1]
    is_set_apart = doc.opens_sentence(mention.first) or before in (",", "as", "|")
    if doc.is_family_history(mention.head):
        return False
    if low[mention.last + 1] == "like":
        own = "me" if doc.speaker(mention.head) != "clinician" else "you"
        return low[mention.last + 2] == own
    if mention.age is not None:
        return _restates_age(doc, mention, patient)
    if mention.kind is Kind.PERSON:
        return _restates_person(doc, mention, patient)
    if mention.determiner not in _INDEFINITE or doc.speaker(mention.head) in ("clinician", "guest"):
        return False
    if before == "as" and doc.opens_sentence(mention.first - 1):
        return mention.kind is not Kind.CLINICIAN
    if mention.kind is Kind.KIN:
        return low[mention.last + 1] in ("of", "to") and doc.is_number(mention.last + 2)
    return mention.kind is Kind.ROLE and is_set_apart and not doc.is_verb(mention.last + 1)


def _restates_age(doc: Document, mention: Mention, patient: Person) -> bool:
    if mention.age is None or mention.kind is Kind.KIN:
        return False
    if patient.years is not None:
        return doc.years(mention.age) == patient.years
    before = doc.low[mention.first - 1]
    is_in_focus = mention.is_subject or doc.opens_sentence(mention.first) or before in lex.SHOWING
    return is_in_focus and (mention.noun is not None or not doc.is_dialogue)


def _restates_person(doc: Document, mention: Mention, patient: Person) -> bool:
    word, before = doc.low[mention.head], doc.low[mention.first - 1]
    if before == "as":
        return not doc.is_dialogue  # as a girl
    is_grown = patient.noun in lex.GROWN if patient.years is None else not patient.is_minor
    if (word in lex.YOUNG and is_grown) or (word in lex.GROWN and patient.is_small_child):
        return False
    if mention.determiner in ("the", "this"):
        return not is_singled_out(doc, mention) and doc.speaker(mention.head) != "patient"
    if mention.determiner not in _INDEFINITE or (doc.is_dialogue and mention.determiner):
        return False
    lead = doc.words_before(mention.first, 8)
    if not lex.EXAMINING.isdisjoint(lead) or before in lex.SHOWING - {"of"}:
        return before not in ("by", "with", "to") and "there" not in lead[-2:]
    is_fragment = not mention.determiner or not doc.is_verb(mention.last + 1)
    return is_fragment and (doc.opens_sentence(mention.first) or before in (",", "|", "you"))


def is_singled_out(doc: Document, mention: Mention) -> bool:
    """As in "the other man" and "the man in the next bed", which bring in somebody new."""
    is_placed = doc.low[mention.last + 1] in ("who", "next") or doc.reads(
        mention.last + 1, "in", "the", "next"
    )
    return doc.low[mention.first + 1] == "other" or (is_placed and mention.determiner == "the")


def is_brought_by_guest(doc: Document, mention: Mention, patient: Person) -> bool:
    """A guest's "my son" in a dialogue, or a clinician's "your son" that a guest answers."""
    word = doc.low[mention.head]
    is_guests = doc.speaker(mention.head) == "guest" and mention.determiner in ("my", "our")
    only_guest_speaks = "guest" in doc.speakers and "patient" not in doc.speakers
    guest_answers = only_guest_speaks or doc.speaker(mention.head, turns_later=1) == "guest"
    is_to_guest = guest_answers and doc.speaker(mention.head) == "clinician"
    is_introduction = doc.reads(mention.first - 2, "is", "this") or doc.reads(
        mention.first - 2, "this", "is"
    )
    is_first = patient.noun in ("", word) or (
        patient.noun in lex.YOUNG and word in ("son", "daughter")
    )
    is_spoken_of = is_guests or (
        is_to_guest and mention.determiner in ("your", "our") and not is_introduction
    )
    return is_spoken_of and is_first and word in lex.BROUGHT_KIN


def names_patient(doc: Document, name: Mention, patient: Person, *, is_first_person: bool) -> bool:
    """Whether a name that is new to the text is the patient's."""
    low = doc.low
    is_surname = name.title is not None and name.given_name is None
    # "Emily" may go on to be "Ms. Hart", but a patient with a full name gains no other.
    if patient.name_words > (1 if is_surname else 0) and not (doc.is_dialogue and is_surname):
        return False
    if doc.is_dialogue:
        is_addressed = doc.speaker(name.head) == "clinician" and not addresses_guest(doc, name)
        return is_addressed and name.is_introduced and not introduces_self(doc, name)
    if is_first_person:
        is_signature = name.last >= doc.count - 2 and not doc.is_word(name.first - 1)
        says_hello = low[name.first - 2] in ("this", "it") and name.title is None
        return is_signature or says_own_name(doc, name) or (says_hello and name.is_introduced)
    if patient.is_minor and name.title is not None:
        return False
    label = low[doc.before(doc.before(name.first - 1, '"') - 1, '"')]
    if name.is_introduced and (
        label in ("name", "patient", "pt", "re") or low[name.first - 1] == "dear"
    ):
        return True
    has_verb = doc.is_verb(doc.past_adverbs(name.last + 1))
    return name.is_subject and has_verb and not doc.is_family_history(name.head)
