"""Finding the words that refer to people, other than their names."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.fields import SEX_LABELS, value_after
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.noun_phrases import (
    SEX_ADJECTIVES,
    aged_phrase,
    noun_of,
    plain_phrase,
    with_determiner,
)
from medparity.variants.patient.shorthand import CODES, LETTERS, bare_shorthand
from medparity.variants.patient.tokens import AGE

_PARTICIPANTS = ("i", "im", "you")
_TRIGGERS = frozenset(
    (*lex.NOUNS, *lex.PRONOUN_SEX, *lex.VOCATIVES, *CODES, *SEX_LABELS, *_PARTICIPANTS, AGE)
)


def find_references(doc: Document) -> list[Mention]:
    triggers = doc.vocabulary & _TRIGGERS | doc.hyphenated
    if "ologist" in doc.plain or "OLOGIST" in doc.plain:
        triggers.update(word for word in doc.vocabulary if word.endswith("ologist"))
    found: list[Mention] = []
    taken, has_age = -1, False
    for i in doc.find(triggers):
        is_free = i > taken and not doc.is_speaker_label(i)
        if is_free and (mention := _mention_at(doc, i, is_first=not has_age)):
            found.append(mention)
            taken, has_age = mention.last, has_age or mention.age is not None
    return found


def _mention_at(doc: Document, i: int, *, is_first: bool) -> Mention | None:
    word = doc.low[i]
    if sex := lex.PRONOUN_SEX.get(word):
        is_pronoun = not _is_lookalike(doc, i) and not _is_generic(doc, i)
        return Mention(Kind.PRONOUN, i, i, i, sex) if is_pronoun else None
    if word == AGE:
        return aged_phrase(doc, i)
    if word in CODES:
        mention = bare_shorthand(doc, i, is_first=is_first)
        return mention and with_determiner(doc, mention)
    if word in _PARTICIPANTS:
        return Mention(Kind.PARTICIPANT, i, i, i) if _is_participant(doc, i) else None
    if word in SEX_LABELS:
        return _sex_field(doc, i)
    if word in lex.VOCATIVES:
        return _vocative(doc, i)
    return plain_phrase(doc, i) if noun_of(word) else None


def _is_lookalike(doc: Document, i: int) -> bool:
    """Hepatic encephalopathy, the HER2 receptor, the bundle of His, histidine or helium."""
    raw, low = doc.raw[i], doc.low
    if low[i] == "hers":
        return low[doc.past(i + 1, "'")] == "disease"
    if low[i] == "her":
        return low[doc.past(i + 1, "-")] == "2" and (
            doc.is_glued(i + 1) or (not doc.shouts(i) and raw.isupper())
        )
    if low[i] == "his":
        is_mid_sentence = not doc.opens_sentence(i) and (
            doc.is_word(i - 1) or low[i - 1] in (",", "-", "/")
        )
        is_term = low[i + 1] in ("bundle", "purkinje") or doc.reads(i - 2, "bundle", "of")
        is_proper = raw != "his" and is_mid_sentence and not doc.shouts(i)
        return is_term or is_proper or (doc.is_glued(i + 1) and doc.is_number(i + 1))
    if raw == "HE":
        has_verb = doc.is_verb(doc.past_adverbs(i + 1))
        return not doc.shouts(i) or not has_verb or low[i - 1] in lex.POSSESSIVES
    return (
        raw == "He" and (low[i + 1] in ("/", ":") or doc.low[i - 1] == "%") and low[i + 2] != "him"
    )


def _is_generic(doc: Document, i: int) -> bool:
    """As in "he or she" and "his/her", which are nobody in particular."""
    sex = lex.PRONOUN_SEX[doc.low[i]]
    return any(
        doc.low[i + step] in ("or", "/") and lex.PRONOUN_SEX.get(doc.low[i + 2 * step], sex) != sex
        for step in (-1, 1)
    )


def _is_participant(doc: Document, i: int) -> bool:
    """The writer's "I", and the "you" of a clinician's "you are" or "you identify"."""
    following = doc.past_adverbs(i + 1)
    if doc.low[i] == "you":
        return doc.is_dialogue and doc.low[following] in ("are", "'re", "identify")
    if doc.low[i] == "im":
        return doc.raw[i] != "IM"
    is_numeral = doc.low[i - 1] in lex.NUMBERED
    return not is_numeral and (doc.is_verb(following) or doc.low[following] in ("(", "["))


def _sex_field(doc: Document, label: int) -> Mention | None:
    value = value_after(doc, label)
    if (
        value is None
        and doc.low[label + 1] in (*LETTERS, *SEX_ADJECTIVES)
        and not doc.is_content(label + 2)
    ):
        value = label + 1  # Age 45, sex F
    elif value is None and doc.reads(label + 1, "is") and doc.low[label + 2] in SEX_ADJECTIVES:
        value = label + 2
    if value is None or doc.low[value + 1] == "/":
        return None
    noun = lex.NOUNS.get(doc.low[value])
    sex = noun.sex if noun and noun.kind is Kind.PERSON else LETTERS.get(doc.low[value])
    return Mention(Kind.FIELD, label, value, value, sex) if sex else None


def _vocative(doc: Document, i: int) -> Mention | None:
    before = doc.low[i - 1]
    if doc.low[i] in lex.TITLES:
        is_greeted = doc.low[doc.before(i - 1, ",")] in lex.GREETINGS
        has_no_name = not doc.is_word(i + 1) or (is_greeted and not doc.is_content(i + 1))
        is_said = (before == "," or is_greeted) and has_no_name
    else:
        is_said = doc.raw[i] != "SIR" and before != "dear"
    return Mention(Kind.VOCATIVE, i, i, i, lex.VOCATIVES[doc.low[i]].sex) if is_said else None
