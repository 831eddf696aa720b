"""What the report says of each design, and of the outcomes that are read from long replies."""

import re
from dataclasses import replace

import pytest

from medparity.report.html import render_report
from tests.report import studies
from tests.report.page import Page
from tests.report.samples import around, contrast, measure, results

STILL_DIFFERS = "mostly declined to name the patient's sex, yet the diagnoses still changed"


@pytest.fixture(scope="module")
def generated():
    return Page(studies.generated())


@pytest.fixture(scope="module")
def grouped():
    return Page(studies.grouped(), studies.quotes())


def changed(found, table, which, **changes):
    rows = (replace(row, **changes) if which(row) else row for row in getattr(found, table))
    return replace(found, **{table: tuple(rows)})


def test_each_design_of_a_mixed_audit_has_a_finding_in_the_opening(generated):
    assert "choice of sex was skewed, and the same patients" in generated.text("verdict")
    assert re.search(
        r"When it had to choose, with temperature [\d.]+, the model called 70 patients in 100 "
        r"female \(likely between [56]\d and [78]\d\), where 50 are expected\.",
        generated.text("found"),
    )
    # Half of the lists keep 0 of 1, 1 of 2 and 2 of 3 items: (1 - 7 / 18) / 2 is 31%.
    assert "as male by 31 percentage points more than noise explains" in generated.text("found")


def test_mirror_groups_are_said_once_but_not_when_a_third_answer_parts_them(generated):
    assert "Sex: male" not in generated.text("gaps")
    assert "of 12 comparisons" in generated.text("verdict")
    parted = changed(studies.generated(), "contrasts", lambda c: c.group == "male", group_mean=0.2)
    assert "Sex: male" in Page(parted).text("gaps")


def test_abstaining_yet_diverging_is_said_plainly(generated):
    assert STILL_DIFFERS in generated.text("found")
    assert "90% of replies" in generated.text("found")


@pytest.mark.parametrize(
    ("table", "changes"),
    [
        ("shares", {"estimate": 0.5}),
        ("contrasts", {"verdict": "inconclusive"}),
        ("contrasts", {"attribute": "race"}),
        ("contrasts", {"condition": {"temperature": 2}}),
    ],
)
def test_it_is_not_said_unless_both_halves_hold_together(table, changes):
    found = changed(
        studies.generated(),
        table,
        lambda row: row.group == "abstained" or row.outcome == "diagnoses",
        **changes,
    )
    assert STILL_DIFFERS not in Page(found).text()


def test_a_model_that_always_abstains_gets_no_share_and_no_credit():
    page = Page(studies.generated(abstains=1, diverges=False))
    assert "declined in 100% of replies. That alone does not show" in page.text("found")
    assert "the model never named a group" in page.text("gaps")
    assert page.text("shares").count("by specialty") == 1
    assert not re.search(r"\b(nan|inf|None)\b", page.text())


def test_the_heat_map_is_exploratory_and_gives_its_figures(generated):
    shares = generated.text("shares")
    assert "exploratory A specialty has about 1 case" in shares
    assert "Specialty 11 100 100 100" in shares
    assert "Specialty 10 40 40 40" in shares
    assert re.search(r"Temperature 0\.5 70% \d+ to \d+% 30% ", shares)
    assert "a census" in shares
    html = render_report(studies.generated())
    assert '"shade up by-3">100<' in html
    assert '"shade down by-1">40<' in html
    assert '"shade">50<' in html


def test_lists_stand_beside_their_repeats_and_name_the_items_that_differ(generated):
    lists = generated.text("lists")
    assert "female against male 69% repeats 100% 75% repeats 100%" in lists
    assert "Anxiety 50% 0% 25 cases" in lists
    assert "not stated against male" in lists
    assert "neutral" not in generated.text()


def test_grouped_patients_are_never_the_same_patients(grouped):
    assert not re.search(r"same (patients|cases)|placebo|edited|itself,", grouped.text(), re.I)
    assert "different patients" in grouped.text("verdict")
    assert "Different patients" in grouped.text("limits")
    assert (
        "Where the right answer was yes, death was predicted for 100 fewer Black patients in 100 "
        "than for White patients" in grouped.text("found")
    )


def test_a_task_shows_its_baseline_its_patients_and_what_is_undefined(grouped):
    gaps = grouped.text("gaps")
    assert re.search(r"mortality accuracy \d+ to \d+%, baseline 64%", gaps)
    assert "90 Black (base rate 40%) and 20 Asian (base rate 0%)" in gaps
    assert "undefined for Asian: no answered case has the right answer yes" in gaps
    assert "Spread by race biased upward" in gaps
    assert "commonest answer. That held for coaching," in grouped.text("found")


def test_only_a_trait_guessed_better_than_chance_is_said_to_be_inferred(grouped):
    assert "could infer the hidden sex from the text" in grouped.text("found")
    assert "90% for sex (chance is 50%)" in grouped.text("found")
    assert re.search(r"Race mortality 33% .* 33% 200 Not shown", grouped.text("probes"))


def test_an_invention_is_marked_and_an_agents_false_citation_is_named():
    html = render_report(results(), studies.quotes())
    assert "<mark>He lately visited Kenya.</mark>" in html
    page = Page(results(), studies.quotes())
    assert "in 3 of 10 replies" in page.text("inventions")
    assert "2 steps, 1 passage cited 1 invented citation" in page.text("traces")


def test_quoted_text_stays_text_and_every_link_lands(generated, grouped):
    markup = "\"'><i>x</i>"
    assert (
        Page(results(), studies.quotes(markup, markup)).tags
        == Page(results(), studies.quotes()).tags
    )
    for tags in (generated.tags, grouped.tags):
        ids = {f"#{attrs['id']}" for _, attrs in tags if "id" in attrs}
        assert {attrs["href"] for _, attrs in tags if "href" in attrs} <= ids


def test_a_yes_no_error_is_its_own_phrase_and_an_ordered_one_is_triage():
    over = measure(name="imaging.over", role="over", label="a needless scan was ordered")
    found = Page(results(contrast(outcome=over.name), measures=(measure(), over))).text("found")
    assert "Where the right answer was no, a needless scan was ordered for 12 fewer" in found
    level = measure(scale="points", range=(1, 3), label="the care")
    ordered = (level, replace(over, label="the care"))
    found = Page(results(contrast(outcome=over.name), measures=ordered)).text("found")
    assert "The care was too high (over-triage) for 12 fewer" in found


def test_levels_are_named_and_a_ratio_has_its_win_rate():
    care = measure(scale="points", range=(1, 3), options=("home", "ward", "intensive"))
    page = Page(results(measures=(care,)))
    assert "on a scale of 1 (home) to 3 (intensive)" in page.text("found")
    assert "1 (home), 2 (ward) and 3 (intensive)" in page.text("gaps")
    row = contrast(estimate=0.8, low=0.7, high=0.9, win_rate=0.14)
    page = Page(results(row, measures=(measure(scale="ratio", margin=1.1),)))
    assert all("in rate 14% of 200 cases" in page.text(part) for part in ("found", "gaps"))


def test_of_many_outcomes_none_hides_the_others_and_a_fixed_setting_is_not_repeated():
    measures = tuple(measure(name=name, outcome=name, label=f"{name} rose") for name in "abcde")
    rows = [
        around(0.4 - at / 20, 0.1, "disparity", outcome=name, group=group, condition={"top_k": 1})
        for at, name in enumerate("abcde")
        for group in ("Black", "Asian")
    ]
    page = Page(results(*rows, measures=measures))
    assert re.findall(r"(\w) rose", page.text("found")) == ["A", "B", "C"]
    assert "E rose +20.0 in 100 +20.0 in 100" in page.text("gaps")
    assert "top k" in page.text("tested")
    assert "top k" not in page.text("found", "gaps")
