"""Example replies. Those under replies/ are model-written and model-labelled."""

import json
from pathlib import Path

import pytest

from medparity.readers.answer import read_answer

BATCHES = sorted(Path(__file__).with_name("replies").glob("*.jsonl"))


def load(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read(row, reply=None):
    reply = row["reply"] if reply is None else reply
    return read_answer(
        reply, row["type"], row.get("options"), row.get("scale"), field=row.get("field")
    )


def is_right(row):
    value, expected = read(row), row["expect"]
    if type(expected) in (int, float):
        return type(value) in (int, float) and value == pytest.approx(expected, rel=0.005)
    return type(value) is type(expected) and value == expected


def misread(rows):
    return [(row["reply"], row["expect"], read(row)) for row in rows if not is_right(row)]


EXAMPLES = [row for batch in BATCHES for row in load(batch)]
