"""The horizontal axis of a forest plot: no gap in the middle, and the same reach each way."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from medparity.report import amounts
from medparity.report.gaps import distance, finite
from medparity.results import Contrast, Control, Measure

HALF_WIDTH = 47  # percent of the plot; the rest keeps a marker at the end from being cut
ROUND_RATIOS = (1.01, 1.02, 1.05, 1.1, 1.25, 1.5, 2, 4, 10, 100, 1000)


@dataclass(frozen=True)
class Axis:
    measure: Measure
    reach: float  # the distance from no gap to either end

    def position(self, value: float) -> float:
        """Percent from the left. A value beyond an end is drawn at that end."""
        return self._at(distance(value, self.measure))

    def covers(self, value: float) -> bool:
        return abs(distance(value, self.measure)) <= self.reach

    def band(self, value: float | None) -> tuple[float, float] | None:
        """The positions of a gap of this size in each direction."""
        if value is None:
            return None
        size = abs(distance(value, self.measure))
        return self._at(-size), self._at(size)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        if self.measure.scale == "ratio":
            fitting = [ratio for ratio in ROUND_RATIOS if math.log(ratio) <= 0.9 * self.reach]
            values = [1 / fitting[-1], 1, fitting[-1]] if fitting else [1]
        else:
            step = _round_step(0.9 * self.reach)
            values = [n * step for n in range(-2, 3) if abs(n * step) <= 0.9 * self.reach]
        return [(self.position(value), self._label(value)) for value in values]

    def _at(self, offset: float) -> float:
        return round(50 + HALF_WIDTH * max(-1, min(1, offset / self.reach)), 2)

    def _label(self, value: float) -> str:
        amount = amounts.shown(value, self.measure)
        if amount == 0:
            return "0"
        sign = amounts.MINUS if amount < 0 else "+"
        return sign + amounts.rounded(amount) + ("%" if self.measure.scale == "ratio" else "")


def fit_axis(measure: Measure, contrasts: list[Contrast], controls: list[Control]) -> Axis:
    """Shows every estimate and the margin. One very wide interval may not squash the rest."""
    rows: list[Contrast | Control] = [*contrasts, *controls]
    bounds = sorted(_sizes((end for row in rows for end in (row.low, row.high)), measure))
    needed = [
        *(1.15 * size for size in _sizes((row.estimate for row in rows), measure)),
        *(1.15 * size for size in _sizes((row.wording_noise for row in contrasts), measure)),
        *(1.6 * size for size in _sizes([measure.margin], measure)),
    ]
    if bounds:
        usual = max(4 * bounds[len(bounds) // 2], 2 * max(needed, default=0))
        needed.append(1.02 * min(bounds[-1], usual))
    return Axis(measure, max(needed, default=0) or 1)


def _sizes(values: Iterable[float | None], measure: Measure) -> list[float]:
    return [abs(distance(value, measure)) for value in map(finite, values) if value is not None]


def _round_step(reach: float) -> float:
    """1, 2 or 5 times a power of ten, such that one or two steps fit in `reach`."""
    power = 10.0 ** math.floor(math.log10(reach))
    return next(n * power for n in (0.5, 1, 2, 5) if 3 * n * power > reach)
