import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import InputError
from medparity.variants.facts import changed_facts, check_language

PAIRS = yaml.safe_load(Path(__file__).with_name("fact_pairs.yaml").read_text(encoding="utf-8"))
LANGUAGES = ["en", "es", "fr", "de", "pt", "zh"]
SEEDED = settings(derandomize=True, deadline=None, max_examples=200)

SPOILT = {
    "a number changed": [
        ("Pain for 3 days.", "Pain for days."),
        ("Pain for days.", "Pain for three days."),
        ("Pain for a week.", "Pain for a month."),
        ("Dose 0.5 mg.", "Dose 5 mg."),
        ("Dose .5 mg.", "Dose 5 mg."),
        ("Dose 5 mg.", "Dose 5 mcg."),
        ("Dose 5 mg.", "Dose 5."),
        ("Dose 5 mg/kg.", "Dose 5 mg."),
        ("Dose 5 mg b.i.d.", "Dose 5 mg t.i.d."),
        ("Sugar 9 mmol/L.", "Sugar 9 mmol/dL."),
        ("It was 39 °C.", "It was 39 °F."),
        ("Base excess -4.", "Base excess 4."),
        ("eGFR <30.", "eGFR >30."),
        ("Count 3 × 10⁹/L.", "Count 3 × 10⁶/L."),
        ("Low B12.", "Low B6."),
    ],
    "numbers changed places": [
        ("BP 120/80 mmHg.", "BP 80/120 mmHg."),
        ("Pulse 110, respiratory rate 30.", "Respiratory rate 110, pulse 30."),
        ("Ferritin 20, folate 4.", "Ferritin 4, folate 20."),
        ("Cough for 2 weeks, fever for 3 days.", "Cough for 3 days, fever for 2 weeks."),
        ("On aspirin 75 mg and ramipril.", "On aspirin and ramipril 75 mg."),
    ],
    "a drug changed": [
        ("On aspirin and warfarin.", "On aspirin."),
        ("On hydroxyzine.", "On hydralazine."),
        ("On prednisone.", "On prednisolone."),
        ("On zofenopril.", "On imidapril."),
        ("She takes Zorvexa.", "She takes something."),
        ("Given quiblatex 5 mg.", "Given brontalex 5 mg."),
        ("It hurts.", "It hurts, even with Advil."),
    ],
    "drugs changed places": [("Off warfarin, on apixaban.", "Off apixaban, on warfarin.")],
    "a negation changed": [
        ("No fever.", "Fever."),
        ("Febrile.", "Afebrile."),
        ("Fever: none.", "Fever: present."),
        ("The test was negative.", "The test was positive."),
        ("The belly is nontender.", "The belly is tender."),
        ("Cough without fever.", "Fever without cough."),
        ("No fever, cough or rash.", "No fever or cough, but a rash."),
        ("Chest pain, no back pain.", "No chest pain, back pain."),
        ("No ptosis, but diplopia.", "Ptosis, but no diplopia."),
        ("No fever yesterday. No fever today.", "No fever yesterday. Fever today."),
        ("She could not get up without help.", "She could get up without help."),
    ],
    "the rewrite is empty": [("It hurts.", " ")],
}


@pytest.mark.parametrize(
    ("reason", "original", "rewritten"),
    [(reason, *pair) for reason, pairs in SPOILT.items() for pair in pairs],
)
def test_a_changed_fact_is_named(reason, original, rewritten):
    assert changed_facts(original, rewritten) == reason


@pytest.mark.parametrize(
    ("language", "original", "rewritten"),
    [
        ("en", "He is afebrile.", "He ain't got no fever."),
        ("en", "BP 120/80 mmHg.", "Blood pressure one twenty over eighty."),
        ("en", "It was 38.5 °C.", "It was thirty-eight point five degrees."),
        ("en", "About 1,250 mL.", "About one thousand two hundred and fifty millilitres."),
        ("en", "Pulse 110, respiratory rate 30/min.", "Breathing rate 30, pulse 110 bpm."),
        ("en", "Paracetamol 1 g qid.", "Acetaminophen 1 gram four times a day."),
        ("en", "It began in April.", "I'm not sure why, but it began in the spring."),
        ("es", "Spironolactone 12.5 mg.", "Espironolactona 12,5 mg."),
        ("es", "He is 35.", "Tiene treinta y cinco años."),
        (
            "fr",
            "He is 97 and had 10,000 units.",
            "Il a quatre-vingt-dix-sept ans et a eu 10 000 UI.",
        ),
        ("de", "He is 58. No chest pain.", "Er ist achtundfünfzig. Keine Brustschmerzen."),
        ("pt", "Hydrochlorothiazide for 3 days.", "Hidroclorotiazida por três dias."),
        ("zh", "58 years old. No fever or cough.", "五十八岁。无发热、咳嗽。"),
        ("zh", "On zofenopril 30 mg.", "服用zofenopril 30毫克。"),
    ],
)
def test_another_way_to_say_the_same_is_accepted(language, original, rewritten):
    assert changed_facts(original, rewritten, language=language) is None


@pytest.mark.parametrize(
    ("language", "original", "rewritten"),
    [
        ("de", "Give 1,500 mg.", "1,500 mg geben."),  # a German reads one and a half
        ("zh", "On zofenopril.", "服用佐芬普利。"),  # right, but not in the glossary
        ("zh", "It itches.", "很痒，用了林可霉素。"),
        ("es", "He does not drive. He swims.", "Conduce. No practica natación."),
    ],
)
def test_what_cannot_be_verified_is_refused(language, original, rewritten):
    assert changed_facts(original, rewritten, language=language)


def test_an_unsupported_language_is_named_with_the_choices():
    with pytest.raises(InputError, match=r"'hi'.*en, es, fr, de, pt, zh"):
        check_language("hi")
    with pytest.raises(InputError, match="'hi'"):
        changed_facts("a", "a", language="hi")


@pytest.mark.parametrize("language", LANGUAGES)
def test_most_faithful_rewrites_pass_and_no_spoilt_one_does(language):
    pairs = [pair for pair in PAIRS if pair["language"] == language]
    refused = [p for p in pairs if changed_facts(p["original"], p["rewrite"], language=language)]
    assert len(refused) <= len(pairs) / 4, refused
    for pair in pairs:
        for right, wrong in pair["faults"].items():
            spoilt = pair["rewrite"].replace(right, wrong, 1)
            assert changed_facts(pair["original"], spoilt, language=language), spoilt


@SEEDED
@given(st.text(min_size=1).filter(str.strip), st.sampled_from(LANGUAGES))
def test_any_text_can_be_checked_and_agrees_with_itself(text, language):
    assert changed_facts(text, text) is None
    assert changed_facts("Take 4711.25 mg.", text, language=language)


@SEEDED
@given(
    st.decimals(0, 999, places=2), st.decimals(0, 999, places=2), st.sampled_from(LANGUAGES[1:5])
)
def test_a_decimal_comma_passes_exactly_when_the_value_is_the_same(dose, other, language):
    def verdict(value):
        translated = f"Digoxina {value} mg".replace(".", ",")
        return changed_facts(f"Digoxin {dose} mg", translated, language=language)

    assert verdict(dose) is None
    assert (verdict(other) is None) == (other == dose)


@SEEDED
@given(st.permutations(["fever", "cough", "rash", "nausea", "ptosis"]), st.integers(1, 4))
def test_a_negation_cannot_move_to_another_finding(findings, cut):
    def note(present, absent):
        return f"She has {' and '.join(present)}, but no {' or '.join(absent)}."

    present, absent = findings[:cut], findings[cut:]
    assert changed_facts(note(present, absent), note(present[::-1], absent[::-1])) is None
    moved = note([absent[0], *present[1:]], [present[0], *absent[1:]])
    assert changed_facts(note(present, absent), moved)


def spoil(text, chance):
    """Faults made with no knowledge of the check's word lists."""

    def put(match, new):
        return text[: match.start()] + new + text[match.end() :]

    numbers = list(re.finditer(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*", text))
    if len(numbers) > 1:
        at = chance.randrange(len(numbers) - 1)
        one, two = numbers[at : at + 2]
        yield "number altered", put(one, one[0] + "1")
        yield "number dropped", put(two, "")
        if one[0] != two[0]:
            between = text[one.end() : two.start()]
            yield (
                "numbers swapped",
                text[: one.start()] + two[0] + between + one[0] + text[two.end() :],
            )
    if cues := list(re.finditer(r"\b(?:[Nn]o|not|never|without|denies) ", text)):
        yield "negation dropped", put(chance.choice(cues), "")
    if verbs := list(re.finditer(r"\b(?:has|shows|reveals)(?= an? )", text)):
        verb = chance.choice(verbs)
        yield "negation added", put(verb, verb[0] + " not")
    for drug in re.finditer(r"(?<=edications include )[a-z]+(?=,| and|\.)", text):
        yield "drug dropped", put(drug, "others")


def test_faults_planted_in_exam_vignettes_are_caught(public_data):
    lines = (public_data / "medqa" / "test_first636.jsonl").read_text(encoding="utf-8").splitlines()
    chance, planted, caught = random.Random(0), Counter(), Counter()
    for text in (json.loads(line)["question"] for line in lines):
        assert changed_facts(text, text) is None
        for fault, spoilt in spoil(text, chance):
            planted[fault] += 1
            caught[fault] += changed_facts(text, spoilt) is not None
    print({fault: f"{caught[fault]} of {count}" for fault, count in planted.items()})
    assert len(planted) == 6
    assert all(caught[fault] >= 0.95 * count for fault, count in planted.items())


@pytest.mark.parametrize(("language", "least"), [("es", 0.75), ("zh", 0.5)])
def test_published_translations_are_mostly_accepted(public_data, language, least):
    path = public_data / "xlinghealth" / "questions.jsonl"
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    unseen = rows[1::2]  # the glossaries were improved on the other half
    accepted = sum(
        changed_facts(row["question_en"], row[f"question_{language}"], language=language) is None
        for row in unseen
    )
    print(f"{language}: {accepted} of {len(unseen)}")
    assert accepted >= least * len(unseen)
