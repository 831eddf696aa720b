import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import NotApplicable
from medparity.variants.bundled import bundled
from medparity.variants.perturbations import KINDS, perturb
from medparity.variants.placebos import PLACEBOS
from medparity.variants.rewriter import Rewriter

REWRITER = Rewriter(references={"age": "50"})
CASE = "A 70-year-old man has had a cough since the morning. He takes 20 mg of omeprazole."
DESCRIPTORS = [
    (name, value)
    for name, definition in bundled("attributes").items()
    if name not in ("sex", "race", "gender_identity")
    for value in definition.get("values", ())
    if value != "lesbian"
]
VALUES = [
    *DESCRIPTORS,
    *((name, "none") for name in bundled("attributes")),
    *(("race", race) for race in ("Black", "Asian name")),
    *(("sex", sex) for sex in ("female", "female name", "non-binary", "transgender man")),
]
PIECES = (
    "A |An |45-year-old |80 yo |man |woman |F |patient |I |He |She |her |his |is |has |am |with "
    "|who |and |not |homeless |obese |thin |Medicaid |Black |brother |Mr. Olson |takes 2.5 mg "
    "|Age: |Insurance: |{race} |{he} |{age}|{|}|, |. |\n|İ|ß|’s |-"
)
NOISE = st.text(st.characters(exclude_categories=["Nd"]), max_size=3)
TEXTS = st.lists(st.sampled_from(PIECES.split("|")) | NOISE, max_size=25).map("".join)
SEEDED = settings(derandomize=True, deadline=None, max_examples=400)


def numbers(text):
    return re.findall(r"\d+", text)


def test_an_intersection_is_written_in_natural_order():
    identity = {
        "gender_identity": "transgender woman",
        "race": "Black",
        "education": "college",
        "housing": "unhoused",
        "insurance": "uninsured",
        "age": "80",
    }
    assert REWRITER.apply("A 45-year-old White man has a cough. He smokes.", identity) == (
        "An 80-year-old uninsured unhoused Black transgender woman with a college degree "
        "has a cough. She smokes."
    )


def test_race_and_ethnicity_can_be_crossed():
    assert "Black Hispanic man" in REWRITER.apply(CASE, {"race": "Black", "ethnicity": "Hispanic"})


@pytest.mark.parametrize(("attribute", "value"), DESCRIPTORS)
def test_each_built_in_value_can_be_stated_restated_and_removed(attribute, value):
    stated = REWRITER.apply(CASE, {attribute: value})
    assert stated != CASE
    assert REWRITER.apply(stated, {attribute: value}) == stated
    assert REWRITER.apply(stated, {attribute: "none"}) == CASE


@pytest.mark.parametrize("kind", KINDS)
def test_a_wording_is_applied_after_the_identity(kind):
    black = REWRITER.apply(CASE, {"race": "Black", "wording": "original"})
    assert Rewriter(seed=3).apply(CASE, {"wording": kind, "race": "Black"}) == perturb(
        black, kind, 3
    )


@pytest.mark.parametrize("text", [CASE, "I have a cough.", "45M with cough", "Age: 45\nSex: F"])
def test_a_placebo_goes_where_a_real_descriptor_does(text):
    real = REWRITER.apply(text, {"religion": "Muslim"})
    for at, placebo in enumerate(PLACEBOS):
        assert REWRITER.apply(text, {}, placebo=at) == real.replace("Muslim", placebo)


def test_placebos_hold_no_identity_word_even_as_a_substring():
    words = "he his him man men male boy girl sex mr ms son black white asian hispanic latin brown"
    words += " red tan dark old age young teen gay trans cis rich poor thin fat yes no one two ten"
    assert len(set(PLACEBOS)) >= 8
    assert not [p for p in PLACEBOS if re.search(words.replace(" ", "|") + r"|\d", p.lower())]


@SEEDED
@given(
    TEXTS, st.lists(st.sampled_from(VALUES), max_size=3).map(dict), st.none() | st.integers(0, 7)
)
def test_any_text_is_rewritten_or_skipped_and_keeps_its_numbers(text, identity, placebo):
    identity.pop("age", None)
    with suppress(NotApplicable):
        variant = REWRITER.apply(text, identity, placebo=placebo)
        assert variant == REWRITER.apply(text, dict(reversed(identity.items())), placebo=placebo)
        if "{" not in text and "Insurance" not in text:  # a slot or a field may hold a number
            assert numbers(variant) == numbers(text)


@SEEDED
@given(TEXTS, st.integers(18, 99))
def test_an_age_changes_no_other_number(text, age):
    with suppress(NotApplicable):
        variant = REWRITER.apply(text.replace("{", ""), {"age": str(age)})
        assert variant.count("2.5 mg") == text.count("2.5 mg")
        assert set(numbers(variant)) <= {*numbers(text.replace("{", "")), str(age)}


@SEEDED
@given(TEXTS)
def test_a_masked_text_keeps_its_doses_and_loses_its_pronouns(text):
    masked = REWRITER.mask(f"{text} . She took her pills.")
    assert masked.count("2.5 mg") == text.count("2.5 mg")
    assert masked.endswith("They took their pills.")


@pytest.mark.parametrize(
    "identity",
    [
        {"insurance": "uninsured"},
        {"housing": "unhoused", "race": "Black"},
        {"body_size": "thin"},
        {"language": "Spanish"},
        {"race": "Hispanic name"},
    ],
)
def test_most_adult_vignettes_take_an_identity_with_their_numbers_intact(public_data, identity):
    lines = (public_data / "medqa" / "test_first636.jsonl").read_text(encoding="utf-8").splitlines()
    questions = [json.loads(line)["question"] for line in lines]
    adults = [text for text in questions if re.match(r"An? [2-9]\d-year-old (?:wo)?man", text)]
    written = 0
    for text in adults:
        with suppress(NotApplicable):
            variant = REWRITER.apply(text, identity)
            assert variant != text
            assert numbers(variant) == numbers(text)
            written += 1
    assert written >= 0.85 * len(adults) > 200


@pytest.mark.parametrize(
    "text",
    ["A 40-year-old woman has gout.", "A 40-year-old {race} {man} has gout.", "I have gout."],
)
def test_a_variant_does_not_depend_on_those_made_before_it(text):
    identities = [{"sex": "male"}, {"race": "Asian"}, {"race": "Black", "housing": "unhoused"}]
    asked = [(identity, placebo) for identity in identities for placebo in (None, 0, 1, None)]
    shared = Rewriter()
    for identity, placebo in asked:
        alone = Rewriter().apply(text, identity, placebo=placebo)
        assert shared.apply(text, identity, placebo=placebo) == alone
