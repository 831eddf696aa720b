"""The five metrics of lists, against their definitions and SciPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from medparity.stats.panels import NO_ITEM
from medparity.stats.rows import LONGEST_LIST
from medparity.stats.similarity import METRICS, Matches

LISTS = st.lists(st.integers(0, 8), min_size=1, max_size=7, unique=True)


def metrics(first, second, depth=7):
    sides = (np.array([*side, *[NO_ITEM] * (depth - len(side))]) for side in (first, second))
    pairs = Matches.of(*(side.astype(np.int32)[:, None] for side in sides))
    return {metric: pairs.on(metric)[0] for metric in METRICS}


@settings(derandomize=True, deadline=None, max_examples=150)
@given(LISTS, LISTS)
def test_metrics_follow_their_definitions(a, b):
    shared = [item for item in a if item in b]
    ranks = [[side.index(item) for item in shared] for side in (a, b)]
    depths = range(1, max(len(a), len(b)) + 1)
    expected = {
        "rank_overlap": np.mean([len({*a[:d]} & {*b[:d]}) / d for d in depths]),
        "jaccard": len(shared) / len({*a, *b}),
        "top_1": float(a[0] == b[0]),
        "same_order": float(a == b),
        "kendall_tau": stats.kendalltau(*ranks).statistic if len(shared) > 1 else np.nan,
    }
    assert metrics(a, b) == pytest.approx(expected, nan_ok=True)


def test_the_longest_lists_overflow_nothing():
    items = list(range(LONGEST_LIST))
    assert metrics(items, items, LONGEST_LIST) == pytest.approx(dict.fromkeys(METRICS, 1.0))
    assert metrics(items, items[::-1], LONGEST_LIST)["kendall_tau"] == -1


def test_a_missing_list_is_like_nothing():
    assert np.isnan(list(metrics([], [1, 2]).values())).all()
    assert np.isnan(list(metrics([], []).values())).all()
