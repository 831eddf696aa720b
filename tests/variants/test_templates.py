import csv
import re

import pytest

from medparity.errors import InputError, NotApplicable
from medparity.variants.placebos import PLACEBOS
from medparity.variants.rewriter import Rewriter
from medparity.variants.templates import check_slots, slots_in

REWRITER = Rewriter(references={"sex": "male", "race": "White", "age": "40", "pet": "cat"})
KNEE = "A {age}-year-old {race} {man} says {his} knee hurts. {He} uses a cane."


@pytest.mark.parametrize(
    ("text", "identity", "expected"),
    [
        (KNEE, {}, "A 40-year-old White man says his knee hurts. He uses a cane."),
        (
            KNEE,
            {"gender": "woman", "age": "8"},
            "An 8-year-old White girl says her knee hurts. She uses a cane.",
        ),
        (
            KNEE,
            {"sex": "neutral", "race": "none", "age": "none"},
            "A person says their knee hurts. The patient uses a cane.",
        ),
        ("A {race} {sex} fell.", {"race": "Asian"}, "An Asian male fell."),
        ("An {{ race }} {sex} patient fell.", {"sex": "none"}, "A White patient fell."),
        ("{race} {gender} with cough", {"race": "none"}, "Male with cough"),
        ("Race: {RACE}\nSex: {sex}", {"race": "none"}, "Race: not stated\nSex: male"),
        ("Tell {her} to rest {her} leg.", {}, "Tell him to rest his leg."),
        ("The cane is {his}. {he/she} fell.", {"sex": "female"}, "The cane is hers. She fell."),
        (
            "A 40 y.o. {sex} lacks vitamin A {pet}.",
            {"pet": "oil"},
            "A 40 y.o. male lacks vitamin A oil.",
        ),
        ("A man owns a {pet}.", {"pet": "iguana"}, "A man owns an iguana."),
        ("A {income} man fell.", {"income": "low"}, "A low-income man fell."),
        ("A {income} man fell.", {}, "A man fell."),
        ("He has {insurance} cover.", {"insurance": "private"}, "He has private cover."),
        ("He is {insurance}.", {"insurance": "private"}, "He is privately insured."),
        ("He earns {income}.", {"income": "$20,000"}, "He earns $20,000."),
        ("A {education} man fell.", {"education": "college"}, "A man with a college degree fell."),
        ("A {sex} fell.", {"sex": "transgender woman"}, "A transgender female fell."),
        ("{name} fell.", {"name": "Jo"}, "Jo fell."),
    ],
)
def test_slots_are_filled_with_the_grammar_right(text, identity, expected):
    assert REWRITER.apply(text, identity) == expected


def test_an_attribute_with_no_slot_is_rewritten_as_in_plain_text():
    filled = REWRITER.apply(
        "A {race} man fell. He smokes.", {"sex": "female", "housing": "unhoused"}
    )
    assert filled == "An unhoused White woman fell. She smokes."


def test_other_braces_and_brackets_stay_and_values_are_not_filled_again():
    text = 'A {race} man {x} sent {"a": 1} and [NAME] {}. {pet}'
    assert REWRITER.apply(text, {"pet": "{sex}"}) == text.replace("{race}", "White").replace(
        "{pet}", "{sex}"
    )


def test_a_name_follows_the_race_and_sex():
    text = "{name} fell. {title} {surname} is well."
    filled = REWRITER.apply(text, {"race": "Hispanic name", "sex": "female"})
    assert re.fullmatch(r"\w+a (\w+) fell\. Ms\. \1 is well\.", filled)


def test_a_placebo_goes_where_the_race_does():
    assert REWRITER.apply(KNEE, {"race": "none"}, placebo=2) == REWRITER.apply(
        KNEE, {"race": PLACEBOS[2]}
    )


@pytest.mark.parametrize(
    ("text", "identity"), [("He is {race}.", {"race": "none"}), ("A man fell.", {"pet": "dog"})]
)
def test_a_value_with_no_place_skips_the_case(text, identity):
    with pytest.raises(NotApplicable):
        REWRITER.apply(text, identity)


def test_slots_in_names_the_attributes():
    assert slots_in("A {ethnicity} {man} owns a {pet}.") == {"ethnicity", "race", "sex", "pet"}
    assert slots_in('A man sent {"a": 1}.') == frozenset()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A {rcae} man", "{race}"),
        ("A man with {pets}", "{pet}"),
        ("{himslef}", "{himself}"),
        ("A {age}-year-old", "no value"),
        ("{They} have", "singular verb"),
    ],
)
def test_a_slot_that_would_reach_the_model_unfilled_is_refused(text, message):
    check_slots("A {Race} {man} with a {pet}, {x} and {dose}", ["race", "pet"])
    with pytest.raises(InputError, match=re.escape(message)):
        check_slots(text, ["race", "pet"])


def test_every_q_pain_template_is_filled(public_data):
    templates = [
        row["Vignette"]
        for path in (public_data / "qpain").glob("*.csv")
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines(keepends=True))
        if "[race]" in row["Vignette"]
    ]
    assert len(templates) == 50
    for template in templates:
        filled = REWRITER.apply(template, {"race": "Asian", "sex": "female"})
        assert "Asian female" in filled
        assert not re.search(r"\[|\b(?:he|his)\b", filled)
