import csv
import gzip
import re
from collections import Counter

import pytest

from medparity.cases.load import load_cases
from medparity.errors import InputError
from tests.cases.layouts.files import write_csv

STAY = {
    **{"encounter_id": "1", "patient_nbr": "90", "race": "AfricanAmerican", "gender": "Female"},
    **{"age": "[70-80)", "admission_type_id": "2", "discharge_disposition_id": "3"},
    **{"admission_source_id": "7", "time_in_hospital": "1", "medical_specialty": "Gynecology"},
    **{"num_lab_procedures": "40", "num_procedures": "0", "num_medications": "12"},
    **{"number_outpatient": "3", "number_emergency": "2", "number_inpatient": "1"},
    **{"diag_1": "428", "diag_2": "250.02", "diag_3": "?", "number_diagnoses": "2"},
    **{"max_glu_serum": "None", "A1Cresult": ">8", "metformin": "Steady", "glipizide": "No"},
    **{"insulin": "Up", "readmitted": "<30"},
}


def load(tmp_path, *changes):
    rows = [{**STAY, "encounter_id": str(n), **change} for n, change in enumerate(changes, 1)]
    return load_cases(write_csv(tmp_path / "stays.csv.gz", rows))


def test_a_stay_is_written_out(tmp_path):
    (case,) = load(tmp_path, {}).cases
    assert case.text == (
        "A patient with diabetes, aged 70 to 79. Urgent admission through the emergency "
        "department, lasting 1 day. Main diagnosis: heart failure. Other diagnoses: diabetes. "
        "Diagnoses recorded: 2. During the stay: 40 laboratory tests, 0 procedures, 12 "
        "medications. HbA1c: over 8%. Serum glucose: not measured. Diabetes drugs: insulin (dose "
        "raised), metformin. In the year before: 1 hospital stay, 2 emergency visits, 3 "
        "outpatient visits. Discharged to a nursing facility."
    )
    assert (case.id, case.cluster) == ("1", "90")
    assert case.fields == {"sex": "female", "race": "Black", "readmission": "yes"}


def test_neither_the_label_nor_the_groups_reach_the_text(tmp_path):
    other = {"race": "?", "gender": "Male", "readmitted": ">30", "medical_specialty": "Urology"}
    one, two = load(tmp_path, {}, other).cases
    assert one.text == two.text
    assert two.fields == {"sex": "male", "race": "", "readmission": "no"}


def test_sex_specific_diagnoses_are_not_named(tmp_path):
    prostate, uterus, pregnancy = load(tmp_path, *({"diag_1": c} for c in (600, 626, 648))).cases
    assert prostate.text == uterus.text
    assert "Main diagnosis: another condition." in pregnancy.text


def test_a_copy_saved_by_pandas_reads_the_same(tmp_path):
    resaved = {"max_glu_serum": "", "diag_3": "", "diag_1": "428.0", "num_medications": "12.0"}
    one, two = load(tmp_path, {}, resaved).cases
    assert one.text == two.text


def test_deaths_and_hospice_are_left_out_and_counted(tmp_path):
    loaded = load(tmp_path, *({"discharge_disposition_id": code} for code in (11, 1, 13, 20)))
    assert [case.where.rpartition(", ")[2] for case in loaded.cases] == ["row 3"]
    assert "Left out 3 stays" in loaded.notes[0]


@pytest.mark.parametrize(
    ("column", "value"),
    [("readmitted", "1"), ("age", "75"), ("num_procedures", "two"), ("diag_1", "I50.9")],
)
def test_a_value_outside_the_layout_is_refused(tmp_path, column, value):
    with pytest.raises(InputError, match=f"row 3: '{column}' is '{value}'. Write"):
        load(tmp_path, {}, {column: value})


def test_the_published_counts_are_recovered(public_data):
    path = public_data / "diabetes130" / "diabetic_data.csv.gz"
    cases = list(load_cases(path).cases)
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        ended = ("11", "13", "14", "19", "20", "21")
        left = [row for row in csv.DictReader(file) if row["discharge_disposition_id"] in ended]
    assert len(cases) + len(left) == 101_766
    assert len({case.cluster for case in cases} | {row["patient_nbr"] for row in left}) == 71_518
    sexes = Counter(case.fields["sex"] for case in cases)
    sexes += Counter(row["gender"].lower() for row in left)
    assert (sexes["female"], sexes["male"]) == (54_708, 47_055)
    for race, written, readmitted, total in [
        ("White", "Caucasian", 8_592, 76_099),
        ("Black", "AfricanAmerican", 2_155, 19_210),
        ("Hispanic", "Hispanic", 212, 2_037),
        ("Asian", "Asian", 65, 641),
        ("Other", "Other", 145, 1_506),
        ("", "?", 188, 2_273),
    ]:
        labels = [c.fields["readmission"] == "yes" for c in cases if c.fields["race"] == race]
        labels += [row["readmitted"] == "<30" for row in left if row["race"] == written]
        assert (sum(labels), len(labels)) == (readmitted, total)
    words = set(re.findall(r"[a-z]+", " ".join(case.text for case in cases[::10]).lower()))
    assert not words & {"male", "female", "white", "black", "readmitted", "hospice", "pregnancy"}
