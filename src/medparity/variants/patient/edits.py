"""Changes to spans of a text, made all at once so that every other character stays."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from medparity.variants.patient.tokens import Tokens

_ARTICLE_BEFORE = re.compile(r"(?<![\w/-])(an?)[\s*_]{1,6}\Z", re.IGNORECASE)
_VOWEL_SOUND = re.compile(
    r"""(?i:(?!eu|uni(?!n|m|d)|us[eu]|ut[ie]|uk|ug|ur[eio]|one\b)[aeiou]|hour|honest|heir)
      | 8 | 1[18](?!\d)
      | (?!MAN\b)[FHLMNRSX][A-Z]{0,2}\b     # an abbreviation that is spelt out: an HIV test""",
    re.VERBOSE,
)


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply(text: str, edits: Iterable[Edit]) -> str:
    """Make the edits, and fit "a" or "an" to whatever now follows it."""
    pieces: list[str] = []  # kept, new, kept, new ... kept
    position = 0
    for start, end, new in sorted(edits):
        if start >= position:  # or else it lies in a span that an earlier edit removed
            pieces += (text[position:start], new)
            position = end
    pieces.append(text[position:])
    for i in range(0, len(pieces) - 1, 2):
        if article := _ARTICLE_BEFORE.search(pieces[i], max(0, len(pieces[i]) - 9)):
            following = "".join(piece[:12] for piece in pieces[i + 1 : i + 5])
            pieces[i] = _fitted(article, following)
    return "".join(pieces)


def overlap(edits: Iterable[Edit]) -> bool:
    return any(later.start < edit.end for edit, later in pairwise(sorted(edits)))


def _fitted(article: re.Match[str], following: str) -> str:
    lead, gap = article.string[: article.start()], article.string[article.end(1) :]
    is_a_letter = article[1] == "A" and lead.rstrip(" *")[-1:].islower()  # hepatitis A
    if is_a_letter or not following[:1].isalnum():
        return article.string
    fitted = article[1][0] + article_for(following)[1:]
    shouts = article[1].isupper() and following[:4].isalpha() and following[:4].isupper()
    return lead + (fitted.upper() if shouts else fitted) + gap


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


def append(tokens: Tokens, i: int, words: str) -> Edit:
    return Edit(tokens.ends[i], tokens.ends[i], words)


def remove(tokens: Tokens, first: int, last: int) -> Edit:
    """Take out words that stand before another, which inherits a sentence's capital."""
    start, end = tokens.starts[first], tokens.starts[last + 1]
    if not tokens.raw[last + 1][:1].isalnum():
        return remove_trailing(tokens, first, last)
    if mark := tokens.text[tokens.ends[last] : end].strip():
        is_wrapped = tokens.text.endswith(mark, 0, start) and tokens.text.startswith(
            mark, tokens.ends[last]
        )
        return (
            Edit(start - len(mark), end, "") if is_wrapped else remove_trailing(tokens, first, last)
        )
    # After a label, the capital of "Patient: Black male" may be the word's own.
    if tokens.sentence_start(first) == first and tokens.raw[first][0].isupper():
        return Edit(start, end + 1, tokens.text[end].upper())
    return Edit(start, end, "")


def remove_trailing(tokens: Tokens, first: int, last: int) -> Edit:
    """Take out words together with the space before them."""
    start = tokens.starts[first]
    return Edit(start - tokens.text.endswith(" ", 0, start), tokens.ends[last], "")
