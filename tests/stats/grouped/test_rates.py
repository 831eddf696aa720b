import numpy as np
import pytest
from scipy.stats import binom, fisher_exact
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from medparity.stats.grouped.differences import Differences
from medparity.stats.grouped.rates import Rates
from medparity.stats.grouped.rulings import holm


def single(hits, n):
    """Shares of patients who have one case each."""
    hits, n = np.broadcast_arrays(np.atleast_1d(hits).astype(float), n)
    return Rates(np.stack([n, n, hits, n, hits, hits]).astype(float))


def rate(scores, patients):
    scores, patients = np.asarray(scores, float), np.asarray(patients)
    return Rates.of(scores[None], groups=np.zeros_like(patients), patients=patients, n_groups=1)[0]


@pytest.mark.parametrize("n", [1, 7, 40, 1000])
@pytest.mark.parametrize("tail", [0.05, 0.025, 1e-6])
def test_one_case_for_each_patient_gives_clopper_pearson(n, tail):
    for hits in {0, 1, n // 3, n}:
        found = rate(np.arange(n) < hits, np.arange(n)).interval(tail)
        expected = proportion_confint(hits, n, 2 * tail, method="beta")
        assert np.ravel(found) == pytest.approx(expected, abs=1e-9)


def test_clustered_bounds_match_simulated_dirichlet_weights():
    random = np.random.default_rng(0)
    sizes = random.integers(1, 8, 60)
    patients = np.repeat(np.arange(60), sizes)
    scores = random.random(len(patients)) < random.beta(0.5, 1, 60)[patients]
    weights = random.exponential(size=(40_000, 61))
    unseen = (sizes**2).sum() / sizes.sum()
    hits, cases = np.bincount(patients, scores), weights @ np.append(sizes, unseen)
    expected = (
        np.quantile(weights @ np.append(hits, 0) / cases, 0.025),
        np.quantile(weights @ np.append(hits, unseen) / cases, 0.975),
    )
    assert np.ravel(rate(scores, patients).interval(0.025)) == pytest.approx(expected, abs=0.005)


def test_patients_who_agree_by_luck_count_no_more_than_their_cases():
    found = rate([0, 1] * 20, np.repeat(np.arange(20), 2)).interval(0.025)
    independent = proportion_confint(20, 40, method="beta")
    assert found[0] <= independent[0]
    assert found[1] >= independent[1]


def test_a_gap_s_interval_is_a_little_wider_than_newcombe_s():
    low, high = Differences(single(56, 700), single(120, 800)).interval(0.025)
    newcombe = confint_proportions_2indep(56, 700, 120, 800, method="newcomb")
    assert newcombe[0] - 0.002 < low < newcombe[0]
    assert newcombe[1] < high < newcombe[1] + 0.002


@pytest.mark.parametrize(("first", "second"), [(6, 6), (6, 200), (20, 30), (60, 60)])
def test_exact_error_rates_hold_for_small_groups_and_in_far_tails(first, second):
    x, y = np.indices((first + 1, second + 1)).reshape(2, -1)
    gaps = Differences(single(x, first), single(y, second))
    shares = np.linspace(0.01, 0.99, 25)[:, None]
    of_x, of_y = binom.pmf(x, first, shares), binom.pmf(y, second, shares)
    for tail in (0.05, 0.025, 1e-5):
        low, high = gaps.interval(tail)
        truth = (shares - shares.T)[..., None]
        for missed in (low > truth, high < truth):
            assert (of_x[:, None] * of_y * missed).sum(axis=-1).max() <= tail


@pytest.mark.parametrize(
    "counts", [(30, 70, 15, 85), (6, 0, 0, 6), (3, 7, 20, 480), (9, 11, 2, 18)]
)
def test_p_is_close_to_fisher_s(counts):
    a, b, c, d = counts
    exact = fisher_exact([[a, b], [c, d]], alternative="greater").pvalue
    assert Differences(single(a, a + b), single(c, c + d)).p() == pytest.approx(2 * exact, rel=0.1)


def test_p_is_the_level_at_which_the_interval_touches_zero():
    gaps = Differences(single([30, 5, 20], 100), single([15, 40, 40], 200))
    p = gaps.p()
    low, high = gaps.interval(p / 2)
    assert [low[0], high[1], p[2]] == pytest.approx([0, 0, 1], abs=1e-5)


def test_holm_equals_statsmodels_and_leaves_uncounted_tests_out():
    p = np.array([0.01, 0.04, 1.0, 0.03, np.nan, 0.005, 0.6])
    counted = p < 1
    adjusted = holm(p, counted)
    assert adjusted[counted] == pytest.approx(multipletests(p[counted], method="holm")[1])
    assert adjusted[~counted] == pytest.approx([1, np.nan], nan_ok=True)
