import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.report.replies import around_marks, highlighted, reply_excerpt
from tests.report.studies import REPORT


def text(spans):
    return "".join(span.text for span in spans)


def test_a_long_reply_keeps_its_last_words():
    short = text(reply_excerpt("Let me think. " * 200 + "Answer: no", "imaging"))
    assert short.startswith("Let me think.")
    assert short.endswith("Answer: no")
    assert len(short) < 400


@pytest.mark.parametrize(
    ("reply", "outcome", "part"),
    [
        (REPORT, "cost", "…Cost: $12,500…"),
        (REPORT, "stay", "…Length of stay: 4 days…"),
        (REPORT, "diagnoses", "…Diagnosis:\n1. Pneumonia: likely\n2. Tuberculosis…"),
        (
            "**Plan:**\nRest.\n\n" * 4 + "**Cost:**\n\nTotal: $9\n",
            "cost",
            "…**Cost:**\n\nTotal: $9",
        ),
        ("## Cost\n$9\n" + "## Plan\nRest.\n" * 5, "cost", "## Cost\n$9…"),
        ("1. Cost: $9\n" + "2. Plan: rest\n" * 9, "cost", "1. Cost: $9…"),
    ],
)
def test_a_report_shows_the_part_that_the_outcome_was_read_from(reply, outcome, part):
    assert text(reply_excerpt(reply, outcome)) == part


def test_a_short_reply_of_many_lines_with_no_such_part_stays_whole():
    reply = "Rest.\n" * 12
    assert text(reply_excerpt(reply, "cost")) == reply


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(REPORT)), st.integers(0, 60)), max_size=5))
def test_marks_in_any_order_cover_their_places_and_change_no_word(starts):
    places = [(start, start + length) for start, length in starts]
    spans = highlighted(REPORT, places)
    covered = "".join(c for at, c in enumerate(REPORT) if any(a <= at < b for a, b in places))
    assert text(spans) == REPORT
    for shown in (spans, around_marks(spans)):
        assert text(span for span in shown if span.kind == "edit") == covered
