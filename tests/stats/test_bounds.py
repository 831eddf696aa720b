import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint

from medparity.stats.bounds import interval, upper_bounds


def upper(values, tail, worst=1.0):
    return upper_bounds(np.array([values], float), np.array([worst]), tail)[0]


@pytest.mark.parametrize("tail", [0.05, 0.025, 1e-4, 1e-6])
@pytest.mark.parametrize(("ones", "n"), [(0, 59), (1, 6), (1, 20), (3, 100), (19, 20), (40, 5000)])
def test_zeros_and_ones_give_the_clopper_pearson_bound(ones, n, tail):
    exact = proportion_confint(ones, n, alpha=2 * tail, method="beta")[1]
    assert upper(np.arange(n) < ones, tail) == pytest.approx(exact, rel=0.004)


SAMPLES = {
    "sparse": [0] * 57 + [1, 1, -1],
    "one against the worst case": [0] * 99 + [-1],
    "tiny beside the worst case": np.random.default_rng(0).normal(0, 0.001, 40),
    "heavy tails": np.random.default_rng(1).standard_t(2, 30).clip(-9, 9) / 10,
    "six cases": [0.2, 0.1, 0.4, -0.1, 0.3, 0.2],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_bound_is_the_quantile_of_simulated_dirichlet_weights(name):
    values = np.append(SAMPLES[name], 1.0)
    means = np.random.default_rng(2).dirichlet(np.ones(len(values)), 100_000) @ values
    assert (means > upper(SAMPLES[name], 0.05)).mean() == pytest.approx(0.05, abs=0.003)
    assert (means > upper(SAMPLES[name], 0.002)).mean() == pytest.approx(0.002, abs=0.0005)


def test_a_large_bank_gives_the_normal_interval():
    values = np.random.default_rng(3).normal(0.1, 0.2, (1, 300_000)).clip(-1, 1)
    low, high = interval(values, np.ones(1), 0.025)
    half_width = 1.96 * values.std() / np.sqrt(values.size)
    assert high[0] - values.mean() == pytest.approx(half_width, rel=0.01)
    assert values.mean() - low[0] == pytest.approx(half_width, rel=0.01)


def test_absent_cases_do_not_count_and_no_cases_give_no_bound():
    padded = np.array([[0.3, np.nan, -0.2, 0.1, np.nan], [np.nan] * 5])
    bounds = upper_bounds(padded, np.ones(2), 0.05)
    assert bounds[0] == pytest.approx(upper([0.3, -0.2, 0.1], 0.05))
    assert np.isnan(bounds[1])


@pytest.mark.parametrize(("n", "rate"), [(20, 0.02), (50, 0.02), (100, 0.01)])
def test_sparse_effects_are_covered_where_plain_resampling_fails(n, rate):
    flips = np.random.default_rng(4).random((2000, n)) < rate
    low, high = interval(flips.astype(float), np.ones(2000), 0.025)
    # A resampled interval of a bank with no flip is [0, 0], whatever the method.
    assert flips.any(axis=1).mean() < 0.74
    assert ((low <= rate) & (rate <= high)).mean() >= 0.95


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.floats(-1, 1) | st.sampled_from([-1.0, 0.0, 1.0]), min_size=1, max_size=40),
    st.sampled_from([1e-150, 1.0, 1e150]),
)
def test_bounds_nest_around_the_mean_at_any_scale(values, scale):
    wide, narrow = (upper(np.multiply(values, scale), tail, scale) / scale for tail in (1e-7, 0.25))
    assert np.mean(values) - 1e-12 <= narrow <= wide + 1e-12 <= 1 + 2e-12
