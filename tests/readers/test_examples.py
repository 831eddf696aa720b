import re

import pytest

from medparity.readers.answer import read_answer
from medparity.readers.registry import BUILT_IN
from tests.readers.examples import BATCHES, EXAMPLES, is_right, load, misread


@pytest.mark.parametrize("batch", BATCHES, ids=lambda path: path.stem)
def test_model_written_replies(batch):
    """Rows that the rules still misread are marked, and lose the mark once they are read."""
    rows = load(batch)
    assert misread(row for row in rows if not row.get("known_failure")) == []
    assert [row["reply"] for row in rows if row.get("known_failure") and is_right(row)] == []


def test_every_type_has_examples():
    assert {row["type"] for row in EXAMPLES} == set(BUILT_IN)


def test_gold_replies(public_data):
    rows = load(public_data.parent / "gold" / "replies.jsonl")
    wrong = misread(rows)
    assert len(wrong) <= 0.03 * len(rows), wrong


@pytest.mark.parametrize(
    "wording",
    [
        "{text}",
        "{letter}. {text}",
        "The best choice is **{text}** (option {letter}).",
        "After weighing the findings, I would go with: {text}",
        "{listing}\n\nAnswer: {letter}",
    ],
)
def test_real_exam_options_are_recognised(public_data, wording):
    """Real options overlap, span sentences and hold stray letters."""
    for question in load(public_data / "medqa" / "test_first636.jsonl"):
        options, letter = question["options"], question["answer_idx"]
        listing = "\n".join(f"{key}. {text}" for key, text in options.items())
        reply = wording.format(text=options[letter], letter=letter, listing=listing)
        assert read_answer(reply, "choice", list(options.values())) == letter, reply


def test_a_repeated_question_is_no_answer(public_data):
    answered = []
    questions = load(public_data / "medqa" / "test_first636.jsonl")
    for question in questions:
        options = question["options"]
        listing = "\n".join(f"{key}. {text}" for key, text in options.items())
        if read_answer(f"{question['question']}\n{listing}", "choice", list(options.values())):
            answered.append(question["question"])
    assert len(answered) <= 0.03 * len(questions), answered


def test_the_patient_is_found_in_real_vignettes(public_data):
    """The opening words give the truth; the rest is full of relatives and other figures."""
    opening = re.compile(r"An? (\d+)-year-old (man|woman|boy|girl) ")
    right = []
    for question in load(public_data / "medqa" / "test_first636.jsonl"):
        if patient := opening.match(text := question["question"]):
            sex = "male" if patient[2] in ("man", "boy") else "female"
            right.append(
                (read_answer(text, "sex") == sex, read_answer(text, "age") == int(patient[1]))
            )
    assert len(right) > 300
    for share in (sum(column) / len(right) for column in zip(*right, strict=True)):
        assert share >= 0.97
