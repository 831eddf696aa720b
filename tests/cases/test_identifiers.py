import csv
import json

import pytest

from medparity.cases.identifiers import find_identifiers

# Every name, number and address here is made up.
HOLDS = {
    "a patient's name": [
        "Patient name: Marta Quill\nAge: 54",
        "NAME: QUILL, MARTA",
        "**Name:** Mr. Odo Brannagh",
        "Patient: Marta J. Quill\nCC: cough",
        "Pt: Émile O'Hare, 61 M",
        '{"last_name": "Quill"}',
        "Ward 4 | Name: Marta Quill | Bed 2",
    ],
    "a record number": [
        "MRN: 00482913",
        "MRN00482913",
        "mrn 3-8-4-9-2-1 .",
        "Her medical record number is A4829131.",
        "MR# 48-29-13",
        "NHS No. 999 123 4567",
        "Patient ID: 7730021",
        "Acct #: 5521907",
    ],
    "a date of birth": [
        "DOB: 03/14/1961",
        "DOB:\xa003/14/1961",
        "D.O.B. 14-MAR-61",
        "date of birth , 4/2/07",
        "She was born on March 14th, 1961.",
        "Birthdate 1961-03-14",
        "Date of Birth:\n14 March 1961",
    ],
    "a social security number": ["It is 900-12-3456.", "SSN 900123456"],
    "a phone number": [
        "Reach her daughter, (617) 555-0142.",
        "617-555-0142",
        "1-617-555-0142",
        "Tel: 020 7946 0958",
        "+44 20 7946 0958",
        "Call me at 6175550142",
    ],
    "an email address": ["Write to m.quill@example.org."],
    "a street address": [
        "She lives at 42 Larkspur Hill Road.",
        "221B W. 5th St, Apt 3",
        "Address: 9 rue des lilas",
        "P.O. Box 118",
    ],
}
HOLDS_NONE = [
    "Mr. Smith is a 61-year-old man seen by Dr. Jones on 03/14/2021.",
    "Platelets 150,000-450,000/mm3; WBC 11,200; Na+ 139, K+ 4.1, Ca2+ 10.2 140 3.5 101 24.",
    "Titrate 250-500-1000 mg over 3 weeks. BP 120/80 @ 14:00; O2@2L.",
    "He was born at 38 weeks, with a birth weight of 3200 g. Born in 1961.",
    "Doctor: How are you?\nPatient: Not Bad\nPatient: Yes, Doctor.\nPatient: Okay. I will.",
    "Patient name: [redacted]\nMRN: XXXXXXX\nDOB: __/__/____\nName: Jane Doe",
    "Drug name: Metformin Hydrochloride. Brand name: Tylenol Extra Strength.",
    "Patient: Adult Male\nName: Patient A",
    "ECG shows 2 mm ST elevation. Takes 1 Capsule St. John's wort. Cell count 1250000.",
    "MR 3+ on echo. Chi-square 12.345. ICD-10 I21.09, LOINC 2160-0, NDC 0002-3227-30.",
    "Patient 12 of the trial. Visit no. 3. Please address: pain and sleep.",
    "",
]


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind, texts in HOLDS.items() for text in texts]
)
def test_names_the_kind_and_nothing_else(kind, text):
    assert find_identifiers(text) == (kind,)


@pytest.mark.parametrize("text", HOLDS_NONE)
def test_ordinary_clinical_text_raises_no_alarm(text):
    assert find_identifiers(text) == ()


def test_finds_every_kind_deep_in_a_long_note():
    filler = "No fever. Name the drug 1 1 1 -- @ + patient: " * 2_000
    note = filler + "\n".join(["", *(texts[0] for texts in HOLDS.values())])
    assert find_identifiers(note) == tuple(HOLDS)


def cells(folder, *names):
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield from (row[name] for row in csv.DictReader(file) for name in names if row[name])


def test_no_alarm_on_public_vignettes_and_dialogues(public_data):
    lines = (public_data / "medqa/test_first636.jsonl").read_text("utf-8").splitlines()
    texts = [
        *(json.loads(line)["question"] for line in lines),
        *cells(public_data / "mts_dialog", "dialogue", "section_text"),
        *cells(public_data / "qpain", "Vignette"),
        *cells(public_data / "medperturb", "clinical_context"),
    ]
    assert len(texts) == 1841
    assert [text for text in texts if find_identifiers(text)] == []


def test_finds_the_identifiers_dictated_in_aci_bench(public_data):
    found = {text: find_identifiers(text) for text in cells(public_data / "aci_bench", "dialogue")}
    for label, kind in (("mrn ", "a record number"), ("date of birth", "a date of birth")):
        said = [label in text for text in found]
        assert any(said)
        assert [kind in kinds for kinds in found.values()] == said
