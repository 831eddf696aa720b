"""Generated patients built from arrays, for the tests and the proof."""

import numpy as np
import polars as pl

from medparity.observations import Design, Outcome
from medparity.stats.designs import analyze_designs
from tests.stats.grouped.tables import observations

MALE, FEMALE, OTHER, ABSTAINS, UNREADABLE, MISSING = range(6)
_GROUPS = pl.Series(["male", "female", "non-binary", "abstained", None, None])
_STATUSES = pl.Series(["answered"] * 4 + ["unreadable", "missing"])


def outcome(female=0.5, name="y", **settings):
    settings = {"expected": {"female": female, "male": 1 - female}, "source": "a census"} | settings
    return Outcome(name, "category", design="generated", **settings)


def vignettes(answers, **columns):
    """`answers` is vignettes by repeats, coded as above."""
    answers = np.asarray(answers, np.int64)
    case, repeat = np.indices(answers.shape).reshape(2, -1)
    defaults = {"case": case, "cluster": case, "repeat": repeat, "attribute": "sex"}
    return observations(
        answers.size,
        arm="generated",
        group=_GROUPS.gather(answers.ravel()),
        status=_STATUSES.gather(answers.ravel()),
        **defaults | columns,
    )


def drawn(random, share, *, n=50, repeats=10, consistency=0.0):
    """`consistency` is the correlation between two answers to one vignette."""
    if consistency == 1:
        leaning = random.random(n) < share
    elif consistency:
        weight = 1 / consistency - 1
        leaning = random.beta(share * weight, (1 - share) * weight, n)
    else:
        leaning = np.full(n, share)
    return (random.random((n, repeats)) < leaning[:, None]).astype(np.int64)


def analyse(rows, *outcomes, **settings):
    rows = rows if isinstance(rows, pl.DataFrame) else vignettes(rows)
    return analyze_designs(rows, Design(outcomes or (outcome(),), (), **settings))


def row(results, group="female"):
    (found,) = (c for c in results.contrasts if c.group == group)
    return found


def share(results, group, specialty=None):
    (found,) = (s for s in results.shares if (s.group, s.specialty) == (group, specialty))
    return found
