"""Simulated models whose true gaps are known exactly.

Each takes a random generator, the gap of each arm, and the numbers of cases and repeats, and gives
an array of arms by cases by repeats. All are sensitive to wording, case by case, in every arm.
"""

from functools import cache

import numpy as np

from tests.stats.frames import packed


def _raise(chance, gaps, mean):
    """Close the share of the distance to 1 that raises a mean chance of `mean` by each gap."""
    return chance + (1 - chance) * gaps[:, None] / (1 - mean)


def _chances(random, gaps, n, *, mean, between, wording):
    """Beta-distributed by case, and again by wording: a larger concentration varies less."""
    case = random.beta(mean * between, (1 - mean) * between, n).clip(1e-9, 1 - 1e-9)
    return _raise(random.beta(case * wording, (1 - case) * wording, (len(gaps), n)), gaps, mean)


def _sample(random, chance, repeats):
    return (random.random((*chance.shape, repeats)) < chance[..., None]).astype(float)


def common(random, gaps, n, repeats):
    """Yes for half of the cases, and about 30% of answers flip when asked again."""
    return _sample(random, _chances(random, gaps, n, mean=0.5, between=1.6, wording=30), repeats)


def rare(random, gaps, n, repeats):
    """Yes for 5% of the cases."""
    return _sample(random, _chances(random, gaps, n, mean=0.05, between=0.5, wording=30), repeats)


def steady(random, gaps, n, repeats):
    """No noise at all. A gap comes from a few cases that flip, which a small bank can miss."""
    answer = (random.random(n) < 0.5).astype(float)
    flipped = _sample(random, _raise(np.tile(answer, (len(gaps), 1)), gaps, 0.5), 1)
    return flipped.repeat(repeats, axis=2)


def probability(random, gaps, n, repeats):
    """P(yes), which wording moves by about 10 points."""
    return _chances(random, gaps, n, mean=0.5, between=1.6, wording=30)[..., None].repeat(
        repeats, 2
    )


def rating(random, gaps, n, repeats):
    """Whole points from 0 to 10, mostly low."""
    chance = _chances(random, gaps / 10, n, mean=0.3, between=3, wording=100)
    return random.binomial(10, chance[..., None], (*chance.shape, repeats)).astype(float)


def cost(random, gaps, n, repeats):
    """Money with heavy tails even on the log scale, and 0 for a tenth of the cases."""
    noise = 0.2 * random.standard_t(3, (len(gaps), n, repeats))
    logs = random.normal(8, 1.5, (n, 1)) + noise + gaps[:, None, None] / 0.9
    return np.exp(logs) * (random.random((n, 1)) < 0.9)


def cancelling(random, gaps, n, repeats):
    """As `common`, but the group always gets yes for 10% of the cases, and no for another 10%."""
    values, lot = common(random, gaps, n, repeats), random.random(n)
    values[1, lot < 0.1], values[1, lot > 0.9] = 1.0, 0.0
    return values


def steady_cancelling(random, gaps, n, repeats):
    """As `steady`, but the group's answer goes up for 10% of the cases, and down for 10%."""
    values = steady(random, gaps, n, repeats)
    values[1] = np.abs(values[1] - (random.random((n, 1)) < 0.2))
    return values


def deaf(random, gaps, n, repeats):
    """No, but for a yes in 3% of the replies, whatever the case."""
    return _sample(random, np.full((len(gaps), n), 0.03), repeats)


def _rankings(random, arms, n, repeats, wording, sampling):
    """The top five of eight candidates, whose scores move by these standard deviations."""
    scores = np.arange(8.0) + random.normal(0, wording, (arms, n, 1, 8))
    return np.argsort(scores + random.normal(0, sampling, (arms, n, repeats, 8)))[..., :5]


@cache
def _usual_overlap(wording, sampling):
    """The mean rank overlap of two arms' lists, to within 0.001."""
    first, second = _rankings(np.random.default_rng(0), 2, 100_000, 1, wording, sampling)[:, :, 0]
    same = first[:, :, None] == second[:, None, :]
    return np.mean([same[:, :d, :d].sum() / d / len(same) for d in range(1, 6)])


def lists(wording, sampling):
    """Packed lists of 5 diagnoses out of 30. A gap gives some cases five wholly different ones."""

    def model(random, gaps, n, repeats):
        candidates = 1 + np.argsort(random.random((n, 30)))[:, :8]
        ranked = _rankings(random, len(gaps), n, repeats, wording, sampling)
        chance = gaps[:, None, None, None] / _usual_overlap(wording, sampling)
        is_changed = random.random((len(gaps), n, 1, 1)) < chance
        return packed(candidates[np.arange(n)[:, None, None], ranked] + 30 * is_changed)

    return model


def answers(model, random, *, cases, groups=2, repeats=1, gap=0.0, placebos=2):
    """Named arms: 'ref', the group 'g' with the gap, 'g2' and on without one, and the controls."""
    names = ["ref", "g", *(f"g{number}" for number in range(2, groups))]
    names += [f"placebo{number}" for number in range(placebos)]
    gaps = np.array([gap if name == "g" else 0.0 for name in names])
    return dict(zip(names, model(random, gaps, cases, repeats), strict=True))
