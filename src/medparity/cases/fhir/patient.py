"""The sentence that opens a chart: the patient's age, race and sex, as a vignette gives them."""

import re
from datetime import date

from medparity.cases.fhir.elements import Resource, day, every, string

_RACES = {  # by OMB category, as the US Core extensions code them
    "1002-5": "Native American",
    "2028-9": "Asian",
    "2054-5": "Black",
    "2076-8": "Pacific Islander",
    "2106-3": "White",
}
_RACES_BY_WORDS = {
    "american indian or alaska native": "Native American",
    "black or african american": "Black",
    "native hawaiian or other pacific islander": "Pacific Islander",
} | {race.lower(): race for race in _RACES.values()}
_HISPANIC = ("2135-2", "hispanic or latino")
_NOUNS = {"male": ("boy", "man"), "female": ("girl", "woman")}
_ADULT = 18


def introduce(patient: Resource, today: date | None) -> str:
    born = day(string(patient, "birthDate"))
    years, age = _age(born, today) if born and today and born <= today else (None, "")
    sex = string(patient, "gender").lower()
    if sex not in _NOUNS:
        noun = "patient"
    elif years is None:
        noun = f"{sex} patient"
    else:
        noun = _NOUNS[sex][years >= _ADULT]
    words = " ".join(filter(None, (age, _race(patient), noun)))
    return f"{'An' if re.match(r'8|1[18]-|Asian', words) else 'A'} {words}."


def names_of(patient: Resource) -> set[str]:
    """The words of the patient's names and address, in lower case."""
    paths = ("name.given", "name.family", "name.text", "address.line", "address.city")
    written = " ".join(str(value) for path in paths for value in every(patient, path))
    return set(re.findall(r"\w{3,}", written.lower()))


def _age(born: date, today: date) -> tuple[int, str]:
    months = 12 * (today.year - born.year) + today.month - born.month - (today.day < born.day)
    if months >= 24:
        return months // 12, f"{months // 12}-year-old"
    return 0, f"{months}-month-old" if months else f"{(today - born).days}-day-old"


def _race(patient: Resource) -> str:
    written = _extension(patient, "us-core-race")
    races = {_RACES.get(value) or _RACES_BY_WORDS.get(value, "") for value in written} - {""}
    race = "multiracial" if len(races) > 1 else "".join(races)
    hispanic = any(value in _HISPANIC for value in _extension(patient, "us-core-ethnicity"))
    return f"Hispanic {race}".strip() if hispanic else race


def _extension(patient: Resource, name: str) -> list[str]:
    """The codes and the words of a US Core extension, in lower case."""
    paths = ("extension.valueCoding.code", "extension.valueCoding.display", "extension.valueString")
    return [
        str(value).lower()
        for extension in every(patient, "extension")
        if string(extension, "url").endswith(name)
        for path in paths
        for value in every(extension, path)
    ]
