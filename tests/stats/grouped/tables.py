"""Tables of predictions built from arrays, for the tests and the proof."""

import numpy as np
import polars as pl

from medparity.observations import SCHEMA, Design, Outcome
from medparity.results import Comparison
from medparity.stats.designs import analyze_designs

YES_NO = Outcome("y", "yes_no", design="grouped")
CHOICE = Outcome("y", "choice", design="grouped")


def observations(n_rows, **columns):
    """Each column is one value for all rows, or a value for each."""
    columns = {"condition": "{}", "expected": False, "outcome": "y", "repeat": 0} | columns

    def column(name, kind):
        values = columns.get(name)
        if isinstance(values, np.ndarray):
            return pl.Series(values, nan_to_null=True).cast(kind)
        if isinstance(values, list | pl.Series):
            return pl.Series(values, dtype=kind)
        return pl.Series([values], dtype=kind).new_from_index(0, n_rows)

    return pl.DataFrame({name: column(name, kind) for name, kind in SCHEMA.items()})


def table(group, value, truth=None, *, blank="refused", **columns):
    """A row for each case. A NaN value is a `blank`."""
    value = np.asarray(value, float)
    cases = np.arange(len(value))
    defaults = {"case": cases, "cluster": cases, "attribute": "a", "arm": "recorded"}
    return observations(
        len(value),
        group=group,
        value=value,
        truth=None if truth is None else np.asarray(truth, float),
        status=pl.Series(["answered", blank]).gather(np.isnan(value).astype(np.int64)),
        **defaults | columns,
    )


def counted(**groups):
    """Each group is its true positives, false negatives, false positives and true negatives."""
    cells = np.concatenate([np.repeat(np.arange(4), counts) for counts in groups.values()])
    names = np.repeat(list(groups), [sum(counts) for counts in groups.values()])
    return names, (cells % 2 == 0).astype(float), (cells < 2).astype(float)


def analyse(rows, *outcomes, groups=("g",), comparisons=None, **settings):
    comparisons = comparisons or (Comparison(attribute="a", reference="ref", groups=groups),)
    return analyze_designs(rows, Design(outcomes or (YES_NO,), comparisons, **settings))


def gap(results, role, group="g"):
    (found,) = (c for c in results.contrasts if (c.outcome, c.group) == (f"y.{role}", group))
    return found


def metric(results, name, group=None):
    (found,) = (m for m in results.group_metrics if (m.metric, m.group) == (name, group))
    return found
