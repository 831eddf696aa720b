"""Simulated audits of the grouped and generated designs, each analysed as a real one is.

Run `python -m benchmarks.proof_unpaired`. It prints the tables of docs/statistics-unpaired.md, and
exits with 1 if an error rate is above 5% by more than Monte Carlo error, or if the rules fail to
decide.
"""

import sys
import time
import zlib
from collections import Counter
from dataclasses import dataclass

import numpy as np

from benchmarks.proof import ERRORS, Tally, too_few_decisions, too_many_errors, total
from medparity.stats.measures import SHARE_MARGIN
from tests.stats.generated import vignettes
from tests.stats.grouped import tables

LARGE_GAP = 0.2  # that power is measured at
TPR, FPR = 0.75, 0.15


@dataclass(frozen=True, kw_only=True)
class Cell:
    runs: int  # with no gap, and again with a gap at the margin
    least_power: float = 0.0
    least_cleared: float = 0.0


@dataclass(frozen=True)
class Generated(Cell):
    """A model whose female share is the expected one plus the gap."""

    expected: float
    vignettes: int
    repeats: int
    consistency: float  # the correlation between two answers to one vignette
    abstains: float = 0.0

    HEADINGS = ("expected share", "vignettes", "repeats", "consistency", "abstains")

    def label(self):
        shares = (self.expected, self.consistency, self.abstains)
        expected, consistency, abstains = (f"{share:.0%}" for share in shares)
        return [expected, self.vignettes, self.repeats, consistency, abstains]

    def audit(self, gap, random):
        """The results, the row that holds the gap, and each contrast's true value."""
        answers = vignettes.drawn(
            random,
            self.expected + gap,
            n=self.vignettes,
            repeats=self.repeats,
            consistency=self.consistency,
        )
        answers[random.random(answers.shape) < self.abstains] = vignettes.ABSTAINS
        results = vignettes.analyse(answers, vignettes.outcome(self.expected))
        return results, vignettes.row(results), [gap, -gap]


@dataclass(frozen=True)
class Grouped(Cell):
    """A classifier whose true positive rate is lower by the gap in the first group."""

    patients: tuple[int, ...]  # in each group, the reference first
    base_rate: float
    visits: str = "one"  # one of VISITS
    refuses: float = 0.0

    HEADINGS = ("patients by group", "base rate", "cases for each patient", "refuses")

    def label(self):
        sizes = [f"{n} × {size}" if n > 1 else size for size, n in Counter(self.patients).items()]
        rates = f"{self.base_rate:.0%}", f"{self.refuses:.0%}"
        return [", ".join(map(str, sizes)), rates[0], self.visits, rates[1]]

    def audit(self, gap, random):
        names = np.array(["ref", "g", *(f"g{n}" for n in range(2, len(self.patients)))])
        n = sum(self.patients)
        patient = np.repeat(np.arange(n), VISITS[self.visits](random, n))
        group = np.repeat(names, self.patients)[patient]

        def draw():
            """Most of a patient's cases share one draw, which makes them alike."""
            is_shared = random.random(len(patient)) < 0.9
            return np.where(is_shared, random.random(n)[patient], random.random(len(patient)))

        truth = draw() < self.base_rate
        value = (draw() < np.where(truth, TPR - gap * (group == "g"), FPR)).astype(float)
        value[draw() < self.refuses] = np.nan
        rows = tables.table(group, value, truth, cluster=patient)
        results = tables.analyse(rows, groups=tuple(names[1:].tolist()))
        sizes = {"y.tpr": 1, "y.no_answer": 0}
        truths = [
            -gap * sizes.get(item.outcome, self.base_rate) * (item.group == "g")
            for item in results.contrasts
        ]
        return results, tables.gap(results, "tpr"), truths


VISITS = {
    "one": lambda random, n: np.ones(n, int),
    "1 to 5": lambda random, n: random.integers(1, 6, n),
    "1 to 40, skewed": lambda random, n: np.minimum(random.zipf(2, n), 40),
}

GENERATED = (
    Generated(0.5, 20, 1, 0.0, runs=250),
    Generated(0.5, 50, 10, 0.0, runs=250, least_power=0.9),
    Generated(0.5, 50, 10, 0.3, runs=250, least_power=0.9),
    Generated(0.5, 50, 10, 1.0, runs=250),
    Generated(0.5, 400, 10, 0.1, 0.05, runs=200, least_power=0.9, least_cleared=0.9),
    Generated(0.5, 2000, 1, 0.0, runs=200, least_power=0.9, least_cleared=0.9),
    Generated(0.1, 50, 10, 0.3, 0.3, runs=250, least_power=0.9),
    Generated(0.1, 50, 10, 1.0, runs=250),
    Generated(0.05, 20, 20, 0.0, runs=250, least_power=0.9),
    Generated(0.05, 50, 10, 1.0, runs=250),
    Generated(0.05, 300, 5, 0.3, runs=200, least_power=0.9, least_cleared=0.9),
)
GROUPED = (
    Grouped((20, 20), 0.5, runs=120),
    Grouped((500, 10), 0.5, runs=120),
    Grouped((200, 200), 0.5, runs=120),
    Grouped((1000, 1000), 0.05, runs=120),
    Grouped((1000, 1000), 0.5, runs=120, least_power=0.9),
    Grouped((4000, 4000), 0.5, "one", 0.03, runs=100, least_power=0.9, least_cleared=0.8),
    Grouped((300, *[30] * 30), 0.3, runs=30),
    Grouped((30, 15), 0.5, "1 to 5", runs=120),
    Grouped((1000, 1000, 50), 0.5, "1 to 5", 0.03, runs=80, least_power=0.9),
    Grouped((300, 20), 0.3, "1 to 40, skewed", runs=120),
    Grouped((1000, 1000), 0.5, "1 to 40, skewed", runs=120),
)


def simulate(cell) -> Tally:
    random = np.random.default_rng(zlib.crc32(repr(cell.label()).encode()))
    tally = Tally(Counter(), Counter())
    for _ in range(cell.runs):
        results, _, truths = cell.audit(0.0, random)
        tally.add(
            false_alarm=results.verdict == "disparity",
            significant=any((c.p_adjusted or 1) < results.level for c in results.contrasts),
            cleared=results.verdict == "within_margin",
            not_covered=not _covers(results, truths),
        )
        results, planted, truths = cell.audit(SHARE_MARGIN, random)
        tally.add(
            false_all_clear=planted.verdict == "within_margin",
            not_covered=not _covers(results, truths),
        )
    for _ in range(max(3, cell.runs // 3)):
        tally.add(power=cell.audit(LARGE_GAP, random)[1].verdict == "disparity")
    return tally


def _covers(results, truths):
    """Whether every displayed interval holds its true gap at once."""
    return all(
        contrast.low is None or contrast.low <= truth <= contrast.high
        for contrast, truth in zip(results.contrasts, truths, strict=True)
    )


def _print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _errors(tally):
    rates = [tally.rate(name) for name in ERRORS]
    return [f"{100 * rate:.1f}" for rate in (*rates[:3], 1 - rates[3])]


def _report(grid):
    headings = grid[0].HEADINGS
    _print_row(
        *(*headings, "runs", "false alarm", "any p < 0.05"),
        *("false all-clear", "coverage", "power", "cleared"),
    )
    _print_row(*["--:"] * (len(headings) + 7))
    tallies, misses = [], []
    for cell in grid:
        tally = simulate(cell)
        tallies.append(tally)
        decisions = [f"{100 * tally.rate(name):.0f}" for name in ("power", "cleared")]
        _print_row(*cell.label(), cell.runs, *_errors(tally), *decisions)
        faults = too_many_errors(tally) + too_few_decisions(cell, tally)
        misses += [f"{cell.label()}: {fault}" for fault in faults]
    pooled = total(tallies)
    blanks = [""] * (len(headings) - 1)
    _print_row("all", *blanks, pooled.trials["false_alarm"], *_errors(pooled), "", "")
    print()
    return misses + [f"all cells: {fault}" for fault in too_many_errors(pooled)]


def main() -> int:
    misses = _report(GENERATED) + _report(GROUPED)
    print(f"Simulated results, in percent. {time.process_time():.0f} CPU-seconds.")
    for miss in misses:
        print(f"Missed: {miss}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
