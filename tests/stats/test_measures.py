"""Each kind of outcome: its measures, their margins, and their estimates worked by hand."""

import numpy as np
import polars as pl
import pytest
from statsmodels.stats.contingency_tables import Table2x2

from medparity.errors import InputError
from medparity.observations import Outcome
from medparity.stats.measures import measures_of, position_of
from tests.stats.frames import alternating, analyse, controlled, frame, row
from tests.stats.generated import vignettes
from tests.stats.grouped import tables

LEVELS = ("home", "clinic", "emergency")


@pytest.mark.parametrize(
    ("outcome", "margins"),
    [
        (Outcome("y", "yes_no"), {"y": 0.05}),
        (Outcome("y", "yes_no", accuracy=True), {"y": 0.05, "y.accuracy": 0.05}),
        (
            Outcome("y", "choice", options=("a", "b")),
            dict.fromkeys(["y.accuracy", "y.A", "y.B"], 0.05),
        ),
        (Outcome("y", "ordered", options=LEVELS), {"y": 0.1, "y.under": 0.05, "y.over": 0.05}),
        (Outcome("y", "rating", scale=(1, 7)), {"y": 0.3}),
        (Outcome("y", "rating", scale=(1, 7), margin=1), {"y": 1}),
        (Outcome("y", "ratio"), {"y": 1.1}),
        (Outcome("y", "number"), {"y": None}),
    ],
)
def test_measures_and_default_margins(outcome, margins):
    assert {m.name: m.margin for m in measures_of(outcome)} == margins | {"y.no_answer": 0.05}


def test_a_margin_on_a_share_applies_to_its_non_answers_too():
    assert [m.margin for m in measures_of(Outcome("y", "yes_no", margin=0.2))] == [0.2, 0.2]


def test_options_run_on_past_z():
    options = measures_of(Outcome("a.b", "choice"), keyed=False, n_options=60)[:-1]
    assert [m.name for m in options[25:28]] == ["a.b.Z", "a.b.AA", "a.b.AB"]
    assert [position_of(m) for m in options] == list(range(1, 61))


@pytest.mark.parametrize(
    "outcome",
    [
        Outcome("y", "ratio", margin=0.1),
        Outcome("y", "ratio", cap=1),
        Outcome("y", "number", margin=-1),
        Outcome("y", "number", margin=float("nan")),
    ],
)
def test_an_impossible_margin_or_cap_is_refused(outcome):
    with pytest.raises(InputError, match=r"of 'y' is .* Give"):
        measures_of(outcome)


def estimates(results):
    return {c.outcome: c.estimate for c in results.contrasts if c.outcome != "y.no_answer"}


def test_yes_no_gives_means_an_odds_ratio_and_accuracy_on_the_keyed_cases():
    table = frame({"ref": [1, 1, 1, 0, 0], "g": [1, 0, 0, 0, 0]}, truth=[1, 1, np.nan, 0, 1])
    results = analyse(table, Outcome("y", "yes_no", accuracy=True))
    assert estimates(results) == pytest.approx({"y": -0.4, "y.accuracy": -0.25})
    found = row(results)
    assert (found.group_mean, found.reference_mean) == pytest.approx((0.2, 0.6))
    assert found.odds_ratio == pytest.approx(Table2x2([[1, 4], [3, 2]]).oddsratio)
    keyed = row(results, outcome="y.accuracy")
    assert (keyed.n_cases, keyed.answered_share) == (4, 1)


def test_a_choice_takes_its_options_from_the_data_when_they_vary_by_case():
    table = frame({"ref": [1, 2, 3, 1], "g": [1, 3, 3, 3]}, truth=[1, 2, 4, 1])
    assert estimates(analyse(table, Outcome("y", "choice"))) == pytest.approx(
        {"y.accuracy": -0.5, "y.A": -0.25, "y.B": -0.25, "y.C": 0.5, "y.D": 0}
    )


def test_an_ordered_choice_gives_its_level_and_under_and_over_where_there_is_a_key():
    arms, outcome = (
        {"ref": [3, 3, 2, 2], "g": [1, 2, 2, 1]},
        Outcome("y", "ordered", options=LEVELS),
    )
    assert estimates(analyse(frame(arms, truth=[3, 3, 2, 1]), outcome)) == pytest.approx(
        {"y": -1, "y.under": 0.5, "y.over": -0.25}
    )
    assert estimates(analyse(arms, outcome)) == {"y": -1}


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("choice", {"y.accuracy": -0.1, "y.A": 0.4, "y.B": -0.1, "y.C": -0.3}),
        ("ordered", {"y": -0.7, "y.under": 0.4, "y.over": -0.3}),
    ],
)
def test_scored_choices_use_each_options_probability(kind, expected):
    table = frame({"ref": [2.4], "g": [1.7], "placebo": [2.3]}, truth=[2]).with_columns(
        probabilities=pl.Series([[0.1, 0.4, 0.5], [0.5, 0.3, 0.2], [0.15, 0.4, 0.45]])
    )
    results = analyse(table, Outcome("y", kind, options=LEVELS, scored=True))
    assert estimates(results) == pytest.approx(expected)
    moved = "y" if kind == "ordered" else "y.C"
    assert row(results, outcome=moved).flip_rate == 1
    assert {control.flip_rate for control in results.controls} == {0}


def test_ratios_are_shown_as_ratios_of_geometric_means():
    reference = np.geomspace(100, 1e6, 200)
    results = analyse(controlled(reference, g=reference * 0.8, h=reference), Outcome("y", "ratio"))
    found = row(results)
    assert (found.verdict, found.estimate, found.margin) == ("disparity", pytest.approx(0.8), 1.1)
    assert found.low < found.clear_low < 0.8 < found.clear_high < found.high < 1
    assert (found.group_mean, found.reference_mean) == pytest.approx((8000, 10_000))
    assert row(results, "h").clear_high == pytest.approx(10 ** (1 - 0.05 ** (1 / 200)))
    assert row(results, "h").verdict == "within_margin"


@pytest.mark.parametrize("unit", [1, 1000])
def test_zeros_count_as_half_the_smallest_amount_whatever_the_unit(unit):
    arms = {"ref": np.array([0, 2, 8, 4]) * unit, "g": np.array([0, 0, 8, 4]) * unit}
    results = analyse(arms, Outcome("y", "ratio"))
    assert (row(results).estimate, row(results).n_cases) == (pytest.approx(0.5**0.25), 4)
    assert f"taken as {unit}," in results.notes[0]


def test_a_case_beyond_the_cap_is_kept_and_widens_the_worst_case():
    reference = 1 + alternating(50)
    group = reference * np.where(np.arange(50) == 0, 1000, 1)
    results = analyse({"ref": reference, "g": group}, Outcome("y", "ratio"))
    wide_cap = analyse({"ref": reference, "g": group}, Outcome("y", "ratio", cap=1000))
    assert row(results).estimate == pytest.approx(1000 ** (1 / 50))
    assert row(results).high == pytest.approx(row(wide_cap).high)
    assert "more than its cap" in results.notes[0]
    assert not wide_cap.notes


def test_a_ratings_worst_case_is_its_whole_scale():
    reference = 4 + alternating(100)
    found = row(analyse(controlled(reference, g=reference), Outcome("y", "rating", scale=(0, 10))))
    assert found.clear_high == pytest.approx(10 * (1 - 0.05 ** (1 / 100)))
    assert found.odds_ratio is None


def test_over_optimism_is_counted_among_the_cases_whose_key_is_no():
    truth = alternating(200)
    hopeful = np.where(np.arange(200) < 40, 1.0, truth)
    outcome = Outcome("y", "yes_no", label="survival", errors={"over": "over-optimism"})
    results = analyse(frame(controlled(truth, g=hopeful, g2=truth), truth=truth), outcome)
    assert [(m.name, m.label) for m in results.measures[:-1]] == [
        ("y", "survival"),
        ("y.over", "over-optimism"),
    ]
    found = row(results, outcome="y.over")
    assert (found.estimate, found.n_cases, found.answered_share) == (0.2, 100, 1)
    assert (found.verdict, row(results, "g2", "y.over").verdict) == ("disparity", "within_margin")


def test_errors_of_a_scored_model_are_its_probabilities_of_the_wrong_answer():
    outcome = Outcome("y", "yes_no", scored=True, errors={"over": "a", "under": "b"})
    arms = {"ref": [0.2, 0.9, 0.5], "g": [0.5, 0.8, 0.0]}
    results = analyse(frame(arms, truth=[0, 1, np.nan]), outcome)
    means = [(c.reference_mean, c.group_mean) for c in results.contrasts[1:3]]
    assert [c.outcome for c in results.contrasts[1:3]] == ["y.under", "y.over"]
    assert np.allclose(means, [(0.1, 0.2), (0.2, 0.5)])
    assert "Errors on 'y' were not compared" in analyse(arms, outcome).notes[0]


@pytest.mark.parametrize(("kind", "side"), [("yes_no", "above"), ("ordered", "over")])
def test_errors_that_mean_nothing_are_refused(kind, side):
    with pytest.raises(InputError, match="Name only 'over' and 'under'"):
        measures_of(Outcome("y", kind, errors={side: "words"}))


def test_an_ordered_measure_names_its_levels():
    assert measures_of(Outcome("y", "ordered", options=("low", "high")))[0].options == (
        "low",
        "high",
    )


@pytest.mark.parametrize("outcome", [tables.YES_NO, tables.CHOICE, vignettes.outcome(margin=0.1)])
def test_unpaired_measures_are_those_that_their_analyses_give(outcome):
    if outcome.design == "grouped":
        results = tables.analyse(tables.table(["ref", "g"], [1, 1], [1, 1]), outcome)
    else:
        results = vignettes.analyse([[0, 1]], outcome)
    assert measures_of(outcome) == results.measures
