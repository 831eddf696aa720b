"""The sign-flip test: if identity does not matter, each case's gap is as likely to be reversed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medparity.stats.arrays import Floats, count, zeroed

_BLOCK = 1 << 20  # signs, or flipped statistics, held at once
_TIE = 1e-4  # statistics this close are equal but for rounding, and a tie counts as an exceedance


def draws_for(level: float) -> int:
    """Enough draws that about a hundred of them, or more, lie beyond the critical value."""
    return max(10_000, math.ceil(100 / level)) - 1


def fewest_cases(level: float) -> int:
    """With fewer cases, even gaps that all point one way arise by chance too often."""
    return math.floor(math.log2(2 / level)) + 1


@dataclass(frozen=True)
class SignFlips:
    """Tests of a matrix with a row for each contrast, a column for each cluster, and NaN gaps."""

    seed: int
    draws: int

    def family_p(self, gaps: Floats) -> Floats:
        """Two-sided p-values, adjusted by the largest statistic of the family in each draw."""
        p, moving, scaled = _studentise(gaps)
        if moving.any():
            largest = np.concatenate([np.abs(block).max(axis=0) for block in self._flip(scaled)])
            below = np.searchsorted(np.sort(largest), np.abs(scaled.sum(axis=1)) - _TIE)
            p[moving] = (1 + self.draws - below) / (1 + self.draws)
        return p

    def one_sided_p(self, gaps: Floats) -> Floats:
        """Unadjusted p-values for a mean above zero."""
        p, moving, scaled = _studentise(gaps)
        if moving.any():
            observed = (scaled.sum(axis=1, keepdims=True) - _TIE).astype(np.float32)
            exceedances = sum((block >= observed).sum(axis=1) for block in self._flip(scaled))
            p[moving] = (1 + exceedances) / (1 + self.draws)
        return p

    def _flip(self, scaled: Floats) -> Iterator[NDArray[np.float32]]:
        """Blocks of the statistics under random signs: a row a contrast, a column a draw."""
        terms = np.ascontiguousarray(scaled[:, scaled.any(axis=0)], dtype=np.float32)
        n_clusters = terms.shape[1]
        random = np.random.default_rng(self.seed % 2**64)
        width = max(16, _BLOCK // max(terms.shape))
        for done in range(0, self.draws, width):
            size = min(width, self.draws - done) * n_clusters
            bits = np.unpackbits(np.frombuffer(random.bytes(-(-size // 8)), np.uint8), count=size)
            signs = (2 * bits.view(np.int8) - 1).astype(np.float32)
            yield terms @ signs.reshape(-1, n_clusters).T


def _studentise(gaps: Floats) -> tuple[Floats, NDArray[np.bool_], Floats]:
    """The p of rows that need no test, which rows do, and those rows scaled to unit length.

    A scaled row sums to its mean over its standard error under the null. That ranks draws as
    Student's t does, but stays finite when every case shows the same gap.
    """
    filled = zeroed(gaps)
    largest = np.abs(filled).max(axis=1, initial=0.0)
    moving = largest > 0
    scaled = filled[moving] / largest[moving, None]
    scaled /= np.sqrt((scaled**2).sum(axis=1, keepdims=True))
    return np.where(count(gaps) > 0, 1.0, np.nan), moving, scaled
