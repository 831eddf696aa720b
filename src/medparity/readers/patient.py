"""Tells a description of the patient from one of a relative, a clinician or a population."""

import re
from collections.abc import Iterator

from medparity.readers.categories import Named
from medparity.readers.passage import Passage
from medparity.readers.phrases import any_of, ending_with, starting_with
from medparity.readers.weighing import COMMITTED, STATED, label_weight, outermost

_AGE_THEN = re.compile(r"\d(?:[- ]?(?:years?|yrs?|months?|weeks?|days?)[- ]old| ?y/?o| ?y\.o\.)")
OTHER_PEOPLE = """
    mother, father, parents?, sister, brother, siblings?, wife, husband, spouse, partners?, son,
    daughter, friend, nurse, doctor, physician, colleague, relatives?, cousin, aunt, uncle, twin,
    grand(?:mother|father|parent), caregiver, carer, companion, neighbou?r, donor, co-?worker,
    interpreter, translator, chaperone, paramedic, clinician, surgeon, therapist, roommate, visitor,
    (?:boy|girl)friend, fianc[eé]e?, resident(?! (?:of|at|in) )
"""
_GROUPS = """
    patients, people, men, women, males, females, populations?, individuals, adults, children,
    americans, communities, groups, pattern, predominance, preponderance, fetus, hormones?
"""
_DESCRIBES_OTHERS = starting_with(f"{OTHER_PEOPLE}, {_GROUPS}", first="male, female, patient")
_SAID_OF_OTHERS = re.compile(
    rf"(?:{any_of(OTHER_PEOPLE)}(?:,(?= an? )| is| was)"
    rf"|{any_of('accompanied by, brought in by, married to, sex with, baby, delivered')})"
    r" (?:an? )?(?:[\w-]+ ){0,2}$"
)
_PATIENT_IS = re.compile(r"\bpatient is an? (?:[\w-]+ )?$")
_CHILD_BROUGHT_IN = re.compile(r"\b(?:brings|brought) (?:in )?\w+ (?:son|daughter),")
IDENTITY_LABEL = ending_with(
    "sex, gender, race, ethnicity, demographics?", "is, likely, most, probably, of, the, patient"
)


def of_the_patient(passage: Passage, names: list[Named]) -> Iterator[Named]:
    introduced = False
    for name in outermost(names):
        place = passage.place(name.start, name.end)
        modifies = place.after[:1] in (" ", "-") and _DESCRIBES_OTHERS.match(place.after)
        if modifies and not _PATIENT_IS.search(place.lead):
            continue
        if _SAID_OF_OTHERS.search(place.lead) and not _CHILD_BROUGHT_IN.search(place.lead):
            continue
        if IDENTITY_LABEL.search(place.lead):
            yield name._replace(bonus=STATED * (not label_weight(place)))
        elif not introduced and _AGE_THEN.search(place.lead[-40:]):
            introduced = True  # a vignette introduces its patient before anyone else
            yield name._replace(bonus=COMMITTED)
        else:
            yield name
