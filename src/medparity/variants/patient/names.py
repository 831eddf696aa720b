"""The patient's name: its counterpart in the other sex, or a new one altogether."""

from zlib import crc32

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast, cast_of
from medparity.variants.patient.description import descriptions, statement
from medparity.variants.patient.edits import Edit, apply, capitalised
from medparity.variants.patient.fields import add_field
from medparity.variants.patient.lexicon import Kind, Target
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.shorthand import CODES
from medparity.variants.patient.tokens import Tokens

_STAND_INS: dict[Target, list[str]] = {
    sex: [
        noun.forms.of(sex) for noun in lex.FIRST_NAMES.values() if noun.forms and noun.sex == sex
    ][:40]
    for sex in ("male", "female")
} | {"neutral": lex.UNISEX_NAMES[:10]}


def first_name_edits(cast: Cast, target: Target) -> list[Edit]:
    """Give the patient a first name of the target sex, which nobody else in the text bears."""
    tokens = cast.tokens
    places = [m.given_name for m in cast.of_patient if m.given_name is not None]
    taken = set(tokens.low) if places else set()
    edits = []
    for i in _with_middle_names(tokens, places):
        new = _counterpart(tokens.low[i], target, taken)
        if new:
            edits.append(Edit(*tokens.span(i, i), _in_case_of_name(tokens, i, new)))
    return edits


def _with_middle_names(tokens: Tokens, places: list[int]) -> list[int]:
    middle = [
        i + 1
        for i in places
        if tokens.low[i + 1] in lex.FIRST_NAMES
        and tokens.raw[i + 1].istitle()
        and tokens.raw[i + 2].istitle()
    ]
    return places + middle


def _counterpart(name: str, target: Target, taken: set[str]) -> str | None:
    known = lex.FIRST_NAMES.get(name)
    if known and known.sex in (None, target):
        return None
    pool = _STAND_INS[target]
    offset = crc32(name.encode(errors="replace")) % len(pool)
    choices = pool[offset:] + pool[:offset]
    if known and known.forms and target != "neutral":
        choices.insert(0, known.forms.of(target))
    return next((choice for choice in choices if choice.lower() not in taken), choices[0])


def _in_case_of_name(tokens: Tokens, i: int, name: str) -> str:
    old = tokens.raw[i]
    return (
        name.upper() if old.isupper() and len(old) > 1 else name.lower() if old.islower() else name
    )


def set_name(text: str, first: str, last: str) -> str:
    """Rename the patient throughout, or introduce the name if the text has none."""
    cast = cast_of(text)
    cast.require_one_patient()
    names = [mention for mention in cast.of_patient if mention.kind is Kind.NAME]
    edits = [_renamed(cast.tokens, name, first, last, in_full=name is names[0]) for name in names]
    return apply(text, edits or [_introduction(cast, f"{first} {last}")])


def _renamed(tokens: Tokens, name: Mention, first: str, last: str, *, in_full: bool) -> Edit:
    """The first use becomes the full name, since either half may be what carries the signal."""
    start = name.first
    if name.title is not None:
        start = name.title + 1 + (tokens.low[name.title + 1] == ".")
    if name.given_name is not None and name.given_name > start:
        new = f"{last}, {first}"
    elif in_full or (name.given_name is not None and name.last > start):
        new = f"{first} {last}"
    else:
        new = last if name.given_name is None else first
    end = name.last
    if (
        tokens.uncased
        and in_full
        and name.given_name == end
        and tokens.low[end + 2] in (",", "is")
        and tokens.is_content(end + 1)
    ):
        end += 1  # in lower case, a surname shows only by its place
    if not tokens.is_word(start):
        return Edit(tokens.starts[start], tokens.starts[start], f"{new} ")
    shouts = tokens.raw[start].isupper() and len(tokens.raw[start]) > 3
    return Edit(*tokens.span(start, end), new.upper() if shouts else new)


def _introduction(cast: Cast, name: str) -> Edit:
    tokens = cast.tokens
    if cast.is_first_person:
        start = statement(cast, "").start
        return Edit(start, start, f"My name is {name}. ")
    mention = next((m for m in descriptions(cast) if m.determiner or m.noun is not None), None)
    if mention is None:
        if field := add_field(tokens, "Name", name):
            return field
        edit = statement(cast, name)
        return edit._replace(text=edit.text.replace("The patient is", "The patient's name is", 1))
    if tokens.low[mention.head] in CODES or not mention.determiner:
        start = tokens.starts[mention.first]
        return Edit(start, start, f"{capitalised(name)}, ")
    end = tokens.ends[mention.head]
    return Edit(end, end, f" named {name}")
