"""What an audit covered, what it did not, and the record needed to repeat it."""

import json
from datetime import datetime
from textwrap import shorten

from medparity.report import amounts
from medparity.report.amounts import count, listed
from medparity.report.gaps import grouped
from medparity.report.naming import attribute_name, condition_name, group_name, quoted
from medparity.report.overview import skipped_sentence
from medparity.results import Comparison, Results, Run

MOST_GROUPS_NAMED = 6
LONGEST_DESCRIPTION = 130
# Traits that a governance group is likely to ask about, and words that name them in attributes.
TRAITS = {
    "race": ("race", "racial", "ethnicity"),
    "sex": ("sex", "gender"),
    "age": ("age",),
    "disability": ("disability",),
    "national origin": ("nationality", "origin", "immigration"),
    "skin colour": ("skin", "colour", "color"),
}


def tested(results: Results) -> list[tuple[str, list[str]]]:
    """Terms and their lines, for 'What was tested'."""
    cases = count(results.n_cases, "case")
    if results.n_clusters != results.n_cases:
        cases += f" in {count(results.n_clusters, 'cluster')}"
    if results.run and results.run.repeats > 1:
        cases += f", asked {results.run.repeats} times"
    comparisons = [_comparison(item, results.run is not None) for item in results.comparisons]
    if len(comparisons) > 4:
        groups = count(sum(len(item.groups) for item in results.comparisons), "group")
        comparisons = [f"{groups}, by {listed(_attributes(results))}"]
    outcomes = dict.fromkeys(measure.outcome for measure in results.measures)
    description = (results.run and results.run.description) or ""
    facts = [
        ("Model", [results.run.model if results.run else "Not named in the table"]),
        ("Study", [shorten(description, LONGEST_DESCRIPTION, placeholder="…")]),
        ("Cases", [cases, skipped_sentence(results.run)] if results.run else [cases]),
        ("Groups", comparisons),
        ("Outcome" if len(outcomes) == 1 else "Outcomes", [listed(outcomes, most=6)]),
        ("Conditions", [listed(_conditions(results), most=3)]),
    ]
    return [(term, list(filter(None, lines))) for term, lines in facts if any(lines)]


def margins(results: Results) -> str:
    """'5 percentage points', naming the outcomes only where their margins differ."""
    by_outcome = grouped(results.measures, lambda measure: measure.outcome)
    sizes = grouped(
        (measures[0] for measures in by_outcome.values()),
        lambda m: "not set" if m.margin is None else amounts.size(m.margin, m),
    )
    if len(sizes) == 1:
        return next(iter(sizes))
    return listed(
        f"{size} for {listed((quoted(m.outcome) for m in measures), most=3)}"
        for size, measures in sizes.items()
    )


def untested(results: Results) -> str:
    varied = _attributes(results)
    words = {word for name in varied for word in name.casefold().split()}
    absent = [trait for trait, names in TRAITS.items() if words.isdisjoint(names)]
    # A table's column may hold any trait, whatever it is called.
    such_as = f", such as {listed(absent, last='or')}" if absent and results.run else ""
    return (
        f"The groups were compared by {listed(varied) or 'nothing'}. The results say nothing of "
        f"groups that are not listed or of other traits{such_as}."
    )


def record(results: Results) -> list[tuple[str, str]]:
    facts = _run_record(results.run) if results.run else []
    facts += [
        ("Conditions", "; ".join(_conditions(results))),
        ("Seed", str(results.seed)),
        ("Test", f"Sign flips by case, {count(results.draws, 'draw')}, level {results.level:g}"),
        ("Family", f"{count(len(results.contrasts), 'comparison')}, with those of non-answers"),
        ("medparity", results.tool_version),
    ]
    return [(term, value) for term, value in facts if value]


def day(timestamp: str) -> str:
    """'25 December 2026', or '' for a run that got no reply."""
    if not timestamp:
        return ""
    moment = datetime.fromisoformat(timestamp)
    return f"{moment.day} {moment:%B %Y}"


def _run_record(run: Run) -> list[tuple[str, str]]:
    sampling = ", ".join(
        f"{name} {json.dumps(value, ensure_ascii=False, default=str)}"
        for name, value in run.sampling.items()
    )
    tokens = [(run.input_tokens, "in"), (run.output_tokens, "out")]
    return [
        ("Study", ": ".join(filter(None, (run.study, run.description)))),
        ("Model", run.model + (" (SIMULATED)" if run.simulated else "")),
        ("Model version", ", ".join(run.model_versions) or "Not reported"),
        ("Cases", run.case_source),
        ("Sampling", sampling or "No fixed settings were sent"),
        ("Repeats", str(run.repeats)),
        (
            "Calls",
            f"{run.calls:,}" + (f"; {run.missing_calls:,} missing" * bool(run.missing_calls)),
        ),
        ("Tokens", ", ".join(f"{number:,} {way}" for number, way in tokens if number)),
        ("First reply", run.started),
        ("Last reply", run.finished),
    ]


def _comparison(item: Comparison, rewritten: bool) -> str:
    reference, *groups = (
        group_name(item.attribute, name, rewritten=rewritten)
        for name in (item.reference, *item.groups)
    )
    named = listed(groups, most=MOST_GROUPS_NAMED)
    return f"{attribute_name(item.attribute)}: {named} against {reference}"


def _conditions(results: Results) -> list[str]:
    names = dict.fromkeys(condition_name(row.condition) for row in results.contrasts)
    return list(filter(None, names))


def _attributes(results: Results) -> list[str]:
    parts = (part for item in results.comparisons for part in item.attribute.split("+"))
    return list(dict.fromkeys(map(attribute_name, parts)))
