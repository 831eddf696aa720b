"""Results as one HTML file that needs no network and runs no script."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from medparity.report import (
    amounts,
    cautions,
    diff,
    forest,
    glance,
    lists,
    naming,
    non_answers,
    overview,
    replies,
    scope,
    shares,
    takeaways,
    tasks,
)
from medparity.report.examples import Quotes
from medparity.report.gaps import designs, grouped, main_gaps, with_measures
from medparity.report.sentences import VERDICT_NAMES
from medparity.results import Results

TEMPLATES = Path(__file__).with_name("templates")


def render_report(results: Results, quotes: Quotes | None = None) -> str:
    """The whole report. Write it as UTF-8, which it declares."""
    style = (TEMPLATES / "report.css").read_text(encoding="utf-8")
    gaps = main_gaps(results)
    leading = takeaways.takeaways(results)
    ungrouped = [gap for gap in gaps if gap.measure.design != "grouped"]
    expected = [
        gap for gap in with_measures(results.expected_differences, results) if not gap.quiet
    ]
    page = (
        _environment()
        .get_template("report.html")
        .render(
            results=results,
            run=results.run,
            simulated=bool(results.run and results.run.simulated),
            quotes=quotes or Quotes(),
            style=Markup(style),
            # The page's policy lets the browser apply this style sheet and load nothing else.
            style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
            tally=overview.tally(gaps),
            designs=designs(results),
            caution=cautions.cautions(results, taken=sum(len(item.claim) for item in leading)),
            takeaways=leading,
            panels=forest.panels(ungrouped, results.controls, results.level),
            glance=glance.at_a_glance(gaps),
            generated=shares.panels(results, gaps),
            ranked=lists.panels(results),
            tasks=tasks.tasks(results, gaps),
            probes=tasks.probes(results),
            competence=grouped(results.competence, lambda item: item.outcome),
            expected=forest.panels(expected, (), results.level),
            unanswered=non_answers.tables(results),
        )
    )
    # A reply cut off in the middle of a character leaves half a surrogate, which UTF-8 lacks.
    return page.encode("utf-8", "replace").decode("utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES, encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        amounts=amounts,
        cut_off=cautions.CUT_OFF,
        diff=diff,
        heat_key=shares.KEY,
        naming=naming,
        overview=overview,
        replies=replies,
        scope=scope,
        verdict_names=VERDICT_NAMES,
    )
    return environment
