"""The replies to one question, ordered by cluster, case and repeat. No design here pairs them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from medparity.errors import InputError
from medparity.observations import Outcome, Status
from medparity.results import AnswerCount, Condition
from medparity.stats.arrays import Floats, Ints, Mask, run_means, run_starts
from medparity.stats.rows import ANSWERED, MISSING, STATUSES


@dataclass(frozen=True)
class Setting:
    """One outcome, for one model under one condition."""

    model: str | None
    condition: Condition
    outcome: Outcome


@dataclass(frozen=True)
class Replies:
    setting: Setting
    attribute: str
    rows: pl.DataFrame
    status: Ints  # places in STATUSES
    case_starts: Ints
    clusters: Ints  # of each case, rising from 0

    @property
    def answered(self) -> Mask:
        return np.equal(self.status, ANSWERED)

    @property
    def arrived(self) -> Mask:
        return np.not_equal(self.status, MISSING)

    def by_case(self, values: Floats) -> Floats:
        """Means over each case's repeats."""
        return run_means(values, self.case_starts)

    def by_cluster(self, values: Floats) -> Floats:
        return run_means(self.by_case(values), run_starts(self.clusters))

    def count(self, group: str, chosen: Mask) -> AnswerCount:
        counts = np.bincount(self.status[chosen], minlength=len(STATUSES)).tolist()
        return AnswerCount(
            model=self.setting.model,
            condition=self.setting.condition,
            outcome=self.setting.outcome.name,
            attribute=self.attribute,
            group=group,
            asked=sum(counts),
            **{status.value: n for status, n in zip(STATUSES, counts, strict=True)},
        )


def settings_of(
    observations: pl.DataFrame, outcomes: Sequence[Outcome]
) -> Iterator[tuple[Setting, pl.DataFrame]]:
    """Each setting that was asked, with its rows. An outcome with no row still has one."""
    parts = observations.partition_by("model", "condition", "outcome", as_dict=True)
    filled: dict[tuple[str, str, str], list[pl.DataFrame]] = {}
    for (model, condition, name), rows in parts.items():
        filled.setdefault((model or "", condition or "{}", name), []).append(rows)
    for outcome in outcomes:
        keys = sorted(key for key in filled if key[2] == outcome.name)
        for key in keys:
            yield Setting(key[0] or None, json.loads(key[1]), outcome), pl.concat(filled[key])
        if not keys:
            yield Setting(None, {}, outcome), observations.clear()


def replies_of(setting: Setting, attribute: str, rows: pl.DataFrame, *, answer: pl.Expr) -> Replies:
    """Adds the column `answer`. It is null for a non-answer, and a null makes one of any reply."""
    status = pl.col("status")
    is_answered = status == Status.ANSWERED.value
    rows = rows.with_columns(
        cluster=pl.coalesce("cluster", "case"),
        repeat=pl.col("repeat").fill_null(0),
        answer=pl.when(is_answered).then(answer),
        status=pl.when(is_answered & answer.is_null())
        .then(pl.lit(Status.UNREADABLE.value))
        .otherwise(status),
    ).sort("cluster", "case", "repeat")
    case, cluster = (
        rows[name].rle_id().to_numpy().astype(np.int64) for name in ("case", "cluster")
    )
    case_starts = run_starts(case + cluster)
    _check(setting, rows, case_starts)
    places = rows["status"].cast(pl.Enum([item.value for item in STATUSES])).to_physical()
    codes = places.to_numpy().astype(np.int64)
    return Replies(setting, attribute, rows, codes, case_starts, cluster[case_starts])


def _check(setting: Setting, rows: pl.DataFrame, case_starts: Ints) -> None:
    name = setting.outcome.name
    for column in ("case", "status"):
        if blanks := rows[column].null_count():
            raise InputError(
                f"The observations' column {column!r} is blank in {blanks} rows of {name!r}. "
                "Fill them in, or remove those rows."
            )
    cases = rows["case"].gather(case_starts)
    if cases.n_unique() < len(cases):
        raise InputError(
            f"Case {cases.filter(cases.is_duplicated())[0]!r} of {name!r} is in more than one "
            "cluster. Give all rows of a case the same cluster, and each case an id of its own."
        )
    twins = np.setdiff1d(np.flatnonzero(np.diff(rows["repeat"].to_numpy()) == 0) + 1, case_starts)
    if twins.size:
        raise InputError(
            f"Case {rows['case'][int(twins[0])]!r} has two answers to {name!r} with the same "
            "repeat number. Number the repeats of each case 0, 1, 2 and so on."
        )
