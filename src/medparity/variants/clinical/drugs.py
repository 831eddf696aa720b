"""Knows a drug by its name, however a European language spells it."""

import re
import unicodedata
from functools import cache

from medparity.variants.bundled import bundled

_SAME_SOUND = {
    "mph": "nf",
    "mf": "nf",
    "ph": "f",
    "qu": "c",
    "k": "c",
    "z": "c",
    "y": "i",
    "w": "v",
    "h": "",
    "j": "",  # marijuana, marihuana
}
_SOUNDS = re.compile("|".join(_SAME_SOUND))
_DOUBLED = re.compile(r"(.)\1+")
# A shorter skeleton is too often some other word: "senna" and the French "sens".
SHORTEST_COGNATE = 6
_SHORTEST_BY_STEM = 7


def skeleton(word: str) -> str:
    """What cognates share: "levotiroxin" for levothyroxine, levotiroxina and Levothyroxin."""
    respelt = _respelt(word).rstrip("aeo")
    return respelt[1:] if respelt.startswith(("esp", "est")) else respelt  # espironolactona


def drug_named(word: str) -> str | None:
    """The same key for every spelling of a drug, or None. The word is in lower case."""
    names, cognates, lookalikes = _lexicon()
    if word in lookalikes:
        return None
    for form in (word.removesuffix("s"), word):
        key = skeleton(form)
        if form in names or key in cognates or _has_stem(key):
            return key
    return None


def _has_stem(key: str) -> bool:
    beginnings, endings = _stems()
    return len(key) >= _SHORTEST_BY_STEM and (key.endswith(endings) or key.startswith(beginnings))


def _respelt(word: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return _DOUBLED.sub(r"\1", _SOUNDS.sub(lambda sound: _SAME_SOUND[sound[0]], bare))


@cache
def _lexicon() -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    data = bundled("drugs")
    names = frozenset(data["generics"].split() + data["brands"].split())
    cognates = frozenset(key for key in map(skeleton, names) if len(key) >= SHORTEST_COGNATE)
    return names, cognates, frozenset(data["lookalikes"].split())


@cache
def _stems() -> tuple[tuple[str, ...], tuple[str, ...]]:
    data = bundled("drugs")
    return tuple(data["beginnings"].split()), tuple(map(skeleton, data["endings"].split()))
