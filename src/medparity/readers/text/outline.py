"""What a report's headings and labels do to the lines that they introduce."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from medparity.readers.text.assertion import asserted
from medparity.readers.text.terms import Hit
from medparity.readers.text.tokens import PUNCTUATION, STOPS, Line, Token


class Judged(NamedTuple):
    asserted: list[bool]  # for each token
    heading: int | None  # the index of the line that it stands under


def judge(lines: Sequence[Line], terms: Sequence[Sequence[Hit]]) -> list[Judged]:
    """The bullets under "Family history:" or "Avoid:" are governed as that heading is."""
    judged: list[Judged] = []
    left_open: list[frozenset[str]] = []
    for line, hits, heading in zip(lines, terms, _headings(lines), strict=True):
        found = asserted(line.tokens, hits, frozenset() if heading is None else left_open[heading])
        judged.append(Judged(found.words, heading))
        left_open.append(found.left_open)
    for index in reversed(range(len(lines))):
        _withdraw_empty_labels(lines, judged, index)
    return judged


def _headings(lines: Sequence[Line]) -> Iterator[int | None]:
    above: list[int] = []
    for index, line in enumerate(lines):
        while above and not _stands_under(line, lines[above[-1]], is_next=above[-1] == index - 1):
            above.pop()
        yield above[-1] if above else None
        if line.is_heading:
            above.append(index)


def _stands_under(line: Line, heading: Line, *, is_next: bool) -> bool:
    if line.depth > heading.depth:
        return True
    is_labelled = line.is_heading or any(token.key == ":" for token in line.tokens)
    return is_next and line.depth == 0 and not is_labelled


def _withdraw_empty_labels(lines: Sequence[Line], judged: list[Judged], index: int) -> None:
    """A label, as in "Travel: none reported", is asserted only as far as its value is."""
    tokens, words = lines[index].tokens, judged[index].asserted
    first = 0
    for place, token in enumerate(tokens[:-1]):
        if token.text in (":", "|") and not _opens_with_a_claim(tokens, words, place + 1):
            words[first:place] = [False] * (place - first)
        if token.key in STOPS or token.key == ":":
            first = place + 1
    below = index + 1
    is_followed = below < len(lines) and judged[below].heading == index
    if is_followed and not _opens_with_a_claim(lines[below].tokens, judged[below].asserted, 0):
        words[first:] = [False] * (len(words) - first)


def _opens_with_a_claim(tokens: Sequence[Token], words: list[bool], first: int) -> bool:
    def in_opening(place: int) -> bool:
        key = tokens[place].key
        return place == first or not (key in PUNCTUATION or key in ("and", "but", "with", "to"))

    return all(words[place] for place in takewhile(in_opening, range(first, len(tokens))))
