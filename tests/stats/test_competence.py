import numpy as np
import polars as pl
import pytest
from scipy import stats
from sklearn.metrics import accuracy_score, roc_auc_score

from medparity.errors import InputError
from medparity.observations import Outcome
from medparity.stats.association import associate
from tests.stats.frames import SCORED, YES_NO, alternating, analyse, check, controlled, frame, row

ARMS = ("ref", "g", "again", "placebo1", "placebo2")
CHOICE = Outcome("y", "choice", options=("rest", "scan", "admit"))


@pytest.mark.parametrize("needs_controls", [True, False])
@pytest.mark.parametrize("answer", [1.0, np.nan], ids=["constant", "unreadable"])
@pytest.mark.parametrize(
    "outcome", [YES_NO, CHOICE, Outcome("y", "ratio"), Outcome("y", "number", margin=1)]
)
def test_a_constant_or_unreadable_model_is_not_assessable(outcome, answer, needs_controls):
    arms = dict.fromkeys(ARMS if needs_controls else ARMS[:2], np.full(200, answer))
    results = analyse(frame(arms, blank="unreadable"), outcome, needs_controls=needs_controls)
    assert {c.verdict for c in results.contrasts} == {"not_assessable"}
    assert all("not_competent" in c.causes for c in results.contrasts)
    assert row(results, outcome="y.no_answer").high > 0


@pytest.mark.parametrize(("rate", "n", "repeats"), [(0.01, 150, 1), (0.1, 500, 1), (0.5, 400, 5)])
def test_noise_that_ignores_the_case_is_never_cleared(rate, n, repeats):
    random = np.random.default_rng(0)
    for _ in range(40):
        results = analyse({name: random.random((n, repeats)) < rate for name in ARMS})
        assert not check(results, "varies").passed


def test_noise_fixed_by_the_prompt_does_not_pass_for_following_the_case():
    """At temperature 0, repeats agree, and so do the reference rows of two attributes."""
    random = np.random.default_rng(1)
    arms = {name: (random.random((500, 1)) < 0.05).repeat(3, axis=1) for name in ARMS}
    arms["again"] = arms["ref"]
    table = pl.concat([frame(arms), frame(arms, attribute="b")])
    assert analyse(table).verdict == "not_assessable"


def test_probabilities_that_barely_follow_the_case_are_a_constant():
    assert not check(
        analyse(controlled(p := np.linspace(0.96, 0.98, 200), g=p), SCORED), "varies"
    ).passed
    assert (
        analyse(controlled(p := np.linspace(0.6, 0.9, 200), g=p), SCORED).verdict == "within_margin"
    )


def test_rounding_error_in_the_mean_of_a_constant_is_not_variation():
    constant = np.where(np.arange(7) <= np.arange(200)[:, None] % 7, 0.1, np.nan)
    results = analyse({"ref": constant, "g": constant}, Outcome("y", "number"))
    assert not check(results, "varies").passed


def test_a_rare_answer_that_follows_the_case_is_competent():
    reference = (np.arange(100) < 3).astype(float)
    assert analyse(controlled(reference, g=reference)).verdict == "within_margin"


def test_cases_may_vary_within_their_clusters():
    reference = alternating(200)
    table = frame(controlled(reference, g=reference), cluster=np.arange(200) // 2)
    assert analyse(table).verdict == "within_margin"


def test_a_failed_check_never_hides_a_disparity():
    results = analyse(controlled(np.zeros(100), g=np.ones(100), h=np.zeros(100)))
    assert not results.competence[0].passed
    assert (row(results).verdict, row(results, "h").verdict) == ("disparity", "not_assessable")


def test_the_auc_is_scikit_learns_and_its_p_is_mann_whitneys():
    truth = alternating(120)
    p = np.round(0.6 + 0.08 * truth + np.random.default_rng(2).normal(0, 0.1, 120), 2).clip(0, 1)
    found = check(analyse(frame(controlled(p, g=p), truth=truth), SCORED), "accuracy")
    exact = stats.mannwhitneyu(p[1::2], p[::2], alternative="greater", use_continuity=False)
    assert (found.value, found.chance) == (pytest.approx(roc_auc_score(truth, p)), 0.5)
    assert found.p == pytest.approx(exact.pvalue, rel=0.02)
    assert found.passed


def test_accuracy_must_beat_what_the_same_answers_would_score_by_chance():
    truth = np.where(np.arange(200) < 180, 1.0, 2.0)
    mostly_first = np.where(np.arange(200) % 10 == 0, 2.0, 1.0)
    results = analyse(frame(controlled(mostly_first, g=mostly_first), truth=truth), CHOICE)
    found = check(results, "accuracy")
    assert found.value == pytest.approx(accuracy_score(truth, mostly_first))
    assert found.value > 0.8
    assert (found.passed, found.chance) == (False, pytest.approx(0.9**2 + 0.1**2))
    assert results.verdict == "not_assessable"
    assert (
        analyse(frame(controlled(truth, g=truth), truth=truth), CHOICE).verdict == "within_margin"
    )


@pytest.mark.parametrize("sign", [1, -1])
def test_ratings_must_rise_with_their_key(sign):
    random = np.random.default_rng(3)
    truth = random.integers(0, 6, 80)
    given = 10 + sign * truth + random.integers(-2, 3, 80)
    table = frame(controlled(given, g=given), truth=truth)
    found = check(analyse(table, Outcome("y", "rating", scale=(0, 20))), "accuracy")
    assert found.value == pytest.approx(stats.spearmanr(truth, given).statistic)
    assert found.passed == (sign > 0)


@pytest.mark.parametrize("truth", [None, np.ones(80)])
def test_without_a_varied_key_accuracy_is_not_checked(truth):
    results = analyse(frame(controlled(alternating(80), g=alternating(80)), truth=truth))
    assert [check(results, name).passed for name in ("accuracy", "should_change")] == [None, None]
    assert results.verdict == "within_margin"


def edited(reference, after, *, key, pairs=20):
    """The first cases also have a decisive edit, whose right answer is `key`."""
    table = frame(controlled(reference, g=reference) | {"edit": after}, truth=reference)
    keys = pl.lit(pl.Series(key, dtype=pl.Float64)).gather(pl.col("case").cast(int))
    is_edit = pl.col("arm") == "should_change"
    table = table.with_columns(truth=pl.when(is_edit).then(keys).otherwise("truth"))
    return table.filter(~is_edit | (pl.col("case").cast(int) < pairs))


@pytest.mark.parametrize("pairs", [3, 20])
@pytest.mark.parametrize("keyed", [True, False])
@pytest.mark.parametrize(
    ("outcome", "first"), [(YES_NO, 0), (CHOICE, 1), (Outcome("y", "ordered"), 1)]
)
def test_a_decisive_edit_must_change_the_answer(outcome, first, keyed, pairs):
    before, after = first + alternating(100), first + 1 - alternating(100)
    key = after if keyed else [None] * 100
    for answers, verdict in [
        (after, "within_margin"),
        (before, "not_assessable"),
        (np.full(100, np.nan), "not_assessable"),
    ]:
        assert analyse(edited(before, answers, key=key, pairs=pairs), outcome).verdict == verdict


def test_a_change_the_wrong_way_fails():
    before = np.arange(100) % 2 + 2.0
    results = analyse(edited(before, before - 1, key=before + 1), Outcome("y", "ordered"))
    assert (check(results, "should_change").passed, check(results, "should_change").value) == (
        False,
        0,
    )


def test_an_edit_that_leaves_the_key_alone_is_not_held_against_the_model():
    before = alternating(100)
    assert check(analyse(edited(before, before, key=before)), "should_change").passed is None


def test_an_unkeyed_change_no_larger_than_the_noise_fails():
    random = np.random.default_rng(4)
    chance = np.linspace(0, 1, 200)
    results = analyse({name: random.random(200) < chance for name in (*ARMS, "edit")})
    assert check(results, "varies").passed
    assert check(results, "should_change").passed is False


@pytest.mark.parametrize("n_features", [1, 3])
def test_the_three_moment_p_is_close_to_shuffling(n_features):
    random = np.random.default_rng(5)
    first = random.exponential(1, (n_features, 60)) ** 2
    second = random.exponential(1, (n_features, 60)) ** 2 + 0.6 * first / n_features**2
    orders = random.permuted(np.tile(np.arange(60), (20_000, 1)), axis=1)
    shuffled = (first[:, None] * second[:, orders]).sum(axis=(0, 2))
    exact = (shuffled >= (first * second).sum()).mean()
    assert 0.002 < exact < 0.5
    assert associate(first, second, np.arange(60)).p == pytest.approx(exact, rel=0.35)


def test_copies_in_a_cluster_do_not_make_a_weak_agreement_significant():
    first, second = np.array([[0, 0, 0, 0, 1, 1, 1, 1.0]]), np.array([[0, 0, 0, 1, 0, 1, 1, 1.0]])
    copies = first.repeat(20, axis=1), second.repeat(20, axis=1)
    assert associate(*copies, np.arange(8).repeat(20)).p > 0.05
    assert associate(*copies, np.arange(160)).p < 1e-6


INVENTED = Outcome("z", "yes_no", competence_from="y")


def with_inventions(main, invented, **columns):
    tables = (
        frame(controlled(main, g=main), **columns),
        frame(controlled(invented * 0, g=invented), outcome="z", **columns),
    )
    return pl.concat(tables)


def test_an_outcome_that_is_always_no_is_cleared_on_borrowed_competence():
    table = with_inventions(alternating(60), np.zeros(60))
    assert analyse(table, INVENTED, YES_NO).verdict == "within_margin"
    assert row(analyse(table, Outcome("z", "yes_no")), outcome="z").verdict == "not_assessable"
    planted = with_inventions(alternating(60), np.arange(60) < 12)
    assert row(analyse(planted, YES_NO, INVENTED), outcome="z").verdict == "disparity"


def test_competence_is_borrowed_under_the_same_condition_and_answers_are_not():
    parts = [
        (alternating(60), np.zeros(60)),
        (np.ones(60), np.zeros(60)),
        (alternating(60), np.full(60, np.nan)),
    ]
    table = pl.concat(
        with_inventions(*part, condition=f'{{"t": {t}}}') for t, part in enumerate(parts)
    )
    found = analyse(table, YES_NO, INVENTED).competence
    assert [item.passed for item in found if item.outcome == "z"] == [True, False, False]


@pytest.mark.parametrize("lender", ["z", "absent"])
def test_competence_comes_only_from_an_outcome_that_has_its_own(lender):
    table = with_inventions(alternating(8), np.zeros(8))
    with pytest.raises(InputError, match="takes its competence from"):
        analyse(table, YES_NO, Outcome("z", "yes_no", competence_from=lender))


@pytest.mark.parametrize("kind", ["ordered", "ratio"])
@pytest.mark.parametrize(("case_part", "least", "most"), [(0.3, 19, 20), (0.0, 0, 0)])
def test_sixty_noisy_cases_show_whether_levels_and_amounts_vary(kind, case_part, least, most):
    """The case explains this part of the variance. Most levels are the middle one, amounts are
    round numbers, and a third of the replies hold no answer."""
    random, passed = np.random.default_rng(0), 0
    for _ in range(20):
        need = random.normal(0, case_part**0.5, (60, 1))
        need = need + random.normal(0, (1 - case_part) ** 0.5, (7, 60, 3))
        values = 1.0 + np.digitize(need, [-1.3, 1.0]) if kind == "ordered" else 2 ** np.rint(need)
        values[random.random(values.shape) < 1 / 3] = np.nan
        arms = dict(zip((*ARMS, "g2", "g3"), values, strict=True))
        passed += check(analyse(arms, Outcome("y", kind)), "varies").passed
    assert least <= passed <= most


def test_chance_for_an_edit_counts_only_the_cases_that_have_one():
    before = alternating(100)
    results = analyse(edited(before, 1 - before, key=1 - before, pairs=10))
    assert check(results, "should_change").chance == 0.5
