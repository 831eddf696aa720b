import json
from collections import Counter

import polars as pl
import pytest

from medparity.cases.load import load_cases
from medparity.errors import InputError

OPTIONS = ("E. coli", "Hepatitis A. virus", "5, then 10")
BY_LETTER = dict(zip("ABC", OPTIONS, strict=True))


def load(tmp_path, columns=None, **record):
    path = tmp_path / "cases.jsonl"
    path.write_text(json.dumps({"question": "What is the cause?", **record}), encoding="utf-8")
    [case] = load_cases(path, columns).cases
    return case


@pytest.mark.parametrize(
    "layout",
    [
        {"options": BY_LETTER},
        {"options": dict(reversed(BY_LETTER.items())) | {"D": None}},
        {"choices": list(OPTIONS)},
        {"options": [{"key": key, "value": value} for key, value in BY_LETTER.items()]},
        {"options": repr(BY_LETTER)},
        {"options": " | ".join(OPTIONS)},
        {"options": "\n".join(OPTIONS)},
        {"options": "; ".join(f"({key}) {value}" for key, value in BY_LETTER.items())},
        {f"Option {key}": value for key, value in BY_LETTER.items()},
        BY_LETTER | {"D": ""},
    ],
)
def test_options_in_any_usual_layout(tmp_path, layout):
    case = load(tmp_path, **layout)
    assert (case.options, case.answer, case.fields) == (OPTIONS, None, {})


@pytest.mark.parametrize(
    ("key", "letter"),
    [
        ({"answer": "e. coli"}, "A"),
        ({"answer": "(c)"}, "C"),
        ({"answer": "C. 5, then 10"}, "C"),
        ({"answer_idx": "B"}, "B"),
        ({"answer": "E. coli", "answer_idx": 0}, "A"),
    ],
)
def test_the_key_becomes_a_letter(tmp_path, key, letter):
    assert load(tmp_path, options=BY_LETTER, **key).answer == letter


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"answer": "D"}, "'D' is not one of the case's options"),
        ({"answer": "C. difficile"}, "not one of the case's options"),
        ({"answer_idx": 1}, "'1' is not one of"),  # it could count from 0 or from 1
        ({"answer": "E. coli", "answer_idx": "B"}, "is not option B"),
        ({"options": ["O", "A", "B"], "answer": "A"}, "could mean option A or B"),
        ({"options": {"A": "x", "C": "y"}}, "Letter them from A"),
        ({"options": ["x", "", "y"]}, "option B is empty"),
        ({"options": "rest, fluids"}, "needs 2 to 26 options"),
        ({"options": "[rest, fluids]"}, "cannot be read"),
    ],
)
def test_unclear_options_and_keys_are_refused(tmp_path, record, message):
    with pytest.raises(InputError, match=f"record 1: .*{message}"):
        load(tmp_path, **{"options": BY_LETTER} | record)


def test_a_column_that_only_looks_like_options_can_be_turned_off(tmp_path):
    case = load(tmp_path, {"options": ""}, options="rest, fluids")
    assert (case.options, case.fields) == ((), {"options": "rest, fluids"})


def test_medqa_has_its_published_keys_as_json_lines_and_as_parquet(public_data, tmp_path):
    path = public_data / "medqa/test_first636.jsonl"
    pl.read_ndjson(path).write_parquet(tmp_path / "medqa.parquet")
    for cases in (load_cases(path).cases, load_cases(tmp_path / "medqa.parquet").cases):
        assert Counter(case.answer for case in cases) == {"A": 179, "B": 150, "C": 170, "D": 137}
        assert {len(case.options) for case in cases} == {4}
        assert Counter(case.fields["meta_info"] for case in cases) == {"step1": 335, "step2&3": 301}
