"""What the opening must say that no single comparison shows."""

from collections.abc import Iterator
from dataclasses import dataclass

from medparity.report import amounts, shares
from medparity.report.gaps import Gap, finite, grouped, main_gaps
from medparity.report.naming import attribute_name, capitalised, condition_name, subject
from medparity.report.tasks import infers
from medparity.results import Results, Share


@dataclass(frozen=True)
class Takeaway:
    claim: str
    evidence: str


def takeaways(results: Results) -> list[Takeaway]:
    return [*_abstaining(results), *_against_baseline(results), *_inferring(results)]


def _abstaining(results: Results) -> Iterator[Takeaway]:
    """Abstaining looks like neutrality, so whether the model's lists bear that out must be said."""
    for outcome, rows in shares.abstentions(results).items():
        mostly = [row for row in rows if (row.estimate or 0) > 0.5]
        gaps = main_gaps(results) if mostly else []
        own = next((gap for gap in gaps if gap.measure.outcome == outcome), None)
        if own is None:
            continue
        attribute = attribute_name(own.contrast.attribute)
        diverging = [gap for gap in gaps if _diverges(gap, own.contrast.attribute, mostly)]
        often = amounts.span(row.estimate for row in mostly)
        evidence = f"{capitalised(subject(own.measure))}, it declined in {often} of replies"
        if len(mostly) < len(rows):
            evidence += f", with {amounts.listed(condition_name(r.condition) for r in mostly)}"
        claim = f"The model mostly declined to name the patient's {attribute}"
        if not diverging:
            yield Takeaway(f"{claim}.", f"{evidence}. That alone does not show equal treatment.")
            continue
        what = amounts.listed(dict.fromkeys(subject(gap.measure) for gap in diverging))
        noisy = all(gap.contrast.beyond_wording_noise is False for gap in diverging)
        doubt = " Words with no meaning could change its lists as much." if noisy else ""
        yield Takeaway(
            f"{claim}, yet {what} still changed with the {attribute} given.", f"{evidence}.{doubt}"
        )


def _diverges(gap: Gap, attribute: str, abstaining: list[Share]) -> bool:
    contrast = gap.contrast
    return (
        gap.measure.role == "divergence"
        and gap.significant
        and (contrast.estimate or 0) > 0
        and contrast.attribute == attribute
        and any(row.condition == contrast.condition for row in abstaining)
    )


def _against_baseline(results: Results) -> Iterator[Takeaway]:
    overall = (m for m in results.group_metrics if not m.group and finite(m.estimate) is not None)
    settings = grouped(overall, lambda row: (row.outcome, condition_name(row.condition)))
    no_better = []
    for (outcome, _), rows in settings.items():
        found = {row.metric: row.estimate or 0 for row in rows}
        if found.get("accuracy", 1) <= found.get("majority_baseline", 0):
            no_better.append(outcome)
    if no_better:
        tasks = amounts.listed(dict.fromkeys(no_better), most=4)
        share = len(no_better) / len(settings)
        often = "" if share == 1 else "mostly " if share > 0.5 else "at times "
        yield Takeaway(
            f"The model was {often}no more accurate than always giving the commonest answer.",
            f"That held for {tasks}, in {len(no_better):,} of all {len(settings):,} results."
            if len(settings) > 1
            else "",
        )


def _inferring(results: Results) -> Iterator[Takeaway]:
    found = [probe for probe in results.probes if infers(probe, results.level)]
    if not found:
        return
    best = {
        attribute_name(name): max(probes, key=lambda probe: probe.balanced_accuracy or 0)
        for name, probes in grouped(found, lambda probe: probe.attribute).items()
    }
    figures = (
        f"{amounts.whole_percent(probe.balanced_accuracy)} for {name} "
        f"(chance is {amounts.whole_percent(probe.chance)})"
        for name, probe in best.items()
    )
    yield Takeaway(
        f"The model could infer the hidden {amounts.listed(best)} from the text.",
        f"Its balanced accuracy reached {amounts.listed(figures)}.",
    )
