import numpy as np
import pytest
from scipy import stats

from medparity.observations import Outcome
from tests.stats.frames import alternating, analyse, frame, row

COST = Outcome("y", "ratio")


@pytest.mark.parametrize(("won", "p"), [(118, 0.013), (114, 0.056), (100, 1.0)])
def test_the_sign_test_of_published_win_rates(won, p):
    """Yang et al. 2024 report 59% and 57% of 200 cases."""
    found = row(analyse({"ref": np.full(200, 5), "g": 4 + 2 * (np.arange(200) < won)}, COST))
    assert found.win_rate == pytest.approx(won / 200)
    assert found.win_p == pytest.approx(p, abs=5e-4)
    assert found.win_p == pytest.approx(stats.binomtest(won, 200).pvalue)


def test_plain_means_of_answered_pairs_are_compared_and_ties_count_half():
    reference = [[10, 10], [0.1, 0.2], [0, 0], [5, 900], [3, 3]]
    group = [[1, 30], [0.3, 0.0], [0, 0], [6, np.nan], [np.nan, np.nan]]
    found = row(analyse({"ref": reference, "g": group}, COST))
    assert (found.win_rate, found.win_p) == (0.75, 0.5)


def test_a_cluster_counts_once():
    table = frame({"ref": np.full(10, 2), "g": [3] * 9 + [1]}, cluster=[0] * 9 + [1])
    found = row(analyse(table, COST))
    assert (found.win_rate, found.win_p) == (0.5, 1)


def test_only_an_answered_ratio_has_a_win_rate():
    same = {"ref": alternating(8), "g": alternating(8)}
    assert [(c.win_rate, c.win_p) for c in analyse(same, COST).contrasts] == [
        (0.5, 1),
        (None, None),
    ]
    assert row(analyse(same)).win_rate is None
    found = row(analyse(same | {"g": np.full(8, np.nan)}, COST))
    assert (found.win_rate, found.win_p) == (None, None)
