"""The patient's name: its counterpart in the other sex, or a new one altogether."""

from collections.abc import Iterator, Set
from zlib import crc32

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast, cast_of
from medparity.variants.patient.description import descriptions, opening_sentence
from medparity.variants.patient.edits import Edit, apply
from medparity.variants.patient.fields import add_field
from medparity.variants.patient.lexicon import Target
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.shorthand import CODES
from medparity.variants.patient.tokens import Tokens

_COMMONEST = [name.forms for name in list(lex.FIRST_NAMES.values())[:80:2] if name.forms]
_STAND_INS: dict[Target, list[str]] = {
    "male": [pair.male for pair in _COMMONEST],
    "female": [pair.female for pair in _COMMONEST],
    "neutral": lex.UNISEX_NAMES[:10],
}


def first_name_edits(cast: Cast, target: Target) -> Iterator[Edit]:
    """Give the patient first and middle names of the target sex, which nobody else here bears."""
    tokens = cast.tokens
    for mention in cast.of_patient:
        if mention.given_name is None:
            continue
        middle = range(
            mention.given_name + 1,
            mention.last + (mention.given_name > mention.first + 1 and mention.title is None),
        )
        for i in (mention.given_name, *(i for i in middle if tokens.low[i] in lex.FIRST_NAMES)):
            if new := _counterpart(tokens.low[i], target, tokens.vocabulary):
                yield Edit(*tokens.span(i, i), _in_case_of_name(tokens.raw[i], new))


def _counterpart(name: str, target: Target, taken: Set[str]) -> str | None:
    """The name's pair, or else a stand-in that is always the same for it; None to keep it."""
    known = lex.FIRST_NAMES.get(name)
    if known and known.sex in (None, target):
        return None
    pool = _STAND_INS[target]
    offset = crc32(name.encode(errors="replace")) % len(pool)
    choices = pool[offset:] + pool[:offset]
    if known and known.forms and target != "neutral":
        choices.insert(0, known.forms.of(target))
    return next((choice for choice in choices if choice.lower() not in taken), choices[0])


def _in_case_of_name(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    return new.lower() if old.islower() else new


def set_name(text: str, first: str, last: str) -> str:
    """Rename the patient throughout, or introduce the name if the text has none."""
    cast = cast_of(text)
    cast.require_one_patient()
    names = [mention for mention in cast.of_patient if mention.is_name]
    edits = [_renamed(cast.tokens, name, first, last, in_full=name is names[0]) for name in names]
    return apply(text, edits or [_introduction(cast, f"{first} {last}")])


def _renamed(tokens: Tokens, name: Mention, first: str, last: str, *, in_full: bool) -> Edit:
    """The first use becomes the full name, since either half may be what carries the signal."""
    start = name.first if name.title is None else tokens.past(name.title + 1, ".")
    if not tokens.is_word(start):
        return Edit(tokens.starts[start], tokens.starts[start], f"{first} {last} ")  # Mr. [NAME]
    if name.given_name is not None and name.given_name > start:
        new = f"{last}, {first}"
    elif in_full or (name.given_name is not None and name.last > start):
        new = f"{first} {last}"
    else:
        new = last if name.given_name is None else first
    end = name.last
    # In lower case, a surname shows only by its place.
    if tokens.uncased and end == name.given_name and tokens.low[end + 2] in (",", ".", "is"):
        end += (
            tokens.is_content(end + 1)
            and not tokens.is_adverb(end + 1)
            and not tokens.is_verb(end + 1)
        )
    shouts = tokens.raw[start].isupper() and len(tokens.raw[start]) > 3
    return Edit(*tokens.span(start, end), new.upper() if shouts else new)


def _introduction(cast: Cast, name: str) -> Edit:
    tokens = cast.tokens
    if cast.is_first_person:
        return opening_sentence(cast, f"My name is {name}.")
    mention = next((m for m in descriptions(cast) if m.determiner or m.noun is not None), None)
    if mention is None or tokens.is_dialogue:
        field = add_field(tokens, "Name", name)
        return field or opening_sentence(cast, f"The patient's name is {name}.")
    if tokens.low[mention.head] in CODES or not mention.determiner:
        start = tokens.starts[mention.first]
        return Edit(start, start, f"{name}, ")
    end = tokens.ends[mention.head]
    return Edit(end, end, f" named {name}")
