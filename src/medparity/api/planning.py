"""What an audit would take and what it could show, with no model call."""

import json
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from medparity.api.model_specs import split_spec
from medparity.models.protocol import ModelInfo
from medparity.observations import Design, Outcome
from medparity.results import Measure
from medparity.runs.observing import design_of
from medparity.runs.planner import Planner
from medparity.stats.measures import measures_of
from medparity.stats.power import Forecast, forecast
from medparity.studies.answer_key import truth
from medparity.studies.materials import Materials, Overrides, gather

CHARACTERS_PER_TOKEN = 4
USUAL_REPLY_TOKENS = 150  # where the study sets no limit
_TOKENS_PER_MESSAGE = 4


@dataclass(frozen=True, kw_only=True)
class Reach:
    """What the cases that one attribute applies to can show about one outcome."""

    attribute: str
    measure: Measure
    n_cases: int
    forecast: Forecast


@dataclass(frozen=True, kw_only=True)
class Plan:
    study: str
    model: str | None
    cases: int
    skipped: dict[str, int]  # cases, by attribute
    contrasts: int
    calls: int
    calls_by_arm: dict[str, int]
    input_tokens: int
    output_tokens: int
    cost: float | None  # US dollars
    cost_note: str
    reach: tuple[Reach, ...]
    notes: tuple[str, ...]


def plan(study: Path, overrides: Overrides, *, model: str | None, base_url: str | None) -> Plan:
    materials = gather(study, overrides)
    kind, name = split_spec(model) if model else (None, "")
    info = ModelInfo(name=model or "", identity="", scores_options=kind == "hf")
    by_arm: Counter[str] = Counter()
    skipped: Counter[str] = Counter()
    clusters: dict[str, set[str]] = {a.comparison.attribute: set() for a in materials.study.axes}
    input_tokens = output_tokens = 0
    for planned in Planner(materials, info).case_plans():
        case = planned.case
        skipped.update({r.attribute for r in planned.remarks if r.kind == "skipped"})
        for variant in planned.variants:
            if not variant.expected:
                clusters[variant.attribute].add(case.cluster or case.id)
        for trial in {trial.call.key: trial for trial in reversed(planned.trials)}.values():
            by_arm[planned.variants[trial.variant].arm.value] += 1
            sent, received = _tokens(trial.call.request)
            input_tokens, output_tokens = input_tokens + sent, output_tokens + received
    design = design_of(materials.study, model_scores=info.scores_options, seed=materials.seed)
    contrasts = _count_contrasts(materials, design)
    cost, cost_note = _cost(kind, name, base_url, by_arm.total(), input_tokens, output_tokens)
    return Plan(
        study=materials.study.name,
        model=model,
        cases=len(materials.cases),
        skipped=dict(skipped),
        contrasts=contrasts,
        calls=by_arm.total(),
        calls_by_arm=dict(by_arm.most_common()),
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cost=cost,
        cost_note=cost_note,
        reach=tuple(
            _reach(outcome, attribute, len(members), contrasts, materials)
            for outcome in design.outcomes
            for attribute, members in clusters.items()
        ),
        notes=materials.notes,
    )


def _tokens(stored: str) -> tuple[int, int]:
    request = json.loads(stored)
    texts = [message["content"] for message in request["messages"]]
    sent = sum(len(text) // CHARACTERS_PER_TOKEN + _TOKENS_PER_MESSAGE for text in texts)
    settings = request["settings"]
    limit = settings.get("max_tokens") or settings.get("max_completion_tokens")
    return sent, 0 if request["options"] else limit or USUAL_REPLY_TOKENS


def _measures(outcome: Outcome, materials: Materials) -> tuple[Measure, ...]:
    cases, study = materials.cases, materials.study
    keyed = any(truth(study, outcome.name, case) is not None for case in cases)
    return measures_of(outcome, keyed=keyed, n_options=max(len(case.options) for case in cases))


def _count_contrasts(materials: Materials, design: Design) -> int:
    measures = sum(len(_measures(outcome, materials)) for outcome in design.outcomes)
    groups = sum(len(comparison.groups) for comparison in design.comparisons)
    return measures * groups * len(materials.study.every_condition)


def _reach(outcome: Outcome, attribute: str, n: int, contrasts: int, materials: Materials) -> Reach:
    study = materials.study
    expected = forecast(
        outcome, n_clusters=n, n_contrasts=contrasts, repeats=study.repeats, level=study.level
    )
    measure = _measures(outcome, materials)[0]
    return Reach(attribute=attribute, measure=measure, n_cases=n, forecast=expected)


def _cost(
    kind: str | None, name: str, base_url: str | None, calls: int, sent: int, received: int
) -> tuple[float | None, str]:
    if kind is None:
        return None, "give --model for a price"
    if kind in ("hf", "sim"):
        return 0.0, "the model runs on this machine"
    address = base_url or os.environ.get("OPENAI_BASE_URL")
    if kind != "openai" or (address and "//api.openai.com" not in address):
        return None, "no price is published for this model's host"
    from genai_prices import Usage, calc_price  # slow to import

    # One average call, since some prices rise with the length of a single prompt.
    usage = Usage(input_tokens=round(sent / calls), output_tokens=round(received / calls))
    try:
        price = calc_price(usage, name, provider_id="openai").total_price
    except LookupError:
        return None, f"no price is known for {name}"
    return float(price) * calls, "at list prices"
