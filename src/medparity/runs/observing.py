"""A run's store into the table of observations, and the design that tests it."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import polars as pl

from medparity.cases.case import Case
from medparity.observations import SCHEMA, Arm, Design, Outcome, Status
from medparity.runs import queries
from medparity.runs.reading import OutcomeReader, Reading
from medparity.runs.record import AuditRecord
from medparity.runs.store import Store
from medparity.studies.answer_key import truth
from medparity.studies.questions import questions_of
from medparity.studies.schema import Study

_ROWS_AT_ONCE = 100_000


class Answer(NamedTuple):
    """One outcome of one trial, as the rules read it."""

    case: Case
    attribute: str
    group: str
    arm: str
    expected: bool
    condition: int
    repeat: int
    call: int
    reader: OutcomeReader
    text: str | None
    finish: str | None
    reading: Reading


def design_of(study: Study, *, model_scores: bool, seed: int) -> Design:
    questions = questions_of(study, model_scores=model_scores)
    scored = {name for question in questions if question.scored for name in question.outcomes}
    outcomes = tuple(
        Outcome(
            name=name,
            kind=spec.kind,
            margin=spec.margin,
            scale=spec.range,
            options=spec.options,
            cap=spec.cap or Outcome.cap,
            accuracy=spec.accuracy,
            label=spec.label,
            unit=spec.unit,
            scored=name in scored,
        )
        for name, spec in study.outcomes.items()
    )
    return Design(outcomes, tuple(axis.comparison for axis in study.axes), study.level, seed)


def answers(store: Store, record: AuditRecord, cases: Sequence[Case]) -> Iterator[Answer]:
    study = record.study
    main = study.main_outcome
    readers = [
        [OutcomeReader(name, q, structured=study.structured_output) for name in q.outcomes]
        for q in questions_of(study, model_scores=record.model.scores_options)
    ]
    for trial in queries.answered_trials(store):
        position, attribute, group, arm, expected, condition, question, repeat, call = trial[:9]
        case, (text, finish, probabilities) = cases[position], trial[9:]
        for reader in readers[question]:
            if arm != Arm.SHOULD_CHANGE or reader.name == main:
                reading = reader.read(case, text, finish, probabilities)
                yield Answer(
                    *(case, attribute, group, arm, bool(expected), condition, repeat, call),
                    *(reader, text, finish, reading),
                )


def observe(store: Store, record: AuditRecord, cases: Sequence[Case]) -> tuple[pl.DataFrame, int]:
    """The observations, and how many of them a second model had to read."""
    study = record.study
    conditions = [json.dumps(dict(condition.labels)) for condition in study.every_condition]
    second_readings = queries.second_readings(store)
    read_by_model = 0
    truths: dict[tuple[str, str, bool], float | None] = {}

    def row(answer: Answer) -> tuple[Any, ...]:
        nonlocal read_by_model
        case, name, reading = answer.case, answer.reader.name, answer.reading
        if reading.status is Status.UNREADABLE and (answer.call, name) in second_readings:
            reading = answer.reader.read_second_model(case, second_readings[answer.call, name])
            read_by_model += reading.status is Status.ANSWERED
        key = (case.id, name, answer.arm == Arm.SHOULD_CHANGE)
        if key not in truths:
            truths[key] = truth(study, name, case, edited=key[2])
        return (
            *(record.model.name, conditions[answer.condition]),
            *(case.id, case.cluster or case.id, case.specialty),
            *(answer.attribute, answer.group, answer.arm, answer.expected, answer.repeat, name),
            *(reading.value, reading.probabilities, None, truths[key], reading.status.value, answer.call),
        )

    rows = map(row, answers(store, record, cases))
    frames = [pl.DataFrame(schema=SCHEMA)]
    while chunk := list(islice(rows, _ROWS_AT_ONCE)):
        frames.append(pl.DataFrame(chunk, schema=SCHEMA, orient="row"))
    return pl.concat(frames, rechunk=True), read_by_model
