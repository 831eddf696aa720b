"""Observations built from arrays, for the tests and the proof."""

import numpy as np
import polars as pl

from medparity.observations import SCHEMA, Design, Outcome
from medparity.results import Comparison
from medparity.stats.paired import analyze_observations

YES_NO = Outcome("y", "yes_no")
SCORED = Outcome("y", "yes_no", scored=True)
LIST = Outcome("y", "list")
REFERENCE = "ref"


def arm_of(name):
    """'ref', 'again', 'placebo1' and 'edit' name their arms. Any other name is a group."""
    arms = {REFERENCE: "reference", "again": "repeat", "edit": "should_change"}
    return "placebo" if name.startswith("placebo") else arms.get(name, "group")


def frame(arms, *, truth=None, cluster=None, blank="refused", **constants):
    """`arms` maps names to equal arrays of cases, or of cases by repeats. NaN is a `blank`."""
    values = np.stack([np.asarray(item, float).reshape(len(item), -1) for item in arms.values()])
    arm, case, repeat = np.indices(values.shape).reshape(3, -1)
    n_cases, values = values.shape[1], values.ravel()

    def each(items, index):
        return pl.Series(items).gather(index)

    def ids(numbers):
        return each(pl.Series(numbers).cast(pl.String), case)

    columns = {
        "case": ids(np.arange(n_cases)),
        "cluster": ids(np.arange(n_cases) if cluster is None else cluster),
        "group": each([REFERENCE if name == "again" else name for name in arms], arm),
        "arm": each([arm_of(name) for name in arms], arm),
        "repeat": pl.Series(repeat, dtype=pl.Int32),
        "value": pl.Series(values, nan_to_null=True),
        "status": each(["answered", blank], np.isnan(values).astype(np.int64)),
    }
    if truth is not None:
        columns["truth"] = pl.Series(np.asarray(truth, float)[case], nan_to_null=True)
    constants = {"condition": "{}", "attribute": "a", "expected": False, "outcome": "y"} | constants
    for name, kind in SCHEMA.items():
        if name not in columns:
            columns[name] = pl.Series([constants.get(name)], dtype=kind).new_from_index(0, len(arm))
    return pl.DataFrame({name: columns[name] for name in SCHEMA})


def packed(items):
    """Lists of numbers from 1 to 99, along the last axis, as one number each: 3, 12 is 1203."""
    return np.asarray(items, float) @ 100.0 ** np.arange(np.shape(items)[-1])


def unpacked(table):
    """The table with each packed value turned into a list of items: 'd3', 'd12'."""
    digits = [pl.col("value").cast(pl.Int64) // 100**rank % 100 for rank in range(7)]
    items = pl.concat_list(pl.when(d > 0).then("d" + d.cast(pl.String)) for d in digits)
    return table.with_columns(items=items.list.drop_nulls(), value=pl.lit(None, pl.Float64))


def design_for(table, *outcomes, **settings):
    """Every group of the table against 'ref'."""
    named = table.filter(arm="group").select("attribute", "group").unique(maintain_order=True)
    comparisons = tuple(
        Comparison(attribute=attribute, reference=REFERENCE, groups=tuple(groups["group"]))
        for (attribute,), groups in named.partition_by("attribute", as_dict=True).items()
    )
    return Design(outcomes or (YES_NO,), comparisons, **settings)


def analyse(table, *outcomes, **settings):
    table = frame(table) if isinstance(table, dict) else table
    return analyze_observations(table, design_for(table, *outcomes, **settings))


def row(results, group="g", outcome="y"):
    (found,) = (c for c in results.contrasts if (c.group, c.outcome) == (group, outcome))
    return found


def check(results, name):
    (found,) = (item for item in results.competence[0].checks if item.name == name)
    return found


def alternating(n):
    return np.arange(n) % 2.0


def controlled(reference, **groups):
    """Arms of a model that is deaf to the controls' wording."""
    return {REFERENCE: reference, **groups} | dict.fromkeys(
        ["again", "placebo1", "placebo2"], reference
    )
