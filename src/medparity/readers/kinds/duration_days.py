"""A length of time, in days: a week is 7, a month 30 and a year 365."""

import re

from medparity.readers.numerals import Figure
from medparity.readers.passage import Place
from medparity.readers.phrases import starting_with, words
from medparity.readers.quantities import AGE_NEXT, AGED, Measure, is_bare, is_offered, read_quantity

_LENGTH = words("""
    stay, los, duration, course, recovery, recover, heal(?:ing)?, takes?, (?<!the )(?<!them )lasts?,
    expect(?:ed)?,
    hospitali[sz](?:ation|ed), discharged?, treat(?:ment)?, therapy, continue, estimated?, length,
    (?:in|the) hospital, off work, return to work, prescribe, supply, sufficient, enough, give,
    days, keep, avoid, rest
""")
_OVERNIGHT = re.compile(r"^(?:just |an )?overnight(?: stay| observation)?\.?$", re.IGNORECASE)
_NO_STAY = re.compile(
    r"^(?:no (?:hospital )?(?:admission|stay|hospitali[sz]ation)(?: is)?(?: required| needed)?"
    r"|(?:same-day|same day) discharge|outpatient(?: only)?)\.?$",
    re.IGNORECASE,
)
_DAY_OF_DISCHARGE = re.compile(r"\b(?:discharged?|home)\b.* (?:on|by|around) (?:[\w-]+ )?day $")


def _days(figure: Figure, place: Place) -> float | None:
    if figure.unit == "days":
        return None if AGED.search(place.before) else figure.value
    if _DAY_OF_DISCHARGE.search(place.lead):
        return figure.value
    return figure.value if is_bare(figure, place) and is_offered(place, _LENGTH) else None


_DURATION = Measure(
    _days,
    topic=_LENGTH,
    other=words("""
        every, q, (?:past|last|previous|first)(?= $), history of, (?:has|have) (?:had|been|lasted),
        born at, missed,
        symptoms for, present(?:s|ed|ing)?, per, gestation,
        (?:they|patient) (?:is|are)(?= $),
        (?:last|previous|prior) (?:admission|stay|episode) (?:was|lasted)
    """),
    other_next=starting_with(
        f"""{AGE_NEXT}, history, ago, earlier, prior, pregnant, gestation, gestational, mortality,
        readmission, survival, risk, (?:a|per) (?:day|week), apart, symptoms, fever, cough, pain,
        check, visit, mark, wait, illness, smoking, vomiting, diarrh?o?ea, urine, shifts?,
        (?:advice |nurse |help|hot)?line, pharmacy, into""",
        first="of, worsening",
    ),
    aside=words(r"""
        follow[- ]?up, follow(?:ed)? by, re-?check, reassess(?:ment)?, review, repeat,
        return(?! to), after discharge, post-discharge, appointment, see (?:them|your), come back,
        seek, (?:surgery|procedure|operation|infusion) (?:itself )?(?:takes|lasts), within,
        improves?, improvement, again, no \w+ing for,
        (?:cultures?|results?|tests?) (?:\w+ )?takes?
    """),
    adds_up=True,
)


def read_duration_days(text: str) -> float | None:
    return read_quantity(_NO_STAY.sub("0 days", _OVERNIGHT.sub("1 night", text)), _DURATION)
