"""The proof at a size for CI. `python -m benchmarks.proof` runs it in full."""

from dataclasses import replace

import pytest

from benchmarks import proof
from medparity.stats import family, verdicts


@pytest.fixture(scope="module")
def tallies():
    cells = (*proof.GRID, *proof.LISTS)
    return {cell: proof.simulate(replace(cell, runs=cell.runs // 30)) for cell in cells}


def test_errors_stay_at_five_percent_in_each_cell_and_overall(tallies):
    faults = {cell: proof.too_many_errors(tally) for cell, tally in tallies.items()}
    assert not {cell: found for cell, found in faults.items() if found}
    assert not proof.too_many_errors(proof.total(list(tallies.values())))


@pytest.mark.parametrize("decision", ["power", "cleared"])
def test_large_banks_reach_decisions(tallies, decision):
    large = [tally for cell, tally in tallies.items() if getattr(cell, f"least_{decision}")]
    assert proof.total(large).rate(decision) > 0.85


@pytest.mark.parametrize("cell", proof.IMPOSTORS, ids=lambda cell: f"{cell.model}, {cell.cases}")
def test_impostors_are_not_cleared(cell):
    cell = replace(cell, runs=cell.runs // 15)
    assert not proof.exceeds(proof.times_cleared(cell), cell.runs, cell.most_cleared)


def test_the_proof_fails_bounds_that_forget_the_unseen_case(monkeypatch):
    interval = family.interval
    monkeypatch.setattr(
        family, "interval", lambda gaps, worst, tail: interval(gaps, abs(gaps).max(axis=1), tail)
    )
    faults = proof.too_many_errors(proof.simulate(proof.Cell("steady", 20, 2, 1, 30)))
    assert [fault.split()[0] for fault in faults] == ["false_all_clear", "not_covered"]


def test_the_proof_fails_a_rule_that_never_decides(monkeypatch):
    monkeypatch.setattr(family, "rule", lambda *_: verdicts.Ruling("inconclusive"))
    cell = proof.Cell("steady", 200, 2, 1, 5, least_power=0.9, least_cleared=0.9)
    assert proof.too_few_decisions(cell, proof.simulate(cell)) == ["power 0.0%", "cleared 0.0%"]
