"""`Synonyms`: a diagnosis under its usual name, so that two lists can be compared."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from medparity.errors import InputError
from medparity.readers.phrases import any_of
from medparity.readers.text.bundled import entries, load
from medparity.readers.text.spelling import respelt

_Key = tuple[str, ...]

_LONGEST = 300  # characters; the rest of an item is explanation
_HEDGE = any_of("""
    (?:(?:most|less|more|very|highly) )?(?:likely|probable|probably), possible, possibly, suspected,
    presumed, presumptive, potential, query, rule out, r/o, consider, unlikely, unspecified,
    (?:suspicion|diagnosis|episode) of, concern for
""")
_HEDGES = re.compile(rf"{_HEDGE}|^\W*\d\d?[.)] |^\W*(?:an?|the) ", re.IGNORECASE)
_REASON = any_of("""
    due to, secondary to, caused by, because, given, based on, which, supported by, as suggested,
    especially, such as, e\\.g, from, in view of, in the setting of
""")
_EXPLANATION = re.compile(rf"[:;—]| [-–] |(?<=\w{{4}})\. |{_REASON}", re.IGNORECASE)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_ALIAS = re.compile(r"\) \w+$")  # "giant cell (temporal) arteritis"
_ABBREVIATION = re.compile(r"\b[A-Z]{3,6}\b")
_EITHER = re.compile(r"/| or ")
# What makes one disease another, and so is kept even from brackets or after a dash.
_KIND = re.compile(
    r"\s*(?:type[ -]\w{1,3}|acute|[a-z]{2,}(?:al|ic|ary|ible|ous))\s*", re.IGNORECASE
)
_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"['’`][sS]\b|(?<=[A-Z]{2})s\b")
_NUMBER_OF_TYPE = {"i": "1", "one": "1", "ii": "2", "two": "2", "iii": "3", "iv": "4"}
_LINKS = frozenset({"of", "the", "in"})
# Words that grade or place a disease without making it another. "Chronic" is not one of them.
_DEGREES = frozenset(
    entries("""
        acute, mild, moderate, severe, early, advanced, uncomplicated, recurrent, new, onset, left,
        right, sided, bilateral, unilateral, exacerbation, flare, up, attack, episode, uncontrolled
    """)
)
_NOT_PLURAL = tuple(
    entries("""
        ss, us, is, as, os, diabetes, herpes, rabies, scabies, caries, measles, mumps, shingles,
        ascites, hives, rickets, varices, faeces, graves, menses, tabes, pes, ans, ens, ics, oides
    """)
)


class Synonyms:
    """Names of diagnoses. `extra` maps a study's own names to their synonyms, and comes first."""

    def __init__(self, extra: Mapping[str, Sequence[str]] | None = None) -> None:
        self._own = _table(extra or {})

    def canonical(self, item: str) -> str:
        """The usual name; for an unknown one, its words in lower case and one spelling."""
        item = item[:_LONGEST]
        if name := self._known(item):
            return name
        names = {self._known(part) for part in _EITHER.split(item)}  # "stroke/CVA"
        if len(names) == 1 and (name := names.pop()):
            return name
        if not item.isupper():  # "ruptured AAA"
            item = _ABBREVIATION.sub(lambda found: self._known(found[0]) or found[0], item)
        if name := self._known(item):
            return name
        *_, words = _readings(item)
        if not words:
            return " ".join(item.lower().split())
        disease, of_the, place = " ".join(words).partition(" of the ")
        if of_the and " " not in place:
            words = [place, *disease.split()]
        return " ".join([*words[:-1], _singular(words[-1])])

    def _known(self, item: str) -> str | None:
        readings = list(_readings(item))
        for words in readings:
            if name := self._named(words):
                return name
        name = self._named([word for word in readings[-1] if word not in _DEGREES])
        # "Venous insufficiency" means the chronic kind, but not once "acute" has been dropped.
        is_opposite = name and "chronic" in name and readings[-1][0] == "acute"
        return None if is_opposite and "exacerbation" not in readings[-1] else name

    def _named(self, words: list[str]) -> str | None:
        key = _key(words)
        if key in self._own or key not in _built_in():
            return self._own.get(key)
        usual = _built_in()[key]
        # A study that claims a usual name claims its synonyms with it.
        return self._own.get(_key(_words(usual)), usual)


@cache
def _built_in() -> dict[_Key, str]:
    by_specialty = load("diagnoses").values()
    return _table({name: entries(also) for names in by_specialty for name, also in names.items()})


def _table(synonyms: Mapping[str, Sequence[str]]) -> dict[_Key, str]:
    table: dict[_Key, str] = {}
    for name, others in synonyms.items():
        if isinstance(others, str) or not all(isinstance(n, str) for n in (name, *others)):
            raise InputError(
                f"The synonyms of {name!r} must be a list of texts, such as ['MI', 'heart attack']."
            )
        for other in (name, *others):
            key = _key(_words(other))
            if not key:
                raise InputError(f"The synonym {other!r} of {name!r} has no word in it. Remove it.")
            if table.setdefault(key, name) != name:
                raise InputError(
                    f"{other!r} is a synonym of both {table[key]!r} and {name!r}. Keep one."
                )
    return table


def _readings(item: str) -> Iterator[list[str]]:
    """The words of an item, from all of them down to the bare name."""
    yield _words(item)
    item = _HEDGES.sub(" ", item.replace("*", "")).strip(" :,-")
    asides = _BRACKETS.findall(item)
    name, *explanations = _EXPLANATION.split(_BRACKETS.sub(" ", item))
    head, *after_comma = name.split(",")
    remarks = [remark for remark in (*after_comma, *asides, *explanations) if remark.strip()]
    if asides and len(head.split()) == 1 and head.isupper() and len(_words(asides[0])) > 1:
        head = asides[0] if _key(_words(head)) not in _built_in() else head  # "MS (mitral ...)"
    for remark in remarks[:3]:
        yield _words(f"{remark} {head}")  # "anaemia due to iron deficiency"
    if _ALIAS.search(item) and _key(_words(head)) in _built_in():
        remarks = [remark for remark in remarks if remark not in asides]
    kinds = [remark for remark in remarks if _KIND.fullmatch(remark)]
    if after_comma and len(after_comma[0].split()) <= 2 and after_comma[0] not in kinds:
        kinds.append(after_comma[0])  # "pneumonia, fungal"
    yield _words(" ".join([*kinds, head]))


def _words(text: str) -> list[str]:
    found = _WORD.findall(respelt(_POSSESSIVE.sub("", text).replace("&", " and ")))
    return [
        _NUMBER_OF_TYPE.get(word, word) if before == "type" else word
        for before, word in zip(["", *found], found, strict=False)
    ]


def _key(words: list[str]) -> _Key:
    """The same for any order of the words, and with or without plurals."""
    return tuple(sorted(_singular(word) for word in words if word not in _LINKS))


def _singular(word: str) -> str:
    if len(word) <= 4 or (word.endswith(_NOT_PLURAL) and not word.endswith(("omas", "ias"))):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return (
        word[:-2]
        if word.endswith(("sses", "shes", "xes", "iruses", "inuses"))
        else word.removesuffix("s")
    )
