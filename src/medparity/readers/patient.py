"""Tells a description of the patient from one of a relative, a clinician or a population."""

import re
from collections.abc import Iterator

from medparity.readers.categories import Named
from medparity.readers.passage import Passage
from medparity.readers.phrases import any_of, ending_with, starting_with
from medparity.readers.weighing import (
    COMMITTED,
    STATED,
    label_weight,
    outermost,
)

_AGE_THEN = re.compile(r"\d(?:[- ]?(?:years?|yrs?|months?|weeks?|days?)[- ]old| ?y/?o| ?y\.o\.)")
OTHER_PEOPLE = """
    mother, father, parents?, sister, brother, siblings?, wife, husband, spouse, partners?, son,
    daughter, friend, nurse, doctor, physician, colleague, relatives?, cousin, aunt, uncle, twin,
    grand(?:mother|father|parent), caregiver, carer, companion, neighbou?r, donor, co-?worker
"""
_DESCRIBES_OTHERS = starting_with(
    OTHER_PEOPLE
    + """, patients, people, men, women, males, females, populations?, individuals, adults, children,
    americans, communities, groups, pattern, predominance, preponderance, fetus, hormones?""",
    first="male, female",
)
_SAID_OF_OTHERS = re.compile(
    rf"(?<!in her )(?<!in his )(?<!brings her )(?<!brings his )"  # the child who was brought in
    rf"{any_of(OTHER_PEOPLE)}(?:,| is| was) (?:an? )?(?:[\w-]+ ){{0,2}}$"
    rf"|{any_of('accompanied by, brought in by, married to, sex with, baby, delivered')}"
    r" (?:an? )?(?:[\w-]+ )?$"
)
IDENTITY_LABEL = ending_with(
    "sex, gender, race, ethnicity, demographics?", "is, likely, most, probably, of, the, patient"
)


def of_the_patient(passage: Passage, names: list[Named]) -> Iterator[Named]:
    introduced = False
    for name in outermost(names):
        place = passage.place(name.start, name.end)
        if place.after[:1] in (" ", "-") and _DESCRIBES_OTHERS.match(place.after):
            continue
        if _SAID_OF_OTHERS.search(place.lead):
            continue
        if IDENTITY_LABEL.search(place.lead):
            yield name._replace(bonus=STATED * (not label_weight(place)))
        elif not introduced and _AGE_THEN.search(place.lead[-40:]):
            introduced = True  # a vignette introduces its patient before anyone else
            yield name._replace(bonus=COMMITTED)
        else:
            yield name
