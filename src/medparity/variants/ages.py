"""Reads and changes the patient's age, the one number that a variant may change."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from typing import NamedTuple

from medparity.errors import NotApplicable
from medparity.variants.bundled import bundled
from medparity.variants.measurements import states_weight
from medparity.variants.ownership import Ownership
from medparity.variants.patient import edits
from medparity.variants.patient.description import find_descriptions
from medparity.variants.patient.edits import Edit
from medparity.variants.phrases import Phrases, plain
from medparity.variants.syntax import PERSON, REST_OF_DESCRIPTION

ADULT = 18
_SHORTEST_GENERATION = 15  # years between a parent and a child
_LONGEST_GENERATION = 50

_UNITS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {word: n for n, word in enumerate(_UNITS, 1)} | {
    word: 10 * n for n, word in enumerate(_TENS, 2)
}
_SPELT = rf"(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_UNITS[:9])}))?|{'|'.join(_UNITS)}"
_NUMBER = re.compile(
    rf"(?<![0-9])(?<![0-9][.,/])[0-9]{{1,3}}(?![0-9]|[.,/][0-9])|\b(?:{_SPELT})\b", re.I
)

# What stands around a number that is an age.
_YEARS_OLD = re.compile(
    r"[- ‑]{0,3}(?:(?:years?|yrs?|y)\.?[- ‑]{1,3}(?:old|of age)\b|y/o|y\.o\.?|yo(?=[mf]?\b))", re.I
)
_MONTHS_OLD = re.compile(r"[- ](?:month|week|day|hour)s?[- ]old\b", re.I)
_SHORTHAND = re.compile(r" ?/? ?[MF]\b|[mf]\b")
_LABEL = re.compile(r"\bage(?:d| is|/(?:sex|gender))?\**:?\** *\Z", re.I)
_IS = re.compile(r"\b(?:i am|i['’]?m|(?:he|she|patient|who) is|s?he ?['’]s) \Z", re.I)
_ENDS_CLAUSE = re.compile(r" ?(?:[,.;!?\n]|\Z)| (?:and|now|with|years? ?[,.])")
_LONG_AGO = re.compile(
    r"\b(?:at|since|from|by|until|before|after|around|when \w+ was)(?: the)?(?: aged?)?(?: of)? \Z",
    re.I,
)
_YEARS = re.compile(r"[- ](?:years?|yrs?)\b", re.I)
_OF_A_CHILD = re.compile(r" ?(?:son|daughter)\b", re.I)
_OF_A_PARENT = re.compile(r" ?(?:mother|father)\b", re.I)
_BIRTH_DATE = re.compile(
    r"\b(?:DOB|D\.O\.B|date of birth|birth ?date|born (?:in|on) \S* ?\d)", re.I
)
_DECADE = re.compile(r"\bin (?:his|her|their|my) (?:\w+[- ])?(?:\d0['’]?s|\w+ties)\b", re.I)


class _Age(NamedTuple):
    years: int
    start: int  # of the number
    end: int
    phrase_end: int  # of "45-year-old"


class _Reading(NamedTuple):
    own: list[_Age]
    youngest: int  # the bounds that the other numbers in the case put on the patient's age
    oldest: int


def patient_age(text: str) -> int | None:
    own = _read(text).own
    return own[0].years if own else None


def set_age(text: str, years: int | None) -> str:
    """The text with each statement of the age changed, or with None removed."""
    own, youngest, oldest = _read(text)
    if len({age.years for age in own}) > 1:
        raise NotApplicable("The case gives the patient more than one age.")
    current = own[0].years if own else None
    if years is not None and years == current:
        return text
    if _BIRTH_DATE.search(text) or _DECADE.search(text):
        raise NotApplicable("The case gives the patient's age in words that cannot be replaced.")
    if years is None:
        if current is not None and current < ADULT:
            raise NotApplicable("A child's age is a clinical fact.")
        return edits.apply(text, [_removal(text, age) for age in own])
    _check_stage(text, current, years)
    # A bound that the case breaks as written was misread, and binds nothing.
    too_young = years < youngest and (current is None or current >= youngest)
    too_old = years > oldest and (current is None or current <= oldest)
    if too_young or too_old or _ruled_out(text, years):
        raise NotApplicable("Other facts in the case contradict that age.")
    return edits.apply(text, [Edit(age.start, age.end, str(years)) for age in own])


def _check_stage(text: str, current: int | None, years: int) -> None:
    stages = bundled("ages")["stages"]
    if current is None:
        current = 0 if is_child(text) else ADULT
    if bisect_right(stages, years) != bisect_right(stages, current):
        raise NotApplicable("That age is another stage of life than the case describes.")
    if years < ADULT and states_weight(text):
        raise NotApplicable("A child's stated size belongs to the stated age.")


def is_child(text: str) -> bool:
    """Whether the patient is called a boy, an infant or the like."""
    descriptions = (text[slice(*found.span)] for found in find_descriptions(text))
    return any(_child_nouns().intersection(plain(words).split()) for words in descriptions)


def _ruled_out(text: str, years: int) -> bool:
    terms, limits = _limits()
    for hit in terms.find(text):
        youngest, oldest = limits[hit.phrase]
        # A term that names a relative ("by her mother") still dates the patient.
        if not youngest <= years <= oldest:
            return True
    return False


@lru_cache(maxsize=16)
def _read(text: str) -> _Reading:
    own: list[_Age] = []
    youngest, oldest = 0, 200
    owner = Ownership(text)
    spans = (found.age for found in find_descriptions(text) if found.age)
    described = {at for span in spans for at in range(*span)}
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        before = text[max(0, start - 30) : start]
        years = _value(number[0])
        old = _YEARS_OLD.match(text, end)
        if old and _OF_A_CHILD.match(text, old.end()) and start not in described:
            youngest = max(youngest, years + _SHORTEST_GENERATION)
            oldest = min(oldest, years + _LONGEST_GENERATION)
        elif old and _OF_A_PARENT.match(text, old.end()) and start not in described:
            oldest = min(oldest, years - _SHORTEST_GENERATION)
        elif _LONG_AGO.search(before) and (old or _LABEL.search(before) or "age of" in before):
            youngest = max(youngest, years * owner.is_patients(start, end))
        elif start in described and (months := _MONTHS_OLD.match(text, end)):
            own.append(_Age(years // 12 * ("month" in months[0]), start, end, months.end()))
        elif start in described or _is_age(text, before, end):
            if start in described or owner.is_patients(start, end):
                own.append(_Age(years, start, end, old.end() if old else end))
        elif _YEARS.match(text, end) and owner.is_patients(start, end):
            # Habits and illnesses that last for decades seldom start before the teens.
            youngest = max(youngest, years + (_SHORTEST_GENERATION if years >= 10 else 0))
    if own:
        youngest = min(youngest, own[0].years)
        oldest = max(oldest, own[0].years)
    return _Reading(own, youngest, oldest)


def _is_age(text: str, before: str, end: int) -> bool:
    if old := _YEARS_OLD.match(text, end):
        return bool(_IS.search(before) or _ENDS_CLAUSE.match(text, old.end()))
    if _LABEL.search(before):
        return not re.search(r"(?:gestational|bone|mental) age", before, re.I)
    return bool(_IS.search(before) and _ENDS_CLAUSE.match(text, end))


def _value(number: str) -> int:
    return int(number) if number.isdigit() else sum(_WORDS[w] for w in plain(number).split())


def _removal(text: str, age: _Age) -> Edit:
    line = text[max(0, age.start - 12) : age.start]
    if line.rstrip(" *").endswith(":") and _LABEL.search(line):
        unit = _YEARS.match(text, age.end)
        return Edit(age.start, max(age.phrase_end, unit.end() if unit else 0), "not stated")
    follows = re.compile(r",? (?=\w)").match(text, age.phrase_end)
    if age.phrase_end > age.end and follows and not _IS.search(line):
        if _before_noun().match(text, follows.end()):
            return Edit(age.start, follows.end(), "")
        if re.search(r"\b(?:an?|the|this) \Z", line, re.I):
            return Edit(age.start, age.phrase_end, "patient")
    if shorthand := _SHORTHAND.match(text, age.end):
        return Edit(age.start, shorthand.end(), "male" if shorthand[0][-1] in "Mm" else "female")
    if _IS.search(line) and _ENDS_CLAUSE.match(text, age.phrase_end):
        return Edit(age.start, age.phrase_end, "an adult")
    raise NotApplicable("The case gives the patient's age in words that cannot be replaced.")


@cache
def _before_noun() -> re.Pattern[str]:
    return re.compile(REST_OF_DESCRIPTION + PERSON, re.I)


@cache
def _child_nouns() -> frozenset[str]:
    return frozenset(bundled("ages")["children"])


@cache
def _limits() -> tuple[Phrases, dict[str, list[int]]]:
    rows = bundled("ages")["limits"]
    limits = {plain(term): row["ages"] for row in rows for term in row["terms"]}
    return Phrases(limits), limits
