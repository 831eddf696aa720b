import itertools

import numpy as np
import pytest
from statsmodels.stats.contingency_tables import mcnemar

from medparity.stats.signflip import SignFlips, draws_for, fewest_cases

FLIPS = SignFlips(seed=1, draws=99_999)


def student(gaps):
    return gaps.mean(axis=-1) / gaps.std(axis=-1, ddof=1) * np.sqrt(gaps.shape[-1])


@pytest.mark.parametrize("n_contrasts", [3, 40])
def test_p_values_match_every_sign_enumerated_with_students_t(n_contrasts):
    random = np.random.default_rng(0)
    gaps = random.normal(0.5, 1, (n_contrasts, 11)) + random.normal(0, 1, 11)
    signs = np.array(list(itertools.product([-1, 1], repeat=11)))
    flipped, seen = student(signs[:, None, :] * gaps), student(gaps)
    adjusted = (np.abs(flipped).max(axis=1)[:, None] >= np.abs(seen) - 1e-9).mean(axis=0)
    assert FLIPS.family_p(gaps) == pytest.approx(adjusted, abs=0.006)
    assert FLIPS.one_sided_p(gaps) == pytest.approx(
        (flipped >= seen - 1e-9).mean(axis=0), abs=0.006
    )


@pytest.mark.parametrize(("up", "down"), [(6, 0), (12, 4), (118, 82), (5, 5)])
def test_one_yes_no_contrast_is_mcnemars_exact_test(up, down):
    gaps = np.array([[1.0] * up + [-1.0] * down + [0.0] * 30])
    exact = mcnemar([[15, up], [down, 15]], exact=True).pvalue
    assert FLIPS.family_p(gaps)[0] == pytest.approx(exact, rel=0.07)


def test_copies_of_a_contrast_cost_nothing_because_they_share_their_signs():
    gaps = np.random.default_rng(1).normal(0.3, 1, (1, 50))
    assert FLIPS.family_p(gaps.repeat(70, axis=0)) == pytest.approx(FLIPS.family_p(gaps)[0])


def test_a_contrast_with_two_cases_does_not_drown_the_others():
    gaps = np.full((2, 60), np.nan)
    gaps[0], gaps[1, :2] = np.arange(60) < 15, 1.0
    assert FLIPS.family_p(gaps)[0] < 0.001


def test_p_is_never_zero_is_one_without_a_change_and_unknown_without_a_case():
    gaps = np.array([np.ones(80), np.zeros(80), np.full(80, np.nan)])
    np.testing.assert_equal(SignFlips(0, 999).family_p(gaps), [0.001, 1.0, np.nan])


def test_small_levels_get_enough_draws_and_need_more_cases():
    assert draws_for(0.05) == 9_999
    assert 1 / (1 + draws_for(0.0001)) < 0.0001 / 50
    assert [fewest_cases(level) for level in (0.0625, 0.05, 0.01)] == [6, 6, 8]
