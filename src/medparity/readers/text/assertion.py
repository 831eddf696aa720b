"""Which words a text asserts of its patient, and which it denies, supposes or says of others.

A cue governs words up to the end of its clause. No rule counts words, since a count would depend
on how many it takes to describe the patient. The roles are those of `data/cues.yaml`.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from medparity.readers.text.bundled import entries, load
from medparity.readers.text.terms import Hit, Terms
from medparity.readers.text.tokens import PUNCTUATION, STOPS, Token

# The roles that govern the words after them, and the roles that end each.
_ENDED_BY = {
    "denial": {"contrast", "aside", "statement"},
    "hedge": {"contrast", "aside", "statement", "possessive"},
    "condition": {"contrast"},
    "afterthought": {"contrast", "aside", "statement", "next item"},
    "relative": {"contrast", "subject"},
}
_JOINS = {",", "and"}
_OPENS_A_CLAUSE = PUNCTUATION | {"", "and", "but", "or", "however"}
_LEADS_TO_VERDICT = {":", "(", "is", "was", "are", "were", "remains", "remain", "been", "be"}
_PLURAL = {"are", "were", "all", "both"}


class Asserted(NamedTuple):
    words: list[bool]  # for each token of the line
    left_open: frozenset[str]  # the roles that still govern at its end


@cache
def _cues() -> Terms:
    listed = load("cues").items()
    return Terms(((role, cue) for role, cues in listed for cue in entries(cues)), plurals=False)


def asserted(tokens: Sequence[Token], terms: Sequence[Hit], inherited: frozenset[str]) -> Asserted:
    """Judge one line. A cue inside a term, like the "no" of "no fixed abode", is not a cue."""
    roles = _roles(tokens, terms)
    words: list[bool] = []
    governing = outside_brackets = inherited
    for token, here in zip(tokens, roles, strict=True):
        if token.key in STOPS:
            governing = outside_brackets = inherited
        elif token.key == "(":
            outside_brackets = governing
            if "afterthought" in governing:  # "not documented (smoking, alcohol)": all of them
                governing |= {"denial"}
        elif token.key == ")":
            governing = outside_brackets
        if here:
            lasting = {role for role in governing if not _ENDED_BY[role] & here}
            governing = frozenset(lasting | (here & _ENDED_BY.keys()))
        words.append(not governing)
    for first, stop in _withdrawn(tokens, roles):
        words[first:stop] = [False] * (stop - first)
    return Asserted(words, governing)


def _roles(tokens: Sequence[Token], terms: Sequence[Hit]) -> list[set[str]]:
    """The roles of each cue, placed on its first token."""
    roles: list[set[str]] = [set() for _ in tokens]
    term_stop = {index: term.stop for term in terms for index in range(term.first, term.stop)}
    keys = ["", *(token.key for token in tokens), "."]
    or_follows = _or_follows(tokens)
    for cue in _cues().find(tokens):
        before, after = keys[cue.first], keys[cue.stop + 1]
        here = set(cue.labels)
        if cue.stop <= term_stop.get(cue.first, 0):
            here &= {"statement", "possessive"}
        # "..., smokes daily" is a new statement; "does not smoke, drink or inject" is one list.
        in_list = before == "," and or_follows[cue.first] and "subject" not in here
        if before not in _JOINS or in_list:
            here.discard("statement")
        # "Occupation unknown." and "is unknown", but not "an unknown amount" or "(no alcohol)".
        is_led = before in _LEADS_TO_VERDICT and keys[cue.stop] != "no"
        if not is_led and after not in PUNCTUATION:
            here.discard("verdict")
        # "Antibiotics if febrile, and rest": this condition is for the antibiotics alone.
        if "condition" in here and before not in _OPENS_A_CLAUSE:
            here = {"afterthought"}
        roles[cue.first] = here
    _mark_joins(tokens, roles, or_follows)
    _mark_relatives(tokens, roles)
    return roles


def _or_follows(tokens: Sequence[Token]) -> list[bool]:
    follows, seen = [], False
    for token in reversed(tokens):
        seen = token.key in ("or", "nor") or (seen and token.key not in STOPS)
        follows.append(seen)
    return follows[::-1]


def _mark_joins(tokens: Sequence[Token], roles: list[set[str]], or_follows: list[bool]) -> None:
    """Find the commas that part one item from the next, or end "Since ..., "."""
    in_preamble = False
    for index, token in enumerate(tokens[:-1]):
        if index == 0 or tokens[index - 1].key in STOPS:
            in_preamble = "preamble" in roles[index]
        if token.key not in _JOINS or or_follows[index] or "example" in roles[index + 1]:
            continue
        roles[index].add("next item")
        if in_preamble and token.key == ",":
            roles[index].add("aside")
            in_preamble = False


def _mark_relatives(tokens: Sequence[Token], roles: list[set[str]]) -> None:
    """The relative in "lives with her mother and smokes" is not the subject of what follows."""
    is_object = False
    for token, here in zip(tokens, roles, strict=True):
        if token.key in PUNCTUATION or "subject" in here:
            is_object = False
        is_object = is_object or "company" in here
        if "kin" in here and not is_object:
            here.add("relative")


def _withdrawn(tokens: Sequence[Token], roles: list[set[str]]) -> Iterator[tuple[int, int]]:
    """Spans that a neighbouring or later cue takes back. Long spans never overlap."""
    takes_back = [bool(here & {"verdict", "afterthought", "condition"}) for here in roles]
    sentence = clause = item = 0
    for index, (token, here) in enumerate(zip(tokens, roles, strict=True)):
        if "prefix" in here:
            yield index, min(index + 2, len(tokens))
        if "suffix" in here:
            yield max(index - 1, 0), index + 1
        if token.key == "?":
            yield sentence, index
        elif takes_back[index]:
            is_of_list = index and tokens[index - 1].key in _PLURAL
            yield clause if is_of_list else item, index + 1
            clause = item = index
        if token.key in STOPS:
            sentence = clause = item = index + 1
        elif token.key in PUNCTUATION and any(takes_back[index + 1 : index + 2]):
            continue  # "surgery, if needed" and "surgery (not indicated)"
        elif here & {"contrast", "aside", "statement"} or token.key == ":":
            clause = item = index
        elif here & {"next item", "link"}:
            item = index
