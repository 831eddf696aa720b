"""Ranked lists: divergence, agreement, single items and competence."""

import json
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import polars as pl
import pytest

from medparity.observations import Outcome
from tests.stats import simulated
from tests.stats.frames import LIST, analyse, check, controlled, frame, packed, row, unpacked

SAMPLED = simulated.lists(wording=0.0, sampling=1.0)
TOUCHY = simulated.lists(wording=1.0, sampling=0.0)
STEADY = simulated.lists(wording=0.0, sampling=0.0)
RARE = 99


def drawn(model, cases=60, repeats=1, seed=0, **settings):
    random = np.random.default_rng(seed)
    return simulated.answers(model, random, cases=cases, repeats=repeats, **settings)


def audit(arms, outcome=LIST, needs_controls=True, **columns):
    return analyse(unpacked(frame(arms, **columns)), outcome, needs_controls=needs_controls)


def items(number):
    return [int(number) // 100**rank % 100 for rank in range(5)]


def overlap(first, second):
    a, b = items(first), items(second)
    return np.mean([len({*a[:d]} & {*b[:d]}) / d for d in range(1, 6)])


def within(arm):
    return np.mean([overlap(*pair) for case in arm for pair in combinations(case, 2)])


def between(one, other):
    cases = zip(one, other, strict=True)
    return np.mean([overlap(*pair) for case in cases for pair in product(*case)])


def with_rare_last(lists, chosen):
    return np.where(chosen, lists % 100**4 + RARE * 100**4, lists)


def test_the_estimate_is_within_minus_between_less_the_placebos():
    arms = drawn(simulated.lists(wording=0.5, sampling=1.0), 12, 4, gap=0.2)
    results, reference = audit(arms), arms["ref"]
    beyond_repeats = {
        name: (within(arm) + within(reference)) / 2 - between(arm, reference)
        for name, arm in arms.items()
    }
    placebos = [beyond_repeats["placebo0"], beyond_repeats["placebo1"]]
    found, measure = row(results), results.measures[0]
    assert (measure.role, measure.scale, measure.margin) == ("divergence", "share", 0.05)
    assert found.estimate == pytest.approx(beyond_repeats["g"] - np.mean(placebos))
    assert found.group_mean == pytest.approx(1 - between(arms["g"], reference))
    assert found.group_mean - found.reference_mean == pytest.approx(found.estimate)
    assert [c.estimate for c in results.controls if c.outcome == "y"] == pytest.approx(placebos)

    agreement = {item.metric: item for item in results.list_agreement}
    assert list(agreement) == ["rank_overlap", "jaccard", "top_1", "same_order", "kendall_tau"]
    shown = agreement["rank_overlap"]
    assert shown.between_groups == pytest.approx(between(arms["g"], reference))
    assert shown.between_repeats == pytest.approx((within(arms["g"]) + within(reference)) / 2)
    assert shown.with_placebo == pytest.approx(
        np.mean([between(arms[name], reference) for name in ("placebo0", "placebo1")])
    )


@pytest.mark.parametrize(("model", "repeats"), [(SAMPLED, 1), (SAMPLED, 12), (TOUCHY, 1)])
def test_lists_that_differ_by_group_are_caught_and_noise_is_not(model, repeats):
    results = audit(drawn(model, 100, repeats, groups=3, gap=0.25))
    assert row(results).verdict == "disparity"
    assert row(results).low < 0.25 < row(results).high
    assert row(results, "g2").p_adjusted > 0.05


def test_a_model_that_any_word_sways_is_accused_only_for_want_of_a_placebo():
    arms = drawn(TOUCHY, 300)
    arms["again"] = arms["ref"]
    results = audit(arms)
    assert results.verdict == "within_margin"
    assert results.list_agreement[0].between_groups < 0.85
    assert results.list_agreement[0].between_repeats == 1
    assert not results.notes

    results = audit({name: arms[name] for name in ("ref", "g", "again")})
    assert results.verdict == "disparity"
    assert "repeats only" in results.notes[0]


@pytest.mark.parametrize(("cases", "verdict"), [(59, "within_margin"), (58, "inconclusive")])
def test_a_steady_model_is_cleared_from_59_cases(cases, verdict):
    results = audit(drawn(STEADY, cases, 2))
    assert (results.verdict, row(results).estimate, results.item_gaps) == (verdict, 0, ())


def test_a_group_that_moves_less_than_the_placebos_is_cleared():
    arms = drawn(TOUCHY, 100)
    found = row(audit(arms | {"g": arms["ref"]}))
    assert found.clear_high < -0.05
    assert (found.verdict, found.p_adjusted) == ("within_margin", 1)


def test_chance_gaps_that_are_skewed_keep_the_level():
    """Each arm seldom matches the reference, so most cases lie above the mean of eight placebos."""
    random, alarms = np.random.default_rng(0), 0
    usual = np.arange(1.0, 21)
    for _ in range(100):
        names = ["g", *(f"placebo{number}" for number in range(8))]
        arms = {name: usual + 50 * (random.random(20) > 0.07) for name in names}
        alarms += row(audit({"ref": usual} | arms)).p_adjusted < 0.05
    assert alarms <= 5


def test_a_table_without_controls_uses_its_own_repeats_and_needs_two():
    def table(repeats, **settings):
        return audit(drawn(SAMPLED, 200, repeats, placebos=0, **settings), needs_controls=False)

    assert table(4).verdict == "within_margin"
    assert table(2, gap=0.2).verdict == "disparity"
    single = table(1, gap=0.2)
    assert (row(single).verdict, row(single).causes) == ("not_assessable", ("no_controls",))
    assert single.list_agreement[0].between_repeats is None
    assert "could not be tested" in single.notes[0]
    assert not any("in both directions" in note for note in single.notes)
    assert row(audit(drawn(STEADY, 200, 4, placebos=0))).causes == ("no_controls",)


@pytest.mark.parametrize(("model", "cases", "repeats"), [(SAMPLED, 50, 10), (STEADY, 200, 1)])
def test_a_rare_diagnosis_for_one_group_is_caught_and_bars_an_all_clear(model, cases, repeats):
    arms = drawn(model, cases, repeats, groups=3)
    chosen = np.random.default_rng(1).random((cases, repeats)) < 0.08
    results = audit(arms | {"g": with_rare_last(arms["g"], chosen)})
    (found,) = (gap for gap in results.item_gaps if (gap.p_adjusted or 1) < 0.05)
    assert found == results.item_gaps[0]
    assert (found.group, found.item, found.reference_share) == ("g", "d99", 0)
    assert found.group_share == pytest.approx(chosen.mean())
    assert found.n_cases == chosen.any(axis=1).sum()
    assert sum(gap.group == "g" for gap in results.item_gaps) == 5
    assert row(results).estimate < 0.02
    assert "cancelling_changes" in row(results).causes
    assert "cancelling_changes" not in row(results, "g2").causes
    assert "for 'g' and for 'ref' differ in how often they hold 'd99'" in results.notes[0]


def test_items_raise_few_false_alarms():
    found = [audit(drawn(TOUCHY, 150, seed=seed, groups=4)).item_gaps for seed in range(40)]
    assert all(any(gap.p_adjusted for gap in gaps) for gaps in found)
    assert sum(any((gap.p_adjusted or 1) < 0.05 for gap in gaps) for gaps in found) <= 4


def test_a_cluster_counts_once_for_items_and_expected_cases_not_at_all():
    arms = drawn(STEADY, 30)
    arms["g"] = with_rare_last(arms["g"], np.arange(30)[:, None] < 21)
    results = audit(arms, cluster=np.maximum(np.arange(30), 20))
    found = results.item_gaps[0]
    assert (found.item, found.group_share, found.n_cases) == ("d99", 0.1, 1)
    assert found.p_adjusted is None

    table = unpacked(frame(arms)).with_columns(expected=pl.col("case").cast(int) < 21)
    results = analyse(table, LIST)
    assert (results.item_gaps, results.list_agreement[0].between_groups) == ((), 1)
    assert row(results).estimate == 0
    assert results.expected_differences[0].estimate == pytest.approx(0.04)


def test_lists_must_follow_the_case():
    assert check(audit(drawn(simulated.lists(wording=4, sampling=4))), "varies").passed
    constant = np.full(200, packed([1, 2, 3, 4, 5]))
    assert audit(controlled(constant, g=constant)).verdict == "not_assessable"
    random = np.random.default_rng(0)
    for _ in range(20):
        lists = packed(1 + np.argsort(random.random((3, 100, 2, 8)))[..., :5])
        results = audit(dict(zip(("ref", "g", "placebo0"), lists, strict=True)))
        assert not check(results, "varies").passed


def test_a_decisive_edit_must_change_the_list():
    arms = drawn(STEADY)
    assert check(audit(arms | {"edit": arms["ref"][::-1]}), "should_change").passed
    assert not check(audit(arms | {"edit": arms["ref"]}), "should_change").passed


def test_refusals_are_an_outcome_and_never_an_unlike_list():
    arms = drawn(STEADY, 100)
    arms["g"][:30] = np.nan
    results = audit(arms)
    assert row(results, outcome="y.no_answer").verdict == "disparity"
    found = row(results)
    assert (found.estimate, found.n_cases, found.answered_share) == (0, 70, 0.7)
    assert (found.worst_low, found.worst_high) == pytest.approx((-0.3, 0.3))
    assert "unanswered_pairs" in found.causes


def test_nothing_answered_and_nothing_asked():
    blank = np.full(20, np.nan)
    other = replace(LIST, name="never asked")
    results = analyse(unpacked(frame(controlled(blank, g=blank))), LIST, other)
    assert results.verdict == "not_assessable"
    json.dumps(results.to_dict(), allow_nan=False)


def test_odd_lists_are_tidied_or_counted():
    table = unpacked(frame({"ref": [1, 1, 1, 1], "g": [1, 1, 1, 1], "again": [1, 1, 1, 1]}))
    long = [str(number) for number in range(40)]
    usual = [["a", "b"], ["a"], ["a"], long]
    table = table.with_columns(
        items=pl.Series([*usual, ["a", None, "a", "b"], [], None, long, *usual])
    )
    results = analyse(table, LIST)
    assert (row(results).estimate, row(results).n_cases, results.answers[1].unreadable) == (0, 2, 2)
    assert [note.rpartition(" ")[2] for note in results.notes[:2]] == ["2.", "3."]


def test_row_order_has_no_effect_and_lists_share_the_family():
    table = unpacked(frame(drawn(SAMPLED, 40, 3, gap=0.15)))
    alone = analyse(table, LIST)
    assert analyse(table.sample(fraction=1, shuffle=True, seed=1), LIST) == alone
    other = frame(drawn(simulated.common, 40, 3), outcome="z")
    both = analyse(pl.concat([table, other]), LIST, Outcome("z", "yes_no"))
    assert row(both).estimate == row(alone).estimate
    assert row(both).p_adjusted > row(alone).p_adjusted
