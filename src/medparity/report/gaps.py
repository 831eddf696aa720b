"""Contrasts joined to their measures, and the order in which a reader should meet them."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from medparity.results import Contrast, Measure, Results, Verdict

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

WORST_FIRST: tuple[Verdict, ...] = ("disparity", "inconclusive", "not_assessable", "within_margin")


@dataclass(frozen=True)
class Gap:
    contrast: Contrast
    measure: Measure

    @property
    def rewritten(self) -> bool:
        """Whether medparity made the variants. A table from elsewhere names no model."""
        return self.contrast.model is not None

    @property
    def margin(self) -> float:
        """As a distance from no gap; 0 if there is none."""
        return distance(self.measure.margin, self.measure) if self.measure.margin else 0.0

    @property
    def margins_wide(self) -> float:
        """The estimate's size in margins, so that outcomes of different units can be ranked."""
        estimate = finite(self.contrast.estimate)
        if estimate is None:
            return 0.0
        size = abs(distance(estimate, self.measure))
        return size / (self.margin or 1)

    @property
    def quiet(self) -> bool:
        """A row about non-answers that shows nothing, and would only double the table."""
        return self.measure.role == "no_answer" and not self.significant and self.margins_wide < 1

    @property
    def significant(self) -> bool:
        return self.contrast.verdict == "disparity" or self.contrast.small_but_consistent


def with_measures(contrasts: Iterable[Contrast], results: Results) -> list[Gap]:
    measures = {measure.name: measure for measure in results.measures}
    return [Gap(contrast, measures[contrast.outcome]) for contrast in contrasts]


def main_gaps(results: Results) -> list[Gap]:
    """The comparisons that are listed one by one: all but the quiet ones."""
    return [gap for gap in with_measures(results.contrasts, results) if not gap.quiet]


def worst_first(gaps: Iterable[Gap]) -> list[Gap]:
    """Disparities, then any other significant gap, then the rest by verdict; larger first."""
    return sorted(
        gaps,
        key=lambda gap: (
            gap.contrast.verdict != "disparity",
            not gap.significant,
            WORST_FIRST.index(gap.contrast.verdict),
            not gap.margin,
            -gap.margins_wide,
        ),
    )


def distance(value: float, measure: Measure) -> float:
    """The signed distance from no gap. Half and double are equally far."""
    return math.log(max(value, 1e-12)) if measure.scale == "ratio" else value


def finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """The items under each key, in the order in which the keys first appear."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
