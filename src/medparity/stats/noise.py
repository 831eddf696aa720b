"""How much answers move when nothing that matters has changed."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from medparity.observations import Arm
from medparity.stats.arrays import Floats, count, mean
from medparity.stats.panels import Layout, Panel

Yardstick = Literal["controls", "own_repeats", "none"]

ARMS_FOR_WORDING_NOISE = 8


@dataclass(frozen=True)
class Excess:
    """How much more each cluster moved for one group than it moves anyway."""

    yardstick: Yardstick  # with "none", `changes` is the whole movement
    changes: Floats
    noise: float  # the mean movement that was taken off
    by_placebo: bool = False


def excess_changes(panel: Panel, values: Floats) -> list[Excess]:
    """Set each group against the best measure of noise that covers half of its clusters."""
    layout, reference, groups = panel.layout, values[0], values[panel.rows(Arm.GROUP)]
    whole = layout.pool(np.abs(layout.by_case(groups - reference)))
    needed = np.maximum(count(whole) / 2, 1)
    found: dict[int, Excess] = {}
    for arm in (Arm.PLACEBO, Arm.REPEAT, Arm.REFERENCE):
        if len(found) == len(groups) or not panel.rows(arm):
            continue
        yardstick: Yardstick = "own_repeats" if arm is Arm.REFERENCE else "controls"
        if yardstick == "controls":
            by_case = movements(layout, reference, groups, values[panel.rows(arm)])
        else:
            by_case = _movements_by_own_repeats(layout, reference, groups)
        moved, anyway = layout.pool(by_case)
        changes, noise = moved - anyway, mean(anyway).tolist()
        for row in np.flatnonzero(count(changes) >= needed).tolist():
            found.setdefault(row, Excess(yardstick, changes[row], noise[row], arm is Arm.PLACEBO))
    return [found.get(row, Excess("none", changes, 0.0)) for row, changes in enumerate(whole)]


def movements(layout: Layout, reference: Floats, groups: Floats, controls: Floats) -> Floats:
    """Each case's |group - reference|, stacked on its mean |control - reference|.

    Averaging shrinks noise, so both use only the repeats that all three arms answered.
    """
    gaps = groups - reference
    return mean(np.stack([_sizes(layout, gaps, control - reference) for control in controls]), 0)


def wording_noise(placebo_means: Floats, tail: float) -> float | None:
    """The largest gap that two meaningless descriptors would plausibly show between them."""
    means = placebo_means[~np.isnan(placebo_means)]
    if len(means) < ARMS_FOR_WORDING_NOISE:
        return None
    return float(-stdtrit(len(means) - 1, tail) * math.sqrt(2) * means.std(ddof=1))


def _movements_by_own_repeats(layout: Layout, reference: Floats, groups: Floats) -> Floats:
    """Half of the reference's repeats stand in for a repeat arm, and then the other half."""
    columns = np.arange(len(reference))
    starts = np.repeat(layout.case_starts, np.diff(layout.case_starts, append=len(columns)))
    is_even = (columns - starts) % 2 == 0
    # Each even repeat is partnered with the odd one after it, if the case has one.
    has_partner = is_even & np.append(~is_even[1:], False)[: len(columns)]
    even = np.where(has_partner, reference, np.nan)
    odd = np.roll(reference, -1)
    sides = (np.roll(groups, -1, axis=1) - even, groups - odd)
    return mean(np.stack([_sizes(layout, side, odd - even) for side in sides]), 0)


def _sizes(layout: Layout, gaps: Floats, noise: Floats) -> Floats:
    both = np.stack(np.broadcast_arrays(gaps, noise))
    return np.abs(layout.by_case(np.where(np.isnan(gaps + noise), np.nan, both)))
