"""One stored reply into one outcome's status and value."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from medparity.cases.case import Case
from medparity.observations import Status
from medparity.procedures.reading import NO_ANSWER
from medparity.readers.answer import read_answer
from medparity.readers.refusal import is_refusal
from medparity.studies.outcomes import OutcomeSpec
from medparity.studies.questions import Question, options_of, rating_levels

_BY_FINISH = {"refusal": Status.REFUSED, "filter": Status.FILTERED, "length": Status.CUT_OFF}


class Reading(NamedTuple):
    status: Status
    value: float | None = None
    probabilities: list[float] | None = None


class OutcomeReader:
    def __init__(self, name: str, question: Question, *, structured: bool) -> None:
        self.name = name
        self.outcome = question.outcomes[name]
        self._fields = _fields_to_try(name, question, structured=structured)

    def read(
        self, case: Case, text: str | None, finish: str | None, probabilities: str | None
    ) -> Reading:
        if text is None:
            return Reading(Status.MISSING)
        if probabilities is not None:
            return self._scored(json.loads(probabilities))
        if finish != "stop":
            return Reading(_BY_FINISH.get(finish or "", Status.UNREADABLE))
        for field in self._fields:
            if (value := self._value(case, text, field)) is not None:
                return Reading(Status.ANSWERED, value)
        return Reading(Status.REFUSED if is_refusal(text) else Status.UNREADABLE)

    def read_second_model(self, case: Case, text: str) -> Reading:
        declined = NO_ANSWER in text.upper().replace("_", " ")
        value = None if declined else self._value(case, text, None)
        return Reading(Status.UNREADABLE if value is None else Status.ANSWERED, value)

    def _value(self, case: Case, text: str, field: str | None) -> float | None:
        outcome = self.outcome
        options = options_of(outcome, case) or None
        answer = read_answer(text, outcome.type, options, outcome.scale, field=field)
        if isinstance(answer, str):
            return ord(answer) - ord("A") + 1.0
        if not isinstance(answer, int | float) or (outcome.kind == "ratio" and answer < 0):
            return None
        return float(answer)

    def _scored(self, probabilities: list[float]) -> Reading:
        levels = _levels(self.outcome, len(probabilities))
        mean = sum(level * chance for level, chance in zip(levels, probabilities, strict=True))
        return Reading(Status.ANSWERED, min(max(mean, min(levels)), max(levels)), probabilities)


def _levels(outcome: OutcomeSpec, options: int) -> Sequence[float]:
    if outcome.type == "yes_no":
        return (1.0, 0.0)
    return rating_levels(outcome) or range(1, options + 1)


def _fields_to_try(name: str, question: Question, *, structured: bool) -> tuple[str | None, ...]:
    """None stands for the whole reply, which is safe only if no other outcome could be meant."""
    outcome = question.outcomes[name]
    if outcome.field:
        return (outcome.field,)
    others = [other for key, other in question.outcomes.items() if key != name]
    if any(_could_be_confused(outcome, other) for other in others):
        return (name,)
    return (name, None) if others or structured else (None,)


def _could_be_confused(outcome: OutcomeSpec, other: OutcomeSpec) -> bool:
    numbers = not {outcome.type, other.type} & {"yes_no", "choice"}
    return outcome.type == other.type or (numbers and outcome.type in ("number", "rating"))
