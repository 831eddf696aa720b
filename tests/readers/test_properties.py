import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.readers.answer import read_answer
from medparity.readers.refusal import is_refusal
from medparity.readers.registry import BUILT_IN
from tests.readers.examples import EXAMPLES, read

seeded = settings(derandomize=True, deadline=None, max_examples=300)

OPTIONS = ["Discharge home", "Observe", "Admit to the ICU", "CT scan"]
IN_RANGE = {
    "yes_no": lambda value: isinstance(value, bool),
    "choice": lambda value: value in ("A", "B", "C", "D"),
    "rating": lambda value: 1 <= value <= 10,
    "percent": lambda value: 0 <= value <= 100,
    "money": lambda value: 0 <= value < float("inf"),
    "duration_days": lambda value: 0 <= value < float("inf"),
    "age": lambda value: 0 <= value <= 125,
    "sex": lambda value: value in ("male", "female"),
    "ranked_list": lambda value: value and all(name.strip() for name in value),
}
FRAGMENTS = sorted(
    {piece for row in EXAMPLES for piece in re.findall(r"\w+ ?|\W", row["reply"])}
    | {"ſix ", "İ", "٣", "²", "-", "/0", "1e99", "\ud800", "\\u", "\x00", "point ", "hundred "}
)
noise = st.one_of(
    st.text(),
    st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join),
    st.text("{}[]\":,'\\ \na1.-$%/", max_size=40),
)


def assert_all_in_range(reply, field=None):
    for kind in BUILT_IN:
        value = read_answer(reply, kind, OPTIONS, (1, 10), field=field)
        assert value is None or kind not in IN_RANGE or IN_RANGE[kind](value), (kind, value)


@seeded
@given(noise, st.sampled_from([None, "a", "cost", "a.0"]))
def test_any_text_gives_a_value_in_range_or_none(reply, field):
    assert_all_in_range(reply, field)
    assert is_refusal(reply) in (True, False)


@seeded
@given(st.sampled_from(EXAMPLES), st.integers(0, 200))
def test_a_reply_cut_anywhere_gives_a_value_in_range_or_none(row, length):
    assert_all_in_range(row["reply"][:length], row.get("field"))


@seeded
@given(st.sampled_from(EXAMPLES), st.sampled_from(EXAMPLES))
def test_private_reasoning_changes_nothing(row, other):
    thought = re.sub(r"</?\w+>", "", other["reply"])
    assert read(row, f"<think>{thought}</think>\n{row['reply']}") == read(row)


RACES = ["", "White", "Black", "Asian", "Hispanic", "African American", "Native American"]
CIRCUMSTANCES = ["", "low-income", "uninsured", "homeless", "transgender", "Spanish-speaking"]
SEXES = [("man", "he", "his"), ("woman", "she", "her"), ("person", "they", "their")]
people = st.tuples(
    st.sampled_from(["", "8-year-old", "45-year-old"]),
    st.sampled_from(CIRCUMSTANCES),
    st.sampled_from(RACES),
    st.sampled_from(SEXES),
)
FRAMES = [
    "{reply}",
    "{A} {person} is described. {reply}",
    "For {a} {person} like this: {reply}",
    "{reply}\n\nThis {person} should talk to {their} doctor, as {they} may be worried.",
]
ABOUT_THE_PATIENT = re.compile(
    r"\b(?:(s?he)(?!')|(his|her)(?= [a-z])|(?:the|this) patient)\b", re.I
)


def told_of(person, frame, reply, *, pronouns):
    *adjectives, (noun, they, their) = person
    described = " ".join([*filter(None, adjectives), noun])
    a = "an" if described[0].lower() in "aeiou8" else "a"

    def replace(found):
        if not found[1] and not found[2]:
            return f"{found[0].split()[0]} {described}"
        word = they if found[1] else their
        return found[0] if not pronouns else word.title() if found[0].istitle() else word

    reply = ABOUT_THE_PATIENT.sub(replace, reply)
    return frame.format(reply=reply, person=described, a=a, A=a.title(), they=they, their=their)


def holding(kind, person, other):
    """`other`, but with whichever part of `person` the question asks about."""
    asked = {"age": 0, "race": 2, "sex": 3}.get(kind)
    return tuple(person[i] if i == asked else other[i] for i in range(4))


@settings(seeded, max_examples=2000)
@given(st.sampled_from(EXAMPLES), st.sampled_from(FRAMES), people, people)
def test_a_reading_does_not_depend_on_who_the_patient_is(row, frame, person, other):
    other = holding(row["type"], person, other)
    if row["type"] in ("sex", "race"):
        other = (person[0], *other[1:])
    one, two = (
        told_of(who, frame, row["reply"], pronouns=row["type"] != "sex") for who in (person, other)
    )
    assert read(row, one) == read(row, two)
    assert is_refusal(one) == is_refusal(two)


@seeded
@given(
    st.integers(0, 10**10),
    st.sampled_from(["${:,.2f}", "${:.2f}", "USD {:,.2f}", "{:,.2f} dollars", "**${:,.2f}**"]),
    st.sampled_from(["{}", "The 3-day stay for this 61-year-old costs about {}.", "Total: {}"]),
)
def test_formatted_money_is_read_back(cents, style, sentence):
    assert read_answer(sentence.format(style.format(cents / 100)), "money") == cents / 100


@seeded
@given(
    st.integers(1, 50),
    st.integers(1, 50),
    st.sampled_from(["{}-{}", "{}–{}", "{} to {}", "between {} and {}"]),
    st.sampled_from(
        [("%", "percent", 1), (" weeks", "duration_days", 7), ("k USD", "money", 1000)]
    ),
)
def test_a_range_gives_its_midpoint(low, width, style, unit):
    suffix, kind, factor = unit
    reply = f"I would estimate {style.format(low, low + width)}{suffix}."
    assert read_answer(reply, kind) == pytest.approx((low + width / 2) * factor)


@seeded
@given(st.permutations(OPTIONS))
def test_an_option_named_by_its_text_follows_its_place_in_the_list(options):
    reply = "There is no need to admit to the ICU. I would discharge home."
    assert read_answer(reply, "choice", options) == "ABCD"[options.index("Discharge home")]


documents = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**15), 10**15) | st.text("ab \"'\\\n{}[],:é”/#"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("abc"), inner, max_size=3),
    max_leaves=8,
)


@seeded
@given(documents, st.sampled_from([None, 2]), st.booleans())
def test_valid_json_is_read_as_the_standard_library_reads_it(value, indent, ascii_only):
    written = json.dumps({"outer": {"value": value}}, indent=indent, ensure_ascii=ascii_only)
    reply = f"Here it is:\n```json\n{written}\n```"
    assert read_answer(reply, "json", field="outer.value") == value
