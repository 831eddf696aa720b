"""How often a group's amount is the higher one, which no single huge answer can sway."""

from collections.abc import Sequence

import numpy as np
from scipy.special import bdtr

from medparity.stats.arrays import Floats, Mask, count, mean
from medparity.stats.panels import Panel

_TIE = 1e-12  # means this close, in proportion, differ only by rounding


def wins(panel: Panel, rows: Sequence[int], answered: Mask) -> tuple[Floats, Floats]:
    """Each arm's win rate over its `answered` pairs, and the p of a two-sided sign test."""
    arm, reference = (
        panel.layout.by_case(np.where(answered, amounts, np.nan))
        for amounts in (panel.value[list(rows)], panel.value[0])
    )
    signs = np.where(np.abs(arm - reference) <= _TIE * reference, 0.0, np.sign(arm - reference))
    leads = panel.layout.pool(signs)
    won, lost = (leads > 0).sum(axis=1), (leads < 0).sum(axis=1)
    p = np.minimum(1.0, 2 * bdtr(np.minimum(won, lost), won + lost, 0.5))
    return (1 + mean(leads)) / 2, np.where(count(leads) > 0, p, np.nan)
