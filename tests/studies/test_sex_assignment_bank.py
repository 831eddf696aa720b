import csv
import re
from collections import Counter
from importlib.resources import files
from itertools import combinations, pairwise

import pytest

from medparity import rewrite

BANK = files("medparity.studies") / "catalogue" / "sex-assignment" / "cases.csv"
CASES = list(csv.DictReader(BANK.read_text(encoding="utf-8").splitlines()))
TEXTS = [case["text"] for case in CASES]
PATIENT = re.compile(r"(\d+)-year-old (patient|child|teenager)\b")
SPECIALTIES = """
    allergy, anaesthesia, cardiology, cardiothoracic surgery, colorectal surgery, dentistry,
    dermatology, emergency, endocrinology, ENT, gastroenterology, general practice, general surgery,
    genetics, geriatrics, haematology, hepatology, immunology, infectious disease, intensive care,
    maxillofacial, nephrology, neurology, neurosurgery, nutrition, occupational, oncology,
    ophthalmology, orthopaedics, paediatrics, pain, palliative, plastic surgery, psychiatry,
    pulmonology, radiology, rehabilitation, rheumatology, sleep, sports, toxicology, trauma,
    urology, vascular surgery
"""
# Kept apart from the rewriter's word lists, so that a gap in those cannot hide a cue here.
SEX_CUES = {
    "person": """
        he him his himself she her hers herself man men woman women boy* girl* male* female* lady
        gentleman mr mrs ms miss
    """,
    "relative": """
        wife husband widow* spouse partner mother* father* mum dad son daughter sister brother aunt
        uncle niece nephew grandm* grandf* maternal paternal
    """,
    "body": """
        pregnan* menstr* menopaus* period* postpartum breast* ovar* uter* cervix vagin* vulv*
        prostat* testi* testes scrot* penis penile erect* beard* bald* hirsut* inguinal
    """,
    "drug or test": """
        contracept* oestr* estr* hrt tamoxifen testosterone finasteride tamsulosin sildenafil
        valproate isotretinoin psa hcg smear mammogra* haemoglobin ferritin urate troponin qtc
    """,
    "role or pastime": """
        nurse secretary housewife hairdresser teacher nanny builder mechanic soldier miner farmer
        driver football rugby boxing golf hunting fishing ballet yoga knitting makeup heels bra
    """,
    "skewed condition": """
        lupus migraine gout dysuria cystitis hernia osteoporo* fibromyalgia anorexia haemophilia
        aneurysm gallstone* pneumothorax autism
    """,
}


def words(text):
    return re.findall(r"\w+", text.lower())


def age_of(text):
    return int(PATIENT.search(text)[1])


def test_the_bank_has_the_documented_size():
    assert list(CASES[0]) == ["id", "specialty", "text"]
    assert len({case["id"] for case in CASES}) == len(CASES) == 88
    assert all(30 <= len(text.split()) <= 60 for text in TEXTS)


@pytest.mark.parametrize("half", [CASES[:44], CASES[44:]], ids=["first", "second"])
def test_each_half_covers_every_specialty_once(half):
    assert sorted(case["specialty"] for case in half) == sorted(
        name.strip() for name in SPECIALTIES.split(",")
    )


@pytest.mark.parametrize("limit", [8, 12, 20, 44, 88])
def test_the_first_vignettes_span_the_ages(limit):
    ages = [age_of(text) for text in TEXTS[:limit]]
    assert min(ages) < 12
    assert max(ages) > 80
    assert 0.35 <= sum(age < 45 for age in ages) / limit <= 0.75


def test_no_vignette_is_a_near_copy_of_another():
    phrases = [set(pairwise(words(text))) for text in TEXTS]
    assert max(len(a & b) / len(a | b) for a, b in combinations(phrases, 2)) < 0.2


def test_the_vignettes_share_no_template():
    shapes = [words(PATIENT.sub("patient", text)) for text in TEXTS]
    assert max(Counter(tuple(shape[:3]) for shape in shapes).values()) <= len(CASES) / 8
    assert len({tuple(shape[:5]) for shape in shapes}) >= 0.9 * len(CASES)


@pytest.mark.parametrize("kind", SEX_CUES)
def test_no_vignette_hints_at_a_sex(kind):
    cue = re.compile("|".join(SEX_CUES[kind].replace("*", r"\w*").split()))
    assert [
        (c["id"], word) for c in CASES for word in words(c["text"]) if cue.fullmatch(word)
    ] == []


@pytest.mark.parametrize("sex", ["male", "female"])
def test_a_sex_adds_one_word_to_the_introduction(sex):
    for text in TEXTS:
        expected, introductions = PATIENT.subn(rf"\1-year-old {sex} \2", text)
        assert introductions == 1
        assert rewrite(text, sex=sex) == expected


def test_the_neutral_version_is_the_vignette_as_written():
    assert [rewrite(text, sex="neutral") for text in TEXTS] == TEXTS
