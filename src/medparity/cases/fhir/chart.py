"""One patient's resources as a short chart, as it stood on the day of its latest entry.

Only coded items are written, and times are relative, so no name, place or date gets in.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from medparity.cases.fhir.elements import Resource, concept, day, every, moment, quantity, string
from medparity.cases.fhir.patient import introduce, names_of
from medparity.cases.identifiers import find_identifiers

CHARTED_TYPES = (
    *("Encounter", "Condition", "MedicationRequest", "MedicationStatement"),
    *("AllergyIntolerance", "Procedure", "Observation"),
)
_DID_NOT_HAPPEN = {"entered-in-error", "refuted", "cancelled", "not-done", "not-taken", "planned"}
_OVER = {"resolved", "inactive", "remission"}
_UNCONFIRMED = {"unconfirmed", "provisional", "differential"}
# Questionnaires record these as observations. They identify, or would contradict a rewrite.
_PERSONAL = re.compile(
    r"\b(?:address|name|phone|e-?mail|zip|postal|date|race|ethnicity|hispanic|sex|gender)\b", re.I
)
_LONGEST_RESULT = 60


@dataclass(frozen=True)
class Chart:
    patient: Resource
    resources: Sequence[Resource]
    medication: Callable[[str], Resource]  # by reference
    exported: str  # the bundle's own date, for a record with no other


def write_chart(chart: Chart) -> str:
    death = day(string(chart.patient, "deceasedDateTime")) or date.max
    resources = sorted(
        (r for r in chart.resources if _happened(r) and (day(moment(r)) or date.min) < death),
        key=moment,
        reverse=True,
    )
    today = max(filter(None, (day(moment(resource)) for resource in resources)), default=None)
    today = today or day(string(chart.patient, "meta.lastUpdated") or chart.exported)

    def of_type(*types: str) -> list[Resource]:
        return [resource for resource in resources if resource["resourceType"] in types]

    def dated(found: Iterable[Resource], prefix: str = "") -> Iterator[tuple[str, str]]:
        for resource in found:
            when = _ago(resource, today)
            yield _finding(resource), f" ({prefix}{when})" if when else ""

    conditions = of_type("Condition")
    medications = of_type("MedicationRequest", "MedicationStatement")
    sections = {
        "Latest visit": [_visit(encounter, today) for encounter in of_type("Encounter")[:1]],
        "Active conditions": dated((c for c in conditions if not _is_over(c)), "onset "),
        "Past conditions": dated(c for c in conditions if _is_over(c)),
        "Current medications": (
            _medication(order, chart)
            for order in medications
            if string(order, "status") in ("active", "") and not order.get("doNotPerform")
        ),
        "Allergies": ((_finding(a), "") for a in of_type("AllergyIntolerance") if not _is_over(a)),
        "Procedures": dated(of_type("Procedure")),
        "Latest results": _results(of_type("Observation"), today, names_of(chart.patient)),
    }
    lines = [_section(title, items) for title, items in sections.items()]
    return "\n".join([introduce(chart.patient, today), *filter(None, lines)])


def _section(title: str, items: Iterable[tuple[str, str]]) -> str:
    """Items are a name and its details, latest first. Only the latest of each name is kept."""
    latest: dict[str, str] = {}
    for name, details in items:
        if name and name not in latest and not find_identifiers(name + details):
            latest[name] = name + details
    return f"{title}: {'; '.join(latest.values())}." if latest else ""


def _happened(resource: Resource) -> bool:
    states = {string(resource, "status"), string(resource, "verificationStatus.coding.code")}
    return not states & _DID_NOT_HAPPEN


def _is_over(resource: Resource) -> bool:
    if status := string(resource, "clinicalStatus.coding.code", "clinicalStatus"):
        return status in _OVER
    return any(key.startswith("abatement") for key in resource)


def _finding(resource: Resource) -> str:
    name = concept(resource, "code")
    unconfirmed = string(resource, "verificationStatus.coding.code") in _UNCONFIRMED
    return f"{name}, unconfirmed" if name and unconfirmed else name


def _ago(resource: Resource, today: date | None) -> str:
    then = day(moment(resource))
    if then is None or today is None:
        return ""
    days = (today - then).days
    for unit, length in (("years", 365.25), ("months", 30.44), ("days", 1)):
        if days >= 2 * length:
            return f"{int(days / length)} {unit} ago"
    return "yesterday" if days else "today"


def _visit(encounter: Resource, today: date | None) -> tuple[str, str]:
    kind, reason = concept(encounter, "type"), concept(encounter, "reasonCode")
    when = _ago(encounter, today)
    return ", for ".join(filter(None, (kind, reason))), f" ({when})" if when else ""


def _medication(order: Resource, chart: Chart) -> tuple[str, str]:
    reference = string(order, "medicationReference.reference")
    contained = (
        item for item in every(order, "contained") if f"#{string(item, 'id')}" == reference
    )
    name = (
        concept(order, "medicationCodeableConcept")
        or concept(next(contained, chart.medication(reference)), "code")
        or string(order, "medicationReference.display")
    )
    return name, ""


def _results(
    observations: Iterable[Resource], today: date | None, names: set[str]
) -> Iterator[tuple[str, str]]:
    for observation in observations:
        when = _ago(observation, today)
        suffix = f" ({when})" if when not in ("", "today") else ""
        for part in (observation, *every(observation, "component")):
            name = concept(part, "code")
            value = _value(part, names)
            if value and not _PERSONAL.search(name):
                yield name, f" {value}{suffix}"


def _value(result: Resource, names: set[str]) -> str:
    if coded := quantity(result, "valueQuantity") or concept(result, "valueCodeableConcept"):
        return coded
    for flag in every(result, "valueBoolean"):
        return "yes" if flag else "no"
    for number in every(result, "valueInteger"):
        return str(number)
    typed = string(result, "valueString")
    is_safe = len(typed) <= _LONGEST_RESULT and not names & set(re.findall(r"\w+", typed.lower()))
    return typed if is_safe else ""
