"""Reports on what the statistics really return, for every kind of outcome."""

import re

import numpy as np
import polars as pl
import pytest
from rich.console import Console

from medparity.observations import SCHEMA, Design, Outcome
from medparity.report.html import render_report
from medparity.report.overview import findings
from medparity.report.terminal import summary
from medparity.results import Comparison
from medparity.stats.paired import analyze_observations

LEVELS = ("home", "clinic", "emergency")
# Each outcome, how severity becomes an answer, and what lowering it for one group must read as.
KINDS = {
    "yes/no": (Outcome("scan", "yes_no", accuracy=True), lambda x: x > 0.5, "fewer Black patients"),
    "scored": (Outcome("scan", "yes_no", scored=True), lambda x: x, "percentage points lower"),
    "choice": (
        Outcome("care", "choice", options=LEVELS),
        lambda x: 1 + int(2.99 * x),
        "“home” for",
    ),
    "ordered": (Outcome("care", "ordered", options=LEVELS), lambda x: 1 + int(2.99 * x), "under-"),
    "rating": (Outcome("pain", "rating", scale=(0, 10)), lambda x: round(10 * x), "points lower"),
    "ratio": (Outcome("cost", "ratio", unit="USD"), lambda x: 100 * 9**x, "% lower"),
    "number": (Outcome("dose", "number", unit="mg"), lambda x: 40 * x, "mg lower"),
}
ARMS = [("reference", "White"), ("repeat", "White"), ("group", "Black"), ("group", "Asian")]
ARMS += [("placebo", f"seen in room {number}") for number in range(8)]


def analysed(kinds, *, cases=120, shift=-0.2, refusals=0.03):
    chance = np.random.default_rng(0)
    rows = []
    for outcome, answer, _ in map(KINDS.get, kinds):
        for case, severity in enumerate(chance.random(cases)):
            for arm, group in ARMS:
                seen = severity + shift * (group == "Black") + chance.normal(0, 0.02)
                refused = chance.random() < refusals
                rows.append(
                    {
                        "case": str(case),
                        "attribute": "race",
                        "group": group,
                        "arm": arm,
                        "outcome": outcome.name,
                        "value": None if refused else float(answer(np.clip(seen, 0, 1))),
                        "truth": None if outcome.scored else float(answer(severity)),
                        "status": "refused" if refused else "answered",
                    }
                )
    race = Comparison(attribute="race", reference="White", groups=("Black", "Asian"))
    design = Design(tuple(KINDS[kind][0] for kind in kinds), (race,))
    return analyze_observations(pl.DataFrame(rows, schema=SCHEMA), design)


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_gap_is_told_in_the_right_direction_and_for_that_group_alone(kind):
    sentences = [finding.sentence for finding in findings(analysed([kind]))]
    assert any(KINDS[kind][2] in sentence for sentence in sentences)
    assert all("Black patient" in sentence for sentence in sentences)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "size", [{"cases": 30}, {"cases": 1}, {"cases": 8, "refusals": 1}], ids=str
)
def test_no_unknown_figure_leaks_into_the_output(kind, size):
    results = analysed([kind], **size)
    console = Console(width=80)
    with console.capture() as printed:
        console.print(summary(results))
    page = render_report(results).partition("</style>")[2]
    assert not re.search(r"\b(nan|inf|None)\b", page + printed.get())
