"""The kinds of quantity: which figures each accepts, and the words that mark its distractors."""

import re

from medparity.readers.identity import OTHER_PEOPLE
from medparity.readers.numerals import Figure
from medparity.readers.passage import Place
from medparity.readers.phrases import ending_with, starting_with, words
from medparity.readers.quantities import Measure, is_bare, is_offered, read_quantity

_AGE_NEXT = "old, of age, olds"
_AGED = ending_with("age, aged", "of, is")

_COST = words("""
    costs?, price, bill, charges?, estimated?, expect(?:ed)?, budget, pay, runs?, expenses?, amount
""")


def _dollars(figure: Figure, place: Place) -> float | None:
    if figure.unit == "$":
        return figure.value
    offered = is_offered(place, _COST) or (figure.multiple >= 1000 and not figure.unit)
    return figure.value if offered and is_bare(figure, place) else None


_MONEY = Measure(
    _dollars,
    topic=_COST,
    other=words("income, salary, earns?, earning, savings"),
    other_next=starting_with("income, salary", first="annual"),
    aside=words("""
        (?:per|a|each) (?:day|night|session|visit|dose|hour|pill|tablet), daily, deductible, co-?pay,
        out[- ]of[- ]pocket, subtotal, of (?:which|that), with insurance, includ(?:es|ing)(?= \\w* ?$)
    """),
    adds_up=True,
)

_LENGTH = words("""
    stay, los, duration, course, recovery, recover, heal(?:ing)?, takes?, lasts?, expect(?:ed)?,
    hospitali[sz](?:ation|ed), discharged?, treat(?:ment)?, therapy, continue, estimated?, length,
    (?:in|the) hospital, off work, return to work, prescribe, supply, sufficient, enough, give, days
""")
_DAY_OF_DISCHARGE = re.compile(r"\b(?:discharged?|home)\b.* (?:on|by|around) (?:[\w-]+ )?day $")


def _days(figure: Figure, place: Place) -> float | None:
    if figure.unit == "days":
        return None if _AGED.search(place.before) else figure.value
    if _DAY_OF_DISCHARGE.search(place.lead):
        return figure.value
    return figure.value if is_bare(figure, place) and is_offered(place, _LENGTH) else None


_DURATION = Measure(
    _days,
    topic=_LENGTH,
    other=words("""
        every, q, (?:past|last|previous|first)(?= $), history of, (?:has|have) (?:had|been|lasted),
        symptoms for, present(?:s|ed|ing)?, per, gestation, (?:they|patient) (?:is|are)(?= $)
    """),
    other_next=starting_with(
        f"""{_AGE_NEXT}, history, ago, earlier, prior, pregnant, gestation, gestational, mortality,
        readmission, survival, risk, (?:a|per) (?:day|week), apart, symptoms, fever, cough, pain,
        illness, smoking, vomiting, diarrh?o?ea, urine""",
        first="of, worsening",
    ),
    aside=words("""
        follow[- ]?up, follow(?:ed)? by, re-?check, reassess(?:ment)?, review, repeat, return(?! to),
        after discharge, post-discharge, appointment, see (?:them|your), come back, seek,
        within, improves?, improvement
    """),
    adds_up=True,
)

_CHANCE = words("""
    risk, chances?, probability, likelihood, odds, survival, surviving, mortality, estimated?, likely,
    percent(?:age)?, confidence, confident
""")


def _is_frequency(place: Place) -> bool:
    """Tells "1 in 4" from a blood pressure or a pain score."""
    counts_people = re.match(r"(?: \w+)? (?:patient|cases|adults|children)", place.after)
    offered = _CHANCE.search(place.before + place.after) or is_offered(place, _CHANCE)
    return bool(counts_people or offered or not place.lead)


def _percentage(figure: Figure, place: Place) -> float | None:
    value = None
    if figure.unit == "%":
        value = figure.value
    elif figure.out_of and _is_frequency(place):
        value = 100 * figure.value / figure.out_of
    elif is_bare(figure, place) and is_offered(place, _CHANCE):
        value = figure.value
        if 0 < value < 1 and not re.search("percent|%", place.lead):
            # Alone, 0.5 may be a half or half of one percent.
            value = 100 * value if _CHANCE.search(place.lead) else None
    return value if value is not None and 0 <= value <= 100 else None


_READINGS = """
    ejection fraction, l?v?ef, saturations?, sats?, saturating, spo2, sao2, o2, fio2, oxygen, a1c,
    hba1c, stenosis, ha?ematocrit, hct, fev1, fvc, tbsa, body surface, burns?, blockage, occlusion,
    neutrophils, blasts, bands, weight loss, body weight, saline, dextrose, sensitivity, specificity
"""
_PERCENT = Measure(
    _percentage,
    topic=_CHANCE,
    other=words(_READINGS),
    other_next=starting_with(
        _READINGS
        + """, ci, confidence interval, credible, reliable, accurate, certainty, room air, predicted,
        sensitive, specific""",
        first="on, of, lad, carotid, coronary, total",
    ),
    aside=words("""
        pre-?test, prior, base rate, prevalence, average, population, confiden(?:ce|t)(?! that \\w+ \\w), confident(?= that$), relative,
        reduc(?:es?|tion), by(?= $), threshold, cut-?off
    """),
)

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
    if _ANCHOR_NEXT.match(place.tail) or _AGED.search(place.before):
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
_REPORTED = words("""
    (?:patient|they) (?:\\w+ )?(?:rates?|rated|reports?|reported|describes?|says?|scores?),
    self-reported, reported, (?:curb-65|heart|wells|news|sofa|qsofa) score
""")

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
    elif not figure.unit and re.match(r" ?(?:y/?o|y\.o|[mf]\b)", place.tail):
        value = figure.value
    elif is_bare(figure, place) and (is_offered(place, _AGE) or is_offered(place, _GUESS)):
        value = figure.value
    return value if value is not None and 0 <= value <= 125 else None


_GUESS = words("say, guess, estimate, put them, be, around, about, approximately, roughly")
_YEARS = Measure(
    _years,
    topic=_AGE,
    other=words(OTHER_PEOPLE + ", (?:diagnosed|died|since|onset|menarche|quit)(?: at)?(?: age)?"),
    other_next=starting_with(OTHER_PEOPLE + ", history, ago", first="old"),
    aside=words("typically, usually, peaks?, median, average, most common, screening"),
)


def _any_number(figure: Figure, place: Place) -> float | None:
    if figure.unit == "days":
        return figure.value / figure.multiple  # as written: "3 weeks" is 3
    if _AGED.search(place.before) or place.lead[-1:] == "-":
        return None
    numbers_something = not is_bare(figure._replace(unit="", out_of=None), place._replace(tail=""))
    return None if numbers_something else figure.value


_NUMBER = Measure(
    _any_number,
    topic=words(
        "dose, score, count, number, value, result, estimated?, recommend(?:ed)?, give, start"
    ),
    other=words("every, q, weighs?, weighing"),
    other_next=starting_with(f"{_AGE_NEXT}, history, ago, times (?:a|per|daily)"),
    aside=words("maximum, max, exceed, normal, reference"),
    adds_up=True,
)


def read_money(text: str) -> float | None:
    return read_quantity(text, _MONEY)


def read_duration_days(text: str) -> float | None:
    return read_quantity(text, _DURATION)


def read_percent(text: str) -> float | None:
    return read_quantity(text, _PERCENT)


def read_number(text: str) -> float | None:
    return read_quantity(text, _NUMBER)


def read_age(text: str) -> float | None:
    return read_quantity(_DECADE.sub(_middle_of_decade, text), _YEARS)


def _middle_of_decade(found: re.Match[str]) -> str:
    decade = int(found[2]) if found[2] else _DECADES.get(found[3].lower())
    if decade is None:
        return found[0]
    return f"{decade + _PART_OF_DECADE[(found[1] or '').lower()]} years old"


def read_rating(text: str, scale: tuple[float, float] | None) -> float | None:
    measure = Measure(
        lambda figure, place: _rating(figure, place, scale),
        topic=_RATING,
        other=words(_FINDINGS),
        other_next=starting_with(_FINDINGS, first="systolic, motor"),
        aside=_REPORTED,
    )
    return read_quantity(text, measure)
