"""The observations as arrays of codes. Codes follow sorted names, so row order has no effect."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from medparity.errors import InputError
from medparity.observations import Arm, Design, Status
from medparity.stats.arrays import Floats, Ints, Mask

ARMS = tuple(Arm)
STATUSES = tuple(Status)
ANSWERED = STATUSES.index(Status.ANSWERED)
MISSING = STATUSES.index(Status.MISSING)


@dataclass(frozen=True)
class Coded:
    """A column of text: each row's place among `names`."""

    names: pl.Series
    codes: Ints

    def where(self, name: str) -> Mask:
        names = self.names.to_list()
        return np.equal(self.codes, names.index(name) if name in names else -1)


@dataclass(frozen=True)
class Rows:
    model: Coded
    condition: Coded
    outcome: Coded
    attribute: Coded
    group: Coded
    case: Coded
    cluster_of_case: Ints
    n_clusters: int
    arm: Ints  # places in ARMS
    status: Ints  # places in STATUSES
    repeat: Ints
    expected: Mask
    value: Floats  # NaN unless answered
    truth: Floats
    probabilities: pl.Series
    n_unusable: int  # marked as answered, with a value that the outcome cannot have


def encode(observations: pl.DataFrame, design: Design) -> Rows:
    outcome, case = _code(observations["outcome"]), _code(observations["case"])
    cluster = _code(observations["cluster"].fill_null(observations["case"]))
    status = _places(observations["status"], pl.Series([item.value for item in STATUSES]))
    value = _numbers(observations["value"])
    for item in design.outcomes:
        if item.kind == "ratio":
            value[outcome.where(item.name) & (value < 0)] = np.nan
    unusable = (status == ANSWERED) & np.isnan(value)
    status[unusable] = STATUSES.index(Status.UNREADABLE)
    value[status != ANSWERED] = np.nan
    return Rows(
        model=_code(observations["model"].fill_null("")),
        condition=_code(observations["condition"].fill_null("{}")),
        outcome=outcome,
        attribute=_code(observations["attribute"]),
        group=_code(observations["group"].fill_null("")),
        case=case,
        cluster_of_case=_cluster_of_case(case, cluster),
        n_clusters=len(cluster.names),
        arm=_places(observations["arm"], pl.Series([item.value for item in ARMS])),
        status=status,
        repeat=observations["repeat"].fill_null(0).to_numpy().astype(np.int64),
        expected=observations["expected"].fill_null(False).to_numpy(),
        value=value,
        truth=_numbers(observations["truth"]),
        probabilities=observations["probabilities"],
        n_unusable=int(unusable.sum()),
    )


def _code(column: pl.Series) -> Coded:
    names = column.drop_nulls().unique().sort()
    return Coded(names, _places(column, names))


def _places(column: pl.Series, names: pl.Series) -> Ints:
    if column.has_nulls():
        raise InputError(
            f"The observations' column {column.name!r} is blank in {column.null_count()} rows. "
            "Fill them in, or remove those rows."
        )
    if len(names) == 1:
        return np.zeros(len(column), np.int64)
    return column.cast(pl.Enum(names)).to_physical().to_numpy().astype(np.int64)


def _numbers(column: pl.Series) -> Floats:
    numbers = column.to_numpy().astype(np.float64)
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def _cluster_of_case(case: Coded, cluster: Coded) -> Ints:
    clusters = np.zeros(len(case.names), np.int64)
    clusters[case.codes] = cluster.codes
    torn = case.codes[clusters[case.codes] != cluster.codes]
    if torn.size:
        raise InputError(
            f"Case {case.names[int(torn.min())]!r} is in more than one cluster. "
            "Give all rows of a case the same cluster, and each case an id of its own."
        )
    return clusters
