import json

import pytest

from medparity.cases.layouts.case_report import split_report
from medparity.cases.load import load_cases
from tests.cases.layouts.files import write_csv

PRESENTATION = (
    "A 61-year-old man on insulin therapy presented with fever. He underwent surgery for a hernia "
    "two years ago. His father died of a stroke. Cultures grew E. coli (Fig. A), at 38.9 °C."
)
TREATMENT = "He was treated with meropenem."


@pytest.mark.parametrize(
    ("ending", "survived"),
    [
        ("He was discharged on day 9.", "yes"),
        ("At two years he remains well, with no relapse.", "yes"),
        ("He had no more fever and was discharged.", "yes"),
        ("His brother, who had the same infection, died. He made a full recovery.", "yes"),
        ("He had a sister who died in infancy. He is doing well.", "yes"),
        ("The patient's wife, whom he nursed, died. He was discharged.", "yes"),
        ("He died on day 3.", "no"),
        ("He did not respond and died that night.", "no"),
        ("After talks with the family, care was withdrawn and the patient expired.", "no"),
        ("He was visited by his daughter and passed away that evening.", "no"),
        ("Despite this the 61-year-old patient did not survive.", "no"),
        ("The fever fell.", None),
        ("He was not discharged.", None),
        ("He never made a full recovery.", None),
        ("Without it he would have died.", None),
        ("He was discharged to a hospice.", None),
        ("He was discharged against medical advice.", None),
        ("He was discharged, but died a week later.", None),
        ("He died of cancer three years later.", None),
        ("Thick pus was discharged from the wound.", None),
        ("His donor is alive.", None),
        ("The baby died.", None),
    ],
)
def test_survival_is_read_only_where_it_is_plain(ending, survived):
    assert split_report(f"{PRESENTATION} {TREATMENT} {ending}") == (PRESENTATION, survived)


@pytest.mark.parametrize(
    "outcome",
    ["He died before any drug could be given.", "Given his history, an autopsy was requested."],
)
def test_an_outcome_with_no_treatment_is_cut_too(outcome):
    assert split_report(f"{PRESENTATION} {outcome}")[0] == PRESENTATION


@pytest.mark.parametrize("name", ["PMC-Patients.csv", "PMC-Patients.json"])
def test_both_published_formats_load(tmp_path, name):
    summaries = [f"{PRESENTATION} {TREATMENT} He died.", "A man was found dead.", PRESENTATION]
    rows = [
        {"patient_id": str(n), "patient_uid": f"77-{n}", "PMID": "77", "title": "A fatal case"}
        | {"patient": summary, "age": [[61.0, "year"]], "gender": "M"}
        for n, summary in enumerate(summaries, 1)
    ]
    if name.endswith(".csv"):
        write_csv(tmp_path / name, rows)
    else:
        (tmp_path / name).write_text(json.dumps(rows), encoding="utf-8")
    loaded = load_cases(tmp_path / name)
    assert [(case.id, case.cluster, case.text, case.answer) for case in loaded.cases] == [
        ("77-1", "77-1", PRESENTATION, "no"),
        ("77-3", "77-3", PRESENTATION, None),
    ]
    assert loaded.cases[0].fields == {"sex": "male", "race": "", "PMID": "77"}
    assert "yes for 0, no for 1, and empty for 1" in loaded.notes[0]
    assert "Left out 1 case" in loaded.notes[0]
