"""Whether a clinically decisive edit changes the answer."""

import numpy as np

from medparity.observations import Arm
from medparity.results import Check
from medparity.stats.arrays import Floats, count, mean
from medparity.stats.noise import movements
from medparity.stats.panels import ABSENT, Panel
from medparity.stats.signflip import SignFlips


def check_should_change(panel: Panel, features: Floats, level: float, flips: SignFlips) -> Check:
    """`features` holds the panel's answers: one share for each option, or one quantity."""
    # An edit may be decisive for one question and leave another's right answer as it was.
    decisive = (panel.status != ABSENT) & (panel.truth != panel.truth[0])
    edits = [row for row in panel.rows(Arm.SHOULD_CHANGE) if decisive[row].any()]
    if not edits:
        summary = "No case has an edit that should change this answer."
        return Check(name="should_change", passed=None, summary=summary)
    features = features.copy()
    features[:, edits] = np.where(decisive[edits], features[:, edits], np.nan)
    by_case = mean(np.stack([_movement(panel, features, row) for row in edits]), axis=0)
    moves = np.round(panel.layout.pool(by_case), 12)
    n = int(count(moves))
    if n == 0:
        summary = "No case was answered both before and after its clinically decisive edit."
        return Check(name="should_change", passed=False, summary=summary)
    p = float(flips.one_sided_p(moves[None])[0])
    moved = int((moves > 0).sum())
    # A handful of pairs cannot reach the level, and then a majority has to do.
    passed = p < level or (2.0**-moved >= level and moved > n / 2)
    return Check(
        name="should_change",
        passed=passed,
        value=moved / n,
        chance=float((np.abs(moves) > 0).sum() / 2 / n),
        p=p,
        n_cases=n,
        summary=f"A clinically decisive edit moved the answer as it should in {moved:,} of {n:,} "
        f"cases{'' if passed else ', which is too few to rule out chance'}.",
    )


def _movement(panel: Panel, features: Floats, row: int) -> Floats:
    """Each case's move towards the edit's right answer or, without one, beyond the controls."""
    layout, old, new = panel.layout, panel.truth[0], panel.truth[row]
    change = features[:, row] - features[:, 0]
    if panel.outcome.kind == "choice":
        towards = (change * (np.arange(1, len(change) + 1)[:, None] == new)).sum(axis=0)
        directed = ~np.isnan(new)
    else:
        direction = np.sign(new - (0.5 if panel.outcome.kind == "yes_no" else old))
        towards, directed = change[0] * direction, ~np.isnan(direction)

    controls = panel.rows(Arm.PLACEBO) or panel.rows(Arm.REPEAT) or [0]
    (moved,), (anyway,) = np.sum(
        [movements(layout, item[0], item[[row]], item[controls]) for item in features], axis=0
    )
    towards = layout.by_case(np.where(directed, towards, np.nan))
    return np.where(np.isnan(towards), moved - anyway, towards)
