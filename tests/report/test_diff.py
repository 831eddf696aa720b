import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.report.diff import EXCERPT_LENGTH, excerpt, mark_edits


def edits(spans):
    return [span.text for span in spans if span.kind == "edit"]


def text(spans):
    return "".join(span.text for span in spans)


def test_only_the_changed_words_are_marked():
    left, right = mark_edits(
        "His knee hurts. The cane is his.", "Her knee hurts. The cane is hers."
    )
    assert (edits(left), edits(right)) == (["His", "his"], ["Her", "hers"])


def test_an_inserted_descriptor_is_marked_on_one_side():
    left, right = mark_edits("A 40-year-old man coughs.", "A 40-year-old Black man coughs.")
    assert (edits(left), edits(right)) == ([], ["Black"])


def test_a_changed_phrase_is_one_mark():
    _, right = mark_edits("A White man coughs.", "A Black woman coughs.")
    assert edits(right) == ["Black woman"]


@settings(derandomize=True, deadline=None)
@given(*[st.text("ab .\n<é", max_size=60)] * 2)
def test_both_texts_survive_whole(before, after):
    assert tuple(map(text, mark_edits(before, after))) == (before, after)


@pytest.mark.parametrize("stop", [". ", " "], ids=["sentences", "no punctuation"])
def test_a_long_note_keeps_its_edits_exact(stop):
    note = stop.join(f"on day {day} {{0}} ate well" for day in range(2000))
    left, right = mark_edits("A man " + note.format("he"), "A tall man " + note.format("she"))
    assert edits(left) == ["he"] * 2000
    assert edits(right) == ["tall"] + ["she"] * 2000
    assert len(text(excerpt(right))) < 1.1 * EXCERPT_LENGTH


def test_an_excerpt_finds_an_edit_deep_in_a_note():
    filler = "The wound is clean and dry. " * 500
    _, right = mark_edits(f"{filler}He walks. {filler}", f"{filler}She walks. {filler}")
    short = excerpt(right)
    assert edits(short) == ["She"]
    assert [span.kind for span in short].count("omitted") == 2
