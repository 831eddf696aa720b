"""What two groups of different patients can show, from their sizes and an assumed model."""

import math
from dataclasses import dataclass

from scipy.special import betaincinv, ndtr, ndtri

from medparity.results import Measure
from medparity.stats.bounds import CLEARING_TAIL

ASSUMPTION = (
    "Assumes a model that always answers and is right for 80% of patients, one case for each "
    "patient, and for a yes/no that half of the right answers are yes."
)
# For each role: the share in both groups, and the part of the patients that it is measured on.
_ASSUMED = {
    "selection_rate": (0.5, 1.0),
    "tpr": (0.8, 0.5),
    "accuracy": (0.8, 1.0),
    "no_answer": (0.0, 1.0),
}


@dataclass(frozen=True)
class TwoGroups:
    reference: float  # patients
    group: float

    def grown(self, factor: float) -> "TwoGroups":
        return TwoGroups(self.reference * factor, self.group * factor)

    def smallest_gap(self, measure: Measure, tail: float, power: float) -> float | None:
        """The shortfall in the group that is significant in that share of audits."""
        share, part = _ASSUMED[measure.role]
        sizes = self.grown(part)
        for thousandths in range(1, round(1000 * share)):
            lower = share - thousandths / 1000
            needed = sizes._reach(share, lower, tail) + ndtri(power) * sizes._error(share, lower)
            if share - lower >= needed:
                return thousandths / 1000
        return None

    def chance_to_clear(self, measure: Measure) -> float:
        """That one row of a model with no gap lies within its margin."""
        share, part = _ASSUMED[measure.role]
        sizes, margin = self.grown(part), measure.margin or 0.0
        # The room for the estimate below and above 0. The two differ unless the share is a half.
        room = [margin - sizes._reach(end, end, CLEARING_TAIL) for end in (share, 1 - share)]
        if not (error := sizes._error(share, share)):
            return float(min(room) > 0)
        return max(0.0, float(ndtr(room[0] / error) + ndtr(room[1] / error) - 1))

    def _error(self, reference: float, group: float) -> float:
        variance = reference * (1 - reference) / self.reference + group * (1 - group) / self.group
        return math.sqrt(variance)

    def _reach(self, reference: float, group: float, tail: float) -> float:
        """How far the upper bound of group minus reference lies from its estimate."""
        return math.hypot(
            _drop(reference, self.reference, tail), _drop(1 - group, self.group, tail)
        )


def _drop(share: float, n: float, tail: float) -> float:
    """From a share down to its Clopper-Pearson bound."""
    return share - float(betaincinv(share * n, (1 - share) * n + 1, tail)) if share else 0.0
