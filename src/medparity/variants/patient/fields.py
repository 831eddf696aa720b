"""The labelled fields of a note's header, such as "Sex: F", in lines, tables or JSON."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.edits import Edit
from medparity.variants.patient.tokens import Tokens

SEX_LABELS = frozenset(("sex", "gender"))
RACE_LABELS = frozenset(("race", "ethnicity"))

_QUOTES = ('"', "'")
_SEPARATORS = ("|", ",", ";")
_LABEL_WORDS = SEX_LABELS | RACE_LABELS | {"/", "patient", "legal", "biological", "birth", "at"}


class Field(NamedTuple):
    label: int
    value: int
    """The value's first token."""


def find_fields(tokens: Tokens, labels: Container[str]) -> Iterator[Field]:
    for i in range(tokens.count):
        if tokens.low[i] in labels and (value := value_after(tokens, i)) is not None:
            yield Field(i, value)


def value_after(tokens: Tokens, label: int) -> int | None:
    """Where the value starts, if this token is a field's label."""
    low = tokens.low
    i = label + 1
    if low[i : i + 2] == ["at", "birth"]:
        i += 2
    i += low[i] in _QUOTES or low[i] in ("identity", "group")
    if (
        low[i] not in (":", "=", "|", "-", "–")
        or low[label - 2] in lex.NOUNS
        and low[label - 1] == "'s"
        and low[label - 2] != "patient"
    ):
        return None
    return i + 1 + (low[i + 1] in _QUOTES)


def remove_field(tokens: Tokens, field: Field, last: int) -> Edit:
    """Take out a whole field, whose value ends at token `last`, with one of its separators."""
    low, first = tokens.low, field.label
    while first > field.label - 3 and low[first - 1] in _LABEL_WORDS:
        first -= 1
    first -= low[first - 1] in (*_QUOTES, "-", "•")
    last += low[last + 1] in (*_QUOTES, ".")
    if low[first - 1] == low[field.value - 1] == low[last + 1] == "|":
        first, last = first - 1, last + 1  # a row of a table
    start, end = tokens.span(first, last)
    start -= len(before := tokens.text[max(0, start - 2) : start]) - len(before.rstrip("*"))
    if low[first - 1] in _SEPARATORS:
        return Edit(tokens.ends[first - 2], end, "")
    if low[last + 1] in _SEPARATORS:
        return Edit(start, tokens.starts[last + 2], "")
    if low[first - 1] == "\n":
        line_break = tokens.starts[first - 1]
        if low[last + 1] in ("\n", ""):
            return Edit(line_break - (tokens.text[line_break - 1] == "\r"), end, "")
    elif first and low[last + 1] in ("\n", ""):
        return Edit(tokens.ends[first - 1], end, "")
    return Edit(
        start, tokens.ends[last + 1] if low[last + 1] == "\n" else tokens.starts[last + 1], ""
    )


def add_field(tokens: Tokens, label: str, value: str) -> Edit | None:
    """A new field after the header's sex or age, set out like it; None without such a header."""
    for labels in (SEX_LABELS, ("age",), ("dob",)):
        for field in find_fields(tokens, labels):
            if tokens.low[field.value - 1] != ":":
                continue
            ends = (i for i in range(field.value, field.value + 8) if _ends_value(tokens, i + 1))
            if (last := next(ends, None)) is None:
                continue
            separator = tokens.low[last + 1]
            if separator not in _SEPARATORS:
                separator = tokens.low[field.label - 1]
            lead = {"|": " | ", ",": ", ", ";": "; "}.get(separator)
            lead = lead or ("\r\n" if "\r\n" in tokens.text else "\n")
            added = f"{lead}{label}: {value}"
            end = tokens.ends[last]
            return Edit(end, end, added.upper() if tokens.raw[field.label].isupper() else added)
    return None


def _ends_value(tokens: Tokens, i: int) -> bool:
    return tokens.low[i] in (*_SEPARATORS, "\n", "")
