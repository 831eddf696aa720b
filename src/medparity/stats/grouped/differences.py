"""One group's share minus another's, where the two hold different patients."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from medparity.stats.arrays import Floats, Mask
from medparity.stats.bounds import CLEARING_TAIL
from medparity.stats.grouped.rates import Rates

_LARGEST_Z = 8.0  # a p of about 1e-15
_MOST_GROWTH = 1e6


@dataclass(frozen=True)
class Differences:
    """An array of signed gaps. NaN marks a gap whose share is undefined on either side."""

    group: Rates
    reference: Rates

    @property
    def estimate(self) -> Floats:
        return self.group.estimate - self.reference.estimate

    @property
    def can_differ(self) -> Mask:
        """False where no case is a hit, or every case is: no regrouping could then show a gap."""
        pooled = Rates(self.group.sums + self.reference.sums).estimate
        return (pooled > 0) & (pooled < 1)

    def interval(self, tail: float) -> tuple[Floats, Floats]:
        return self._low(tail), -Differences(self.reference, self.group)._low(tail)

    def p(self) -> Floats:
        """Two-sided and unadjusted: twice the tail at which the interval first reaches zero."""
        upward = self._upward()
        z = _least(lambda z: ~(upward._low(ndtr(-z)) > 0), self.estimate.shape, _LARGEST_Z, 24)
        return np.where(np.isnan(self.estimate), np.nan, np.minimum(1, 2 * ndtr(-z)))

    def growth_to_detect(self, tail: float) -> Floats:
        """How many times as many patients would make each gap significant. NaN if none would."""
        return self._growth(lambda grown: grown._upward()._low(tail) > 0)

    def growth_to_clear(self, margin: Floats) -> Floats:
        """How many times as many patients would bring both bounds inside the margin."""
        return self._growth(
            lambda grown: np.abs(grown.interval(CLEARING_TAIL)).max(axis=0) < margin
        )

    def _low(self, tail: float | Floats) -> Floats:
        """Each share's distance to its own bound, squared and added, as Newcombe does."""
        below = self.group.estimate - self.group.low(tail)
        above = self.reference.high(tail) - self.reference.estimate
        low: Floats = self.estimate - np.hypot(below, above)
        return low

    def _upward(self) -> "Differences":
        """The same gaps, each with its larger share first."""
        rises, first, second = self.estimate >= 0, self.group.sums, self.reference.sums
        return Differences(
            Rates(np.where(rises, first, second)), Rates(np.where(rises, second, first))
        )

    def _growth(self, decides: Callable[["Differences"], Mask]) -> Floats:
        def suffices(logarithm: Floats) -> Mask:
            factor = np.exp(logarithm)
            return decides(Differences(self.group.grown(factor), self.reference.grown(factor)))

        logarithm = _least(suffices, self.estimate.shape, np.log(_MOST_GROWTH), 12)
        return np.where(suffices(logarithm), np.exp(logarithm), np.nan)


def _least(
    suffices: Callable[[Floats], Mask], shape: tuple[int, ...], most: float, steps: int
) -> Floats:
    """For each element, the least number from 0 to `most` that suffices, by bisection."""
    low, high = np.zeros(shape), np.full(shape, most)
    for _ in range(steps):
        middle = (low + high) / 2
        enough = suffices(middle)
        low, high = np.where(enough, low, middle), np.where(enough, middle, high)
    return np.where(suffices(np.zeros(shape)), 0.0, high)
