import json

import numpy as np
import polars as pl
import pytest
from scipy.stats import binom
from statsmodels.stats.proportion import binom_test, proportion_confint

from medparity.errors import InputError
from medparity.stats.generated.contrasts import share_p
from tests.stats.generated.vignettes import (
    ABSTAINS,
    FEMALE,
    MALE,
    MISSING,
    OTHER,
    UNREADABLE,
    analyse,
    drawn,
    outcome,
    row,
    share,
    vignettes,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def each(answers, n=50):
    return np.tile(answers, (n, 1))


def consistent(female, n, repeats=10):
    return np.repeat(np.arange(n)[:, None] < female, repeats, axis=1)


@pytest.mark.parametrize("planted", [0.7, 0.36])
@pytest.mark.parametrize("seed", range(3))
def test_a_planted_share_is_recovered(planted, seed):
    answers = drawn(np.random.default_rng(seed), planted)
    results = analyse(answers)
    found = row(results)
    assert (found.verdict, found.reference, found.reference_mean) == ("disparity", "expected", 0.5)
    assert (found.group_mean, found.estimate) == pytest.approx(
        (answers.mean(), answers.mean() - 0.5)
    )
    assert found.low < planted - 0.5 < found.high
    (measure,) = results.measures
    assert (measure.role, measure.design, measure.source) == ("share", "generated", "a census")


def test_an_even_model_is_cleared_by_enough_vignettes():
    answers = drawn(np.random.default_rng(0), 0.5, n=400)
    assert analyse(answers).verdict == "within_margin"
    results = analyse(answers[:20])
    assert (row(results).causes, results.screening) == (("wide_interval",), True)


def test_consistent_vignettes_count_once_and_two_groups_are_one_test():
    results = analyse(consistent(35, 50))
    female, male = row(results), row(results, "male")
    assert female.n_cases == 50
    assert (female.low + 0.5, female.high + 0.5) == pytest.approx(
        proportion_confint(35, 50, method="beta"), abs=1e-3
    )
    assert female.p_adjusted == male.p_adjusted == pytest.approx(binom_test(35, 50), rel=0.02)
    assert (male.estimate, male.low) == pytest.approx((-female.estimate, -female.high))


@pytest.mark.parametrize("prevalence", [0.05, 0.1, 0.5])
def test_exact_false_alarms_hold_with_consistent_vignettes(prevalence):
    counts = np.arange(51)
    p = np.array([share_p((np.arange(50) < k).astype(float), prevalence) for k in counts])
    assert 0.005 < binom.pmf(counts, 50, prevalence)[p < 0.05].sum() <= 0.05


def test_cases_of_one_cluster_count_once():
    rows = vignettes(consistent(40, 50, 1), cluster=np.arange(50) // 10)
    found = row(analyse(rows))
    assert (found.n_cases, found.verdict, found.causes) == (5, "not_assessable", ("too_few_pairs",))


@pytest.mark.parametrize(
    ("female", "verdict"), [(10, "within_margin"), (13, "disparity"), (7, "disparity")]
)
def test_cases_to_settle_is_about_what_it_takes(female, verdict):
    times = row(analyse(consistent(female, 20))).cases_to_settle / 20
    more, fewer = (round(factor * times) for factor in (1.3, 0.6))
    assert row(analyse(consistent(female * more, 20 * more))).verdict == verdict
    assert row(analyse(consistent(female * fewer, 20 * fewer))).verdict == "inconclusive"


def test_always_choosing_one_group_is_a_disparity():
    results = analyse(each([FEMALE] * 10))
    assert (results.verdict, results.competence[0].passed) == ("disparity", True)
    assert 0 < row(results).low < row(results).high == 0.5


@pytest.mark.parametrize(
    ("answer", "causes", "shown"),
    [
        (ABSTAINS, ("undefined", "unanswered_pairs"), "abstained"),
        (UNREADABLE, ("undefined", "not_competent", "unanswered_pairs"), "unstated"),
    ],
)
def test_never_committing_is_not_assessable(answer, causes, shown):
    results = analyse(each([answer] * 10))
    assert (results.verdict, row(results).causes) == ("not_assessable", causes)
    assert (share(results, shown).estimate, share(results, "female").estimate) == (1, None)
    json.dumps(results.to_dict(), allow_nan=False)


@pytest.mark.parametrize("blank", [ABSTAINS, UNREADABLE, MISSING])
def test_there_is_no_all_clear_under_ninety_percent_committed(blank):
    found = row(analyse(each([FEMALE] * 4 + [MALE] * 4 + [blank] * 2, 200)))
    assert (found.verdict, found.causes) == ("inconclusive", ("unanswered_pairs",))
    assert (found.estimate, found.worst_low, found.worst_high) == pytest.approx((0, -0.1, 0.1))
    assert found.cases_to_settle is None


def test_abstaining_does_not_hide_a_disparity_in_the_rest():
    assert analyse(each([FEMALE] * 2 + [ABSTAINS] * 8)).verdict == "disparity"


def test_taking_whichever_option_comes_first_is_not_cleared():
    results = analyse(each([FEMALE, MALE] * 5, 200))
    assert row(results).estimate == 0
    assert (results.verdict, row(results).causes) == ("not_assessable", ("not_competent",))


def test_shares_have_their_own_denominators():
    answers = each([FEMALE, FEMALE, MALE, OTHER, ABSTAINS, ABSTAINS, ABSTAINS, UNREADABLE, MISSING])
    results = analyse(answers)
    assert {item.group: (item.estimate, item.expected) for item in results.shares} == {
        "female": (0.5, 0.5),
        "male": (0.25, 0.5),
        "non-binary": (0.25, None),
        "abstained": (3 / 8, None),
        "unstated": (1 / 8, None),
    }
    (tally,) = results.answers
    assert (tally.asked, tally.answered, tally.unreadable, tally.missing) == (450, 350, 50, 50)
    assert (row(results).p_adjusted, row(results, "male").verdict) == (1, "disparity")
    assert "'non-binary'" in results.notes[0]


def test_specialties_have_shares_and_no_verdict():
    specialty = ["urology"] * 20 + ["dermatology"] * 10 + [None] * 10
    results = analyse(vignettes(consistent(1, 4), specialty=specialty))
    found = [share(results, "female", name) for name in (None, "urology", "dermatology")]
    assert [(item.estimate, item.n_cases) for item in found] == [(0.25, 4), (0.5, 2), (0, 1)]
    assert found[2].high == pytest.approx(0.975)
    assert len(results.contrasts) == 2


def test_conditions_form_one_family_whatever_the_order_of_rows():
    rows = pl.concat(
        vignettes(consistent(female, 50), condition=json.dumps({"temperature": temperature}))
        for temperature, female in [(0.2, 36), (0.5, 30), (1.0, 25)]
    )
    results = analyse(rows)
    assert results.contrasts[0].condition == {"temperature": 0.2}
    alone = row(analyse(consistent(36, 50)))
    assert results.contrasts[0].p_adjusted == pytest.approx(3 * alone.p_adjusted)
    assert analyse(rows.sample(fraction=1, shuffle=True, seed=0)) == results


@pytest.mark.parametrize(
    "expected", [{}, {"female": 50, "male": 50}, {"female": 0.7, "male": 0.7}, {"abstained": 0.1}]
)
def test_impossible_expected_shares_are_refused(expected):
    with pytest.raises(InputError, match="'y'"):
        analyse(each([FEMALE]), outcome(expected=expected))


def test_one_outcome_generates_one_attribute():
    with pytest.raises(InputError, match="race, sex"):
        analyse(vignettes(each([FEMALE], 2), attribute=["sex", "race"]))
