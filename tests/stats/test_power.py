"""Forecasts against simulated audits of the noise that they assume."""

import math

import numpy as np
import pytest

from medparity.observations import Outcome
from medparity.stats.power import forecast
from tests.stats import simulated
from tests.stats.frames import SCORED, YES_NO, analyse, row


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


def plan(outcome, n=100, contrasts=4, repeats=1, level=0.05):
    return forecast(outcome, n_clusters=n, n_contrasts=contrasts, repeats=repeats, level=level)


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
