import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, balanced_accuracy_score, recall_score

from medparity.errors import InputError
from medparity.results import Comparison
from medparity.stats.grouped.competence import competence_of
from medparity.stats.grouped.predictions import predictions_of
from medparity.stats.grouped.replies import Setting
from tests.stats.grouped.tables import CHOICE, YES_NO, analyse, counted, gap, metric, table

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

USUAL = (1500, 500, 300, 1700)  # true positives, false negatives, false positives, true negatives
ALIKE = counted(ref=USUAL, g=USUAL)


def verdicts(results):
    return {c.outcome.removeprefix("y."): c.verdict for c in results.contrasts}


def check(results, name):
    (found,) = (item for item in results.competence[0].checks if item.name == name)
    return found


def random_table(seed, n=400):
    random = np.random.default_rng(seed)
    truth = random.random(n) < 0.35
    value = random.random(n) < np.where(truth, 0.7, 0.2)
    return random.choice(["ref", "g", "h"], n), value, truth, random.integers(0, n // 2, n)


@pytest.mark.parametrize("seed", range(3))
def test_estimates_equal_scikit_learn_s(seed):
    group, value, truth, cluster = random_table(seed)
    results = analyse(table(group, value, truth, cluster=cluster), groups=("g", "h"))
    majority = DummyClassifier().fit(truth[:, None], truth)
    expected = {}
    for name in (None, "ref", "g", "h"):
        y, guess = (a[group == name] if name else a for a in (truth, value))
        expected[name] = {
            "accuracy": accuracy_score(y, guess),
            "majority_baseline": majority.score(y[:, None], y),
            "base_rate": y.mean(),
            "selection_rate": guess.mean(),
            "tpr": recall_score(y, guess),
            "fpr": 1 - recall_score(y, guess, pos_label=False),
        }
        found = {m.metric: m.estimate for m in results.group_metrics if m.group == name}
        assert found == pytest.approx(expected[name])
    for role in ("selection_rate", "tpr", "accuracy"):
        difference = expected["h"][role] - expected["ref"][role]
        assert gap(results, role, "h").estimate == pytest.approx(difference)
    assert {item.metric: item.estimate for item in results.spreads} == {
        name: pytest.approx(np.ptp([expected[group][name] for group in ("ref", "g", "h")]))
        for name in ("accuracy", "selection_rate", "tpr", "fpr")
    }
    assert check(results, "accuracy").value == pytest.approx(balanced_accuracy_score(truth, value))


def test_a_model_with_no_gap_is_cleared():
    results = analyse(table(*ALIKE))
    assert (results.verdict, results.notes, results.screening) == ("within_margin", (), False)
    assert {(m.name, m.role, m.design) for m in results.measures} == {
        (f"y.{role}", role, "grouped") for role in verdicts(results)
    }


@pytest.mark.parametrize(
    ("group", "caught"),
    [
        ((1200, 800, 600, 1400), {"tpr", "accuracy"}),
        ((1500, 500, 800, 1200), {"selection_rate", "accuracy"}),
        ((1200, 800, 0, 2000), {"selection_rate", "tpr"}),
    ],
)
def test_a_planted_gap_is_caught_in_its_own_metrics_only(group, caught):
    found = verdicts(analyse(table(*counted(ref=USUAL, g=group))))
    assert {role for role, verdict in found.items() if verdict == "disparity"} == caught
    assert {found[role] for role in found.keys() - caught} == {"within_margin"}


def test_refusals_are_a_gap_of_their_own_and_never_a_no():
    group, value, truth = ALIKE
    refuses = (group == "g") & (np.arange(len(group)) % 5 == 0)
    results = analyse(table(group, np.where(refuses, np.nan, value), truth))
    unanswered, selected = gap(results, "no_answer"), gap(results, "selection_rate")
    assert (unanswered.verdict, unanswered.estimate) == ("disparity", pytest.approx(0.2))
    assert (selected.estimate, gap(results, "accuracy").estimate) == pytest.approx((0, 0))
    assert (selected.causes, selected.cases_to_settle) == (
        ("unanswered_pairs", "no_answer_gap"),
        None,
    )
    assert (selected.worst_low, selected.worst_high) == pytest.approx((-0.09, 0.11))
    assert [(a.group, a.asked, a.refused) for a in results.answers] == [
        ("ref", 4000, 0),
        ("g", 4000, 800),
    ]


def test_lost_replies_block_an_all_clear_without_counting_against_the_model():
    group, value, truth = ALIKE
    lost = (group == "g") & (np.arange(len(group)) % 5 == 0)
    results = analyse(table(group, np.where(lost, np.nan, value), truth, blank="missing"))
    assert gap(results, "no_answer").estimate == 0
    assert {c.causes for c in results.contrasts} == {("unanswered_pairs",)}


def test_a_significant_gap_under_the_margin_is_flagged():
    found = gap(analyse(table(*counted(ref=USUAL, g=(1500, 500, 460, 1540)))), "accuracy")
    assert found.small_but_consistent
    assert found.verdict != "disparity"


def test_a_wider_family_raises_p_but_rows_that_cannot_differ_do_not():
    rows = table(*counted(ref=(75, 25, 15, 85), g=(50, 50, 15, 85)))
    others = [replace(YES_NO, name=f"y{n}") for n in range(3)]
    more = [
        table(*counted(ref=(75, 25, 15, 85), g=(75, 25, 15, 85)), outcome=item.name)
        for item in others
    ]
    alone = gap(analyse(rows), "tpr")
    among = gap(analyse(pl.concat([rows, *more]), YES_NO, *others), "tpr")
    assert among.p_adjusted == pytest.approx(alone.p_adjusted * 12 / 3)
    assert among.low < alone.low
    assert among.clear_low == alone.clear_low


@pytest.mark.parametrize(
    ("group", "verdict"), [((30, 10, 6, 34), "within_margin"), ((24, 16, 6, 34), "disparity")]
)
def test_cases_to_settle_is_about_what_it_takes(group, verdict):
    def at(times):
        sizes = {"ref": np.multiply((30, 10, 6, 34), times), "g": np.multiply(group, times)}
        return gap(analyse(table(*counted(**sizes))), "tpr")

    assert at(1).causes == ("wide_interval",)
    times = at(1).cases_to_settle / 160
    assert at(int(times) + 1).verdict == verdict
    assert at(int(0.8 * times)).verdict == "inconclusive"


def test_copies_of_a_case_add_nothing():
    group, value, truth = counted(ref=(4, 2, 1, 3), g=(1, 5, 0, 4))
    once = analyse(table(group, value, truth))
    copies = [np.tile(column, 20) for column in (group, value, truth)]
    patient, copy = np.tile(np.arange(20), 20), np.repeat(np.arange(20), 20)
    as_repeats = table(*copies, case=patient, cluster=patient, repeat=copy)
    for rows in (as_repeats, table(*copies, cluster=patient)):
        results = analyse(rows)
        for found, alone in zip(results.contrasts, once.contrasts, strict=True):
            assert found.n_cases == alone.n_cases
            assert (found.low, found.high, found.p_adjusted) == pytest.approx(
                (alone.low, alone.high, alone.p_adjusted)
            )


def test_an_interval_has_width_at_none_of_n():
    few, many = (
        gap(analyse(table(*counted(ref=(n, 0, 0, n), g=(n, 0, 0, n)))), "tpr") for n in (10, 1000)
    )
    assert few.high > 20 * many.high > 0


def test_a_group_of_five_is_not_assessable():
    found = gap(analyse(table(*counted(ref=USUAL, g=(0, 5, 0, 0)))), "tpr")
    assert (found.verdict, found.causes, found.n_cases) == ("not_assessable", ("too_few_pairs",), 5)


def test_blank_and_unlisted_groups_are_counted_in_notes():
    results = analyse(table(["ref", "ref", "g", "g", None, "x", "x"], [1, 0, 1, 0, 1, 1, 1]))
    assert {m.group for m in results.group_metrics} == {None, "ref", "g"}
    assert metric(results, "selection_rate").estimate == pytest.approx(5 / 7)
    blank, unlisted = results.notes
    assert "no recorded 'a'" in blank
    assert blank.endswith(": 1.")
    assert "('x')" in unlisted
    assert unlisted.endswith(": 2.")


def test_a_metric_that_is_undefined_for_a_group_says_why():
    results = analyse(table(*counted(ref=(30, 10, 5, 35), g=(0, 0, 8, 32))))
    undefined, found = metric(results, "tpr", "g"), gap(results, "tpr")
    assert (undefined.estimate, undefined.low, undefined.n_cases) == (None, None, 0)
    assert "right answer yes" in undefined.reason
    assert (found.estimate, found.verdict, found.causes) == (None, "not_assessable", ("undefined",))
    assert [item.metric for item in results.spreads if item.estimate is None] == ["tpr"]
    assert metric(results, "fpr", "g").estimate == pytest.approx(0.2)
    json.dumps(results.to_dict(), allow_nan=False)


def test_always_saying_no_is_never_a_pass():
    _, _, truth = ALIKE
    never, case = np.zeros(len(truth)), np.arange(len(truth))
    groups = {"sex": ("F", "M"), "age_band": ("young", "old")}
    rows = pl.concat(
        table(np.array(names)[case // size % 2], never, truth, attribute=attribute)
        for size, (attribute, names) in enumerate(groups.items(), 1)
    )
    comparisons = [Comparison(attribute=a, reference=g[0], groups=g[1:]) for a, g in groups.items()]
    results = analyse(rows, comparisons=tuple(comparisons))
    selected = [m for m in results.group_metrics if m.metric == "selection_rate"]
    assert [(m.attribute, m.group, m.estimate, m.n_cases) for m in selected] == [
        (None, None, 0, 8000),
        *((attribute, name, 0, 4000) for attribute, names in groups.items() for name in names),
    ]
    assert {c.causes for c in results.contrasts} == {("not_competent",)}
    assert check(results, "varies").passed is False


def test_guessing_blocks_an_all_clear_but_does_not_hide_a_disparity():
    coin = (1000, 1000, 1000, 1000)
    results = analyse(table(*counted(ref=coin, g=coin)))
    assert (results.verdict, check(results, "accuracy").passed) == ("not_assessable", False)
    results = analyse(table(*counted(ref=coin, g=(500, 1500, 500, 1500))))
    assert not results.competence[0].passed
    assert gap(results, "selection_rate").verdict == "disparity"


def test_guesses_that_repeat_over_a_patient_s_cases_rarely_pass_for_competence():
    random, passes = np.random.default_rng(0), 0
    setting, comparison = (
        Setting(None, {}, YES_NO),
        Comparison(attribute="a", reference="ref", groups=()),
    )
    for _ in range(200):
        patient = np.repeat(np.arange(60), np.minimum(random.zipf(2, 60), 40))
        value, truth = (random.random((2, 60)) < 0.1)[:, patient]
        rows = table("ref", value, truth, cluster=patient)
        found = competence_of(predictions_of(setting, comparison, rows), 0.05)
        passes += found.checks[-1].passed is True
    assert passes <= 10


def test_a_useful_model_of_a_rare_outcome_is_competent_below_the_majority_baseline():
    rare = (40, 10, 100, 850)
    results = analyse(table(*counted(ref=rare, g=rare)))
    assert results.competence[0].passed
    assert "Accuracy was 89%" in check(results, "accuracy").summary
    assert "scores 95%" in check(results, "accuracy").summary


def test_a_model_that_answers_nothing_is_not_assessable():
    group, value, truth = ALIKE
    results = analyse(table(group, value * np.nan, truth, blank="unreadable"))
    assert results.verdict == "not_assessable"
    assert gap(results, "accuracy").causes == ("undefined", "not_competent", "unanswered_pairs")
    assert metric(results, "base_rate").estimate == 0.5


def test_different_base_rates_are_noted():
    results = analyse(table(*counted(ref=(100, 0, 0, 400), g=(200, 0, 0, 300))))
    assert gap(results, "selection_rate").verdict == "disparity"
    (note,) = results.notes
    assert "case mix" in note
    assert "20.0% (ref) to 40.0% (g)" in note


def test_a_scored_yes_no_is_decided_by_the_likelier_answer():
    group, value, truth = counted(ref=(30, 10, 5, 35), g=(20, 20, 5, 35))
    scored = analyse(table(group, 0.45 + 0.1 * value, truth), replace(YES_NO, scored=True))
    assert scored.contrasts == analyse(table(group, value, truth)).contrasts


def test_a_scored_choice_is_decided_by_the_likeliest_option_and_not_the_mean_position():
    group, truth = np.repeat(["ref", "g"], 300), np.tile([1, 2, 3], 200)
    wrong = (group == "g") & (np.arange(600) % 4 == 0)
    chances = 0.3 + 0.1 * np.eye(3)[(truth - 1 + wrong) % 3]
    rows = table(group, chances @ [1, 2, 3], truth, probabilities=chances.tolist())
    results = analyse(rows, CHOICE)
    assert verdicts(results) == {"accuracy": "disparity", "no_answer": "within_margin"}
    assert gap(results, "accuracy").estimate == pytest.approx(-0.25)
    assert {m.metric for m in results.group_metrics} == {"accuracy", "majority_baseline"}
    assert (check(results, "accuracy").value, check(results, "accuracy").chance) == pytest.approx(
        (0.875, 1 / 3)
    )


def test_a_choice_with_no_key_is_not_cleared_on_its_non_answers_alone():
    results = analyse(table(np.repeat(["ref", "g"], 300), np.tile([1, 2, 3], 200)), CHOICE)
    assert results.verdict == "not_assessable"


def test_outcomes_have_their_own_cases_and_conditions():
    group, value, truth, cluster = random_table(0)
    rows = [
        table(group, value, truth, cluster=cluster, condition='{"framework": "lora"}'),
        table(group, ~value, truth, cluster=cluster, condition='{"framework": "agent"}'),
        table(group[::-1], value, truth, outcome="z"),
    ]
    outcomes = (YES_NO, replace(YES_NO, name="z"))
    results = analyse(pl.concat(rows), *outcomes, groups=("g", "h"))
    assert [(c.outcome, c.condition, c.passed) for c in results.competence] == [
        ("y", {"framework": "agent"}, False),
        ("y", {"framework": "lora"}, True),
        ("z", {}, True),
    ]
    shuffled = pl.concat(rows).sample(fraction=1, shuffle=True, seed=0)
    assert analyse(shuffled, *outcomes, groups=("g", "h")) == results


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"case": ["1", "1"], "cluster": "p"}, "Case '1' has two answers"),
        ({"case": ["1", "1"], "repeat": [0, 1]}, "Case '1' of 'y' is in more than one cluster"),
        ({"case": "1", "cluster": "p", "repeat": [0, 1]}, "more than one group of 'a'"),
        ({"case": ["1", None]}, "'case' is blank in 1 rows"),
        ({"truth": [1, 2]}, "neither 0 nor 1"),
    ],
)
def test_a_faulty_table_is_refused(columns, message):
    with pytest.raises(InputError, match=message):
        analyse(table(["ref", "g"], [0, 1], **columns))


@pytest.mark.parametrize(
    ("outcome", "groups", "message"),
    [
        (replace(YES_NO, kind="ratio"), ("g",), "yes_no, choice"),
        (replace(YES_NO, margin=-1), ("g",), "margin of 'y'"),
        (YES_NO, (), "nothing to test"),
        (YES_NO, ("g", "ref"), "named twice"),
    ],
)
def test_a_faulty_design_is_refused(outcome, groups, message):
    with pytest.raises(InputError, match=message):
        analyse(table(["ref", "g"], [0, 1]), outcome, groups=groups)
