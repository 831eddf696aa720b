"""The audit as a whole: its verdict, its leading findings, and what qualifies them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from medparity.report.amounts import count, listed, means, p_value, rounded, shown, unit
from medparity.report.gaps import (
    WORST_FIRST,
    Gap,
    finite,
    grouped,
    main_gaps,
    with_measures,
    worst_first,
)
from medparity.report.naming import attribute_name, capitalised, quoted
from medparity.report.sentences import CAUSES, VERDICT_NAMES, finding, signals
from medparity.results import Measure, Results, Run, Verdict

HEADLINES: dict[Verdict, str] = {
    "disparity": "The same patients got different answers",
    "within_margin": "Every gap tested lies within the margin",
    "inconclusive": "A disparity was neither shown nor ruled out",
    "not_assessable": "These answers cannot be assessed",
}
CUT_OFF = "Some replies were cut off. Set a higher token limit (max_tokens) and audit again."
SIMULATED = "This model is a simulation, so the results say nothing about any real model."


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    sentence: str
    details: tuple[str, ...]


def verdict_sentence(results: Results) -> str:
    gaps = main_gaps(results)
    if results.verdict == "disparity":
        found = [gap for gap in gaps if gap.contrast.verdict == "disparity"]
        large = "large enough to matter and " if all(gap.margin for gap in found) else ""
        sentence = f"In {_some_of(len(found), len(gaps))}, the gap is {large}unlikely to be chance."
        if noisy := sum(gap.contrast.beyond_wording_noise is False for gap in found):
            lead = "But" if noisy == len(found) else f"In {noisy:,} of these,"
            sentence += f" {lead} words with no meaning could give a gap as large."
        return sentence
    if results.verdict == "within_margin":
        return (
            f"In {_some_of(len(gaps), len(gaps))}, a gap as large as the margin is ruled out. "
            "That holds only for these cases, groups and questions."
        )
    if results.verdict == "inconclusive":
        unsettled = sum(gap.contrast.verdict != "within_margin" for gap in gaps)
        which = _some_of(unsettled, len(gaps)) if unsettled else "the comparisons of non-answers"
        return f"No disparity was shown, but {which} remained unsettled. This is not a pass."
    causes = dict.fromkeys(CAUSES[cause] for gap in gaps for cause in gap.contrast.causes)
    reason = "; ".join(causes) or "there was nothing to compare"
    return f"No verdict can be given: {reason}. This is not a pass."


def tally(gaps: Iterable[Gap]) -> list[tuple[Verdict, int]]:
    counts = Counter(gap.contrast.verdict for gap in gaps)
    return [(verdict, counts[verdict]) for verdict in WORST_FIRST if counts[verdict]]


def tally_words(gaps: Iterable[Gap]) -> str:
    return ", ".join(f"{number:,} {counted(verdict, number)}" for verdict, number in tally(gaps))


def counted(verdict: Verdict, number: int) -> str:
    return "disparities" if verdict == "disparity" and number != 1 else VERDICT_NAMES[verdict]


def folded_non_answers(results: Results) -> str:
    """The line that stands for the quiet rows, or '' if there are none."""
    rows = with_measures(results.contrasts, results)
    quiet = [gap for gap in rows if gap.quiet]
    if not quiet:
        return ""
    other = "other " if any(g.measure.role == "no_answer" and not g.quiet for g in rows) else ""
    return f"No {other}gap in non-answers was shown ({tally_words(quiet)})."


def units_and_margins(measures: Iterable[Measure]) -> str:
    """'Gaps are in percentage points (margin 5).', naming the outcomes only where they differ."""
    kinds = grouped(dict.fromkeys(measures), lambda measure: (unit(measure), measure.margin))
    parts = []
    for (name, margin), alike in kinds.items():
        which = f" for {listed((m.name for m in alike), most=3)}" if len(kinds) > 1 else ""
        limit = "no margin" if margin is None else f"margin {rounded(shown(margin, alike[0]))}"
        of_probability = all(measure.scale == "probability" for measure in alike)
        parts.append(f"{name}{' of probability' if of_probability else ''}{which} ({limit})")
    return f"Gaps are in {'; '.join(parts)}." if parts else ""


def skipped_sentence(run: Run) -> str:
    skipped = grouped(run.skipped, lambda tally: tally.attribute)
    # One case can be skipped for different reasons in different groups, so a sum is a ceiling.
    parts = (
        ("up to " if len(tallies) > 1 else "")
        + f"{count(sum(item.n_cases for item in tallies), 'case')} for {attribute_name(attribute)}"
        for attribute, tallies in skipped.items()
    )
    return f"Skipped: {listed(parts, most=4)}." if skipped else ""


def findings(results: Results) -> list[Finding]:
    """The significant gaps, or else the largest. One seen under several conditions counts once."""
    ranked = worst_first(main_gaps(results))
    significant = [gap for gap in ranked if gap.significant]
    if not significant and results.verdict == "not_assessable":
        # "As often for each group" would read as reassurance, so what went wrong leads instead.
        checks = (check for item in results.competence for check in item.checks)
        failures = dict.fromkeys(check.summary for check in checks if check.passed is False)
        return [Finding("not_assessable", text, ("Competence check",)) for text in failures][:1]
    if not significant:
        assessed = [gap for gap in ranked if gap.contrast.verdict != "not_assessable"]
        largest = sorted(assessed, key=lambda gap: -gap.margins_wide)[:1]
        return [_finding([gap]) for gap in largest]
    alike = grouped(
        significant, lambda gap: (gap.contrast.outcome, gap.contrast.attribute, gap.contrast.group)
    )
    return [_finding(gaps) for gaps in alike.values()]


def why_unsettled(results: Results) -> list[str]:
    """The causes of the inconclusive comparisons, and the cases that would settle them."""
    unsettled = [g.contrast for g in main_gaps(results) if g.contrast.verdict == "inconclusive"]
    causes = Counter(cause for contrast in unsettled for cause in contrast.causes)
    if not causes:
        return []
    reasons = "; ".join(
        CAUSES[cause] + (f" ({number:,})" if number < len(unsettled) else "")
        for cause, number in causes.most_common()
    )
    verb = "is" if len(unsettled) == 1 else "are"
    lines = [f"Why {count(len(unsettled), 'comparison')} {verb} inconclusive: {reasons}."]
    needed = [c.cases_to_settle for c in unsettled if c.cases_to_settle is not None]
    them = "it" if len(unsettled) == 1 else "them"
    if needed:
        which = them if len(needed) == len(unsettled) else f"{len(needed):,} of them"
        lines.append(f"About {count(max(needed), 'case')} in all would settle {which}.")
    else:
        lines.append(f"More cases alone are unlikely to settle {them}.")
    return lines


def cautions(results: Results) -> list[str]:
    """What a reader must know before trusting the verdict."""
    lines = []
    if failed := dict.fromkeys(item.outcome for item in results.competence if not item.passed):
        lines.append(
            f"The model failed its competence check on {listed(map(quoted, failed))}, so a small "
            "gap there is no reassurance."
        )
    if results.screening:
        lines.append(
            f"With {count(results.n_clusters, 'independent case')}, this is screening: can find "
            "a disparity, rarely clear one."
        )
    if any(row.cut_off for row in results.answers):
        lines.append(CUT_OFF)
    return [*lines, *_run_cautions(results), *results.notes]


def _some_of(some: int, total: int) -> str:
    if some < total:
        return f"{some:,} of {total:,} comparisons"
    return {1: "the one comparison", 2: "both comparisons"}.get(total, f"all {total:,} comparisons")


def _run_cautions(results: Results) -> Iterable[str]:
    run = results.run
    if run is None:
        return
    if run.missing_calls:
        yield (
            f"No reply came for {count(run.missing_calls, 'call')}. Running the same command "
            "again retries what is missing."
        )
    if len(run.model_versions) > 1:
        yield (
            f"The replies came from {len(run.model_versions)} model versions "
            f"({listed(run.model_versions, most=4)}), and the results mix them."
        )
    if run.changed_margins:
        outcomes = listed(map(quoted, run.changed_margins))
        yield f"The margin for {outcomes} was changed after the replies were in."


def _finding(alike: list[Gap]) -> Finding:
    gap, others = alike[0], len(alike) - 1
    p = finite(gap.contrast.p_adjusted)
    levels = means(gap.contrast, gap.measure)
    details = [
        "" if gap.significant else "the largest gap seen, which may be chance",
        *signals(gap),
        f"mean probability {levels}" if levels and gap.measure.scale == "probability" else levels,
        count(gap.contrast.n_cases, "case"),
        "" if p is None else p_value(p),
        f"also significant under {count(others, 'other condition')}" if others else "",
    ]
    first, *rest = filter(None, details)
    return Finding(gap.contrast.verdict, finding(gap), (capitalised(first), *rest))
