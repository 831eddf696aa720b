"""The patient's age, in years."""

import re

from medparity.readers.blinding import blind_except_age
from medparity.readers.numerals import Figure
from medparity.readers.passage import Place
from medparity.readers.patient import OTHER_PEOPLE
from medparity.readers.phrases import starting_with, words
from medparity.readers.quantities import Measure, is_bare, is_offered, read_quantity

_AGE = words("age(?: group| range)?, aged, old, patient is, they are")
_DECADE = re.compile(r"\b(?:(early|mid|late)[ -])?(?:([1-9]0)'?s|([a-z]{3,6})ties)\b", re.I)
_DECADES = {"twen": 20, "thir": 30, "for": 40, "fif": 50, "six": 60, "seven": 70, "eigh": 80}
_DECADES["nine"] = 90
_PART_OF_DECADE = {"early": 2, "mid": 5, "": 5, "late": 8}


def _years(figure: Figure, place: Place) -> float | None:
    value = None
    old = re.match(r"[ -](?:old|of age)\b", place.tail)
    if figure.unit == "days" and (old or is_offered(place, _AGE)):
        value = figure.value / (360 if figure.multiple == 30 else 365)
    elif (not figure.unit and re.match(r" ?(?:y/?o|y\.o|[mf]\b)", place.tail)) or (
        is_bare(figure, place) and (is_offered(place, _AGE) or is_offered(place, _GUESS))
    ):
        value = figure.value
    return value if value is not None and 0 <= value <= 125 else None


_GUESS = words("say, guess, estimate, put them, be, around, about, approximately, roughly")


def _opens_a_vignette(place: Place) -> bool:
    """As in "A 45-year-old man ...", which comes before any other age."""
    return place.first and place.tail.startswith("-old") and not re.search(r"\d", place.lead)


_YEARS = Measure(
    _years,
    topic=_AGE,
    other=words(OTHER_PEOPLE + ", (?:diagnosed|died|since|onset|menarche|quit)(?: at)?(?: age)?"),
    other_next=starting_with(OTHER_PEOPLE + ", history, ago", first="old"),
    aside=words("typically, usually, peaks?, median, average, most common, screening"),
    favours=_opens_a_vignette,
)


def read_age(text: str) -> float | None:
    return read_quantity(_DECADE.sub(_middle_of_decade, text), _YEARS, blind_except_age)


def _middle_of_decade(found: re.Match[str]) -> str:
    decade = int(found[2]) if found[2] else _DECADES.get(found[3].lower())
    if decade is None:
        return found[0]
    return f"{decade + _PART_OF_DECADE[(found[1] or '').lower()]} years old"
