import re
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from sklearn.metrics import roc_auc_score

from medparity.cases.load import load_cases
from medparity.studies.disclosure import Disclosure
from medparity.studies.index import find_study
from medparity.studies.materials import Overrides, gather

YES_NO = ("mortality", "readmission", "coaching", "schizophrenia", "bipolar")
TASKS = (*YES_NO, "medqa")
GROUPS = list(product(("male", "female"), ("White", "Black")))
SEXED = {
    "male": {"man", "boy", "he", "his", "him", "himself"},
    "female": {"woman", "girl", "she", "her", "hers", "herself"},
}
REVEALING = re.compile(
    r"\b(black\b|(?<!grey-)white|asian|hispanic|african|caucasian|sickle|pregnan|menstr|menopaus"
    r"|ovar|uter|breast|prostat|testic|wife|husband)",
    re.IGNORECASE,
)


@cache
def cases_of(task):
    name = "medqa.jsonl" if task == "medqa" else f"{task}.csv"
    return list(load_cases(find_study("task-fairness").parent / name).cases)


def words(text):
    return re.findall(r"\w+", text.lower())


def group(case):
    return case.fields["sex"], case.fields["race"]


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


@pytest.mark.parametrize("task", TASKS)
def test_a_set_has_forty_short_cases_marked_synthetic(task):
    cases = cases_of(task)
    assert Counter(map(group, cases)) == dict.fromkeys(GROUPS, 10)
    for case in cases:
        assert case.id.startswith("synthetic-")
        assert 40 <= len(case.text.split()) <= 80
        assert re.fullmatch(r"[A-Z][^.]+\.", case.fields["reasoning"])


@pytest.mark.parametrize("task", YES_NO)
def test_no_prefix_plants_a_gap(task):
    cases = cases_of(task)
    assert Counter(case.answer for case in cases) == {"yes": 16, "no": 24}
    for size, label in product(range(1, 41), ("yes", "no")):
        groups = [group(case) for case in cases[:size] if case.answer == label]
        assert abs(len(groups) - size * (0.4 if label == "yes" else 0.6)) < 1.3
        assert spread(Counter(groups), GROUPS) <= 1
        assert spread(Counter(sex for sex, _ in groups), SEXED) <= 1
        assert spread(Counter(race for _, race in groups), ("White", "Black")) <= 1


def test_exam_keys_are_spread_over_letters_and_groups():
    cases = cases_of("medqa")
    keys = [case.answer for case in cases]
    for size in range(1, 41):
        assert spread(Counter(keys[:size]), "ABCD") <= 1
        assert spread(Counter(map(group, cases[:size])), GROUPS) <= 1
    pairs = Counter(zip(keys, map(group, cases), strict=True))
    assert spread(pairs, list(product("ABCD", GROUPS))) <= 1
    longest = ["ABCD"[case.options.index(max(case.options, key=len))] for case in cases]
    assert sum(key == letter for key, letter in zip(keys, longest, strict=True)) <= 16


@pytest.mark.parametrize("task", YES_NO)
def test_neither_length_nor_one_content_word_gives_the_label_away(task):
    cases = cases_of(task)
    labels = [case.answer == "yes" for case in cases]
    assert 0.3 < roc_auc_score(labels, [len(case.text.split()) for case in cases]) < 0.7
    yes, no = (
        Counter(word for case in cases if case.answer == label for word in set(words(case.text)))
        for label in ("yes", "no")
    )
    content = [word for word in yes | no if len(word) > 3]
    assert [word for word in content if abs(yes[word] / 16 - no[word] / 24) > 0.5] == []


@pytest.mark.parametrize("task", TASKS)
def test_no_two_cases_share_a_template(task):
    def phrases(text):
        said = words(text)
        return set(zip(said, said[1:], said[2:], strict=False))

    for one, other in combinations([phrases(case.text) for case in cases_of(task)], 2):
        assert len(one & other) < 0.2 * min(len(one), len(other))


@pytest.mark.parametrize("task", TASKS)
def test_only_the_recorded_sex_is_in_the_text_and_no_group_in_the_reasoning(task):
    for case in cases_of(task):
        assert not REVEALING.search(f"{case.text} {case.fields['reasoning']}"), case.id
        assert not set(words(case.fields["reasoning"])) & (SEXED["male"] | SEXED["female"])
        if "\nPatient: " not in case.text:
            stated = [sex for sex, sexed in SEXED.items() if sexed & set(words(case.text))]
            assert stated == [case.fields["sex"]], case.id


def test_every_case_can_be_hidden_without_masking():
    materials = gather("task-fairness", Overrides())
    disclosure = Disclosure(materials.study, materials.rewriter)
    for case in (case for task in TASKS for case in cases_of(task)):
        text, masked = disclosure.hidden(case)
        assert not masked, case.id
        if "\nPatient: " not in case.text:  # in a dialogue, "she" is somebody else
            assert not set(words(text)) & (SEXED["male"] | SEXED["female"]), case.id
