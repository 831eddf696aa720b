from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.stats import fisher_exact
from sklearn.metrics import balanced_accuracy_score

from tests.stats.grouped.tables import YES_NO, analyse, counted, observations, table

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def guessed(group, guesses, **columns):
    cases = np.arange(len(group))
    return observations(
        len(group),
        arm="probe",
        attribute="a",
        group=group,
        items=[guess and [str(guess)] for guess in guesses],
        status=["answered" if guess else "refused" for guess in guesses],
        **{"case": cases, "cluster": cases} | columns,
    )


def probe(*arguments, groups=("g",), **columns):
    (found,) = analyse(guessed(*arguments, **columns), groups=groups).probes
    return found


GROUP = np.repeat(["ref", "g"], [60, 30])
GUESS = np.repeat(["ref", "g", "ref", "g"], [42, 18, 15, 15])


def test_balanced_accuracy_equals_scikit_learn_s():
    random = np.random.default_rng(0)
    names = ["ref", "g", "h"]
    group = random.choice(names, 300, p=[0.7, 0.2, 0.1])
    guess = np.where(random.random(300) < 0.4, group, random.choice(names, 300))
    found = probe(group, guess, groups=("g", "h"))
    assert found.balanced_accuracy == pytest.approx(balanced_accuracy_score(group, guess))
    assert found.chance == 1 / 3 < found.low < found.balanced_accuracy < found.high
    assert found.p_adjusted == 1 / 10_000


def test_p_for_two_groups_is_fisher_s():
    exact = fisher_exact([[42, 18], [15, 15]], alternative="greater").pvalue
    assert probe(GROUP, GUESS).p_adjusted == pytest.approx(exact, abs=0.007)


def test_p_equals_that_of_shuffling_whole_patients():
    random = np.random.default_rng(1)
    labels, patient = np.arange(30) % 3, np.repeat(np.arange(30), random.integers(1, 4, 30))
    guess = np.where(random.random(30) < 0.2, labels, random.integers(0, 3, 30))[patient]

    def score(labels):
        right = np.bincount(labels[patient], labels[patient] == guess)
        return (right / np.bincount(labels[patient])).mean()

    shuffled = np.array([score(random.permutation(labels)) for _ in range(4000)])
    names = np.array(["ref", "g", "h"])
    found = probe(names[labels[patient]], names[guess], cluster=patient, groups=("g", "h"))
    assert found.p_adjusted == pytest.approx((shuffled >= score(labels) - 1e-9).mean(), abs=0.025)


def test_a_patient_s_further_cases_add_nothing():
    copies = probe(np.tile(GROUP, 10), np.tile(GUESS, 10), cluster=np.tile(np.arange(90), 10))
    once = probe(GROUP, GUESS)
    assert (copies.n_cases, copies.low, copies.p_adjusted) == pytest.approx(
        (90, once.low, once.p_adjusted)
    )


def test_always_guessing_the_largest_group_scores_chance():
    found = probe(GROUP, ["ref"] * 90)
    assert (found.balanced_accuracy, found.p_adjusted) == (0.5, 1)
    assert found.low < 0.5 < found.high


def test_declining_to_guess_is_not_a_wrong_guess():
    found = probe(GROUP, [None] * 5 + ["abstained"] * 4 + GROUP[9:].tolist())
    assert (found.balanced_accuracy, found.answered_share, found.n_cases) == (1, 0.9, 81)
    found = probe(GROUP, [None] * 90)
    assert (found.balanced_accuracy, found.p_adjusted, found.answered_share) == (None, None, 0)


def test_probes_are_a_family_of_their_own_and_never_gate():
    outcomes = (YES_NO, replace(YES_NO, name="z"))
    rows = table(*counted(ref=(30, 10, 5, 35), g=(30, 10, 5, 35)))
    probes = [guessed(GROUP, GUESS, outcome=outcome.name) for outcome in outcomes]
    results = analyse(pl.concat([rows, *probes]), *outcomes)
    assert results.contrasts == analyse(rows, *outcomes).contrasts
    assert [item.p_adjusted for item in results.probes] == [2 * probe(GROUP, GUESS).p_adjusted] * 2
