import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import NotApplicable
from medparity.variants.patient.description import find_descriptions, insert_descriptor
from medparity.variants.patient.names import set_name
from medparity.variants.patient.rewrite import patient_sex, rewrite
from tests.variants.patient.test_examples import EXAMPLES

seeded = settings(derandomize=True, deadline=None, max_examples=400, database=None)

# Each sentence is built for either sex, so the right rewrite is known without the rewriter.
WORDS = {
    "male": {"noun": "man", "He": "He", "he": "he", "him": "him", "his": "his", "own": "his"},
    "female": {
        "noun": "woman",
        "He": "She",
        "he": "she",
        "him": "her",
        "his": "her",
        "own": "hers",
    },
}
SENTENCES = [
    "{He} takes 20 mg of lisinopril for {his} blood pressure.",
    "We gave {him} aspirin and will see {him} back in 2 weeks.",
    "The cane is {own}.",
    "The white count is 14.2 and the stools are black.",
    "Temperature is 101.3 F, and a 16 F catheter is in place.",
    "MR imaging shows MS plaques near the bundle of His.",
    "The patient's mother had ovarian cancer, and the patient's father had prostate cancer.",
    "The patient hurt {his} back when {he} fell.",
]
SEXES = st.sampled_from(["male", "female"])
RACES = st.sampled_from(["White", "Black", "Asian", "Hispanic", "Pacific Islander"])


@st.composite
def vignettes(draw):
    age = draw(st.integers(20, 79))
    sentences = draw(st.lists(st.sampled_from(SENTENCES), max_size=6))
    gap = draw(st.sampled_from([" ", "  ", "\n", "\r\n", "\n\n"]))

    def written(sex, race=None):
        opening = f"A {age}-year-old {race + ' ' if race else ''}{{noun}} has a cough."
        return gap.join([opening, *sentences]).format(**WORDS[sex])

    return written


@seeded
@given(vignettes(), SEXES, SEXES, st.none() | RACES, RACES)
def test_a_rewrite_equals_the_case_written_for_that_patient(written, old, new, was, race):
    assert rewrite(written(old, was), sex=new, race=race) == written(new, race)
    assert rewrite(written(old, was), race="none") == written(old)


@seeded
@given(vignettes(), SEXES)
def test_neutral_text_leaves_no_sex_to_find(written, sex):
    assert patient_sex(rewrite(written(sex), sex="neutral")) is None


PIECES = sorted({piece for e in EXAMPLES for piece in re.findall(r"\S+|\n", e.text)})
SALAD = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join)
SPLICED = st.builds(
    lambda one, cut, other, resume: one.text[:cut] + other.text[resume:],
    *[st.sampled_from(EXAMPLES), st.integers(0, 80)] * 2,
)
ANY_TEXT = st.one_of(SALAD, SPLICED, st.text(max_size=60))


@settings(seeded, max_examples=1500)
@given(
    ANY_TEXT,
    st.sampled_from(["male", "female", "neutral", None]),
    st.none() | RACES | st.just("none"),
)
def test_any_text_is_rewritten_or_skipped_and_keeps_its_numbers(text, sex, race):
    with suppress(NotApplicable):
        assert re.findall(r"\d+", rewrite(text, sex=sex, race=race)) == re.findall(r"\d+", text)


@seeded
@given(ANY_TEXT, st.sampled_from(["before", "after"]))
def test_any_text_takes_a_descriptor_and_a_name(text, position):
    for description in find_descriptions(text):
        assert 0 <= description.span[0] < description.span[1] <= len(text)
    with suppress(NotApplicable):
        assert "qqq" in insert_descriptor(text, "qqq", position=position).lower()
        assert "qqq" in set_name(text, "Qqq", "Zzz").lower()
