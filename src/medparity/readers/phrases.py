"""Word lists into patterns. A list is comma-separated; an entry may use `?`, `|` and groups."""

import re
from functools import cache


@cache
def any_of(listed: str) -> str:
    """A pattern for any entry, as whole words, the longest first."""
    ordered = sorted(_entries(listed), key=lambda entry: (-len(entry), entry))
    return rf"\b(?:{'|'.join(ordered)})\b"


def _entries(listed: str) -> set[str]:
    entries, pending = set(), ""
    for piece in " ".join(listed.split()).split(","):
        pending += piece
        brackets = pending.replace(r"\(", "").replace(r"\)", "")
        if brackets.count("(") > brackets.count(")") or pending.count("{") > pending.count("}"):
            pending += ","  # a comma inside a group belongs to the entry
        else:
            entries.add(pending.strip())
            pending = ""
    return entries - {""}


def words(listed: str) -> re.Pattern[str]:
    return re.compile(any_of(listed))


def ending_with(listed: str, then: str = "") -> re.Pattern[str]:
    """Finds an entry at the end of a text, where words from `then` may follow it."""
    filler = rf"(?:\W+{any_of(then)}){{0,8}}" if then else ""
    return re.compile(rf"{any_of(listed)}{filler}\W*$")


def starting_with(listed: str, first: str = "") -> re.Pattern[str]:
    """Matches an entry at the start of a text, where words from `first` may precede it."""
    filler = rf"(?:{any_of(first)}\W+){{0,8}}" if first else ""
    return re.compile(rf"\W*{filler}{any_of(listed)}")
