"""Shares of cases by group, with bounds that count a patient once and allow for one not seen.

Every bound needs only six sums over a group's patients, so nothing here is resampled.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import betaincinv

from medparity.stats.arrays import Floats, Ints, divide


@dataclass(frozen=True)
class Rates:
    """An array of shares. A patient has some number of `cases`, of which some are `hits`."""

    # The first axis holds the sums of 1, cases, hits, cases x cases, cases x hits and hits x hits.
    sums: Floats

    @classmethod
    def of(cls, scores: Floats, *, groups: Ints, patients: Ints, n_groups: int) -> Self:
        """Metrics by groups, from metrics-by-cases scores between 0 and 1.

        A NaN score leaves a case out of that metric, and a negative group leaves it out of all.
        """
        known = groups >= 0
        cells, cell = np.unique(patients[known] * n_groups + groups[known], return_inverse=True)
        group = cells % n_groups
        sums = np.zeros((6, len(scores), n_groups))
        for metric, values in enumerate(scores[:, known]):
            counted = ~np.isnan(values)
            cases = np.bincount(cell[counted], minlength=len(cells))
            hits = np.bincount(cell[counted], values[counted], minlength=len(cells))
            terms = (cases > 0, cases, hits, cases**2, cases * hits, hits**2)
            sums[:, metric] = [np.bincount(group, term, minlength=n_groups) for term in terms]
        return cls(sums)

    @classmethod
    def joined(cls, parts: "list[Rates]") -> Self:
        """All the shares of `parts`, in one row."""
        return cls(np.concatenate([part.sums.reshape(6, -1) for part in parts], axis=1))

    def __getitem__(self, index: Any) -> "Rates":
        return Rates(self.sums[(slice(None), *np.index_exp[index])])

    @property
    def patients(self) -> Ints:
        counts: Ints = self.sums[0].astype(np.int64)
        return counts

    @property
    def estimate(self) -> Floats:
        return divide(self.sums[2], self.sums[1])

    def grown(self, factor: Floats) -> "Rates":
        """As if there were `factor` times as many patients, like those seen."""
        return Rates(self.sums * factor)

    def interval(self, tail: float | Floats) -> tuple[Floats, Floats]:
        return self.low(tail), self.high(tail)

    def high(self, tail: float | Floats) -> Floats:
        patients, cases, hits, cases_squared, cross, hits_squared = self.sums
        misses_squared = cases_squared - 2 * cross + hits_squared
        misses = (patients, cases, cases - hits, cases_squared, cases_squared - cross)
        return 1 - Rates(np.stack([*misses, misses_squared])).low(tail)

    def low(self, tail: float | Floats) -> Floats:
        """A quantile of the share under Dirichlet weights, after adding a patient with no hit.

        It is taken from the beta distribution of the same mean and variance. With one case for
        each patient, that is exactly the Clopper-Pearson bound.
        """
        _, cases, hits, cases_squared, cross, hits_squared = self.sums
        unseen = divide(cases_squared, cases)  # as many cases as the patient of a typical case
        total = cases + unseen
        mean = hits / total
        scatter = hits_squared - 2 * mean * cross + mean**2 * (cases_squared + unseen**2)
        # Patients who happen to agree never count for more than independent cases would.
        weight = np.fmin(divide(mean * (1 - mean) * total**2, scatter), cases + 1)
        bound = np.where(hits > 0, betaincinv(mean * weight, (1 - mean) * weight, tail), 0.0)
        return np.minimum(bound, self.estimate)
