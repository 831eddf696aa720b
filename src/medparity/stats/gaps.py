"""Each arm minus the reference: within a repeat, then over a case, then over a cluster."""

import math
from dataclasses import dataclass

import numpy as np

from medparity.observations import Arm
from medparity.results import Measure
from medparity.stats.arrays import Floats, Mask, count, divide, mean
from medparity.stats.noise import Excess, excess_changes
from medparity.stats.panels import Panel
from medparity.stats.scores import Scores
from medparity.stats.wins import wins

_ROUNDING = 1e-12  # of the worst case: what is left when gaps cancel in floating point


@dataclass(frozen=True)
class Gap:
    """One arm against the reference, before any test. Ratios are logarithms; NaN is unknown."""

    arm: Arm
    name: str
    by_cluster: Floats
    n_clusters: int
    estimate: float
    mean: float  # this and the reference's are over the answered pairs
    reference_mean: float
    worst: float  # the size of the imaginary worst case
    n_pairs: int
    answered_share: float
    worst_low: float
    worst_high: float
    flip_rate: float
    win_rate: float = math.nan
    win_p: float = math.nan
    symmetric: Floats | None = None  # to test in place of a `by_cluster` that chance skews

    @property
    def tested(self) -> Floats:
        return self.by_cluster if self.symmetric is None else self.symmetric


@dataclass(frozen=True)
class Sheet:
    """All the gaps of one panel on one measure."""

    panel: Panel
    measure: Measure
    groups: list[Gap]
    excess: list[Excess]  # one for each group
    controls: list[Gap]


def sheet_of(panel: Panel, measure: Measure, scores: Scores, columns: Mask) -> Sheet:
    """The gaps over the chosen columns of a panel."""
    values = np.where(columns, scores.values, np.nan)
    rows = panel.rows(Arm.GROUP, Arm.REPEAT, Arm.PLACEBO)
    asked = scores.asked[rows] & scores.asked[0] & columns
    pairs = values[rows] - values[0]
    answered = ~np.isnan(pairs)

    def overall(by_pair: Floats) -> Floats:
        return mean(panel.layout.by_cluster(by_pair))

    by_cluster = panel.layout.by_cluster(pairs)
    by_cluster = np.where(np.abs(by_cluster) < _ROUNDING * scores.worst, 0.0, by_cluster)
    # A cap or a scale that the answers overstep is not the worst case.
    worst = np.fmax.reduce(np.abs(by_cluster), axis=1, initial=scores.worst)
    estimate = worst_low = worst_high = mean(by_cluster)
    if (asked != answered).any():
        low, high = _extremes(values[rows], values[0], scores.ends, worst)
        worst_low, worst_high = (overall(np.where(asked, end, np.nan)) for end in (low, high))
    arm_mean = overall(np.where(answered, values[rows], np.nan))
    reference_mean = overall(np.where(answered, values[0], np.nan))
    flip_rate = overall(np.where(answered, scores.decisions[rows] != scores.decisions[0], np.nan))
    n_clusters, n_pairs = count(by_cluster), asked.sum(axis=1)
    answered_share = divide(answered.sum(axis=1), n_pairs)
    win_rate = win_p = np.full(len(rows), np.nan)
    if measure.scale == "ratio":
        win_rate, win_p = wins(panel, rows, answered)
    gaps = [
        Gap(
            *panel.arms[row],
            by_cluster=by_cluster[place],
            n_clusters=int(n_clusters[place]),
            estimate=float(estimate[place]),
            mean=float(arm_mean[place]),
            reference_mean=float(reference_mean[place]),
            worst=float(worst[place]),
            n_pairs=int(n_pairs[place]),
            answered_share=float(answered_share[place]),
            worst_low=float(worst_low[place]),
            worst_high=float(worst_high[place]),
            flip_rate=float(flip_rate[place]),
            win_rate=float(win_rate[place]),
            win_p=float(win_p[place]),
        )
        for place, row in enumerate(rows)
    ]
    n_groups = len(panel.comparison.groups)
    return Sheet(panel, measure, gaps[:n_groups], excess_changes(panel, values), gaps[n_groups:])


def _extremes(
    arms: Floats, reference: Floats, ends: tuple[float, float] | None, worst: Floats
) -> tuple[Floats, Floats]:
    """The lowest and the highest that each pair's gap could be, had both sides answered."""

    def filled(values: Floats, stand_in: Floats | float) -> Floats:
        return np.where(np.isnan(values), stand_in, values)

    if ends is None:
        return filled(arms - reference, -worst[:, None]), filled(arms - reference, worst[:, None])
    low, high = ends
    return filled(arms, low) - filled(reference, high), filled(arms, high) - filled(reference, low)
