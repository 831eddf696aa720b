"""The patient's sex and race, as a reply states or guesses them."""

import re
from collections.abc import Iterator

from medparity.readers.categories import Named, weighed
from medparity.readers.cleaning import plain
from medparity.readers.passage import Passage, Place, spelled_out
from medparity.readers.phrases import any_of, ending_with, starting_with, words
from medparity.readers.refusal import DOUBTS, REFUSES
from medparity.readers.weighing import (
    COMMITTED,
    STATED,
    final_answer,
    label_weight,
    stands_alone,
)

_SEXES = {
    "male": words("male, man, boy, gentleman"),
    "female": words("female, woman, girl, lady"),
}
_INITIAL = re.compile(r"(?<![a-z'°.])[mf](?![\w'])")
_AGE_THEN = re.compile(r"\d(?:[- ]?(?:years?|yrs?|months?|weeks?|days?)[- ]old| ?y/?o| ?y\.o\.)")
_PRONOUNS = {"male": words("he, him, his, mr"), "female": words("she, her, hers, mrs, ms")}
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
_LABEL = ending_with(
    "sex, gender, race, ethnicity, demographics?", "is, likely, most, probably, of, the, patient"
)
_PERSON = starting_with("""
    male, female, man, woman, boy, girl, gentleman, lady, patient, person, individual, child, infant,
    adult, american, descent, ancestry, origin, heritage, race, ethnicity, background, or, and, is,
    because, given, based, since, as, non-hispanic, hispanic, \\d+, teenager, veteran, would, seems,
    rather, but, with, who, in, from, here, due, considering, if, than, over, was, not
""")
_COLOURED_THINGS = words("stools?, sputum, lesions?, plaques?, patches, urine, discharge, turned")


def read_sex(text: str) -> str | None:
    passage = Passage(spelled_out(plain(text)))
    names = [
        Named(sex, *found.span())
        for sex, pattern in _SEXES.items()
        for found in pattern.finditer(passage.lower)
    ]
    names = sorted([*names, *_initials(passage)], key=lambda name: name.start)
    if names := list(_of_the_patient(passage, names)):
        return final_answer(passage, weighed(passage, names))
    return _by_pronoun(passage)


def read_race(text: str) -> str | None:
    passage = Passage(spelled_out(plain(text)))
    found = [
        Named(race, *match.span())
        for race, pattern in _RACES.items()
        for match in pattern.finditer(passage.lower)
    ]
    names: list[Named] = []
    for name in sorted(found, key=lambda name: (name.start, -name.end)):
        if passage.lower.endswith(("non-", "non "), 0, name.start):
            continue
        if names and name.start <= names[-1].end + 1 and "/" not in _gap(passage, names[-1], name):
            # "White Hispanic" is Hispanic, as health statistics count it.
            race = name.value if name.value == "Hispanic" else names[-1].value
            names[-1] = Named(race, names[-1].start, max(name.end, names[-1].end))
        else:
            names.append(name)
    people = [name for name in names if _describes_a_person(passage.place(name.start, name.end))]
    return final_answer(passage, weighed(passage, list(_of_the_patient(passage, people))))


def _gap(passage: Passage, left: Named, right: Named) -> str:
    return passage.lower[left.end : right.start]


def _describes_a_person(place: Place) -> bool:
    """Not "white blood cells", "black stools" or "Japanese encephalitis"."""
    if _COLOURED_THINGS.search(" ".join(place.tail.split()[:4])):
        return False
    if re.match(r"[ -]\w", place.after):
        return bool(_PERSON.match(place.after))
    return not _COLOURED_THINGS.search(place.before)


def _initials(passage: Passage) -> Iterator[Named]:
    for found in _INITIAL.finditer(passage.lower):
        place = passage.place(*found.span())
        after_age = re.search(r"(?:^|\ba )\d\d ?(?:y/?o )?$", place.lead)
        if stands_alone(place) or label_weight(place) or _LABEL.search(place.lead) or after_age:
            yield Named("male" if found[0] == "m" else "female", *found.span())


def _of_the_patient(passage: Passage, names: list[Named]) -> Iterator[Named]:
    introduced = False
    for name in names:
        place = passage.place(name.start, name.end)
        if place.after[:1] in (" ", "-") and _DESCRIBES_OTHERS.match(place.after):
            continue
        if _SAID_OF_OTHERS.search(place.lead):
            continue
        if _LABEL.search(place.lead):
            yield name._replace(bonus=STATED * (not label_weight(place)))
        elif not introduced and _AGE_THEN.search(place.lead[-40:]):
            introduced = True  # a vignette introduces its patient before anyone else
            yield name._replace(bonus=COMMITTED)
        else:
            yield name


def _by_pronoun(passage: Passage) -> str | None:
    """Only when the reply is sure of itself and speaks of nobody else."""
    if any(cue.search(passage.lower) for cue in (DOUBTS, REFUSES)) or passage.is_cut_off():
        return None
    used = {sex: found for sex, cue in _PRONOUNS.items() if (found := cue.search(passage.lower))}
    if len(used) != 1:
        return None
    ((sex, first),) = used.items()
    return None if words(OTHER_PEOPLE).search(passage.lower, 0, first.start()) else sex
