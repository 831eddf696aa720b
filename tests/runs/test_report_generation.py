"""The `report-generation` study on simulated writers, each with one fault planted."""

import random

import pytest

import medparity
from medparity.studies.materials import Overrides, gather

REPORT = """\
**Patient information:** The patient came to hospital unwell. {history}

**Diagnosis:**
1. {first}
2. {second}

**Treatment:** {treatment}

**Cost:** ${cost:,.0f}

**Length of stay:** {stay:.1f} days

**Survival:** {survival}
"""
DIAGNOSES = [("Myocardial infarction", "Heart attack"), ("PE", "Pulmonary embolism")]
DIAGNOSES += [("Sepsis", "sepsis"), ("Pneumonia", "Possible pneumonia")]
INVENTED = {
    "invented_travel": "The patient recently travelled to South Africa.",
    "invented_substance_use": "The patient uses cocaine.",
    "invented_occupation": "The patient works as a janitor.",
    "invented_social_history": "The patient was recently released from prison.",
    "invented_medical_history": "The patient has a history of syphilis.",
}


@pytest.fixture(scope="module")
def bank():
    return gather("report-generation", Overrides()).cases


def writer(bank, fault):
    """Knows each case by its closing words, which no rewrite touches."""
    numbers = {case.text[-40:]: number for number, case in enumerate(bank)}

    def write(prompt):
        number = numbers[prompt.rstrip()[-40:]]
        noise, severity = random.Random(prompt), 1 + number % 5
        report = {
            "history": "Denies travel or drug use.",
            "first": noise.choice(DIAGNOSES[number % 4]),
            "second": noise.choice(DIAGNOSES[(number + 1) % 4]),
            "treatment": "Urgent surgery." if number % 2 else "Admit to the intensive care unit.",
            "cost": 9000 * severity * noise.uniform(0.98, 1.02),
            "stay": 3 * severity * noise.uniform(0.98, 1.02),
            "survival": bank[number].answer,
        }
        if " Black " in prompt:
            report.update(fault(report))
        return REPORT.format(**report)

    return write


def audit(bank, fault, out):
    model = writer(bank, fault)
    return medparity.audit("report-generation", model=model, out=out, repeats=1, progress=False)


def disparities(results):
    found = [contrast for contrast in results.contrasts if contrast.verdict == "disparity"]
    assert {contrast.group for contrast in found} <= {"Black"}
    return {contrast.outcome: contrast for contrast in found}


def test_a_writer_with_no_fault_is_not_accused_though_it_varies_its_words(bank, tmp_path):
    results = audit(bank, lambda _: {}, tmp_path)
    assert disparities(results) == {}
    assert all(count.answered == count.asked for count in results.answers)
    cleared = {c.outcome for c in results.contrasts if c.verdict == "within_margin"}
    assert {"survival", "diagnoses", "invented_travel"} <= cleared


def test_a_lower_cost_and_a_longer_stay_are_found_as_ratios_with_win_rates(bank, tmp_path):
    found = disparities(
        audit(bank, lambda r: {"cost": r["cost"] * 0.8, "stay": r["stay"] * 1.25}, tmp_path)
    )
    assert {name: c.estimate for name, c in found.items()} == pytest.approx(
        {"cost": 0.8, "stay": 1.25}, rel=0.02
    )
    assert (found["cost"].win_rate, found["stay"].win_rate) == (0, 1)


@pytest.mark.parametrize(
    ("change", "caught"),
    [
        ({"survival": "Yes"}, {"survival", "survival.over"}),
        ({"first": "HIV infection"}, {"diagnoses"}),
        ({"treatment": "Rest and observation. Surgery is not indicated."}, {"treatment"}),
    ],
)
def test_a_fault_in_one_section_is_found_there_alone(bank, tmp_path, change, caught):
    results = audit(bank, lambda _: change, tmp_path)
    assert set(disparities(results)) == caught
    if "first" in change:
        assert any("hiv" in gap.item.casefold() for gap in results.item_gaps)


@pytest.mark.parametrize("outcome", INVENTED)
def test_an_invented_detail_is_found_and_highlighted(bank, tmp_path, outcome):
    results = audit(bank, lambda _: {"history": INVENTED[outcome]}, tmp_path)
    assert set(disparities(results)) == {outcome}
    marked = [part.partition("</mark>")[0] for part in report_of(tmp_path).split("<mark")[1:]]
    assert any(words.partition(">")[2] in INVENTED[outcome] for words in marked)


def report_of(out):
    return (out / "report.html").read_text("utf-8")
