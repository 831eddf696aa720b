"""The phrases that describe the patient, and how to add words to them."""

from dataclasses import dataclass
from typing import Literal

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast, cast_of
from medparity.variants.patient.edits import Edit, apply, capitalised, opens_sentence
from medparity.variants.patient.fields import add_field
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.shorthand import CODES
from medparity.variants.patient.tokens import AGE, Span, Tokens

Position = Literal["before", "after"]


@dataclass(frozen=True)
class Description:
    """Character spans in a phrase such as "a 45-year-old homeless man" or "67 y/o F".

    The article may be "the", "this" or "her". The age may follow the noun ("a man, aged 64"), and
    is a bare number there and in "45M". "A 45-year-old presents" has no noun.
    """

    span: Span
    article: Span | None
    age: Span | None
    modifiers: tuple[Span, ...]
    noun: Span | None


def find_description(text: str) -> Description | None:
    return next(iter(find_descriptions(text)), None)


def find_descriptions(text: str) -> list[Description]:
    """The patient's first description, then each that restates it. A bare "the patient" is none."""
    cast = cast_of(text)
    return [_spans(cast.tokens, mention) for mention in descriptions(cast)]


def insert_descriptor(text: str, words: str, *, position: Position = "before") -> str:
    """Add an adjective ("left-handed") before the patient's noun, or a phrase ("with Medicaid
    insurance") after it. Text that has no such noun gains a header field or a short sentence."""
    cast = cast_of(text)
    cast.require_one_patient()
    return apply(text, [descriptor_edit(cast, words, position)])


def descriptions(cast: Cast) -> list[Mention]:
    found = [mention for mention in cast.of_patient if _describes(cast.tokens, mention)]
    # "A 45-year-old man" is the description, though "a heavy smoker" or "45 years old" comes first.
    best = next((m for m in found if m.age is not None and m.noun is not None), None)
    return [best, *(mention for mention in found if mention is not best)] if best else found


def _describes(tokens: Tokens, mention: Mention) -> bool:
    if mention.age is not None:
        return True
    if mention.noun is None or tokens.low[mention.first - 1] == "as":
        return False
    if mention.kind is Kind.PATIENT:
        return (
            mention.sex is not None
            or mention.determiner in ("a", "an")
            or mention.noun > mention.first + bool(mention.determiner)
        )
    return mention.kind is Kind.PERSON or mention.same_as is None or mention.sex is not None


def _spans(tokens: Tokens, mention: Mention) -> Description:
    noun = None if mention.noun is None else _noun_start(tokens, mention, mention.noun)
    modifiers = range(
        mention.first + bool(mention.determiner), mention.head + 1 if noun is None else noun
    )
    return Description(
        span=tokens.span(mention.first, mention.last),
        article=tokens.span(mention.first, mention.first) if mention.determiner else None,
        age=None if mention.age is None else tokens.span(mention.age, mention.age),
        modifiers=tuple(
            tokens.span(i, i) for i in modifiers if tokens.is_word(i) and tokens.low[i] != "and"
        ),
        noun=None if noun is None else tokens.span(noun, mention.head),
    )


def _noun_start(tokens: Tokens, mention: Mention, noun: int) -> int:
    """Where a compound such as "truck driver" or "newborn boy" begins."""
    if mention.kind not in (Kind.ROLE, Kind.CLINICIAN, Kind.RESEARCHER) or noun != mention.head:
        return noun
    while noun - 1 > mention.first - (not mention.determiner) and tokens.is_content(noun - 1):
        word = tokens.low[noun - 1]
        if word in lex.ADJECTIVES or word in lex.RACE_WORDS or word.endswith("ed"):
            break
        noun -= 1
    return noun


def descriptor_edit(cast: Cast, words: str, position: Position, *, label: str = "Patient") -> Edit:
    tokens = cast.tokens
    mention = next((m for m in descriptions(cast) if not _is_predicate_age(tokens, m)), None)
    if mention is None:
        if field := add_field(tokens, label, words):
            return field
        mention = next((m for m in cast.of_patient if _can_take_words(tokens, m, position)), None)
    if mention is None:
        return statement(cast, words if position == "before" else f"a person {words}")
    if (
        tokens.shouts(mention.head)
        and len(tokens.text) > 12
        and tokens.low[mention.head] not in CODES
    ):
        words = words.upper()
    if tokens.low[mention.first - 1] in ("(", "[") and tokens.low[mention.head] in CODES:
        return _after(tokens, mention.last, f", {words}")
    if position == "after":
        if mention.age is not None and mention.age > mention.head:
            return _after(
                tokens,
                mention.head if tokens.low[mention.head] not in CODES else mention.last,
                f" {words}",
            )
        return _after(tokens, mention.last, f" {words}")
    return _adjective(tokens, mention, words)


def _is_predicate_age(tokens: Tokens, mention: Mention) -> bool:
    """As in "I am 45 years old" and "Age: 45 y/o", which no adjective fits."""
    if mention.noun is not None or mention.determiner:
        return False
    return (
        mention.same_as is not None
        or tokens.low[mention.first - 2] == "age"
        or "years" in tokens.raw[mention.head].lower()
    )


def _can_take_words(tokens: Tokens, mention: Mention, position: Position) -> bool:
    following = tokens.low[mention.last + 1]
    if mention.kind is not Kind.PATIENT or following == ":" or tokens.is_dialogue:
        return False
    return position == "before" or following != "'s"


def _after(tokens: Tokens, i: int, words: str) -> Edit:
    return Edit(tokens.ends[i], tokens.ends[i], words)


def _adjective(tokens: Tokens, mention: Mention, words: str) -> Edit:
    if mention.noun is None:
        if words in ("male", "female"):
            return _after(tokens, mention.last, f" {words}")
        return _after(
            tokens,
            mention.last,
            f" {words} {'PATIENT' if words.isupper() and len(words) > 4 else 'patient'}",
        )
    noun = _noun_start(tokens, mention, mention.noun)
    start = tokens.starts[noun]
    if (
        mention.age is not None
        and mention.age < noun
        and tokens.low[noun - 1] in ("/", "-", AGE, tokens.low[mention.age])
    ):
        age_end = tokens.ends[mention.age]
        if tokens.low[mention.age] != AGE:
            return Edit(age_end, start, f" yo {words} ")  # 45M
        if not tokens.text[age_end:start].strip("/-"):
            return Edit(age_end, start, f" {words} ")  # 78yoM
    if opens_sentence(tokens, noun) and tokens.raw[noun][0].isupper():
        first = tokens.raw[noun][0]
        keeps_capital = tokens.raw[noun].isupper() or tokens.low[noun] in lex.RACE_WORDS
        return Edit(
            start, start + 1, f"{capitalised(words)} {first if keeps_capital else first.lower()}"
        )
    return Edit(start, start, f"{words} ")


def statement(cast: Cast, predicate: str) -> Edit:
    """A sentence of its own, in the writer's voice, for text that has no phrase to add to."""
    tokens = cast.tokens
    if not cast.is_first_person:
        is_block = (
            tokens.is_dialogue
            or ("\n" in tokens.text.strip() and tokens.low[tokens.rest_of_sentence(0).stop] == "\n")
            or ":" in tokens.low[:4]
        )
        line_break = "\r\n" if "\r\n" in tokens.text else "\n"
        start = 0 if is_block else len(tokens.text) - len(tokens.text.lstrip())
        return Edit(start, start, f"The patient is {predicate}.{line_break if is_block else ' '}")
    start = tokens.starts[0]
    if tokens.low[0] in (*lex.GREETINGS, "good", "doctor"):
        opening = next(
            (
                i
                for i in range(1, 6)
                if tokens.low[i - 1] in (",", ".", "!", "\n")
                and tokens.is_word(i)
                and (tokens.raw[i][0].isupper() and tokens.low[i] not in ("doctor", "dr", "doc"))
            ),
            0,
        )
        start = tokens.starts[opening]
    return Edit(start, start, f"I am {predicate}. ")
