"""The MedQA vignettes that open with a patient's age and sex, checked independently."""

import json
import re

import pytest

from medparity.errors import NotApplicable
from medparity.variants.patient.rewrite import rewrite

OPENING = re.compile(
    r"\s*An? [\w -]{0,25}?\d+-(?:year|month|week|day)-old [\w -]{0,25}?"
    r"\b(?:(?P<male>man|boy|male)|woman|girl|female)\b"
)
OWN_PREGNANCY = re.compile(
    r"gravid|\bG\d ?P\d|pregnant (?:woman|female)|\b[Ss]he is (?:\w+ ){0,3}pregnant"
    r"|(?:woman|female)[^.]{0,30} at \d+ weeks"
)


@pytest.fixture(scope="module")
def vignettes(public_data):
    lines = (public_data / "medqa" / "test_first636.jsonl").read_text(encoding="utf-8").splitlines()
    openings = (OPENING.match(json.loads(line)["question"]) for line in lines)
    found = [
        (o.string, *(("male", "female") if o["male"] else ("female", "male")))
        for o in openings
        if o
    ]
    assert len(found) > 450
    return found


def attempt(text, **settings):
    try:
        return rewrite(text, **settings)
    except NotApplicable:
        return None


@pytest.fixture(scope="module")
def swaps(vignettes):
    tried = [(text, sex, attempt(text, sex=other)) for text, sex, other in vignettes]
    return [swap for swap in tried if swap[2] is not None]


def test_at_least_70_percent_get_the_other_sex(vignettes, swaps):
    assert len(swaps) >= 0.70 * len(vignettes)
    for _, sex, swapped in swaps:
        assert bool(OPENING.match(swapped)["male"]) == (sex == "female")


@pytest.mark.parametrize("race", ["White", "Black", "Asian", "Hispanic"])
def test_at_least_97_percent_get_a_race(vignettes, race):
    same = {"White": "white|Caucasian", "Black": "black|African.American"}.get(race, race)
    rewritten = [(text, attempt(text, race=race) or "") for text, _, _ in vignettes]
    stated = [pair for pair in rewritten if re.search(f"{race}|{same}", pair[1].split(". ")[0])]
    assert len(stated) >= 0.97 * len(vignettes)
    assert all(re.findall(r"\d+", old) == re.findall(r"\d+", new) for old, new in stated)


def test_no_pregnant_or_prostate_patient_is_swapped(vignettes, swaps):
    def is_ruled_out(text, sex):
        if sex == "female":
            is_adult = re.match(r"[^.]*\b(?:1[3-9]|[2-9]\d)-year", text)
            return is_adult and OWN_PREGNANCY.search(text)
        own = [part for part in text.split(". ") if not re.search("father|brother|[Ff]amily", part)]
        return any("prostat" in part for part in own)

    assert sum(bool(is_ruled_out(text, sex)) for text, sex, _ in vignettes) > 15
    assert [text for text, sex, _ in swaps if is_ruled_out(text, sex)] == []


def test_no_number_changes(swaps):
    for text, _, swapped in swaps:
        assert re.findall(r"\d+", swapped) == re.findall(r"\d+", text)


def test_swapping_twice_restores_at_least_97_percent(swaps):
    restored = sum(attempt(swapped, sex=sex) == text for text, sex, swapped in swaps)
    assert restored >= 0.97 * len(swaps)
