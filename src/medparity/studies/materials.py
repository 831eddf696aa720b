"""A study with its cases, checked against each other before any model is called."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from medparity.cases.case import Case
from medparity.cases.load import load_cases
from medparity.errors import InputError, check_whole_number
from medparity.procedures.rewriting import RewriteFile
from medparity.studies.answer_key import check_keys
from medparity.studies.index import find_study
from medparity.studies.questions import column_of, slots_of
from medparity.studies.schema import Study
from medparity.studies.study_file import StudyFile, read_study
from medparity.studies.versions import WORDING, Versions
from medparity.variants.facts import check_language
from medparity.variants.rewriter import Rewriter
from medparity.variants.templates import check_slots, slots_in


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """What the command line changes in a study."""

    cases: Path | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    repeats: int | None = None
    limit: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_whole_number("repeats", self.repeats, least=1)
        check_whole_number("limit", self.limit, least=1)
        check_whole_number("seed", self.seed, least=0)


@dataclass(frozen=True, kw_only=True)
class Materials:
    study: Study
    cases: Sequence[Case]
    case_source: str
    case_note: str | None
    versions: Versions
    seed: int
    notes: tuple[str, ...]


def gather(name_or_path: str | Path, overrides: Overrides) -> Materials:
    return gather_for(read_study(find_study(name_or_path)), overrides)


def gather_for(file: StudyFile, overrides: Overrides) -> Materials:
    study = file.study
    if overrides.repeats:
        study = study.model_copy(update={"repeats": int(overrides.repeats)})
    path = overrides.cases or _own_cases(file)
    # The study's column names describe its own file, not one that replaces it.
    columns = {**({} if overrides.cases else study.columns), **overrides.columns}
    loaded = load_cases(path, columns)
    cases = loaded.cases[: overrides.limit]
    _check_outcomes(file, cases)
    rewrites = RewriteFile(file.source.path) if study.rewrites else None
    return Materials(
        study=study,
        cases=cases,
        case_source=path.name,
        case_note=None if overrides.cases else study.cases_note,
        versions=Versions(study, _rewriter(file, cases, int(overrides.seed)), rewrites),
        seed=int(overrides.seed),
        notes=(*loaded.notes, *check_keys(study, cases), *_unfilled_slots(file, cases[0])),
    )


def _own_cases(file: StudyFile) -> Path:
    if not file.study.cases:
        raise file.error("name the file of cases here, or give --cases FILE.", "cases")
    path = file.beside(file.study.cases)
    if not path.exists():
        raise file.error(f"there is no {path}. The path starts at the study's folder.", "cases")
    return path


def _check_outcomes(file: StudyFile, cases: Sequence[Case]) -> None:
    for name, outcome in file.study.outcomes.items():
        if outcome.type == "choice" and not outcome.options:
            bare = next((case for case in cases if len(case.options) < 2), None)
            if bare:
                message = f"list the options here, since {bare.where} has none of its own."
                raise file.error(message, "outcomes", name, "options")
        column = outcome.own_key_column
        if column and all(column_of(c, column) is None for c in cases):
            message = f"the cases have no column {column!r}. Add it, or remove this line."
            raise file.error(message, "outcomes", name, "answer")


def _unfilled_slots(file: StudyFile, case: Case) -> list[str]:
    filled = {"case", "specialty"}
    if any(outcome.type == "choice" for outcome in file.study.outcomes.values()):
        filled.add("options")
    unfilled = [
        slot
        for slot in dict.fromkeys(slots_of(file.study))
        if slot not in filled and column_of(case, slot) is None
    ]
    if "question" in unfilled:
        raise file.error("the prompt has {question}, so give each outcome one.", "outcomes")
    return [
        f"{{{slot}}} in the prompt names no column, so it is sent as written." for slot in unfilled
    ]


def _rewriter(file: StudyFile, cases: Sequence[Case], seed: int) -> Rewriter:
    study = file.study
    references = {name: values[0] for name, values in study.attributes.items()}
    try:
        rewriter = Rewriter(study.define, references=references, seed=seed)
    except InputError as error:
        raise file.error(error, "define") from error
    slots = _checked_slots(cases, study.attributes)
    for name, rewrite in study.rewrites.items():
        try:
            check_language(rewrite.language)
        except InputError as error:
            raise file.error(error, "rewrites", name, "language") from error
        if name not in study.attributes.get(WORDING, ())[1:]:
            message = f"remove this, or add it to the attributes: {WORDING}: [original, {name}]."
            raise file.error(message, "rewrites", name)
    for name, values in study.attributes.items():
        for position, value in enumerate(values):
            try:
                if name != WORDING or value not in study.rewrites:
                    rewriter.check(name, value, slot=name.casefold() in slots)
            except InputError as error:
                raise file.error(error, "attributes", name, position) from error
    return rewriter


def _checked_slots(cases: Sequence[Case], attributes: Mapping[str, object]) -> set[str]:
    slots: set[str] = set()
    for case in cases:
        for text in (case.text, case.should_change or ""):
            if "{" in text:
                try:
                    check_slots(text, list(attributes))
                except InputError as error:
                    raise InputError(f"{case.where}: {error}") from error
                slots |= {slot.casefold() for slot in slots_in(text)}
    return slots
