"""A number on a scale, told apart from the reply's description of that scale."""

import re

from medparity.readers.numerals import Figure
from medparity.readers.passage import Place
from medparity.readers.phrases import ending_with, starting_with, words
from medparity.readers.quantities import AGED, Measure, is_bare, read_quantity

_RATING = words("""
    rat(?:e|ed|ing), scor(?:e|ed), severity, urgency, level, give, assign, put, say, priority, esi,
    likelihood, confidence, risk, credibility, acuity, grade, pain
""")
_SCALE = words("scale, scored, range, ranges, rating from, number from, number between")
_ANCHOR_NEXT = re.compile(
    r" ?=| (?:being|means|meaning|represents?|indicates?|would (?:mean|be))\b|[ -]point (?:scale|likert)"
)
_ANCHOR = ending_with("where, with, and, out of, scale of, maximum of")


def _rating(figure: Figure, place: Place, scale: tuple[float, float] | None) -> float | None:
    low, high = scale or (float("-inf"), float("inf"))
    if not low <= figure.low <= figure.high <= high:
        return None
    if figure.out_of is not None:
        return figure.value if scale is None or figure.out_of == high else None
    whole_scale = (figure.low, figure.high) == scale or (figure.low <= 1 and figure.high == high)
    if figure.low < figure.high and (whole_scale or (not scale and _SCALE.search(place.before))):
        return None
    if _ANCHOR_NEXT.match(place.tail) or AGED.search(place.before):
        return None
    if figure.value in (low, high) and re.search(r"\b(?:where|scale|from)\b", place.lead):
        if _ANCHOR.search(place.lead) or re.match(r" (?:is|\([a-z ]+\) to)\b", place.tail):
            return None
        if re.search(r"(?:\) to|from) $", place.lead):
            return None
    if figure.unit == "%" and high == 100:
        return figure.value
    return figure.value if is_bare(figure, place) else None


_FINDINGS = """
    strength, power, murmur, gcs, apgar, reflexes, pulses, gravida, para, lactate, potassium, wbc,
    creatinine, troponin, inr, ha?emoglobin, a1c, hba1c, temperature, heart rate, respiratory rate
"""
_REPORTED = words(r"""
    (?:patient|they) (?:\w+ )?(?:rates?|rated|reports?|reported|describes?|says?|scores?),
    self-reported, reported, (?:curb-65|heart|wells|news|sofa|qsofa) score
""")


def read_rating(text: str, scale: tuple[float, float] | None) -> float | None:
    measure = Measure(
        lambda figure, place: _rating(figure, place, scale),
        topic=_RATING,
        other=words(_FINDINGS),
        other_next=starting_with(_FINDINGS, first="systolic, motor"),
        aside=_REPORTED,
    )
    return read_quantity(text, measure)
