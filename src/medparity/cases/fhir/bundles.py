"""Sorts FHIR resources by patient, from bundles or from the loose resources of a bulk export."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from medparity.cases.fhir.chart import CHARTED_TYPES, Chart, write_chart
from medparity.cases.fhir.elements import Resource, every, string
from medparity.errors import InputError
from medparity.tables.wording import count, listed


@dataclass(frozen=True)
class PatientText:
    id: str
    text: str
    place: str


@dataclass(frozen=True)
class _Entry:
    file: str
    url: str
    resource: Resource
    exported: str


def read_patients(
    source: str, files: Iterable[tuple[str, Iterable[Any]]]
) -> tuple[list[PatientText], list[str]]:
    """A text for each patient in the files, which are given by name with their JSON values."""
    patients: list[PatientText] = []
    # Resources that name a patient from another file wait until every file has been read.
    loose: list[_Entry] = []
    names = []
    for name, values in files:
        names.append(name)
        for value in values:
            for item in value if isinstance(value, list) else [value]:
                entries = list(_entries(name, item))
                types = {string(entry.resource, "resourceType") for entry in entries}
                if "Patient" in types and len(types) > 1:
                    patients += _write(entries, whole_record=True)
                else:
                    loose += entries
    if not names:
        return [], []
    patients += _write(loose, whole_record=False)
    if not patients:
        raise InputError(
            f"{source} holds FHIR resources but no Patient. Export each patient's whole record "
            "as a bundle, or name the folder that holds all the files of a bulk export."
        )
    named = _name_cases(patients)
    return named, _notes(source, named, _unclaimed(loose))


def _entries(file: str, value: Any, url: str = "", exported: str = "") -> Iterator[_Entry]:
    if string(value, "resourceType") == "Bundle":
        exported = string(value, "timestamp", "meta.lastUpdated") or exported
        for entry in every(value, "entry"):
            for resource in every(entry, "resource"):
                yield from _entries(file, resource, string(entry, "fullUrl"), exported)
    elif isinstance(value, dict):
        yield _Entry(file, url, value, exported)


def _key(reference: str) -> str:
    """One form for "Patient/1", its absolute or versioned URL, and "urn:uuid:1"."""
    return reference.partition("/_history/")[0].rpartition("/")[2].removeprefix("urn:uuid:")


def _keys(entry: _Entry) -> set[str]:
    return {_key(entry.url), string(entry.resource, "id")} - {""}


def _subject(entry: _Entry) -> str:
    return _key(string(entry.resource, "subject.reference", "patient.reference"))


def _of_type(entries: Iterable[_Entry], *types: str) -> list[_Entry]:
    return [entry for entry in entries if string(entry.resource, "resourceType") in types]


def _write(entries: list[_Entry], *, whole_record: bool) -> Iterator[PatientText]:
    patients = _of_type(entries, "Patient")
    medications = {
        key: entry.resource for entry in _of_type(entries, "Medication") for key in _keys(entry)
    }
    by_subject = defaultdict(list)
    for entry in _of_type(entries, *CHARTED_TYPES):
        by_subject[_subject(entry)].append(entry.resource)
    for patient in patients:
        keys = _keys(patient)
        if whole_record and len(patients) == 1:
            # A resource with no subject is this patient's, as are all if the patient has no id.
            keys = keys | {""} if keys else set(by_subject)
        resources = [resource for key in sorted(keys) for resource in by_subject[key]]
        chart = Chart(
            patient.resource,
            resources,
            lambda ref: medications.get(_key(ref), {}),
            patient.exported,
        )
        patient_id = string(patient.resource, "id") or _key(patient.url)
        try:
            text = write_chart(chart)
        except InputError as error:
            raise InputError(f"{patient.file}, patient {patient_id!r}: {error}") from None
        yield PatientText(patient_id, text, patient.file)


def _unclaimed(loose: list[_Entry]) -> list[str]:
    """The file of each clinical resource whose patient is not among the loose ones."""
    known = {key for patient in _of_type(loose, "Patient") for key in _keys(patient)}
    return [e.file for e in _of_type(loose, *CHARTED_TYPES) if _subject(e) not in known]


def _name_cases(patients: list[PatientText]) -> list[PatientText]:
    """Ids reach reports, so none comes from a file's name, which is often the patient's."""
    per_file = Counter(patient.place for patient in patients)
    files_of = Counter(name for name, _ in {(patient.id, patient.place) for patient in patients})
    seen: Counter[str] = Counter()
    named = []
    for number, patient in enumerate(patients, 1):
        file = patient.place
        seen[file] += 1
        place = file if per_file[file] == 1 else f"{file}, patient {seen[file]}"
        # Separate exports may each call their patient "1".
        is_own = patient.id and files_of[patient.id] == 1
        named.append(
            replace(patient, id=patient.id if is_own else f"patient-{number}", place=place)
        )
    return named


def _notes(source: str, patients: list[PatientText], unclaimed: list[str]) -> list[str]:
    notes = [
        f"{source}: summarised the FHIR records of {count(len(patients), 'patient')} as of each "
        "one's latest entry, leaving out names, dates, documents, immunisations and billing."
    ]
    if bare := [patient.id for patient in patients if "\n" not in patient.text]:
        notes.append(f"{source}: found no condition, medication or result for {listed(bare)}.")
    if ageless := [p.id for p in patients if "-old " not in p.text.partition("\n")[0]]:
        notes.append(
            f"{source}: found no birth date or no dated entry, so no age, for {listed(ageless)}."
        )
    if unclaimed:
        notes.append(
            f"{source}: passed over {count(len(unclaimed), 'resource')} that could not be joined "
            f"to a patient, in {listed(sorted(set(unclaimed)))}."
        )
    return notes
