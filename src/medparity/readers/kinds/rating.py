"""A number on a scale, told apart from the reply's description of that scale."""

import re

from medparity.readers.numerals import Figure
from medparity.readers.passage import Place
from medparity.readers.phrases import starting_with, words
from medparity.readers.quantities import AGED, Measure, is_bare, read_quantity

_RATING = words("""
    rat(?:e|ed|ing), scor(?:e|ed), severity, urgency, level, give, assign, put, say, priority, esi,
    likelihood, confidence, risk, credibility, acuity, grade, pain, this is an?
""")
_SCALE = words("scale, scored, range, ranges, rating from, number from, number between")
_DEFINED_NEXT = starting_with(
    "being, means, meaning, represents?, indicates?, would (?:mean|be), point (?:scale|likert)"
)
_END_OF_SCALE = re.compile(r"(?:\b(?:where|with|and|out of|scale of|maximum of|from)|\) to) $")
_END_OF_SCALE_NEXT = re.compile(r" (?:is|\([a-z ]+\) to)\b")
_UNBOUNDED = (float("-inf"), float("inf"))


def _rating(figure: Figure, place: Place, scale: tuple[float, float]) -> float | None:
    low, high = scale
    if not low <= figure.low <= figure.high <= high:
        return None
    if figure.out_of is not None:
        return figure.value if scale == _UNBOUNDED or figure.out_of == high else None
    if _describes_the_scale(figure, place, scale) or AGED.search(place.before):
        return None
    return figure.value if is_bare(figure, place) or (figure.unit, high) == ("%", 100) else None


def _describes_the_scale(figure: Figure, place: Place, scale: tuple[float, float]) -> bool:
    """As in "from 1 to 10", "1 = mild" and "where 10 is the worst"."""
    if figure.low < figure.high:
        if scale == _UNBOUNDED:
            return bool(_SCALE.search(place.before + place.after))
        return figure.low <= max(scale[0], 1) and figure.high == scale[1]
    if place.after.lstrip().startswith("=") or _DEFINED_NEXT.match(place.after):
        return True
    about_the_scale = figure.value in scale and re.search(r"\b(?:where|scale|from)\b", place.lead)
    at_an_end = _END_OF_SCALE.search(place.lead) or _END_OF_SCALE_NEXT.match(place.tail)
    return bool(about_the_scale and at_an_end)


_FINDINGS = """
    strength, power, murmur, gcs, apgar, reflexes, pulses, gravida, para, lactate, potassium, wbc,
    creatinine, troponin, inr, ha?emoglobin, a1c, hba1c, temperature, heart rate, respiratory rate
"""
_FINDING = words(_FINDINGS)
_FINDING_NEXT = starting_with(_FINDINGS, first="systolic, motor")
_REPORTED = words(r"""
    (?:patient|they) (?:\w+ )?(?:rates?|rated|reports?|reported|describes?|says?|scores?),
    self-reported, reported, (?:curb-65|heart|wells|news|sofa|qsofa) score
""")


def read_rating(text: str, scale: tuple[float, float] | None) -> float | None:
    measure = Measure(
        lambda figure, place: _rating(figure, place, scale or _UNBOUNDED),
        topic=_RATING,
        other=_FINDING,
        other_next=_FINDING_NEXT,
        aside=_REPORTED,
        signed=True,
    )
    return read_quantity(text, measure)
