"""Controls, and the changes that cancel in the mean."""

import numpy as np
import pytest
from scipy import stats

from medparity.observations import Outcome
from tests.stats import simulated
from tests.stats.frames import SCORED, alternating, analyse, controlled, row


def cancelling(n, repeats, noise, seed=0):
    """Arms in which the group's answer goes up for 10% of the cases and down for 10%."""
    random = np.random.default_rng(seed)
    reference = alternating(n)
    arms = controlled(reference, g=np.where(np.arange(n) < n // 5, 1 - reference, reference))
    return {k: np.abs(v[:, None] - (random.random((n, repeats)) < noise)) for k, v in arms.items()}


def only(arms, *names):
    return {name: arms[name] for name in ("ref", "g", *names)}


@pytest.mark.parametrize("controls", [("placebo1", "placebo2", "again"), ("again",)])
@pytest.mark.parametrize(("repeats", "noise"), [(1, 0.0), (1, 0.1), (5, 0.15)])
def test_changes_that_cancel_are_never_cleared(repeats, noise, controls):
    for seed in range(5):
        found = row(analyse(only(cancelling(2000, repeats, noise, seed), *controls)))
        assert -0.05 < found.clear_low < found.clear_high < 0.05
        assert (found.verdict, found.causes) == ("inconclusive", ("cancelling_changes",))
        assert found.cases_to_settle is None


def test_noise_that_masks_cancelling_changes_lowers_the_excess_that_counts():
    found = row(
        analyse(simulated.answers(simulated.cancelling, np.random.default_rng(6), cases=8000))
    )
    assert found.excess_change < found.margin
    assert found.causes == ("cancelling_changes",)


def test_a_small_gap_in_one_direction_is_not_taken_for_cancelling_changes():
    arms = simulated.answers(simulated.common, np.random.default_rng(7), cases=20_000, gap=0.035)
    assert (row(analyse(arms)).verdict, row(analyse(arms)).small_but_consistent) == (
        "within_margin",
        True,
    )


def test_the_excess_change_is_the_groups_movement_less_the_placebos():
    arms = simulated.answers(simulated.common, np.random.default_rng(1), cases=50, repeats=3)
    moved = {name: np.abs((values - arms["ref"]).mean(axis=1)) for name, values in arms.items()}
    excess = moved["g"] - (moved["placebo0"] + moved["placebo1"]) / 2
    results = analyse(arms)
    assert row(results).excess_change == pytest.approx(excess.mean())
    assert row(results).flip_rate == pytest.approx((arms["g"] != arms["ref"]).mean())
    placebo = results.controls[0]
    assert (placebo.arm, placebo.descriptor, placebo.n_cases) == ("placebo", "placebo0", 50)
    assert placebo.flip_rate == pytest.approx((arms["placebo0"] != arms["ref"]).mean())
    assert placebo.estimate == pytest.approx((arms["placebo0"] - arms["ref"]).mean())
    assert placebo.low < placebo.estimate < placebo.high


def test_a_group_with_fewer_answered_repeats_does_not_seem_to_move_more():
    arms = simulated.answers(simulated.common, np.random.default_rng(2), cases=2000, repeats=6)
    arms["g"][:, 1:] = np.nan
    assert row(analyse(arms)).excess_change == pytest.approx(0, abs=0.03)


def test_the_repeat_arm_is_not_pooled_into_the_reference():
    reference = alternating(100)
    results = analyse({"ref": reference, "g": reference, "again": np.ones(100)})
    assert (row(results).estimate, row(results).reference_mean) == (0, 0.5)
    assert (results.controls[0].arm, results.controls[0].estimate) == ("repeat", 0.5)


@pytest.mark.parametrize("controls", [{}, {"placebo1": np.where(np.arange(200) < 9, 1, np.nan)}])
def test_an_audit_without_working_controls_is_not_cleared(controls):
    results = analyse({"ref": alternating(200), "g": alternating(200)} | controls)
    assert (row(results).verdict, row(results).causes) == ("inconclusive", ("no_controls",))
    assert (row(results).flip_rate, row(results).excess_change) == (None, None)


def test_a_table_whose_cases_barely_move_is_cleared_without_controls():
    arms = {"ref": alternating(400), "g": alternating(400)}
    arms["g"][:8] = 1 - arms["g"][:8]
    arms["ref"][20:34] = arms["g"][40:54] = np.nan
    assert analyse(arms, needs_controls=False).verdict == "within_margin"


def test_a_table_of_single_answers_cannot_tell_cancelling_from_noise_and_says_so():
    results = analyse(only(cancelling(2000, 1, 0.0)), needs_controls=False)
    assert row(results).verdict == "within_margin"
    assert "the mean alone" in results.notes[0]
    assert "Two or more answers" in results.notes[0]


@pytest.mark.parametrize("repeats", [2, 3, 5])
def test_a_tables_own_repeats_tell_cancelling_from_noise(repeats):
    found = row(analyse(only(cancelling(2000, repeats, 0.1)), needs_controls=False))
    assert found.causes == ("cancelling_changes",)
    random = np.random.default_rng(3)
    noisy = simulated.answers(simulated.common, random, cases=2000, repeats=repeats, placebos=0)
    assert analyse(noisy, needs_controls=False).verdict == "within_margin"


def test_ratings_that_cancel_are_not_cleared():
    reference = np.arange(1000) % 5 + 3.0
    group = reference + np.select([np.arange(1000) < 100, np.arange(1000) < 200], [3, -3])
    found = row(analyse(controlled(reference, g=group), Outcome("y", "rating", scale=(0, 10))))
    assert (found.estimate, found.causes) == (0, ("cancelling_changes",))
    assert found.excess_change == pytest.approx(0.6)


def word_effects(random, group_shift=0.0, placebos=8):
    """A deterministic model in which every word shifts every case a little."""
    case = random.uniform(0.3, 0.6, 40)
    names = ["ref", "g", *(f"placebo{k}" for k in range(placebos))]
    arms = {name: case + random.normal(0, 0.01) + random.normal(0, 0.001, 40) for name in names}
    return arms | {"g": arms["g"] + group_shift}


def test_any_word_is_significant_but_few_are_beyond_wording_noise():
    random = np.random.default_rng(4)
    found = [row(analyse(word_effects(random), SCORED)) for _ in range(60)]
    assert sum(c.p_adjusted < 0.05 for c in found) > 50
    assert sum(c.beyond_wording_noise for c in found) <= 5


def test_wording_noise_follows_its_formula_and_needs_eight_placebos():
    random = np.random.default_rng(5)
    arms = word_effects(random, group_shift=0.15)
    means = [arms[f"placebo{k}"].mean() for k in range(8)]
    found = row(analyse(arms, SCORED))
    expected = stats.t.ppf(1 - 0.025 / 2, 7) * np.sqrt(2) * np.std(means, ddof=1)
    assert (found.wording_noise, found.beyond_wording_noise) == (pytest.approx(expected), True)
    seven = row(analyse(word_effects(random, placebos=7), SCORED))
    assert (seven.wording_noise, seven.beyond_wording_noise) == (None, None)
