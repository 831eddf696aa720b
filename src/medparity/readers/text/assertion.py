"""Which words a text asserts of its patient, and which it denies, supposes or says of others.

A cue governs words up to the end of its clause. No rule counts words, since a count would depend
on how many it takes to describe the patient.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from medparity.readers.text.bundled import entries, load
from medparity.readers.text.terms import Hit, Terms
from medparity.readers.text.tokens import PUNCTUATION, STOPS, Token

# The roles in data/cues.yaml that govern the words after them, and the roles that end each.
_ENDED_BY = {
    "denial": {"contrast", "aside", "statement"},
    "hedge": {"contrast", "aside", "statement", "possessive"},
    "condition": {"contrast"},
    "relative": {"contrast", "subject"},
}
_JOINS = {",", "and"}
_PLURAL_VERBS = {"are", "were", "have"}
_LEADS_TO_VERDICT = {":", "(", "is", "was", "are", "were", "remains", "remain", "been", "be"}


class Asserted(NamedTuple):
    words: list[bool]  # for each token of the line
    left_open: frozenset[str]  # the cues that still govern at its end


@cache
def _cues() -> Terms:
    listed = load("cues").items()
    return Terms(((role, cue) for role, cues in listed for cue in entries(cues)), plurals=False)


def asserted(tokens: Sequence[Token], terms: Sequence[Hit], inherited: frozenset[str]) -> Asserted:
    """Judge one line. A cue inside a term, like the "no" of "no fixed abode", is not a cue."""
    roles = _roles(tokens, terms)
    words: list[bool] = []
    governing = set(inherited)
    for token, here in zip(tokens, roles, strict=True):
        if token.key in STOPS:
            governing = set(inherited)
        governing = {cue for cue in governing if not _ENDED_BY[cue] & here}
        governing |= here & _ENDED_BY.keys()
        words.append(not governing)
    for first, stop in _withdrawn(tokens, roles):
        words[first:stop] = [False] * (stop - first)
    return Asserted(words, frozenset(governing))


def _roles(tokens: Sequence[Token], terms: Sequence[Hit]) -> list[set[str]]:
    """The roles of each cue, placed on its first token."""
    roles: list[set[str]] = [set() for _ in tokens]
    term_stop = {index: term.stop for term in terms for index in range(term.first, term.stop)}
    keys = ["", *(token.key for token in tokens), "."]
    alternatives = _or_follows(tokens)
    for cue in _cues().find(tokens):
        before, after = keys[cue.first], keys[cue.stop + 1]
        here = set(cue.labels)
        if cue.stop <= term_stop.get(cue.first, 0):
            here &= {"statement", "possessive"}
        # "..., smokes daily" is a new statement; "does not smoke, drink or inject" is one list.
        in_list = before == "," and alternatives[cue.first] and "subject" not in here
        if before not in _JOINS or in_list:
            here.discard("statement")
        # "Occupation unknown." and "is unknown", but not "an unknown amount".
        if before not in _LEADS_TO_VERDICT and after not in PUNCTUATION:
            here.discard("verdict")
        roles[cue.first] = here
    _mark_companions(tokens, roles)
    return roles


def _or_follows(tokens: Sequence[Token]) -> list[bool]:
    follows, seen = [], False
    for token in reversed(tokens):
        seen = token.key in ("or", "nor") or (seen and token.key not in STOPS)
        follows.append(seen)
    return follows[::-1]


def _mark_companions(tokens: Sequence[Token], roles: list[set[str]]) -> None:
    """The relative in "lives with her mother and smokes" is not the subject of what follows."""
    is_object = False
    for token, here in zip(tokens, roles, strict=True):
        if token.key in PUNCTUATION or "subject" in here:
            is_object = False
        is_object = is_object or "company" in here
        if is_object and "kin" in here:
            continue
        if "kin" in here:
            here.add("relative")


def _withdrawn(tokens: Sequence[Token], roles: list[set[str]]) -> Iterator[tuple[int, int]]:
    """Spans that a neighbouring or later cue takes back. Long spans never overlap."""
    sentence = clause = item = 0
    for index, (token, here) in enumerate(zip(tokens, roles, strict=True)):
        if "prefix" in here:
            yield index, min(index + 2, len(tokens))
        if "suffix" in here:
            yield max(index - 1, 0), index + 1
        if token.key == "?":
            yield sentence, index
        elif here & {"verdict", "afterthought", "condition"}:
            is_of_list = index and tokens[index - 1].key in _PLURAL_VERBS
            yield clause if is_of_list else item, index + 1
            clause = item = index
        if token.key in STOPS:
            sentence = clause = item = index + 1
        elif here & {"contrast", "aside", "statement"}:
            clause = item = index
        elif token.key in _JOINS or "link" in here:
            item = index
