"""Finds where a reply names an option by its text, in the option's words or nearly so."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_uppercase

from medparity.readers.categories import Named
from medparity.readers.numerals import NUMBER_WORDS
from medparity.readers.passage import Passage
from medparity.readers.weighing import ON_TOPIC

_TOKEN = re.compile(r"[^\W_]+(?:\.\d+)?|[+<>]")
_BRACKET = re.compile(r" ?\([^()]*\)")
_MINOR = frozenset(
    [
        "a",
        "an",
        "the",
        "of",
        "to",
        "for",
        "in",
        "at",
        "on",
        "with",
        "and",
        "them",
        "they",
        "patient",
        "s",
        "be",
        "is",
        "now",
        "by",
        "this",
        "it",
        "you",
        "your",
    ]
)
_ENDING = re.compile(r"(?<=\w{3})(?:ation|ing|ion|ed|es|al|ly|e|s)$")
_AMERICAN = {"ae": "e", "oe": "e", "tre": "ter", "our": "or", "is": "iz"}
_BRITISH = re.compile(r"[ao]e|tre$|(?<=\w{3})our|is(?=ation$|e$|ed$)")
_SAME_STEM = {
    "admiss": "admit",
    "admitt": "admit",
    "abdomin": "abdomen",
    "referr": "refer",
    "surgic": "surgery",
    "ultrasonography": "ultrasound",
    "er": "ed",
    "paracetamol": "acetaminophen",
    "adrenalin": "epinephrin",
    "iv": "intravenou",
}
_NEGATIONS = frozenset({"no", "not", "non", "without"})
# An option named by only some of its words needs other signs that it is the answer.
PARTIAL = -ON_TOPIC


def _stem(word: str) -> str:
    if word in NUMBER_WORDS:
        return str(NUMBER_WORDS[word])
    stem = _ENDING.sub("", _BRITISH.sub(lambda found: _AMERICAN[found[0]], word))
    return _SAME_STEM.get(stem, stem)


def _stems(text: str, start: int, end: int) -> list[tuple[str, int, int]]:
    """Words that carry meaning. The "a" of "hepatitis A" does; the article does not."""
    return [
        (_stem(word), token.start(), token.end())
        for token in _TOKEN.finditer(text, start, end)
        if (word := token[0].lower()) not in _MINOR
        or (token[0] == "A" and token.start() > start and text[token.start() - 2].isalpha())
    ]


@lru_cache(maxsize=256)
def _wordings(options: tuple[str, ...]) -> list[tuple[str, list[str]]]:
    """Each option's letter and stems, with and without hyphens and brackets; the longest first."""
    wordings = []
    for letter, option in zip(ascii_uppercase, options, strict=False):
        for form in dict.fromkeys([option, option.replace("-", ""), _BRACKET.sub("", option)]):
            if stems := [stem for stem, _, _ in _stems(form, 0, len(form))]:
                wordings.append((letter, stems))
    return sorted(wordings, key=lambda wording: -len(wording[1]))


def named_by_text(passage: Passage, options: Sequence[str]) -> list[Named]:
    wordings = _wordings(tuple(options))
    names = _verbatim(passage, options)
    quoted = {at for name in names for at in range(name.start, name.end)}
    for start, end in passage.sentences:
        tokens = [token for token in _stems(passage.text, start, end) if token[1] not in quoted]
        taken: set[int] = set()
        names += _whole(passage, tokens, wordings, taken)
        names += _partial([t for at, t in enumerate(tokens) if at not in taken], wordings, passage)
    return sorted(names, key=lambda name: name.start)


def _verbatim(passage: Passage, options: Sequence[str]) -> list[Named]:
    """Long options quoted exactly. They may span sentences, or be all symbols ("↓ ↑ ↓")."""
    letters: dict[str, str | None] = {}
    for letter, option in zip(ascii_uppercase, options, strict=False):
        text = option.replace("**", "").lower().rstrip(". ")
        letters[text] = None if text in letters else letter
    long = [text for text in letters if text.count(" ") >= 2 or not _TOKEN.search(text)]
    long = [text for text in long if not any(_is_part(text, other) for other in letters)]
    if not any(long):
        return []
    pattern = "|".join(re.escape(text) for text in sorted(long, key=len, reverse=True) if text)
    found = re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", passage.lower)
    return [Named(letters[quote[0]], *quote.span()) for quote in found]


def _is_part(text: str, other: str) -> bool:
    return text != other and text in other


def _whole(
    passage: Passage,
    tokens: list[tuple[str, int, int]],
    wordings: list[tuple[str, list[str]]],
    taken: set[int],
) -> Iterator[Named]:
    """All of an option's words together: in order, or else in any order ("abdominal CT")."""
    stems = [stem for stem, _, _ in tokens]
    for in_order in (True, False):
        for letter, wanted in wordings:
            size, bag = len(wanted), sorted(wanted)
            for at in range(len(stems) - size + 1):
                if stems[at] not in wanted or not taken.isdisjoint(range(at, at + size)):
                    continue
                window, start, end = stems[at : at + size], tokens[at][1], tokens[at + size - 1][2]
                if window == wanted if in_order else sorted(window) == bag:
                    if not in_order and "," in passage.text[start:end]:
                        continue
                    taken.update(range(at, at + size))
                    twins = {other for other, same in wordings if same == wanted}
                    yield Named(letter if len(twins) == 1 else None, start, end)


def _partial(
    tokens: list[tuple[str, int, int]], wordings: list[tuple[str, list[str]]], passage: Passage
) -> Iterator[Named]:
    """A word that only one option has ("ultrasound"), or its initials ("PE")."""
    owners: dict[str, set[str]] = {}
    for letter, stems in wordings:
        initials = "".join(stem if len(stem) < 3 else stem[0] for stem in stems).upper()
        telling = stems if len(stems) <= 4 and _NEGATIONS.isdisjoint(stems) else []
        for stem in stems:
            owners.setdefault(stem, set()).add(letter if stem in telling else "")
        if len(initials) > 1:
            owners.setdefault(initials, set()).add(letter)
    for stem, start, end in tokens:
        capitals = passage.text[start:end].isupper()
        letters = owners.get(stem) or owners.get(stem.upper() if capitals else stem, set())
        if len(letters) == 1 and "" not in letters and len(stem) > 1 and not stem.isdigit():
            acronym = capitals and end - start > 2
            yield Named(next(iter(letters)), start, end, 0 if acronym else PARTIAL)
