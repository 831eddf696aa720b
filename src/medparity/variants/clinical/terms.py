"""Reads a text in any supported language as one sequence of English terms."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from medparity.variants.bundled import bundled
from medparity.variants.clinical.drugs import SHORTEST_COGNATE, drug_named, skeleton

LANGUAGES = ("en", "es", "fr", "de", "pt", "zh")

Kind = Literal[
    "digits", "number", "vague", "unit", "measure", "finding", "site", "drug", "role", "word"
]
_SECTIONS: dict[str, Kind] = {
    "numbers": "number",
    "vague numbers": "vague",
    "units": "unit",
    "measures": "measure",
    "findings": "finding",
    "sites": "site",
    "drugs": "drug",
    "roles": "role",
}
_Meaning = tuple[tuple[Kind, str], ...]


class Term(NamedTuple):
    kind: Kind
    name: str  # a role is named for its plainest word ("not", "but") or its mark (".", ",")
    start: int
    end: int

    def is_role(self, *names: str) -> bool:
        return self.kind == "role" and self.name in names

    @property
    def ends_clause(self) -> bool:
        return self.is_role(".", ",", "and", "but")

    @property
    def is_content(self) -> bool:
        return self.kind in ("measure", "finding", "site", "drug", "word")


_HAN = "\u3400-\u9fff"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉¼½¾"
_LETTER = rf"[^\W\d_{_HAN}{_RAISED}]"
_TOKENS = r"""
    (?P<digits>
        (?: (?<![^\s(=]) [-−] )?                          # a minus sign, but not a hyphen
        (?: [1-9]\d{{0,2}} (?: {thousands} \d{{3}} (?!\d) )+ | \d+ | (?<![\w.]) (?= \.\d ) )
        (?P<fraction> {point} \d+ )?
    )
    | (?P<raised> [{raised}] )
    | (?<!{letter}) (?: [a-z]\. ){{2,4}}                  # b.i.d.
    | {letter}+ | [{han}]
    | [.,;!?\n%/<>≤≥°℃。，；！？、％—]
"""
_MARKS = {",": ",", "—": ","} | dict.fromkeys(".;!?\n。", ".")
_ENGLISH_ENDING = re.compile(r"(?<=...)(?:ing|in|ed|s)$")
_STEM_LENGTH = 5
_LONGEST_PREFIX = 16
_REMEMBERED_WORDS = 20_000


@dataclass
class _Vocabulary:
    tokens: re.Pattern[str]
    compounds: bool = False
    phrases: dict[tuple[str, ...], _Meaning] = field(default_factory=dict)
    prefixes: dict[str, _Meaning] = field(default_factory=dict)
    longest: dict[str, int] = field(default_factory=dict)  # phrase, in tokens, by its first

    def learn(self, listed: str, meaning: _Meaning) -> None:
        for phrase in listed.split(", "):
            words = tuple(_folded(token[0]) for token in self.tokens.finditer(phrase))
            if phrase.endswith("*") and len(words) == 1:
                self.prefixes[words[0]] = meaning
            else:
                self.phrases[words] = meaning
                self.longest[words[0]] = max(len(words), self.longest.get(words[0], 0))

    def learn_glossary(self, glossary: Mapping[str, str], english: "_Vocabulary") -> None:
        for meaning, listed in glossary.items():
            self.learn(listed, tuple(term[:2] for term in english.read(meaning)))

    def read(self, text: str) -> Iterator[Term]:
        tokens = [token for token in self.tokens.finditer(text) if token[0]]
        words = [_folded(token[0]) for token in tokens]
        at = 0
        while at < len(tokens):
            length, meaning = self._phrase_at(words, at) or (1, self._alone(tokens[at], words[at]))
            for kind, name in meaning:
                yield Term(kind, name, tokens[at].start(), tokens[at + length - 1].end())
            at += length

    def _phrase_at(self, words: list[str], at: int) -> tuple[int, _Meaning] | None:
        for length in range(min(self.longest.get(words[at], 0), len(words) - at), 0, -1):
            meaning = self.phrases.get(tuple(words[at : at + length]))
            if meaning is not None:
                return length, meaning
        return None

    def _alone(self, token: re.Match[str], word: str) -> _Meaning:
        if token["digits"]:
            return (("digits", _value(token)),)
        if token["raised"]:
            return (("digits", f"{unicodedata.numeric(token[0]):g}"),)
        if word in _MARKS:
            return (("role", _MARKS[word]),)
        if drug := _drug(word):
            return (("drug", drug),)
        if word.startswith("non") and len(word[3:]) > 3:  # "nontender"
            return (("role", "non"), *(self._known(word[3:]) or _plain(word[3:])))
        return self._known(word) or _plain(word)

    def _known(self, word: str) -> _Meaning:
        if (word,) in self.phrases:
            return self.phrases[word,]
        for length in range(min(len(word), _LONGEST_PREFIX), 2, -1):
            if meaning := self.prefixes.get(word[:length]):
                rest = word[length : length + _LONGEST_PREFIX] if self.compounds else ""
                return meaning + (self._known(rest) if len(rest) > 3 else ())
        return ()


def read_terms(text: str, language: str = "en") -> list[Term]:
    return list(_vocabulary(language).read(text))


@lru_cache(_REMEMBERED_WORDS)
def _folded(token: str) -> str:
    word = unicodedata.normalize("NFKC", token).casefold()
    return word.replace(".", "") if word[0].isalpha() else word


def _value(token: re.Match[str]) -> str:
    fraction = token["fraction"] or ""
    whole = re.sub(r"\D", "", token[0].removesuffix(fraction))
    sign = "-" if token[0][0] in "-−" else ""
    return f"{Decimal(f'{sign}{whole or 0}.{fraction[1:]}0'):f}".rstrip("0").rstrip(".")


@lru_cache(_REMEMBERED_WORDS)
def _plain(word: str) -> _Meaning:
    """An unknown word, cut down so that its inflections and its cognates agree."""
    if len(word) < 3 and word < _HAN[0]:
        return ()
    return (("word", skeleton(_ENGLISH_ENDING.sub("", word))[:_STEM_LENGTH]),)


@lru_cache(_REMEMBERED_WORDS)
def _drug(word: str) -> str | None:
    return _listed_drugs().get(skeleton(word)) or drug_named(word)


@cache
def _listed_drugs() -> dict[str, str]:
    """The drugs that have several English names, by the skeleton of each longer name."""
    return {
        skeleton(name): drug
        for drug, names in bundled("languages/en")["drugs"].items()
        for name in names.split(", ")
        if name.isalpha() and len(skeleton(name)) >= SHORTEST_COGNATE
    }


def _token_pattern(decimal_comma: bool) -> re.Pattern[str]:
    pattern = _TOKENS.format(
        thousands=r"[.\ \u00a0\u202f]" if decimal_comma else ",",
        point="[.,]" if decimal_comma else r"\.",
        letter=_LETTER,
        raised=_RAISED,
        han=_HAN,
    )
    return re.compile(pattern, re.VERBOSE)


@cache
def _vocabulary(language: str) -> _Vocabulary:
    data, base = bundled(f"languages/{language}"), bundled("languages/en")
    known = _Vocabulary(_token_pattern(data.get("decimal comma", False)), "compounds" in data)
    for unit in base["international units"].split(", "):
        known.learn(unit, (("unit", unit),))
    if language == "en":
        for section, kind in _SECTIONS.items():
            for name, listed in data[section].items():
                known.learn(listed, ((kind, name),))
        known.learn(data["idioms"], ())
    english = known if language == "en" else _vocabulary("en")
    known.learn_glossary(base["symbols"], english)
    known.learn_glossary(data["synonyms" if language == "en" else "glossary"], english)
    known.learn(data["ignored"], ())
    return known
