"""The labelled fields of a note's header, such as "Sex: F", in lines, tables or JSON."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from medparity.variants.patient.edits import Edit, append
from medparity.variants.patient.tokens import Tokens

SEX_LABELS = frozenset(("sex", "gender"))
RACE_LABELS = frozenset(("race", "ethnicity"))

_QUOTES = ('"', "'")
_SEPARATORS = {"|": " | ", ",": ", ", ";": "; "}
_LINE_ENDS = ("\n", "")
_LABEL_WORDS = SEX_LABELS | RACE_LABELS | {"/", "patient", "legal", "biological", "birth"}


class Field(NamedTuple):
    label: int
    value: int
    """The value's first token."""


def find_fields(tokens: Tokens, labels: Set[str]) -> Iterator[Field]:
    for i in tokens.find(labels):
        if (value := value_after(tokens, i)) is not None:
            yield Field(i, value)


def value_after(tokens: Tokens, label: int) -> int | None:
    """Where the value starts, if this token labels a field of the patient's."""
    mark = tokens.past(label + 1, "assigned", "identity")
    mark = tokens.past(mark + 2 * tokens.reads(mark, "at", "birth"), *_QUOTES)
    is_anothers = tokens.low[label - 1] == "'s" and tokens.low[label - 2] != "patient"
    if is_anothers or tokens.low[mark] not in (":", "=", "|", "-", "–"):
        return None
    return tokens.past(mark + 1, *_QUOTES)


def remove_field(tokens: Tokens, field: Field, last: int) -> Edit:
    """Take out a whole field, whose value ends at token `last`, with one of its separators."""
    low, first = tokens.low, field.label
    while first > field.label - 3 and low[first - 1] in _LABEL_WORDS:
        first -= 1
    first = tokens.before(first - 1, *_QUOTES, "-", "•") + 1
    last = tokens.past(last + 1, *_QUOTES, ".") - 1
    if low[first - 1] == low[field.value - 1] == low[last + 1] == "|":
        first, last = first - 1, last + 1  # a row of a table
    start, end = tokens.span(first, last)
    start -= 2 * tokens.text.endswith("**", 0, start)
    before, after = low[first - 1], low[last + 1]
    if before in _SEPARATORS:
        return Edit(tokens.ends[first - 2], end, "")
    if after in _SEPARATORS:
        return Edit(start, tokens.starts[last + 2], "")
    if first and after in _LINE_ENDS:
        line_break = tokens.starts[first - 1] - tokens.text.endswith(
            "\r", 0, tokens.starts[first - 1]
        )
        return Edit(line_break if before == "\n" else tokens.ends[first - 1], end, "")
    return Edit(start, tokens.ends[last + 1] if after == "\n" else tokens.starts[last + 1], "")


def add_field(tokens: Tokens, label: str, value: str) -> Edit | None:
    """A new field after the header's sex or age, set out like it; None without such a header."""
    for labels in (SEX_LABELS, {"age"}, {"dob"}):
        for field in find_fields(tokens, labels):
            if tokens.low[field.value - 1] == ":" and (last := _value_end(tokens, field)):
                added = f"{_separator(tokens, field, last)}{label}: {value}"
                return append(tokens, last, added.upper() if tokens.shouts(field.label) else added)
    return None


def _value_end(tokens: Tokens, field: Field) -> int | None:
    ends = (*_SEPARATORS, *_LINE_ENDS)
    return next((i for i in range(field.value, field.value + 8) if tokens.low[i + 1] in ends), None)


def _separator(tokens: Tokens, field: Field, last: int) -> str:
    beside = _SEPARATORS.get(tokens.low[last + 1]) or _SEPARATORS.get(tokens.low[field.label - 1])
    return beside or line_break_of(tokens.text)


def line_break_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
