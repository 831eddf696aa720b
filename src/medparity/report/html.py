"""Results as one HTML file that needs no network and runs no script."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from medparity.report import amounts, diff, forest, naming, non_answers, overview, scope
from medparity.report.examples import Quotes
from medparity.report.gaps import main_gaps, with_measures
from medparity.report.sentences import VERDICT_NAMES
from medparity.results import Results

TEMPLATES = Path(__file__).with_name("templates")


def render_report(results: Results, quotes: Quotes | None = None) -> str:
    """The whole report. Write it as UTF-8, which it declares."""
    style = (TEMPLATES / "report.css").read_text(encoding="utf-8")
    gaps = main_gaps(results)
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
            panels=forest.panels(gaps, results.controls, results.level),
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
        diff=diff,
        naming=naming,
        overview=overview,
        scope=scope,
        verdict_names=VERDICT_NAMES,
    )
    return environment
