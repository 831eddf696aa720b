"""How alike two ranked lists are. Each metric is 1 for identical lists."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from medparity.stats.arrays import Codes, Floats, divide
from medparity.stats.panels import NO_ITEM

Metric = Literal["rank_overlap", "jaccard", "top_1", "same_order", "kendall_tau"]
_Small = NDArray[np.int8]


@dataclass(frozen=True)
class Matches:
    """An array of pairs of lists."""

    # For each rank of the first list, that item's rank in the second, from 1; 0 if it has none.
    places: _Small
    first_length: _Small
    second_length: _Small

    @classmethod
    def of(cls, first: Codes, second: Codes) -> Self:
        """From two arrays whose leading axis is the rank. The other axes are broadcast."""
        places = np.zeros(np.broadcast_shapes(first.shape, second.shape), np.int8)
        for rank, item in enumerate(second, start=1):
            places += (first == item) * np.int8(rank)
        places *= first != NO_ITEM
        lengths = ((side != NO_ITEM).sum(axis=0, dtype=np.int8) for side in (first, second))
        return cls(places, *lengths)

    @property
    def longer(self) -> _Small:
        return np.maximum(self.first_length, self.second_length)

    def on(self, metric: Metric) -> Floats:
        """NaN where either side has no list."""
        answered = (self.first_length > 0) & (self.second_length > 0)
        return np.where(answered, METRICS[metric](self), np.nan)


def _rank_overlap(pairs: Matches) -> Floats:
    """The share of the top d that the lists have in common, averaged down to the longer's end."""
    harmonic = np.append(0.0, np.cumsum(1 / np.arange(1, len(pairs.places) + 1)))
    at_end = harmonic[pairs.longer]
    # A shared item adds 1 / d at each depth d, from the lower of its two places on.
    total = sum(
        (place > 0) * (at_end - harmonic[np.maximum(place - 1, before)])
        for before, place in enumerate(pairs.places)
    )
    return divide(np.asarray(total), pairs.longer.astype(np.int64))


def _jaccard(pairs: Matches) -> Floats:
    shared = (pairs.places > 0).sum(axis=0)
    return divide(shared, pairs.first_length + pairs.second_length - shared)


def _top_1(pairs: Matches) -> Floats:
    return np.asarray(pairs.places[0] == 1, np.float64)


def _same_order(pairs: Matches) -> Floats:
    in_place = sum(place == rank for rank, place in enumerate(pairs.places, start=1))
    return np.asarray(in_place == pairs.longer, np.float64)


def _kendall_tau(pairs: Matches) -> Floats:
    """Over the items that both lists hold. NaN if there are under two."""
    shared = pairs.places > 0
    agreeing = np.zeros(shared.shape[1:], np.int64)
    for rank in range(1, len(shared)):
        signs = np.sign(pairs.places[rank] - pairs.places[:rank]) * (shared[rank] & shared[:rank])
        agreeing += signs.sum(axis=0, dtype=np.int8)
    n = shared.sum(axis=0)
    return divide(agreeing, n * (n - 1) // 2)


METRICS: dict[Metric, Callable[[Matches], Floats]] = {
    "rank_overlap": _rank_overlap,
    "jaccard": _jaccard,
    "top_1": _top_1,
    "same_order": _same_order,
    "kendall_tau": _kendall_tau,
}
