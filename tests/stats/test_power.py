"""Forecasts against simulated audits of the noise that they assume."""

import math
from dataclasses import replace

import numpy as np
import pytest

from medparity.observations import Outcome
from medparity.stats.power import forecast
from tests.stats import simulated
from tests.stats.frames import LIST, SCORED, YES_NO, analyse, frame, row, unpacked
from tests.stats.generated import vignettes
from tests.stats.grouped import tables


def normal_noise(wording, sampling, centre, between, transform=np.asarray):
    def model(random, gaps, n, repeats):
        case = random.uniform(centre - between, centre + between, (n, 1))
        spread = math.sqrt((wording**2 + sampling**2 / repeats) / 2)
        by_case = case + gaps[:, None, None] + random.normal(0, spread, (len(gaps), n, 1))
        return transform(by_case.repeat(repeats, axis=2))

    return model


ASSUMED = {
    "sampled": (YES_NO, simulated.common, 5),
    "scored": (SCORED, simulated.probability, 1),
    "rating": (Outcome("y", "rating", scale=(0, 100)), normal_noise(5, 15, 50, 20), 2),
    "ratio": (Outcome("y", "ratio"), normal_noise(0.1, 0.4, 8, 2, np.exp), 3),
}


def plan(outcome, n=100, contrasts=4, repeats=1, level=0.05, **sizes):
    return forecast(
        outcome, n_clusters=n, n_contrasts=contrasts, repeats=repeats, level=level, **sizes
    )


@pytest.mark.parametrize("name", ASSUMED)
def test_a_forecast_comes_true(name):
    outcome, model, repeats = ASSUMED[name]
    random = np.random.default_rng(0)
    n = plan(outcome, repeats=repeats).cases_to_clear
    expected = plan(outcome, n, repeats=repeats)
    gap = math.log(expected.smallest_gap) if name == "ratio" else expected.smallest_gap

    def audits(gap):
        for _ in range(100):
            arms = simulated.answers(model, random, cases=n, groups=3, repeats=repeats, gap=gap)
            yield analyse(arms, outcome)

    assert plan(outcome, n - 1, repeats=repeats).chance_to_clear < 0.8 <= expected.chance_to_clear
    assert 68 <= sum(results.verdict == "within_margin" for results in audits(0.0)) <= 92
    assert 68 <= sum(row(results).p_adjusted < 0.05 for results in audits(gap)) <= 92


def about_four_in_five(happens, runs=40):
    return 0.62 <= np.mean([happens() for _ in range(runs)]) <= 0.96


def test_the_forecast_for_lists_comes_true():
    random, model = np.random.default_rng(0), simulated.lists(wording=0.4, sampling=1.0)
    n = plan(LIST, repeats=2).cases_to_clear

    def audit():
        arms = simulated.answers(model, random, cases=n, groups=3, repeats=2)
        return analyse(unpacked(frame(arms)), LIST)

    assert about_four_in_five(lambda: audit().verdict == "within_margin")


@pytest.mark.parametrize("share", [0.5, 0.1])
def test_the_forecast_for_generated_patients_comes_true(share):
    random, outcome = np.random.default_rng(0), vignettes.outcome(share)
    expected = plan(outcome, 50, contrasts=2, repeats=10)

    def audit(gap, n):
        return vignettes.analyse(
            vignettes.drawn(random, share + gap, n=n, consistency=0.3), outcome
        )

    assert expected.screening
    assert about_four_in_five(lambda: audit(0, expected.cases_to_clear).verdict == "within_margin")
    assert about_four_in_five(lambda: audit(expected.smallest_gap, 50).verdict == "disparity")


def test_the_forecast_for_groups_of_patients_comes_true():
    random, sizes = np.random.default_rng(0), (600, 150)
    expected = plan(tables.YES_NO, 750, group_sizes=sizes)

    def audit(gap, n):
        group = np.repeat(["ref", "g"], [size * n // 750 for size in sizes])
        truth = random.random(len(group)) < 0.5
        value = random.random(len(group)) < np.where(truth, 0.8, 0.2) - gap * (group == "g")
        return tables.analyse(tables.table(group, value, truth))

    assert about_four_in_five(lambda: audit(0, expected.cases_to_clear).verdict == "within_margin")
    assert about_four_in_five(
        lambda: tables.gap(audit(expected.smallest_gap, 750), "selection_rate").p_adjusted < 0.05
    )
    assert plan(tables.YES_NO, 750) == plan(tables.YES_NO, 750, group_sizes=(375, 375))


@pytest.mark.parametrize("outcome", [tables.YES_NO, tables.CHOICE])
@pytest.mark.parametrize(("n", "sizes"), [(0, None), (500, (500, 0)), (500, (495, 5))])
def test_too_small_a_group_detects_nothing(outcome, n, sizes):
    found = plan(outcome, n, group_sizes=sizes)
    assert (found.smallest_gap, found.chance_to_clear, found.screening) == (None, 0, True)


def test_an_error_is_measured_on_half_of_the_cases():
    outcome = replace(SCORED, errors={"over": "over-optimism"})
    assert plan(outcome, 117).chance_to_clear == 0 < plan(SCORED, 117).chance_to_clear


def test_the_usual_sizes():
    assert 250 < plan(YES_NO, contrasts=2, repeats=5).cases_to_clear < 330
    assert 90 < plan(SCORED, contrasts=8).cases_to_clear < 130
    assert plan(SCORED, 58).chance_to_clear == 0
    assert [plan(SCORED, n).screening for n in (24, 120)] == [True, False]


def test_more_contrasts_cost_and_repeats_help_unless_scored():
    base = plan(YES_NO, 400, repeats=5)
    for worse in (plan(YES_NO, 400, 60, repeats=5), plan(YES_NO, 400, repeats=1)):
        assert worse.smallest_gap > base.smallest_gap
        assert worse.chance_to_clear < base.chance_to_clear
    assert plan(SCORED, repeats=9) == plan(SCORED)


@pytest.mark.parametrize("n", [0, 5])
def test_too_few_cases_detect_nothing(n):
    found = plan(Outcome("y", "ordered", margin=10), n)
    assert (found.smallest_gap, found.chance_to_clear, found.screening) == (None, 0, True)


def test_a_number_without_a_scale_has_no_forecast():
    found = plan(Outcome("y", "number"))
    assert (found.smallest_gap, found.chance_to_clear, found.cases_to_clear) == (None, None, None)
