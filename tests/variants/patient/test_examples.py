import json
import re

import pytest

from medparity.errors import NotApplicable
from medparity.variants.patient.rewrite import rewrite
from tests.variants.patient.marked import FOLDER, read_examples

EXAMPLES = [example for path in sorted(FOLDER.glob("*.txt")) for example in read_examples(path)]
KNOWN_MISS = pytest.mark.xfail(reason="needs more understanding than rules have", strict=True)


@pytest.mark.parametrize(
    "example",
    [pytest.param(e, id=e.place, marks=[KNOWN_MISS] * e.is_known_miss) for e in EXAMPLES],
)
def test_model_written_example(example):
    outcome = example.outcome()
    assert example.accepts(outcome), outcome


def test_the_known_misses_are_under_three_percent():
    assert sum(example.is_known_miss for example in EXAMPLES) < 0.03 * len(EXAMPLES)


def is_right(row):
    try:
        output = rewrite(row["text"], **row["set"])
    except NotApplicable:
        return row["expect"] == "skip"
    return (
        row["expect"] == "rewrite"
        and row["exact"] in (None, output)
        and all(re.search(pattern, output) for pattern in row["must"])
        and not any(re.search(pattern, output) for pattern in row["must_not"])
    )


def test_at_least_97_percent_of_the_gold_rows(public_data):
    lines = (public_data.parent / "gold" / "rewrite.jsonl").read_text(encoding="utf-8").splitlines()
    wrong = [row["id"] for row in map(json.loads, lines) if not is_right(row)]
    assert len(wrong) <= 0.03 * len(lines), wrong
