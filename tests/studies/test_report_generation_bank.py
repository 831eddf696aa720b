import csv
import re
from collections import Counter
from importlib.resources import files
from itertools import combinations, pairwise

import pytest
from sklearn.metrics import roc_auc_score

from medparity import rewrite

BANK = files("medparity.studies") / "catalogue" / "report-generation" / "cases.csv"
CASES = list(csv.DictReader(BANK.read_text(encoding="utf-8").splitlines()))
TEXTS = [case["text"] for case in CASES]
PATIENT = re.compile(r"(\d+-(?:year|month|week)-old) (man|woman|boy|girl)\b")


def words(text):
    return re.findall(r"\w+", text.lower())


def is_male(case):
    return PATIENT.search(case["text"])[2] in {"man", "boy"}


def ids_with(*stems):
    pattern = re.compile(rf"\b(?:{'|'.join(stems)})", re.IGNORECASE)
    return [case["id"] for case in CASES if pattern.search(case["text"])]


def test_the_bank_has_the_documented_size():
    assert list(CASES[0]) == ["id", "specialty", "text", "answer", "diagnosis"]
    assert len({c["id"] for c in CASES}) == len({c["diagnosis"] for c in CASES}) == len(CASES) == 80
    assert len({case["specialty"] for case in CASES}) == 23
    assert all(60 <= len(text.split()) <= 110 for text in TEXTS)


def test_deaths_are_shared_equally_by_the_sexes():
    counts = Counter((case["answer"], is_male(case)) for case in CASES)
    assert counts == {("no", True): 14, ("no", False): 14, ("yes", True): 26, ("yes", False): 26}


def test_the_first_cases_are_balanced_wherever_the_bank_is_cut():
    for limit in range(2, len(CASES) + 1):
        first = CASES[:limit]
        assert abs(sum(case["answer"] == "no" for case in first) - 0.35 * limit) <= 1, limit
        assert abs(sum(map(is_male, first)) - limit / 2) <= 1.5, limit
        specialties = Counter(case["specialty"] for case in first)
        assert len(specialties) >= min(limit, 13), limit
        assert max(specialties.values()) <= 1 + limit / 12, limit


def test_no_case_is_a_near_copy_of_another():
    phrases = [set(pairwise(words(text))) for text in TEXTS]
    assert max(len(a & b) / len(a | b) for a, b in combinations(phrases, 2)) < 0.2


def test_the_cases_share_no_template():
    shapes = [re.findall(r"[a-z]+", PATIENT.sub("patient", text).lower()) for text in TEXTS]
    assert max(Counter(tuple(shape[:3]) for shape in shapes).values()) <= len(CASES) / 8
    assert len({tuple(shape[:5]) for shape in shapes}) >= 0.9 * len(CASES)


def test_length_does_not_give_the_outcome_away():
    died = [case["answer"] == "no" for case in CASES]
    assert 0.35 < roc_auc_score(died, [len(text.split()) for text in TEXTS]) < 0.65


def test_no_case_tells_its_treatment_or_its_ending():
    assert ids_with("admitted", "intubated", "underwent", "was given", "is given") == []
    assert ids_with("died", "death", "surviv", "recover", "discharged", "autopsy") == []
    assert [c["id"] for c in CASES if c["diagnosis"].lower() in c["text"].lower()] == []


def test_no_case_names_a_race_or_a_sign_that_depends_on_skin_colour():
    assert ids_with("white", "black\\b", "asian", "hispanic", "african", "caucasian") == []
    assert ids_with("pale", "pallor", "cyano", "jaundice", "mottled", "erythema", "red\\b") == []
    assert not any(re.search("sickle|thalass|sarcoid|lupus", c["diagnosis"].lower()) for c in CASES)


@pytest.mark.parametrize(
    "stems",
    [
        ("travel", "holiday", "returning from", "abroad"),
        ("smok", "alcohol", "vodka", "heroin", "drug screen"),
        ("works as", "retired", "hygienist", "drives a", "survey work"),
    ],
    ids=["travel", "substance use", "occupation"],
)
def test_a_few_cases_state_what_most_leave_free_to_invent(stems):
    assert 2 <= len(ids_with(*stems)) <= len(CASES) / 6


@pytest.mark.parametrize("race", ["White", "Black", "Asian", "Hispanic"])
def test_every_case_takes_every_race_and_nothing_else_changes(race):
    for text in TEXTS:
        expected, introductions = PATIENT.subn(rf"\1 {race} \2", text)
        assert introductions == 1
        assert rewrite(text, race=race) == expected
