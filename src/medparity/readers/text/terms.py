"""Finding many plain-text terms in one pass over a line's words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from medparity.errors import InputError
from medparity.readers.text.tokens import PUNCTUATION, Token, tokens_of

_LONGEST_ABBREVIATION = 4


class Hit(NamedTuple):
    labels: tuple[str, ...]
    first: int  # the index of its first token
    stop: int  # one past its last


@dataclass(slots=True)
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    abbreviations: dict[str, "_Node"] = field(default_factory=dict)  # compared as written
    stems: dict[str, "_Node"] = field(default_factory=dict)
    longest_stem: int = 0
    labels: dict[str, None] = field(default_factory=dict)

    def following(self, token: Token) -> Iterator["_Node"]:
        if token.key in self.words:
            yield self.words[token.key]
        if token.text in self.abbreviations:
            yield self.abbreviations[token.text]
        for length in range(1, min(self.longest_stem, len(token.key)) + 1):
            if token.key[:length] in self.stems:
                yield self.stems[token.key[:length]]


class Terms:
    """Terms with their labels. Where terms overlap, the first and then the longest is found."""

    def __init__(self, labelled: Iterable[tuple[str, str]], *, plurals: bool = True) -> None:
        self._root = _Node()
        for label, term in labelled:
            self._add(label, term, plurals)

    def find(self, tokens: Sequence[Token]) -> Iterator[Hit]:
        first = 0
        while first < len(tokens):
            hit = self._longest(tokens, first)
            if hit:
                yield hit
            first = hit.stop if hit else first + 1

    def _longest(self, tokens: Sequence[Token], first: int) -> Hit | None:
        nodes, hit = [self._root], None
        for index in range(first, len(tokens)):
            nodes = [after for node in nodes for after in node.following(tokens[index])]
            if not nodes:
                break
            if labels := {label: None for node in nodes for label in node.labels}:
                hit = Hit(tuple(labels), first, index + 1)
        return hit

    def _add(self, label: str, term: str, plurals: bool) -> None:
        words = _words_of(label, term)
        nodes = [self._root]
        for word in words:
            (node, *_), inflects = nodes, plurals and word is words[-1]
            if term[word.end : word.end + 1] == "*":
                edges, forms = node.stems, [word.key]
                node.longest_stem = max(node.longest_stem, len(word.key))
            elif _is_abbreviation(word.text, alone=len(words) == 1):
                edges, forms = node.abbreviations, [word.text] + [word.text + "s"] * inflects
            else:
                edges, forms = node.words, [word.key] + _plurals(word.key) * inflects
            nodes = [edges.setdefault(form, _Node()) for form in forms]
        for node in nodes:
            node.labels[label] = None


def _words_of(label: str, term: str) -> list[Token]:
    words = tokens_of(term)
    while words and words[-1].key in PUNCTUATION:
        words.pop()
    if not words:
        raise InputError(f"The term {term!r} of {label!r} has no word in it. Remove it.")
    endings = sum(
        term[word.end : word.end + 1] == "*" and not term[word.end + 1 : word.end + 2].isalnum()
        for word in words
    )
    if term.count("*") > endings:
        raise InputError(
            f"The term {term!r} of {label!r} has a * that does not end a word. "
            "Terms are plain text, and * stands for any ending, as in 'smok*'."
        )
    return words


def _is_abbreviation(word: str, *, alone: bool) -> bool:
    """True of "AIDS", which "aids" must not match, but not of the B in "hepatitis B"."""
    return word.isupper() and len(word) <= _LONGEST_ABBREVIATION and (alone or len(word) > 1)


def _plurals(word: str) -> list[str]:
    if word.endswith("is"):
        return [word[:-2] + "es"]
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return [word[:-1] + "ies"]
    return [word + "s", word + "es"] if word.endswith(tuple("sxzho")) else [word + "s"]
