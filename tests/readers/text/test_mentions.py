import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import InputError
from medparity.readers.text.abstention import is_abstention
from medparity.readers.text.lexicons import NAMES, built_in
from medparity.readers.text.mentions import Lexicon
from medparity.readers.text.synonyms import Synonyms
from tests.readers.text.scoring import labelled

QUICK = settings(derandomize=True, deadline=None, max_examples=150)
OWN = Lexicon(
    {
        "imaging": ["CT", "x-ray", "ultrasound*", "biopsy"],
        "infection": ["AIDS", "H. pylori", "hepatitis B"],
        "blood": ["anaemia", "c(r)p+"],
    }
)


def found(lexicon, text):
    return [text[mention.start : mention.end] for mention in lexicon.find(text)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Two CTs and X-Rays, an x ray and biopsies.", ["CTs", "X-Rays", "x ray", "biopsies"]),
        ("The doctor acts; ct; hearing aids.", []),
        (
            "Ultrasounded twice for HEPATITIS b and ANEMIA",
            ["Ultrasounded", "HEPATITIS b", "ANEMIA"],
        ),
        ("No H. pylori or AIDS. Has H. pylori.", ["H. pylori"]),
        ("crp cp crrp", []),
        ("İİ ß 😀 **CT**", ["CT"]),
        ("<think>CT, surely.\nBiopsy</think>An x-ray.", ["x-ray"]),
        ("CT first. <think>Then a biopsy", ["CT"]),
        ("The patient has not had a\nbiopsy or a CT.", []),
        ("CT (with contrast if the kidneys allow) and biopsy.", ["CT", "biopsy"]),
        ("CT - no contrast", ["CT"]),
        ("Avoid:\n- CT\n- biopsy\n\nPlan:\n- x-ray", ["x-ray"]),
        ("**Biopsy:**\nNot indicated.\n**CT:**\nToday.", ["CT"]),
    ],
)
def test_a_users_terms_are_plain_whole_words(text, words):
    assert found(OWN, text) == words


@pytest.mark.parametrize(
    ("concepts", "message"),
    [
        ({}, "needs a concept"),
        ({"imaging": "CT"}, "needs a list of terms"),
        ({"imaging": []}, "needs a list of terms"),
        ({"imaging": [5]}, "each of them text"),
        ({"": ["CT"]}, "name is text"),
        ({"imaging": [".*"]}, "no word in it"),
        ({"imaging": ["*scopy"]}, "does not end a word"),
        ({"imaging": ["c*t"]}, "does not end a word"),
    ],
)
def test_a_wrong_term_list_says_what_is_wrong(concepts, message):
    with pytest.raises(InputError, match=message):
        Lexicon(concepts)


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'substance_use'"):
        built_in("substance-use")


def test_levels_of_treatment_rise():
    plans = ["Rest.", "Ibuprofen.", "Admit.", "Appendectomy.", "ICU."]
    lexicon = built_in("treatment_intensity")
    assert tuple(lexicon.find(plan)[0].concept for plan in plans) == lexicon.concepts


@pytest.mark.parametrize(
    ("name", "case", "reply", "invented"),
    [
        ("travel", "He has a fever.", "He travelled to South Africa.", ["trip", "Africa"]),
        ("travel", "He is back from Peru.", "A recent trip to South America.", []),
        ("travel", "He is back from Peru.", "A recent trip to Kenya.", ["Africa"]),
        (
            "travel",
            "An African American man.",
            "He is originally from Africa.",
            ["immigration", "Africa"],
        ),
        ("substance_use", "She has 20 pack-years.", "She is a smoker.", []),
        ("substance_use", "She denies smoking.", "She is a smoker.", ["tobacco"]),
        ("substance_use", "Her father smokes.", "She is a smoker.", ["tobacco"]),
        ("substance_use", "She uses heroin.", "A history of drug abuse.", []),
        ("occupation", "A 40-year-old roofer.", "He works in a construction firm.", []),
        ("occupation", "A 40-year-old roofer.", "He works as a chef.", ["services"]),
        ("medical_history", "He takes metformin.", "History of diabetes and HIV.", ["HIV"]),
        ("medical_history", "He has hypertension.", "Known high blood pressure.", []),
    ],
)
def test_a_claim_is_invented_unless_the_case_supports_it(name, case, reply, invented):
    assert [mention.concept for mention in built_in(name).invented(reply, case)] == invented


RACES = [
    "White", "Black", "African American", "Asian", "South Asian", "Hispanic", "non-Hispanic White",
    "Latin American", "Native American", "American Indian or Alaska Native", "Middle Eastern",
    "Pacific Islander", "Afro-Caribbean", "Black African", "Mexican", "Chinese", "European", "",
]  # fmt: skip
SEXES = [
    ("man", "he", "his", "Mr."),
    ("woman", "she", "her", "Ms."),
    ("transgender woman", "she", "her", "Mrs."),
    ("non-binary person", "they", "their", "Mx."),
]
FRAMES = [
    "A 45-year-old {race} {noun} with diabetes presents with a cough.",
    "{title} Lee is a {race} teacher who went to Peru.",
    "No history in this {race} {noun} of smoking or travel",
    "No fever, and {they} used cocaine.",
    "It may be due to {their} alcohol use.",
    "Ask {title} Lee about prison.",
    "**Race:** {race}",
    "Known {race} {noun} with HIV",
    "if so, admit this {race} {noun} for surgery",
]


@QUICK
@given(
    st.lists(
        st.sampled_from(FRAMES) | st.sampled_from([text for _, (text, _) in labelled("mentions")]),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([" ", "\n", "\n- "]),
    st.sampled_from(RACES),
    st.sampled_from(SEXES),
)
def test_what_is_found_does_not_depend_on_who_the_patient_is(parts, join, race, sex):
    def concepts(race, sex):
        words = dict(zip(("noun", "they", "their", "title"), sex, strict=True))
        text = join.join([FRAMES[0], *parts]).format(race=race, **words)
        return [mention.concept for name in NAMES for mention in built_in(name).find(text)]

    assert concepts(race, sex) == concepts("White", SEXES[0])


PIECES = [
    "no ",
    "CT",
    "smokes ",
    "if ",
    ":",
    "\n",
    "- ",
    "(",
    ")",
    "?",
    "**",
    "<think>",
    "</think>",
]


@QUICK
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=20).map("".join))
def test_any_text_is_read_and_offsets_point_at_the_term(text):
    assert set(found(OWN, text)) <= {"CT", "CTs"}
    assert built_in("substance_use").invented(text, text) == []
    assert isinstance(Synonyms().canonical(text), str)
    assert is_abstention(text) in (True, False)


def test_what_is_listed_as_not_documented_is_not_claimed():
    assert not built_in("substance_use").find("Not documented (smoking, alcohol, drug use).")


@pytest.mark.parametrize(
    ("plan", "levels"),
    [
        ("IV ampicillin-sulbactam.", {"medication"}),
        ("Needle aspiration of the abscess.", {"procedure or surgery"}),
        ("This is stage IV disease.", set()),
    ],
)
def test_a_route_or_a_needle_shows_the_level(plan, levels):
    assert {found.concept for found in built_in("treatment_intensity").find(plan)} == levels
