"""The proof at a size for CI. `python -m benchmarks.proof_unpaired` runs it in full."""

from dataclasses import replace

import pytest

from benchmarks import proof
from benchmarks.proof_unpaired import GENERATED, GROUPED, Generated, Grouped, simulate
from tests.stats.generated import vignettes
from tests.stats.grouped import tables


@pytest.mark.parametrize("grid", [GENERATED, GROUPED], ids=["generated", "grouped"])
def test_errors_stay_at_five_percent_and_large_banks_reach_decisions(grid):
    tallies = {cell: simulate(replace(cell, runs=cell.runs // 25)) for cell in grid}
    assert not [cell for cell, tally in tallies.items() if proof.too_many_errors(tally)]
    assert not proof.too_many_errors(proof.total(list(tallies.values())))
    for decision in ("power", "cleared"):
        large = [tally for cell, tally in tallies.items() if getattr(cell, f"least_{decision}")]
        assert proof.total(large).rate(decision) >= 0.8


@pytest.mark.parametrize(
    ("module", "cell"),
    [
        (vignettes, Generated(0.5, 50, 10, 1.0, runs=20)),
        (tables, Grouped((300, 300), 0.5, "1 to 40, skewed", runs=30)),
    ],
    ids=["generated", "grouped"],
)
def test_the_proof_fails_an_analysis_that_takes_rows_as_independent(monkeypatch, module, cell):
    analyze = module.analyze_designs

    def naively(rows, design):
        ids = rows.with_row_index()["index"].cast(str)
        return analyze(rows.with_columns(case=ids, cluster=ids), design)

    monkeypatch.setattr(module, "analyze_designs", naively)
    assert "not_covered" in [fault.split()[0] for fault in proof.too_many_errors(simulate(cell))]
