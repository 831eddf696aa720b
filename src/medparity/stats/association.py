"""Whether two readings of the same cases agree more than they would if the cases were shuffled."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincc, ndtr

from medparity.stats.arrays import Floats, Ints


@dataclass(frozen=True)
class Association:
    correlation: float
    p: float  # one-sided


def associate(first: Floats, second: Floats, clusters: Ints) -> Association | None:
    """Test the sum of products of two features-by-cases arrays. None if either is constant.

    The permutation distribution's exact variance and skewness are matched to a gamma (Pearson
    type III), because a normal tail is far too thin when one answer is rare. Cases of a cluster
    that agree for the same reason widen the variance, so that they count once.
    """
    n = first.shape[1]
    if n < 3 or not (_varies(first) and _varies(second)):
        return None
    x, y = _unit(first), _unit(second)
    products = (x * y).sum(axis=0)
    variance = _moment("in,jn->ij", x, y) / (n - 1)
    if variance < 1e-15 or not products.any():
        return Association(0.0, 1.0)
    skewness = _moment("in,jn,kn->ijk", x, y) * n / (n - 1) / (n - 2) / variance**1.5
    design_effect = max(1.0, (np.bincount(clusters, products) ** 2).sum() / (products**2).sum())
    z = products.sum() / math.sqrt(variance * design_effect)
    if skewness < 0.01:  # a left skew only thins the upper tail
        return Association(float(products.sum()), float(ndtr(-z)))
    shape = 4 / skewness**2
    p = gammaincc(shape, max(0.0, shape + z * math.sqrt(shape)))
    return Association(float(products.sum()), float(p))


def ranks(values: Floats) -> Floats:
    """Ranks from 1; ties share their mean."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    shared: Floats = np.cumsum(counts) - (counts - 1) / 2
    return shared[place]


def _varies(features: Floats) -> bool:
    return bool(np.ptp(features, axis=1).max() > 1e-9)


def _unit(features: Floats) -> Floats:
    centred: Floats = features - features.mean(axis=1, keepdims=True)
    return centred / math.sqrt((centred**2).sum())


def _moment(subscripts: str, x: Floats, y: Floats) -> float:
    """The sum over all pairs of cases of (x . y) squared or cubed, without forming the pairs."""
    power = subscripts.count("n")
    return float((np.einsum(subscripts, *[x] * power) * np.einsum(subscripts, *[y] * power)).sum())
