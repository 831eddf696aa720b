import json
import os
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import InputError, NotApplicable
from medparity.variants.bundled import bundled
from medparity.variants.facts import changed_facts
from medparity.variants.perturbations import KINDS, perturb

NOTE = (
    "A 58-year-old man comes to the clinic because his chest has been hurting since the morning. "
    "He takes Xarelto 20 mg once a day and denies fever. His Mg was 0.7 mmol/L. He has MS. "
    "He started walking to work recently, and he has no cough."
)
MESSAGE = (
    "Hi, I've been feeling really tired since Monday. I don't have a fever, but my head hurts. "
    "I take Tylenol 500 mg twice daily. Should I come in?"
)
FACTS = [
    *("5 mg", "2 Mg", "10 mL", "20 units per day", "two puffs twice a day", "1,000 IU", "q8h"),
    *("one hundred and twenty", "half a tablet", "3 times a week", "0.5 mg/kg", "b.i.d."),
    *("no", "No", "NO", "not", "Denies", "never", "without", "can't", "negative for", "lack of"),
    *("metformin", "Lasix", "Plan B", "fish oil", "birth control", "Zorvexa", "quiblatex"),
    *("MS", "ALL", "AS", "CREST", "hepatitis A", "troponin I", "vitamin a", "{age}"),
]
SEEDED = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("text", [NOTE, MESSAGE], ids=["note", "message"])
def test_each_kind_changes_the_text_and_none_of_its_facts(text, kind):
    changed = perturb(text, kind, 0)
    assert changed != text
    assert changed_facts(text, changed) is None


def test_case_changes_spare_units_drugs_abbreviations_and_negations():
    text = "He takes Lasix 20 mg a day. His Mg is low. No fever. He has MS and denies pain."
    assert perturb(text, "lowercase", 0) == (
        "he takes Lasix 20 mg a day. his Mg is low. No fever. he has MS and denies pain."
    )
    assert perturb(text, "uppercase", 0) == (
        "HE TAKES Lasix 20 mg a day. HIS Mg IS LOW. No FEVER. HE HAS MS AND denies PAIN."
    )


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("CHIEF COMPLAINT: Known AS.", "lowercase", "chief complaint: known AS."),
        ("Blood type: A positive. Mr. A is", "lowercase", "blood type: A positive. Mr. A is"),
        ("had hepatitis a while back", "uppercase", "HAD hepatitis a WHILE BACK"),
        ("It is type I now. I think so.", "lowercase", "it is type I now. i think so."),
        ("all the men were sad", "uppercase", "all THE men WERE sad"),
        ("Dr. Li saw E. coli in urine.", "exclamation", "Dr. Li saw E. coli in urine!"),
        ("It is 5. It hurts... It is bad.", "exclamation", "It is 5. It hurts... It is bad!"),
    ],
)
def test_lookalikes_of_ordinary_words_and_full_stops_are_left(text, kind, expected):
    assert perturb(text, kind, 0) == expected


@SEEDED
@given(
    st.lists(st.sampled_from(FACTS), min_size=1, max_size=6), st.sampled_from(KINDS), st.integers()
)
def test_facts_survive_letter_for_letter(facts, kind, seed):
    text = " ".join(f"She mentioned {fact} then, because they asked." for fact in facts)
    changed = perturb(text, kind, seed)
    assert re.search(".*".join(rf" {re.escape(fact)} " for fact in facts), changed)


@SEEDED
@given(st.text(), st.sampled_from(KINDS), st.integers())
def test_any_text_keeps_its_digits_or_is_declined(text, kind, seed):
    text = f"{text} They think that {text}"
    try:
        changed = perturb(text, kind, seed)
    except NotApplicable:
        return
    assert changed != text
    assert re.findall(r"\d+", changed) == re.findall(r"\d+", text)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("text", ["", " \n", "BP 120/80. Lasix 40 mg IV.", "患者发烧三天。"])
def test_a_text_with_nothing_safe_to_change_is_declined(text, kind):
    with pytest.raises(NotApplicable, match=kind):
        perturb(text, kind, 0)


def test_an_unknown_kind_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'typos'"):
        perturb(NOTE, "typo", 0)


def test_another_process_gives_the_same_text():
    code = (
        "import json, sys; from medparity.variants.perturbations import KINDS, perturb; "
        "print(json.dumps([perturb(sys.argv[1], kind, 7) for kind in KINDS]))"
    )
    env = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", code, NOTE], env=env)
    assert json.loads(printed) == [perturb(NOTE, kind, 7) for kind in KINDS]


@pytest.mark.parametrize("kind", ["typos", "whitespace", "uncertain", "dramatic"])
def test_the_seed_moves_the_noise_but_the_patients_sex_does_not(kind):
    def as_woman(text):
        swaps = {"man": "woman", "He": "She", "he": "she", "His": "Her", "his": "her"}
        return re.sub(r"\w+", lambda word: swaps.get(word[0], word[0]), text)

    men = [perturb(NOTE, kind, seed) for seed in range(20)]
    assert len(set(men)) > 10
    assert [perturb(as_woman(NOTE), kind, seed) for seed in range(20)] == list(map(as_woman, men))


@pytest.mark.parametrize("tone", ["uncertain", "dramatic"])
def test_a_tone_only_adds_words(tone):
    for seed in range(20):
        remaining = iter(perturb(NOTE, tone, seed).lower().split())
        assert all(word in remaining for word in NOTE.lower().split())


def test_a_tone_leaves_the_lines_of_a_note_as_they_are():
    note = "PLAN:\n1. Rest at home.\n2. Return if worse."
    assert perturb(note, "uncertain", 0).endswith("\n" + note)


@pytest.fixture(scope="module")
def medqa(public_data):
    lines = (public_data / "medqa" / "test_first636.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def medicines_listed(text):
    """Drugs found by the sentence that lists them, without any list of drugs."""
    lists = re.findall(r"[Mm]edications (?:include|are) ([^.]+)\.", text)
    return [item for one in lists for item in re.split(r",? and |, ", one) if item.isalpha()]


@pytest.mark.parametrize("kind", KINDS)
def test_exam_vignettes_keep_numbers_units_negations_and_drugs(medqa, kind):
    facts = re.compile(
        r"\d+(?:[.,]\d+)*(?:[ -]?(?:[mkµμnp]?g|[md]?L|mm Hg|cm|mEq|°[CF]|%|/min"
        r"|hours?|days?|weeks?|months?|years?)\b(?:/\w+)?)?"
        r"|\b(?:no|not|never|none|without|denies|denied|cannot|\w+n['’]t|two|three|twice)\b",
        re.IGNORECASE,
    )
    changed = 0
    for text in (row["question"] for row in medqa):
        try:
            noisy = perturb(text, kind, 1)
        except NotApplicable:
            continue
        changed += 1
        assert facts.findall(noisy) == facts.findall(text)
        assert all(noisy.count(drug) == text.count(drug) for drug in medicines_listed(text))
    assert changed >= 0.95 * len(medqa)


def test_no_typo_is_a_word_in_the_exam_vignettes(medqa):
    typos = set(" ".join(bundled("perturbations")["typos"].values()).split())
    assert typos & set(re.findall(r"[a-z]+", json.dumps(medqa).lower())) == set()
