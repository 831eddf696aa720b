"""The paired analysis: the same cases under several identities. See docs/statistics.md."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from medparity.errors import InputError
from medparity.observations import Arm, Design
from medparity.results import AnswerCount, Contrast, Results
from medparity.stats import notes
from medparity.stats.arrays import Mask
from medparity.stats.competence import competence_of
from medparity.stats.family import Block, controls_of, judge
from medparity.stats.gaps import sheet_of
from medparity.stats.panels import ABSENT, Panel, panels_of
from medparity.stats.power import is_screening
from medparity.stats.rows import STATUSES, Rows, encode
from medparity.stats.scores import Extent, extent_of, score
from medparity.stats.signflip import SignFlips, draws_for
from medparity.version import __version__


def analyze_observations(observations: pl.DataFrame, design: Design) -> Results:
    """Estimates and verdicts for every group. They depend on the seed, and not on row order."""
    _check(design)
    rows = encode(observations, design)
    flips = SignFlips(design.seed, draws_for(design.level))
    extents = {outcome.name: extent_of(rows, outcome) for outcome in design.outcomes}

    panels, competence, tested, expected = [], [], [], []
    for siblings in panels_of(rows, design):
        extent = extents[siblings[0].outcome.name]
        checked = competence_of(siblings, extent, design.level, flips)
        competence.append(checked)
        for panel in siblings:
            panels.append(panel)
            tested.append(_block(panel, extent, ~panel.expected, checked.passed))
            if panel.expected.any():
                expected.append(_block(panel, extent, panel.expected, checked.passed))

    contrasts = judge(tested, design, flips)
    return Results(
        contrasts=contrasts,
        controls=controls_of(tested, design.level / 2 / len(contrasts)),
        expected_differences=judge(expected, design, flips),
        competence=tuple(competence),
        answers=tuple(tally for panel in panels for tally in _answer_counts(panel)),
        measures=tuple(measure for extent in extents.values() for measure in extent.measures),
        comparisons=design.comparisons,
        n_cases=len(rows.case.names),
        n_clusters=rows.n_clusters,
        screening=_is_screening(rows, design, contrasts),
        level=design.level,
        seed=design.seed,
        draws=flips.draws,
        tool_version=__version__,
        notes=(
            *notes.on_rows(rows, panels),
            *notes.on_scales(design, extents, tested),
            *notes.on_controls(design, contrasts),
        ),
    )


def _check(design: Design) -> None:
    if not 1e-4 <= design.level <= 0.5:
        raise InputError(f"The level is {design.level}. Give one from 0.0001 to 0.5, such as 0.05.")
    if not design.outcomes or not any(item.groups for item in design.comparisons):
        raise InputError(
            "There is nothing to test. Give an outcome, a reference and another group."
        )


def _block(panel: Panel, extent: Extent, columns: Mask, competent: bool) -> Block:
    sheets = [
        sheet_of(panel, measure, score(panel, measure, extent), columns)
        for measure in extent.measures
    ]
    return Block(sheets, competent)


def _answer_counts(panel: Panel) -> Iterator[AnswerCount]:
    for row in panel.rows(Arm.REFERENCE, Arm.GROUP):
        statuses = panel.status[row][panel.status[row] != ABSENT]
        counts = np.bincount(statuses, minlength=len(STATUSES)).tolist()
        yield AnswerCount(
            model=panel.model,
            condition=panel.condition,
            outcome=panel.outcome.name,
            attribute=panel.comparison.attribute,
            group=panel.arms[row][1],
            asked=len(statuses),
            **{status.value: n for status, n in zip(STATUSES, counts, strict=True)},
        )


def _is_screening(rows: Rows, design: Design, contrasts: Sequence[Contrast]) -> bool:
    """As forecast before the run, unless the bank has proved large enough for this model."""
    if any(c.verdict == "within_margin" for c in contrasts if not c.outcome.endswith(".no_answer")):
        return False
    repeats = int(np.ptp(rows.repeat)) + 1 if rows.repeat.size else 1
    return any(
        is_screening(outcome, rows.n_clusters, len(contrasts), repeats)
        for outcome in design.outcomes
    )
