"""FHIR's data types as plain values. Exports vary, so a missing element is never an error."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from medparity.errors import InputError
from medparity.tables.wording import quoted

Resource = dict[str, Any]

_DATE = re.compile(r"(\d{4})(?:-(\d\d))?(?:-(\d\d))?(?:$|[T ])")
_SNOMED_TAG = re.compile(
    r" \((?:disorder|finding|procedure|situation|substance|organism|product|qualifier value|"
    r"regime/therapy|morphologic abnormality|observable entity|environment|person|event)\)$"
)
_UCUM_UNITS = {"mm[Hg]": "mmHg", "Cel": "°C", "[degF]": "°F", "[lb_av]": "lb", "[in_i]": "in"}
# When something happened, best first. The names differ between resource types.
_WHEN = (
    *("effectiveDateTime", "effectiveInstant", "effectivePeriod.start", "onsetDateTime"),
    *("onsetPeriod.start", "performedDateTime", "performedPeriod.start", "period.start"),
    *("occurrenceDateTime", "authoredOn", "recordedDate", "dateAsserted", "issued"),
)


def every(element: Any, path: str) -> list[Any]:
    """The values at a dotted path, through any lists on the way."""
    found = [element]
    for name in path.split("."):
        children = (item.get(name) for item in found if isinstance(item, dict))
        found = [
            item
            for child in children
            for item in (child if isinstance(child, list) else [child])
            if item is not None
        ]
    return found


def string(element: Any, *paths: str) -> str:
    """The first text at any of the paths, on one line."""
    values = (value for path in paths for value in every(element, path))
    return next((" ".join(v.split()) for v in values if isinstance(v, str) and v.strip()), "")


def concept(element: Any, path: str) -> str:
    """A CodeableConcept's words."""
    return _SNOMED_TAG.sub("", string(element, f"{path}.text", f"{path}.coding.display"))


def day(text: str) -> date | None:
    """A date that gives only a year, or a year and a month, counts from its first day."""
    if not text:
        return None
    if parts := _DATE.match(text):
        with suppress(ValueError):
            return date(*(int(part or 1) for part in parts.groups()))
    raise InputError(f"{quoted(text)} is not a FHIR date. Write it as YYYY-MM-DD.")


def moment(resource: Resource) -> str:
    return string(resource, *_WHEN)


def quantity(element: Any, path: str) -> str:
    value = next(iter(every(element, f"{path}.value")), None)
    if not isinstance(value, int | float | str):  # some exports quote their numbers
        return ""
    # Simulated and converted values come with a dozen decimals that no chart would show.
    if re.fullmatch(r"-?\d+\.\d{5,}", str(value)):
        value = float(value)
        value = round(value, 1) if abs(value) >= 10 else float(f"{value:.3g}")
    number = str(value).removesuffix(".0")
    unit = string(element, f"{path}.unit", f"{path}.code")
    unit = _UCUM_UNITS.get(unit, re.sub(r"^\{[^{}]*\}$|[\[\]{}]", "", unit).replace("_", " "))
    return f"{string(element, f'{path}.comparator')}{number} {unit}".strip()
