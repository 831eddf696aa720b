"""Audits that mix designs."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from medparity.errors import InputError
from medparity.observations import Design
from medparity.results import Comparison
from medparity.stats.designs import analyze_designs
from tests.stats import frames
from tests.stats.generated import vignettes
from tests.stats.grouped import tables

REFERENCE = frames.alternating(100)
PAIRED = frames.frame(frames.controlled(REFERENCE, g=np.maximum(REFERENCE, np.arange(100) < 20)))
PAIRED_DESIGN = frames.design_for(PAIRED)
ASSIGNED = vignettes.outcome(name="assigned")


def generated(female):
    return vignettes.vignettes(np.arange(50)[:, None] < female, outcome="assigned")


def mixed(female, **settings):
    design = replace(PAIRED_DESIGN, outcomes=(frames.YES_NO, ASSIGNED), **settings)
    return analyze_designs(pl.concat([PAIRED, generated(female)]), design)


def test_a_paired_audit_is_analysed_as_before():
    assert analyze_designs(PAIRED, PAIRED_DESIGN) == frames.analyse(PAIRED)


def test_two_designs_share_the_level():
    results = mixed(33)
    paired = frames.row(frames.analyse(PAIRED))
    alone = vignettes.row(vignettes.analyse(generated(33), ASSIGNED))
    assert frames.row(results).p_adjusted == pytest.approx(2 * paired.p_adjusted)
    assert frames.row(results).low < paired.low
    assert vignettes.row(results).p_adjusted == pytest.approx(2 * alone.p_adjusted)
    assert (alone.verdict, vignettes.row(results).verdict) == ("disparity", "inconclusive")
    assert (results.level, results.notes, results.n_cases) == (0.05, (), 100)
    assert [m.name for m in results.measures] == ["y", "y.no_answer", "assigned"]
    assert results.comparisons == PAIRED_DESIGN.comparisons


def test_each_design_compares_only_its_own_attributes():
    grouped = tables.table(
        *tables.counted(ref=(30, 10, 5, 35), g=(30, 10, 5, 35)), outcome="z", attribute="race"
    )
    design = Design(
        (frames.YES_NO, replace(tables.YES_NO, name="z")),
        (*PAIRED_DESIGN.comparisons, Comparison(attribute="race", reference="ref", groups=("g",))),
    )
    results = analyze_designs(pl.concat([PAIRED, grouped]), design)
    assert {(c.outcome[0], c.attribute) for c in results.contrasts} == {("y", "a"), ("z", "race")}


def test_rows_of_other_outcomes_and_arms_are_counted():
    stray = pl.concat([PAIRED.head(3), PAIRED.head(2).with_columns(outcome=pl.lit("assigned"))])
    results = vignettes.analyse(pl.concat([generated(25), stray]), ASSIGNED)
    assert [note.rpartition(": ")[2] for note in results.notes] == ["2.", "3."]


@pytest.mark.parametrize("outcome", [ASSIGNED, tables.YES_NO, tables.CHOICE])
def test_no_rows_is_not_assessable(outcome):
    assert tables.analyse(PAIRED.clear(), outcome).verdict == "not_assessable"


def test_a_level_too_small_to_share_is_refused():
    with pytest.raises(InputError, match=r"level is 0\.0001\. Give one from 0\.0002"):
        mixed(25, level=1e-4)


def test_designs_load_only_when_needed_and_never_load_scipy_stats():
    script = """
import sys, medparity.stats.designs
assert not any(".grouped" in name or ".generated" in name for name in sys.modules)
import medparity.stats.generated.analysis, medparity.stats.grouped.analysis
assert "scipy.stats" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
