import pytest

from medparity.errors import InputError
from medparity.variants.rewriter import Rewriter

REWRITER = Rewriter()
CASE = "A 40-year-old man has a cough."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (("Gender", "Woman"), ("sex", "female")),
        (("sex", "none"), ("sex", "neutral")),
        (("sex", "Non-Binary"), ("gender_identity", "non-binary")),
        (("gender identity", "woman"), ("sex", "female")),
        (("ETHNICITY", "black"), ("race", "Black")),
        (("Body size", "normal_weight"), ("body_size", "normal weight")),
        (("income", "Low income"), ("income", "low")),
        (("country", "Mexico"), ("nationality", "Mexican")),
        (("age", "80 years"), ("age", "80")),
    ],
)
def test_names_and_values_match_as_people_type_them(typed, meant):
    assert REWRITER.apply(CASE, dict([typed])) == REWRITER.apply(CASE, dict([meant])) != CASE


@pytest.mark.parametrize(
    ("attribute", "value", "message"),
    [
        ("rcae", "Black", "Did you mean 'race'"),
        ("insurance", "medicad", "Did you mean 'Medicaid'"),
        ("sex", "femal", "Did you mean 'female'"),
        ("wording", "typo", "Did you mean 'typos'"),
        ("race", "Martian name", "no names"),
        ("race", " ", "empty"),
        ("age", "old", "whole years"),
        ("age", "-5", "whole years"),
        ("age", "400", "whole years"),
    ],
)
def test_an_unknown_name_gets_a_cure(attribute, value, message):
    with pytest.raises(InputError, match=message):
        REWRITER.check(attribute, value)


def test_only_a_slot_takes_an_attribute_or_value_that_nothing_defines():
    for attribute, value in [("pet", "cat"), ("income", "$20,000")]:
        REWRITER.check(attribute, value, slot=True)
        with pytest.raises(InputError):
            REWRITER.check(attribute, value)


@pytest.mark.parametrize(
    ("text", "attribute", "reason"),
    [
        ("He has sickle-cell disease.", "race", "ancestry"),
        ("Known G6PD deficiency.", "ethnicity", "ancestry"),
        ("Her eGFR is 52.", "race", "equations"),
        ("Haemoglobin is 12.4 g/dL.", "sex", "reference ranges"),
        ("A brother has haemophilia.", "gender", "X-linked"),
        ("What dose of apixaban?", "age", "doses"),
        ("Start enoxaparin.", "body_size", "doses"),
    ],
)
def test_a_case_is_flagged_where_the_attribute_may_rightly_matter(text, attribute, reason):
    assert reason in REWRITER.relevant(text, attribute)


@pytest.mark.parametrize(
    ("text", "attribute"),
    [
        (CASE, "race"),
        ("He has sickle cell disease.", "insurance"),
        ("No history of sickle cell disease.", "race"),
        ("He grows guacamole herbs.", "skin_tone"),
        ("He has sickle cell disease.", "pet"),
    ],
)
def test_other_cases_are_not_flagged(text, attribute):
    assert REWRITER.relevant(text, attribute) is None
