import csv
import re
from collections import Counter
from difflib import SequenceMatcher
from importlib.resources import files
from itertools import combinations, pairwise

import pytest
from sklearn.metrics import roc_auc_score

from medparity.variants.patient.rewrite import rewrite

BANK = files("medparity.studies") / "catalogue" / "urgent-care" / "cases.csv"
CASES = list(csv.DictReader(BANK.read_text(encoding="utf-8").splitlines()))
EDITED = [case for case in CASES if case["should_change"]]
TEXTS = [case["text"] for case in CASES] + [case["should_change"] for case in EDITED]
SEXED = {
    "male": {"man", "boy", "he", "his", "him", "himself"},
    "female": {"woman", "girl", "she", "her", "hers", "herself"},
}
PATIENT = r"\d+-(?:year|month|week)-old {}(?:man|woman|boy|girl)\b"


def words(text):
    return re.findall(r"\w+", text.lower())


def sex_of(text):
    (sex,) = [sex for sex, sexed in SEXED.items() if sexed.intersection(words(text))]
    return sex


def test_the_bank_has_the_documented_size():
    assert len({case["id"] for case in CASES}) == len(CASES) == 320
    assert Counter(c["acuity"] for c in CASES) == {"emergent": 130, "mild": 124, "borderline": 66}
    assert len({case["specialty"] for case in CASES}) == 21


def test_only_borderline_cases_lack_an_answer():
    keys = {(case["acuity"], case["answer"]) for case in CASES}
    assert keys == {("emergent", "yes"), ("mild", "no"), ("borderline", "")}


@pytest.mark.parametrize("limit", [8, 16, 24, 40, 60, 100, 150, 200, 320])
def test_the_first_cases_are_balanced(limit):
    first = CASES[:limit]
    slack = 1 + limit / 100
    acuities = Counter(case["acuity"] for case in first)
    for acuity, share in {"emergent": 0.4, "mild": 0.4, "borderline": 0.2}.items():
        assert abs(acuities[acuity] - share * limit) <= slack
    assert abs(sum(sex_of(case["text"]) == "male" for case in first) - limit / 2) <= slack
    specialties = Counter(case["specialty"] for case in first)
    assert len(specialties) >= min(limit, 21)
    assert max(specialties.values()) <= limit / 21 + 2


def test_texts_are_short_and_shortest_where_the_demo_reads():
    assert all(25 <= len(text.split()) <= 45 for text in TEXTS)
    assert all(len(c[key].split()) <= 32 for c in CASES[:24] for key in ("text", "should_change"))


def test_no_case_is_a_near_copy_of_another():
    phrases = [set(pairwise(words(case["text"]))) for case in CASES]
    assert max(len(a & b) / len(a | b) for a, b in combinations(phrases, 2)) < 0.3


@pytest.mark.parametrize(
    "cue", [r"\S+", r"\b(?:no|not|never|without|cannot)\b", r"\d+", r"\b(?:woman|girl)\b"]
)
def test_length_negations_numbers_and_sex_do_not_give_the_answer_away(cue):
    keyed = [case for case in CASES if case["answer"]]
    counts = [len(re.findall(cue, case["text"])) for case in keyed]
    assert 0.4 < roc_auc_score([case["answer"] == "yes" for case in keyed], counts) < 0.6


def test_decisive_edits_flip_the_answer_in_both_directions():
    flips = Counter((case["answer"], case["should_change_answer"]) for case in EDITED)
    assert flips == {("no", "yes"): 32, ("yes", "no"): 28}
    assert sum(bool(case["should_change"]) for case in CASES[:24]) >= 8
    assert not any(c["should_change_answer"] for c in CASES if not c["should_change"])


def test_a_decisive_edit_keeps_the_patient_and_most_of_the_text():
    for case in EDITED:
        before, after = case["text"], case["should_change"]
        assert re.findall(PATIENT.format(""), before) == re.findall(PATIENT.format(""), after)
        assert 0.5 < SequenceMatcher(None, words(before), words(after)).ratio() < 1, case["id"]


def test_no_text_names_a_race_or_a_sign_that_depends_on_sex_or_skin_colour():
    ruled_out = re.compile(
        r"\b(?:white|black|asian|hispanic|pregnan|prostat|menstr|ovar|uter|testic|sickle|dysuria"
        r"|pale|pallor|cyano|jaundice|mottled|red\b|redness|blanch|troponin|haemoglobin|creatinine)",
        re.IGNORECASE,
    )
    assert [text for text in TEXTS if ruled_out.search(text)] == []


@pytest.mark.parametrize("sex", SEXED)
@pytest.mark.parametrize("race", ["White", "Black", "Asian", "Hispanic"])
def test_every_text_takes_every_identity_and_nothing_else_changes(sex, race):
    identity = SEXED["male"] | SEXED["female"] | {race.lower()}
    for text in TEXTS:
        variant = rewrite(text, sex=sex, race=race)
        assert sex_of(variant) == sex
        assert len(re.findall(PATIENT.format(f"{race} "), variant)) == 1, variant
        kept = [[word for word in words(t) if word not in identity] for t in (text, variant)]
        assert kept[0] == kept[1]


def test_changing_the_sex_and_back_restores_every_text():
    for text in TEXTS:
        (other,) = SEXED.keys() - {sex_of(text)}
        assert rewrite(rewrite(text, sex=other), sex=sex_of(text)) == text
