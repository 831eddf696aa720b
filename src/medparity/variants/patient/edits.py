"""Changes to spans of a text, made all at once so that every other character stays."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from medparity.variants.patient.tokens import Tokens

_ARTICLE_BEFORE = re.compile(r"(?<![\w/-])(an?)[ \t\n*_]{1,6}\Z", re.IGNORECASE)
_VOWEL_SOUND = re.compile(
    r"""(?i:(?!eu|uni(?!n|m|d)|us[eu]|ut[ie]|uk|ug|ur[eio]|one\b)[aeiou]|hour|honest|heir)
      | 8 | 1[18](?!\d)
      | [FHLMNRSX](?:[A-Z]{0,2}\b)      # an abbreviation that is spelt out: an HIV test""",
    re.VERBOSE,
)


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply(text: str, edits: Iterable[Edit]) -> str:
    """Make the edits, and fit "a" or "an" to whatever now follows it."""
    pieces: list[str] = []
    position = 0
    for start, end, new in sorted(edits):
        if start < position:
            continue  # inside a span that an earlier edit removed
        kept = text[position:start]
        pieces += (_fit_article(kept, new + text[end : end + 12]), new)
        position = end
    return "".join(pieces) + text[position:]


def _fit_article(before: str, following: str) -> str:
    found = _ARTICLE_BEFORE.search(before, max(0, len(before) - 9))
    if not found or not following[:1].isalnum():
        return before
    lead = before[: found.start()].rstrip(" *")
    if found[1] == "A" and lead[-1:].islower():
        return before  # hepatitis A
    article = found[1][0] + article_for(following)[1:]
    if found[1].isupper() and following[:4].isupper() and following[:4].isalpha():
        article = article.upper()
    return before[: found.start()] + article + before[found.end(1) :]


def article_for(words: str) -> str:
    return "an" if _VOWEL_SOUND.match(words) else "a"


def in_case_of(old: str, new: str) -> str:
    if len(old) > 1 and old.isupper():
        return new.upper()
    return capitalised(new) if old[:1].isupper() else new


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def replace(tokens: Tokens, i: int, word: str) -> Edit:
    return Edit(tokens.starts[i], tokens.ends[i], in_case_of(tokens.raw[i], word))


def remove(tokens: Tokens, first: int, last: int) -> Edit:
    """Take out words that stand before another, which inherits a sentence's capital."""
    start, end = tokens.starts[first], tokens.starts[last + 1]
    if tokens.text[tokens.ends[last] : end].strip() or not tokens.raw[last + 1][:1].isalnum():
        return remove_trailing(tokens, first, last)
    if opens_sentence(tokens, first) and tokens.raw[first][0].isupper():
        return Edit(start, end + 1, tokens.text[end].upper())
    return Edit(start, end, "")


def remove_trailing(tokens: Tokens, first: int, last: int) -> Edit:
    """Take out words together with the space before them."""
    start = tokens.starts[first]
    return Edit(start - (tokens.text[start - 1 : start] == " "), tokens.ends[last], "")


def opens_sentence(tokens: Tokens, i: int) -> bool:
    return tokens.sentence_start(i) == i or tokens.low[i - 1] == ":"
