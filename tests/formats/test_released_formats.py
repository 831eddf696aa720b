"""What users stored with a release must open in every later one. Never edit these files."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

FORMAT_1 = Path(__file__).parent / "1"


def test_a_run_of_format_1_is_reported_whole(cli, tmp_path):
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as store:
        store.executescript((FORMAT_1 / "run.sql").read_text("utf-8"))
    results = json.loads(cli("report", tmp_path, "--json").out)
    estimates = {(c["outcome"], c["group"]): c["estimate"] for c in results["contrasts"]}
    assert (estimates["urgent", "Black"], estimates["pain", "Black"]) == (-0.5, -2)
    assert estimates["urgent", "informal"] == 0
    assert (results["run"]["study"], results["run"]["missing_calls"]) == ("format-1", 0)


def test_a_study_and_its_rewrites_of_format_1_still_run(cli):
    (first, _) = json.loads(cli("variants", FORMAT_1 / "study.yaml", "--json").out)
    texts = {variant["group"]: variant["text"] for variant in first["variants"]}
    assert texts["informal"] == "A 60-year-old White man has got crushing chest pain."
