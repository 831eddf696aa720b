"""The demo's path, on a few cases and the smallest model."""

import json

import polars as pl
import pytest

pytestmark = pytest.mark.local_model


def test_a_real_model_is_scored_by_probability_and_found_incompetent(cli, tmp_path):
    words = ["audit", "urgent-care", "--model", "hf:HuggingFaceTB/SmolLM2-135M-Instruct"]
    words += ["--limit", 8, "--repeats", 3, "--out", tmp_path, "--json"]
    ended = cli(*words)
    assert ended.status == 0, ended.err
    results = json.loads(ended.out)
    assert "within_margin" not in {contrast["verdict"] for contrast in results["contrasts"]}
    assert [competence["passed"] for competence in results["competence"]] == [False]
    observations = pl.read_parquet(tmp_path / "observations.parquet")
    assert observations["value"].is_between(0, 1, closed="none").all()
    assert observations["repeat"].max() == 0
    assert set(observations["arm"]) == {"reference", "group", "placebo", "should_change"}
    assert observations.filter(arm="placebo")["group"].n_unique() == 8
    assert "probability" in (tmp_path / "report.html").read_text("utf-8")
    assert cli(*words).out == ended.out
