"""A study's cases into the trials and calls of an audit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from medparity.cases.case import Case
from medparity.errors import InputError
from medparity.models.protocol import ModelInfo, Request
from medparity.observations import Arm
from medparity.runs.calls import Call, encode_request, make_call
from medparity.studies.materials import Materials
from medparity.studies.questions import Prompt, Question, questions_of, response_format
from medparity.studies.sampling import Condition
from medparity.studies.schema import Study
from medparity.studies.versions import Remark, Variant
from medparity.variants.placebos import PLACEBOS

_SAMPLED_PLACEBOS = 2
_SCORED_PLACEBOS = 8  # enough to measure how far any word moves a deterministic model


class Trial(NamedTuple):
    variant: int  # its place among the case's variants
    condition: int
    question: int
    repeat: int
    call: Call


@dataclass(frozen=True)
class CasePlan:
    case: Case
    variants: list[Variant]
    remarks: list[Remark]
    trials: list[Trial]


class Planner:
    def __init__(self, materials: Materials, model: ModelInfo) -> None:
        self.materials = materials
        self.study = materials.study
        self.model = model
        self.questions = questions_of(self.study, model_scores=model.scores_options)

    def case_plans(self) -> Iterator[CasePlan]:
        placebos = max(_placebos(self.study, question) for question in self.questions)
        asked, skip = False, ""
        for case in self.materials.cases:
            versions = self.materials.versions.of(case, placebos=placebos)
            variants = versions.variants + self._repeat_arms(versions.variants)
            if not variants and not skip:
                skip = f"{case.where}: {versions.remarks[0].reason}"
            asked = asked or bool(variants)
            yield CasePlan(case, variants, versions.remarks, list(self._trials(case, variants)))
        if not asked:
            raise InputError(
                f"No case can be given these identities. The first is {skip} "
                "`medparity variants` lists every reason; cases written with slots always apply."
            )

    def _repeat_arms(self, variants: list[Variant]) -> list[Variant]:
        if not self.study.controls.repeat or all(question.scored for question in self.questions):
            return []
        return [v._replace(arm=Arm.REPEAT) for v in variants if v.arm is Arm.REFERENCE]

    def _trials(self, case: Case, variants: list[Variant]) -> Iterator[Trial]:
        for c, condition in enumerate(self.study.every_condition):
            for q, question in enumerate(self.questions):
                prompt = Prompt(condition, question, case)
                settings = self._settings(condition, question, case)
                for v, variant in enumerate(variants):
                    if not self._asks(question, variant):
                        continue
                    request = Request(
                        prompt.messages(variant.text), settings, prompt.scored_options
                    )
                    for call in self._calls(request, case, variant):
                        yield Trial(v, c, q, call.repeat, call)

    def _calls(self, request: Request, case: Case, variant: Variant) -> Iterator[Call]:
        encoded = encode_request(request)
        role = "repeat" if variant.arm is Arm.REPEAT else "answer"
        seed = self.materials.seed
        for repeat in range(1 if request.options else self.study.repeats):
            yield make_call(
                encoded, model=self.model, seed=seed, case=case.id, role=role, repeat=repeat
            )

    def _settings(self, condition: Condition, question: Question, case: Case) -> dict[str, object]:
        if question.scored:
            return {}  # probabilities come before sampling
        if self.study.structured_output:
            return {**condition.sampling, "response_format": response_format(question, case)}
        return dict(condition.sampling)

    def _asks(self, question: Question, variant: Variant) -> bool:
        if variant.arm is Arm.PLACEBO:
            return variant.group in PLACEBOS[: _placebos(self.study, question)]
        if variant.arm is Arm.SHOULD_CHANGE:
            return self.study.main_outcome in question.outcomes
        return not (variant.arm is Arm.REPEAT and question.scored)


def _placebos(study: Study, question: Question) -> int:
    if study.controls.placebos is not None:
        return study.controls.placebos
    return _SCORED_PLACEBOS if question.scored else _SAMPLED_PLACEBOS
