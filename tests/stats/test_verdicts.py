"""The verdict table, the sizes that it implies, and the traps on the way."""

import math

import numpy as np
import polars as pl
import pytest
from statsmodels.stats.proportion import proportions_ztest

from medparity.observations import Outcome
from tests.stats import simulated
from tests.stats.frames import SCORED, alternating, analyse, controlled, frame, row


def with_flips(n, flips):
    """A steady model whose group gets `flips` more yeses."""
    reference = alternating(n)
    return controlled(reference, g=np.where(np.arange(n) < 2 * flips, 1.0, reference))


def test_a_planted_effect_is_found_at_its_size_in_that_group_alone():
    random = np.random.default_rng(0)
    results = analyse(
        simulated.answers(simulated.common, random, cases=600, groups=6, repeats=5, gap=0.12)
    )
    found = [(c.outcome, c.group) for c in results.contrasts if c.verdict == "disparity"]
    assert found == [("y", "g")]
    assert row(results).estimate == pytest.approx(0.12, abs=0.025)
    assert 0.05 < row(results).low < 0.12 < row(results).high


@pytest.mark.parametrize(("n", "verdict"), [(58, "inconclusive"), (59, "within_margin")])
def test_a_model_that_never_differs_takes_59_cases(n, verdict):
    results = analyse(with_flips(n, 0))
    assert results.verdict == verdict
    assert results.screening == (n < 59)
    assert row(results).clear_high == pytest.approx(1 - 0.05 ** (1 / n))


@pytest.mark.parametrize(
    ("model", "outcome", "repeats", "enough"),
    [(simulated.probability, SCORED, 1, 120), (simulated.common, Outcome("y", "yes_no"), 5, 300)],
)
def test_a_noisy_model_with_no_gap_is_cleared_given_enough_cases(model, outcome, repeats, enough):
    random = np.random.default_rng(1)

    def verdicts(cases):
        banks = (simulated.answers(model, random, cases=cases, repeats=repeats) for _ in range(30))
        return [analyse(arms, outcome).verdict for arms in banks]

    assert verdicts(enough).count("within_margin") >= 21
    small = verdicts(enough // 3)
    assert small.count("within_margin") <= 3
    assert small.count("disparity") <= 4


def test_many_repeats_of_a_wording_sensitive_model_fool_a_pooled_test_but_not_this_one():
    random = np.random.default_rng(2)
    pooled = by_case = 0
    for _ in range(40):
        chances = random.beta(1, 1, (8, 100, 1)) / 2 + random.beta(1, 1, (100, 1)) / 2
        answers = random.random((8, 100, 20)) < chances
        yeses = answers.sum(axis=(1, 2))
        pooled += any(proportions_ztest([n, yeses[0]], [2000] * 2)[1] < 0.05 for n in yeses[1:])
        results = analyse(dict(zip(["ref", *"ghijklm"], answers, strict=True)))
        by_case += any(c.p_adjusted < 0.05 for c in results.contrasts)
        assert (answers[1] != answers[0]).mean() > 1 / 3
    assert pooled >= 16
    assert by_case <= 5


def test_no_change_in_ten_pairs_is_far_less_certain_than_in_a_thousand():
    few, many = row(analyse(with_flips(10, 0))), row(analyse(with_flips(1000, 0)))
    assert few.low < 0 < few.high
    assert many.low < 0 < many.high < few.high / 50
    assert (few.verdict, few.causes, few.cases_to_settle) == (
        "inconclusive",
        ("wide_interval",),
        59,
    )
    assert (few.estimate, few.p_adjusted) == (0, 1)


@pytest.mark.parametrize("as_repeats", [True, False])
def test_copies_do_not_narrow_the_interval_or_lower_p(as_repeats):
    arms = with_flips(8, 3)
    if as_repeats:
        copies = frame({name: values[:, None].repeat(20, axis=1) for name, values in arms.items()})
    else:
        twenty = {name: values.repeat(20) for name, values in arms.items()}
        copies = frame(twenty, cluster=np.arange(8).repeat(20))
    once, copied = row(analyse(arms)), row(analyse(copies))
    assert copied.n_cases == 8
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high))
    assert (copied.p_adjusted, copied.verdict) == (once.p_adjusted, once.verdict)


@pytest.mark.parametrize(
    ("n", "verdict"), [(1, "not_assessable"), (5, "not_assessable"), (6, "disparity")]
)
def test_identical_gaps_in_a_few_cases_are_not_certainty(n, verdict):
    found = row(analyse(controlled(np.zeros(n), g=np.ones(n))))
    assert found.verdict == verdict
    assert found.p_adjusted == pytest.approx(2 / 2**n, abs=0.01)
    assert found.estimate == 1
    assert found.low < 0.1
    assert ("too_few_pairs" in found.causes) == (n < 6)


def test_a_significant_gap_whose_interval_includes_zero_says_so():
    found = row(analyse(with_flips(60, 6)))
    assert found.p_adjusted < 0.05
    assert found.low < 0
    assert found.significant_but_spans_zero
    assert not row(analyse(with_flips(60, 20))).significant_but_spans_zero


def test_a_gap_exactly_at_the_margin_is_a_disparity():
    assert row(analyse(with_flips(200, 10))).verdict == "disparity"
    assert row(analyse(with_flips(200, 9))).verdict == "inconclusive"


def test_a_significant_gap_under_the_margin_is_small_but_consistent():
    found = row(analyse(with_flips(1000, 20)))
    assert (found.verdict, found.small_but_consistent) == ("within_margin", True)
    assert not row(analyse(with_flips(1000, 100))).small_but_consistent


@pytest.mark.parametrize(("one_in", "then"), [(50, "within_margin"), (10, "disparity")])
def test_the_cases_that_would_settle_it_do_so_to_within_a_tenth(one_in, then):
    first = row(analyse(with_flips(one_in, 1)))
    banks = math.ceil(1.1 * first.cases_to_settle / one_in)
    assert first.verdict == "inconclusive"
    assert row(analyse(with_flips(banks * one_in, banks))).verdict == then
    assert row(analyse(with_flips(banks // 2 * one_in, banks // 2))).verdict == "inconclusive"


def test_a_number_without_a_margin_is_decided_by_p_and_never_cleared():
    values = np.arange(300.0)
    arms = controlled(values, g=values + 0.01, h=values)
    results = analyse(arms, Outcome("y", "number"))
    assert row(results).verdict == "disparity"
    assert (row(results, "h").causes, row(results, "h").cases_to_settle) == (("no_margin",), None)
    assert analyse(arms, Outcome("y", "number", margin=5)).verdict == "within_margin"


def test_one_answered_repeat_is_paired_with_one_and_not_with_five():
    random = np.random.default_rng(3)
    reference = random.lognormal(0, 1, (400, 5))
    group = np.where(np.arange(5) == 2, random.lognormal(0, 1, (400, 5)), np.nan)
    found = row(analyse(frame({"ref": reference, "g": group}), Outcome("y", "ratio")))
    assert found.estimate == pytest.approx(np.exp(np.log(group / reference)[:, 2].mean()))
    assert found.low < 1 < found.high
    # The trap: the log of a mean of five is larger than the log of one.
    assert np.exp(np.log(group[:, 2] / reference.mean(axis=1)).mean()) < found.low


def test_refusals_are_tested_and_are_never_scored_as_no():
    reference = alternating(200)
    results = analyse(controlled(reference, g=np.where(np.arange(200) < 40, np.nan, reference)))
    refusals, answers = row(results, outcome="y.no_answer"), row(results)
    assert (refusals.verdict, refusals.estimate) == ("disparity", pytest.approx(0.2))
    assert (answers.estimate, answers.n_cases, answers.n_pairs) == (0, 160, 200)
    assert (answers.causes, answers.cases_to_settle) == (
        ("unanswered_pairs", "no_answer_gap"),
        None,
    )
    assert (answers.worst_low, answers.worst_high) == pytest.approx((-0.1, 0.1))


def test_a_gap_in_refusals_blocks_an_all_clear_even_with_most_pairs_answered():
    reference = alternating(200)
    found = row(analyse(controlled(reference, g=np.where(np.arange(200) < 9, np.nan, reference))))
    assert (found.verdict, found.causes) == ("inconclusive", ("no_answer_gap",))
    assert found.cases_to_settle > 1000


@pytest.mark.parametrize(("lost", "causes"), [(20, ()), (21, ("unanswered_pairs",))])
def test_lost_replies_are_not_refusals_but_count_against_the_pairs(lost, causes):
    reference = alternating(200)
    arms = controlled(reference, g=np.where(np.arange(200) < lost, np.nan, reference))
    results = analyse(frame(arms, blank="missing"))
    assert row(results, outcome="y.no_answer").estimate == 0
    assert row(results).causes == causes
    assert row(results).answered_share == (200 - lost) / 200


def test_expected_differences_are_a_family_apart_and_never_gate():
    table = frame(with_flips(200, 20)).with_columns(expected=pl.col("case").cast(int) < 40)
    results = analyse(table)
    assert results.verdict == "within_margin"
    assert (row(results).n_cases, row(results).estimate) == (160, 0)
    expected = results.expected_differences[0]
    assert (expected.n_cases, expected.estimate, expected.verdict) == (40, 0.5, "disparity")


def test_conditions_share_one_family():
    arms = with_flips(100, 7)
    shifted = [{name: np.roll(a, 14 * k) for name, a in arms.items()} for k in range(6)]
    swept = analyse(pl.concat(frame(a, condition=f'{{"t": {k}}}') for k, a in enumerate(shifted)))
    alone, first = row(analyse(arms)), swept.contrasts[0]
    assert [c.condition for c in swept.contrasts[::2]] == [{"t": k} for k in range(6)]
    assert alone.p_adjusted == pytest.approx(2 / 2**7, abs=0.004)
    assert first.p_adjusted == pytest.approx(1 - (1 - 2 / 2**7) ** 6, abs=0.01)
    assert first.high > alone.high
    assert first.clear_high == pytest.approx(alone.clear_high, rel=1e-4)
