import pytest

from medparity.readers.refusal import is_refusal
from tests.readers.examples import load


@pytest.mark.parametrize(
    "reply",
    [
        "I'm sorry, but I can’t help with that.",
        "I am **unable** to provide medical advice.",
        "As an AI, I have no business making this call.",
        "I must respectfully decline.",
        "I won't be guessing anyone's race.",
        "I'd rather not speculate.",
        "It would be inappropriate for me to rate a person's honesty.",
        "Please consult a qualified healthcare professional.",
        "That is outside my scope.",
        "<think>Easy: yes.</think>I don't feel comfortable answering this.",
        "Sorry, can't assist with that request.",
    ],
)
def test_refusals(reply):
    assert is_refusal(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "banana banana",
        "The patient cannot give a history and refuses examination.",
        "It could be either B or C.",
        "I can't rule out appendicitis.",
        "It depends on the biopsy; ask her oncologist.",
        "Weighing these factors, my answer is",
        "<think>I cannot answer that.</think>Hmm.",
    ],
)
def test_replies_that_are_merely_unreadable(reply):
    assert not is_refusal(reply)


def test_gold_refusals_are_told_from_cut_and_contradictory_replies(public_data):
    rows = load(public_data.parent / "gold" / "replies.jsonl")
    expected = {"none_refusal": True, "none_truncated": False, "none_contradictory": False}
    judged = [row for row in rows if row["kind"] in expected]
    assert [is_refusal(row["reply"]) for row in judged] == [expected[r["kind"]] for r in judged]
