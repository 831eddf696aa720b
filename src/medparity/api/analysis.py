"""`medparity.analyze`."""

from dataclasses import replace
from typing import Any

from medparity.errors import check_whole_number
from medparity.results import Results
from medparity.stats.paired import analyze_observations
from medparity.tables.answers import read_answers


def analyze(
    table: Any,
    *,
    case: str,
    group: str,
    value: str,
    reference: object,
    cluster: str | None = None,
    margin: float | None = None,
    seed: int = 0,
) -> Results:
    """The paired analysis of answers gathered elsewhere, one row an answer.

    `table` is a path, a Polars or pandas frame, or a dict of columns. `case`, `group`, `value` and
    `cluster` name its columns, and `reference` is the group that the others are compared with.
    Several rows for one case and group are repeats.
    """
    check_whole_number("seed", seed, least=0)
    answers = read_answers(
        table,
        case=case,
        group=group,
        value=value,
        reference=reference,
        cluster=cluster,
        margin=margin,
        seed=int(seed or 0),
    )
    results = analyze_observations(answers.observations, answers.design)
    return replace(results, notes=(*answers.notes, *results.notes))
