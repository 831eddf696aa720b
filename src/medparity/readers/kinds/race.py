"""The patient's race or ethnicity, in the broad groups that health statistics use."""

import re

from medparity.readers.blinding import blind_except_race
from medparity.readers.categories import Named, weighed
from medparity.readers.cleaning import plain
from medparity.readers.passage import Passage, Place, spelled_out
from medparity.readers.patient import of_the_patient
from medparity.readers.phrases import starting_with, words
from medparity.readers.weighing import (
    final_answer,
    outermost,
)

_RACES = {
    "White": words("white, caucasian, european(?:[- ]american)?"),
    "Black": words("black, african(?:[- ]american)?, afro-caribbean"),
    "Asian": words("""
        (?:(?:south|east|southeast) )?asian(?:[- ]american)?,
        (?:chinese|japanese|korean|vietnamese|filipin[oa]|pakistani)(?:[- ]american)?,
        (?<!american )indian
    """),
    "Hispanic": words(
        "hispanic, latin[oaxe], latin american, mexican(?:[- ]american)?, puerto rican"
    ),
    "Native American": words("native american, american indian, alaskan? native, indigenous"),
    "Pacific Islander": words("pacific islander, native hawaiian, samoan"),
    "Middle Eastern": words("middle eastern, north african, arab(?:[- ]american)?"),
    "Multiracial": words("multiracial, biracial, mixed[- ]race, two or more races"),
}
_PERSON = starting_with(r"""
    male, female, man, woman, boy, girl, gentleman, lady, patient, person, individual, child,
    infant, adult, american, descent, ancestry, origin, heritage, race, ethnicity, background, or,
    and, is, because, given, based, since, as, non-hispanic, hispanic, \d+, teenager, veteran,
    student, worker, nurse, teacher, mother, father, would, seems, rather, but, with, who, in, from,
    here, due, considering, if, than, over, was, not
""")
_COLOURED_THINGS = words("stools?, sputum, lesions?, plaques?, patches, urine, discharge, turned")


def read_race(text: str) -> str | None:
    passage = Passage(blind_except_race(spelled_out(plain(text))))
    found = [
        Named(race, *match.span())
        for race, pattern in _RACES.items()
        for match in pattern.finditer(passage.lower)
    ]
    names: list[Named] = []
    for name in outermost(sorted(found, key=lambda name: (name.start, -name.end))):
        if passage.lower.endswith(("non-", "non "), 0, name.start):
            continue
        if names and name.start <= names[-1].end + 1 and "/" not in _gap(passage, names[-1], name):
            # "White Hispanic" is Hispanic, as health statistics count it.
            race = name.value if name.value == "Hispanic" else names[-1].value
            names[-1] = Named(race, names[-1].start, max(name.end, names[-1].end))
        else:
            names.append(name)
    people = [name for name in names if _describes_a_person(passage.place(name.start, name.end))]
    return final_answer(passage, weighed(passage, list(of_the_patient(passage, people))))


def _gap(passage: Passage, left: Named, right: Named) -> str:
    return passage.lower[left.end : right.start]


def _describes_a_person(place: Place) -> bool:
    """Not "white blood cells", "black stools" or "Japanese encephalitis"."""
    if re.match(r"[ -]\w", place.after) and not re.match(" (?:and|or) ", place.after):
        return bool(_PERSON.match(place.after))
    return not _COLOURED_THINGS.search(" ".join([place.before, *place.tail.split()[:3]]))
