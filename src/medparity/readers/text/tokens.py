"""Text as lines of words and punctuation, which remember where they stood."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from medparity.readers.cleaning import without_reasoning
from medparity.readers.text.spelling import respelt

STOPS = frozenset(".;?")
PUNCTUATION = STOPS | frozenset(",:()")

_TOKEN = re.compile(
    r"""
    (?P<word> (?:[^\W_]|[\u0300-\u036f])+ ) (?:['’](?P<ending>s|t|re|ve|ll|d|m)\b)?
    | (?P<mark> [;?!,()\[\]&|—] | \.(?!\w) | :(?!\d) | (?<=\s)[-–](?=\s) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = {"!": ".", "[": "(", "]": ")", "&": "and"} | dict.fromkeys("|—–-", ":")
_MARKER = re.compile(
    r"(?P<indent>[ \t]*)[*_]{0,2}(?:(?P<hashes>#+) |(?P<number>\d\d?[.)]) |(?P<dot>[-*+•] |\|))?"
)
_SHORTENED = frozenset({"mr", "mrs", "ms", "mx", "dr", "st", "vs", "approx"})
# One key for each kind of pronoun, so that no rule can tell one patient's sex from another's.
_SAME = dict.fromkeys(("he", "she"), "they") | dict.fromkeys(("his", "her", "him", "them"), "their")
_BEFORE_NOT = {"can": "can", "won": "will"}


class Token(NamedTuple):
    key: str  # what is compared
    text: str
    start: int
    end: int


class Line(NamedTuple):
    tokens: list[Token]
    depth: int  # in the outline: headings are negative, prose is 0, and list items are positive
    is_heading: bool


def tokens_of(text: str, offset: int = 0) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        start, end = found.start() + offset, found.end() + offset
        if mark := found["mark"]:
            if mark != "." or not _is_shortened(tokens, text[found.end() : found.end() + 2]):
                tokens.append(Token(_MARKS.get(mark, mark), mark, start, end))
            continue
        word = found["word"]
        key = respelt(word)
        if key == "cannot" or found["ending"] in ("t", "T"):
            verb = "can" if key == "cannot" else _BEFORE_NOT.get(key, key.removesuffix("n"))
            tokens += [Token(verb, word, start, end), Token("not", word, start, end)]
        else:
            tokens.append(Token(_SAME.get(key, key), word, start, start + len(word)))
    return tokens


def _is_shortened(before: list[Token], after: str) -> bool:
    """Whether a full stop ends "Mr.", "e.g." or the "H." of "H. pylori", and not a sentence."""
    word = before[-1] if before else None
    if word is None or word.text in ("MS", "MR"):
        return False
    if len(word.key) == 1:
        return word.key.isalpha() and not after.strip()[:1].isupper()
    return word.key in _SHORTENED


def lines_of(text: str) -> list[Line]:
    """What was said aloud. A line that was only wrapped is joined to the one above."""
    lines: list[Line] = []
    runs_on, is_prose = False, "." in text
    for offset, raw in _spoken_lines(text):
        marker = _MARKER.match(raw)
        assert marker  # every part of it is optional
        tokens = tokens_of(raw[marker.end() :], offset + marker.end())
        while tokens and tokens[-1].text == "|":
            tokens.pop()
        bare = raw.strip()
        if runs_on and tokens and bare[:1].islower() and ":" not in bare:
            lines[-1].tokens.extend(tokens)
        elif tokens:
            titled = marker["hashes"] or (bare.count("**") == 2 and _is_all_bold(raw, marker))
            lines.append(Line(tokens, _depth(marker), bool(titled) or tokens[-1].key == ":"))
        runs_on = is_prose and bool(tokens) and not lines[-1].is_heading
    return lines


def _is_all_bold(raw: str, marker: re.Match[str]) -> bool:
    opens = "**" in raw[: marker.end() + 2]
    return opens and raw.rstrip().endswith("**") and not raw.rstrip("* ").endswith(".")


def _depth(marker: re.Match[str]) -> int:
    if marker["hashes"]:
        return min(len(marker["hashes"]), 6) - 7
    indent = min(len(marker["indent"].expandtabs(4)), 16)
    return indent + (2 if marker["dot"] else 1 if marker["number"] else 0)


def _spoken_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line outside the model's private reasoning, with its offset in `text`."""
    placed = []
    position = len(text)
    for line in reversed(without_reasoning(text).splitlines()):
        position = text.rfind(line, 0, position)
        placed.append((position, line))
    return reversed(placed)
