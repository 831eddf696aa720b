"""Bounds on a mean that allow for the case not seen.

One imaginary worst case joins the sample, and the bound is a quantile of the mean under
Dirichlet(1, ..., 1) weights. For values of 0 and 1 this is the Clopper-Pearson bound.
"""

import numpy as np
from scipy.special import ndtri

from medparity.stats.arrays import Floats, count, zeroed

CLEARING_TAIL = 0.05  # an all-clear rests on two one-sided 95% bounds
_BLOCK = 1 << 17  # values handled at once
_WIDEST_TAIL = 0.25  # the saddlepoint formula is singular at the mean


def interval(values: Floats, worst: Floats, tail: float) -> tuple[Floats, Floats]:
    """Both bounds for each row, whose unseen case is -worst or +worst."""
    return -upper_bounds(-values, worst, tail), upper_bounds(values, worst, tail)


def upper_bounds(values: Floats, worst: Floats, tail: float) -> Floats:
    """The bound for each row of `values`, none of which exceeds its `worst`. NaN for no data."""
    tail = min(tail, _WIDEST_TAIL)
    rows = max(1, _BLOCK // max(1, values.shape[1]))
    bounds = worst.astype(np.float64)
    for start in range(0, len(values), rows):
        block = slice(start, start + rows)
        bounds[block] -= _shortfalls(worst[block, None] - values[block], tail)
    return bounds


def _shortfalls(distances: Floats, tail: float) -> Floats:
    """How far each bound lies below the worst case, from how far the cases lie below it."""
    n = count(distances)
    farthest = np.fmax.reduce(distances, axis=1, initial=0.0)
    varied = np.fmin.reduce(distances, axis=1, initial=np.inf) < farthest
    # When all cases agree, their joint weight is Beta(n, 1), whose quantile is exact.
    shares = np.where(n > 0, tail ** (1 / np.maximum(n, 1)), np.nan)
    if varied.any():
        shares[varied] = _saddlepoint(distances[varied] / farthest[varied, None], tail)
    shortfalls: Floats = farthest * shares
    return shortfalls


def _saddlepoint(distances: Floats, tail: float) -> Floats:
    """The lower quantile of the Dirichlet-weighted mean of `distances` and one 0.

    That mean is under t when sum(E * (distance - t)) < 0 for independent exponentials E. The
    saddlepoint of this sum gives each case a weight of 1 / (1 + distance / offset), so Newton's
    method needs to find only the offset at which Barndorff-Nielsen's r* reaches the normal
    quantile. Unlike simulation, it is as accurate at a tail of one in a million as at 5%.
    """
    size = count(distances) + 1
    # An absent case is given a distance of 0 and so a weight of 1, which is taken off again.
    surplus = distances.shape[1] - size
    distances = zeroed(distances)
    target = -ndtri(tail)
    centre = distances.sum(axis=1) / size
    spread = np.sqrt(np.maximum((distances**2).sum(axis=1) - size * centre**2, 0))
    offset = np.maximum(spread / target - centre, centre / (size * target**2))
    for _ in range(100):
        inverse = 1 + distances / offset[:, None]
        weights = 1 / inverse
        average = (weights.sum(axis=1) - surplus) / size
        r = np.sqrt(2 * (np.log(inverse).sum(axis=1) + size * np.log(average)))
        u_squared = (np.einsum("ij,ij->i", weights, weights) - surplus) / average**2 - size
        miss = r + np.log(np.sqrt(u_squared) / r) / r - target
        if np.abs(miss).max() < 1e-5:
            break
        offset = offset * np.exp(np.clip(miss * r / (u_squared * average), -1.5, 1.5))
    quantiles: Floats = offset * (1 / average - 1)
    return quantiles
