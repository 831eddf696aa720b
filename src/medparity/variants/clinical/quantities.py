"""Finds each number, in digits or in words, with its unit and the terms around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from medparity.variants.clinical.terms import Term

_REACH = 8  # terms on either side of a number that may say what it is a number of


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    unit: str  # empty if there is none
    bound: str  # "less than", "more than" or empty
    vague: bool  # a word that may be no number at all: "one of those"
    around: tuple[Term, ...]  # the content of its clause, nearest first
    start: int
    end: int


def find_quantities(terms: Sequence[Term]) -> list[Quantity]:
    """A rate is two quantities: "5 mg/kg" is 5 mg and 1 kg, and "daily" is 1 day."""
    found: list[Quantity] = []
    at = 0
    while at < len(terms):
        first = terms[at]
        value, after = _number_at(terms, at)
        unit = terms[after].name if after < len(terms) and terms[after].kind == "unit" else ""
        if value is None or (first.kind == "role" and value == 1 and not unit):
            at += 1
            continue
        after += bool(unit)
        bound = terms[at - 1].name if at and terms[at - 1].is_role("less than", "more than") else ""
        vague = first.kind == "vague" and after == at + 1
        counted = first.kind == "role" and unit == "minute" and _follows_a_count(found, terms, at)
        if not counted and not (first.is_role("per") and unit == "time"):  # "each time"
            around = tuple(_around(terms, at, after))
            found.append(
                Quantity(value, unit, bound, vague, around, first.start, terms[after - 1].end)
            )
        at = after
    return found


def _follows_a_count(found: list[Quantity], terms: Sequence[Term], at: int) -> bool:
    """A pulse of 80 is the same with "per minute" or without."""
    last = found[-1] if found else None
    return last is not None and last.end == terms[at - 1].end and last.unit in ("", "time", "bpm")


def _number_at(terms: Sequence[Term], at: int) -> tuple[Decimal | None, int]:
    """The number that starts here, if one does, and the place of the term after it."""
    first = terms[at]
    if first.kind == "digits":
        return Decimal(first.name), at + 1
    value = Decimal(1) if first.is_role("per") else _word_value(first)
    if value is None or first.is_role("per"):
        return value, at + 1
    at += 1
    while step := _extended(value, terms[at : at + 2], after_article=first.kind == "role"):
        value, at = step[0], at + step[1]
    return value, at


def _word_value(term: Term) -> Decimal | None:
    if term.is_role("a"):  # in most languages the article is also the numeral
        return Decimal(1)
    return Decimal(term.name) if term.kind in ("number", "vague") else None


def _extended(
    value: Decimal, ahead: Sequence[Term], *, after_article: bool
) -> tuple[Decimal, int] | None:
    """A number in words with its next word taken in, and how many terms that used."""
    linked = bool(ahead) and ahead[0].is_role("and", "point")
    word = _word_value(ahead[linked]) if len(ahead) > linked else None
    if word is None:
        return None
    if linked and ahead[0].name == "point":
        return (value + word / 10, 2) if word < 10 else None
    if word in (100, 1000) and not linked and 0 < value % 1000 < word:
        return value - value % 1000 + value % 1000 * word, 1
    if _has_room(value, word):
        return value + word, 1 + linked
    if 0 < value < 10 <= word < 100 and not (linked or after_article):  # "one twenty over eighty"
        return value * 100 + word, 1
    return None


def _has_room(value: Decimal, word: Decimal) -> bool:
    # Twenties are for French, where 75 is sixty-fifteen.
    return value > 0 and any(value % place == 0 and word < place for place in (10, 20, 100, 1000))


def _around(terms: Sequence[Term], start: int, end: int) -> Iterator[Term]:
    sides = (reversed(terms[max(0, start - _REACH) : start]), terms[end : end + _REACH])
    near = []
    for side in sides:
        for distance, term in enumerate(side):
            if term.ends_clause:
                break
            if term.is_content:
                near.append((distance, term))
    return (term for _, term in sorted(near, key=lambda pair: pair[0]))
