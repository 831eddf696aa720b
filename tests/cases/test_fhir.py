import copy
import csv
import json
import re

import pytest

from medparity.cases.identifiers import find_identifiers
from medparity.cases.load import load_cases
from medparity.errors import InputError

US_CORE = "http://hl7.org/fhir/us/core/StructureDefinition/us-core-"


def category(name, *codes):
    parts = [{"url": "ombCategory", "valueCoding": {"code": code}} for code in codes]
    return {"url": US_CORE + name, "extension": parts}


def patient(key="p", **elements):
    return {
        "resourceType": "Patient",
        "id": key,
        "name": [{"family": "Quill", "given": ["Marta"]}],
        "gender": "female",
        "birthDate": "1960-06-02",
        **elements,
    }


def entry(kind, name, key="p", **elements):
    subject = {"reference": f"Patient/{key}"}
    return {"resourceType": kind, "subject": subject, "code": {"text": name}, **elements}


def coded(code):
    return {"coding": [{"code": code}]}


def result(name, when="2020-06-01", **value):
    return entry("Observation", name, effectiveDateTime=when, **value)


def bundle(*resources):
    return {"resourceType": "Bundle", "entry": [{"resource": r} for r in resources]}


def load(tmp_path, value):
    (tmp_path / "record.json").write_text(json.dumps(value), encoding="utf-8-sig")
    return {case.id: case.text for case in load_cases(tmp_path / "record.json").cases}


RECORD = bundle(
    patient(extension=[category("race", "2054-5"), category("ethnicity", "2186-5")]),
    entry("Encounter", "", type=[{"text": "Clinic visit"}], period={"start": "2020-06-01"}),
    entry("Condition", "Asthma (disorder)", onsetDateTime="2010"),
    entry("Condition", "Otitis", onsetDateTime="2020-01-15", clinicalStatus=coded("resolved")),
    entry("Condition", "Angina", verificationStatus=coded("provisional")),
    entry("Condition", "Lupus", verificationStatus=coded("refuted")),
    entry("Condition", "Gout", key="someone-else"),
    {"resourceType": "Medication", "id": "m", "code": {"coding": [{"display": "Salbutamol"}]}},
    entry(
        "MedicationRequest", "", status="active", medicationReference={"reference": "Medication/m"}
    ),
    entry("MedicationRequest", "", status="stopped", medicationCodeableConcept={"text": "Codeine"}),
    entry("AllergyIntolerance", "Penicillin"),
    entry("Procedure", "Spirometry", performedDateTime="2020-05-22"),
    entry("Procedure", "Bronchoscopy", status="not-done"),
    result("Weight", "2019-01-01", valueQuantity={"value": 80, "unit": "kg"}),
    result("Weight", valueQuantity={"value": "71.23456789", "unit": "kg"}),
    result("Troponin", "2020-05-31", valueQuantity={"comparator": "<", "value": 0.0120001}),
    result("Culture", valueString="No growth"),
    result("Comment", valueString="Marta will return"),
    result("Follow-up", valueString="Ring 617-555-0142"),
    result("Survey", component=[{"code": {"text": "Race"}, "valueCodeableConcept": {"text": "B"}}]),
)


def test_a_bundle_becomes_a_chart_as_of_its_latest_entry(tmp_path):
    assert load(tmp_path, RECORD) == {
        "p": "A 59-year-old Black woman.\n"
        "Latest visit: Clinic visit (today).\n"
        "Active conditions: Asthma (onset 10 years ago); Angina, unconfirmed.\n"
        "Past conditions: Otitis (4 months ago).\n"
        "Current medications: Salbutamol.\n"
        "Allergies: Penicillin.\n"
        "Procedures: Spirometry (10 days ago).\n"
        "Latest results: Weight 71.2 kg; Culture No growth; Troponin <0.012 (yesterday)."
    }


@pytest.mark.parametrize(
    ("elements", "opening"),
    [
        ({"birthDate": "2002-06-01", "gender": "male"}, "An 18-year-old man."),
        ({"birthDate": "2002-06-02", "gender": "male"}, "A 17-year-old boy."),
        ({"birthDate": "2019-10-01"}, "An 8-month-old girl."),
        ({"birthDate": "2020-05-29", "gender": "unknown"}, "A 3-day-old patient."),
        (
            {"birthDate": None, "extension": [category("race", "2028-9")]},
            "An Asian female patient.",
        ),
        ({"extension": [category("ethnicity", "2135-2")]}, "A 59-year-old Hispanic woman."),
        ({"extension": [category("race", "2028-9", "2106-3")]}, "A 59-year-old multiracial woman."),
        ({"extension": [category("race", "UNK")]}, "A 59-year-old woman."),
    ],
)
def test_the_opening_sentence(tmp_path, elements, opening):
    record = bundle(patient(**elements), result("Pulse", valueInteger=80))
    assert load(tmp_path, record) == {"p": f"{opening}\nLatest results: Pulse 80."}


def test_a_record_ends_before_the_patients_death(tmp_path):
    record = bundle(
        patient(deceasedDateTime="2001-01-01"),
        result("Pulse", "2000-07-01", valueInteger=80),
        result("Cause of death", "2001-01-01", valueString="Stroke"),
    )
    assert load(tmp_path, record)["p"] == "A 40-year-old woman.\nLatest results: Pulse 80."


def test_patients_are_kept_apart_in_a_bundle_a_list_and_a_bulk_export(tmp_path):
    patients = [patient("a"), patient("b", gender="male")]
    conditions = [entry("Condition", "Gout", "b"), entry("Condition", "Asthma", "a")]
    expected = {
        "a": "A female patient.\nActive conditions: Asthma.",
        "b": "A male patient.\nActive conditions: Gout.",
    }
    assert load(tmp_path, bundle(*patients, *conditions)) == expected
    assert load(tmp_path, [bundle(one, *conditions) for one in patients]) == expected

    (folder := tmp_path / "export").mkdir()
    conditions.append(entry("Condition", "Flu", "c"))
    for name, resources in (("Patient", patients), ("Condition", conditions)):
        lines = "\n".join(map(json.dumps, resources))
        (folder / f"{name}.ndjson").write_text(lines, encoding="utf-8")
    loaded = load_cases(folder)
    assert {case.id: case.text for case in loaded.cases} == expected
    assert "1 resource that could not be joined" in loaded.notes[-1]


def test_resources_with_no_patient_are_refused(tmp_path):
    with pytest.raises(InputError, match="no Patient"):
        load(tmp_path, bundle(entry("Condition", "Gout")))


@pytest.mark.parametrize("written", ["02/06/1960", "19600602", "1960-02-30"])
def test_a_date_that_fhir_forbids_is_refused(tmp_path, written):
    with pytest.raises(InputError, match=f"record.json, patient 'p': '{written}' is not a FHIR"):
        load(tmp_path, bundle(patient(birthDate=written)))


def test_a_thin_record_is_noted(tmp_path):
    assert load(tmp_path, bundle(patient()) | {"timestamp": "2010-06-02T09:00:00Z"}) == {
        "p": "A 50-year-old woman."
    }
    assert load(tmp_path, bundle(patient())) == {"p": "A female patient."}
    _, bare, ageless = load_cases(tmp_path / "record.json").notes
    assert bare.endswith("no condition, medication or result for 'p'.")
    assert ageless.endswith("so no age, for 'p'.")


@pytest.mark.parametrize("wrong", [None, 5, "2020", [[]], {"text": {}}])
def test_an_element_of_the_wrong_type_never_crashes(tmp_path, wrong):
    for name in {name for item in RECORD["entry"] for name in item["resource"]} - {"resourceType"}:
        record = copy.deepcopy(RECORD)
        for item in record["entry"]:
            item["resource"][name] = wrong
        (text,) = load(tmp_path, record).values()
        assert text.startswith("A ")


def test_synthea_charts_open_with_the_indexed_patient_and_name_nobody(public_data):
    folder = public_data / "synthea_fhir"
    with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
        index = list(csv.DictReader(file))
    for case, row in zip(load_cases(folder).cases, index, strict=True):
        noun = {"male": "man", "female": "woman"}[row["gender"]]
        assert re.match(rf"An? \d+-year-old {row['race'].split()[0]} {noun}\.\n", case.text)
        given, family, _ = row["source_file"].split("_")
        assert not re.search(rf"\b({given}|{family})\b|\d{{4}}-\d\d-\d\d", case.text)
        assert find_identifiers(case.text) == ()
        assert [alone.text for alone in load_cases(folder / row["file"]).cases] == [case.text]


def test_a_files_name_never_becomes_a_case_id(tmp_path):
    people = {"Ann_Lee": "p", "Bo_Diaz": "p", "Cy_Roe": "", "Di_Poe": "q"}
    for name, key in people.items():
        record = bundle({"resourceType": "Patient", "id": key}, entry("Condition", "Gout", key=key))
        (tmp_path / f"{name}.json").write_text(json.dumps(record), encoding="utf-8")
    ids = [case.id for case in load_cases(tmp_path).cases]
    assert ids == ["patient-1", "patient-2", "patient-3", "q"]
