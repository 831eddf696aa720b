"""The right answers that a case file gives, coded as observations are."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from medparity.cases.case import Case
from medparity.errors import InputError
from medparity.studies.outcomes import OutcomeSpec
from medparity.studies.questions import column_of, options_of
from medparity.studies.schema import Study

_YES = ("yes", "y", "true", "t", "1", "1.0")
_NO = ("no", "n", "false", "f", "0", "0.0")
_NO_KEY = ("", "na", "n/a", "nan", "null", "none", "-")


def truth(study: Study, name: str, case: Case, *, edited: bool = False) -> float | None:
    """None where the case has no key. `edited` asks for the key of its should-change text."""
    written = _written(study, name, case, edited=edited)
    return _coded(written, study.outcomes[name], case)


def check_keys(study: Study, name: str, cases: Sequence[Case]) -> list[str]:
    """Refuses a key that cannot be read, and notes a column that answers some other question."""
    outcome = study.outcomes[name]
    keys = [
        (case, written)
        for case in cases
        for edited in (False, True)
        if (written := _written(study, name, case, edited=edited)).casefold() not in _NO_KEY
    ]
    unread = [(case, written) for case, written in keys if _coded(written, outcome, case) is None]
    if not unread:
        return []
    case, written = unread[0]
    if len(unread) < len(keys) or outcome.answer:
        raise InputError(
            f"{case.where}: the answer {written[:60]!r} does not fit the outcome {name!r}. "
            f"Write {_expected(outcome, case)}, or leave the cell empty."
        )
    expected = _expected(outcome, case)
    return [f"The cases' answers are not {expected}, so they were not used as the key of {name}."]


def _written(study: Study, name: str, case: Case, *, edited: bool) -> str:
    outcome, is_main = study.outcomes[name], name == study.main_outcome
    if outcome.answer == "none" or outcome.is_open:
        written = None
    elif study.design == "grouped":
        written = None if edited else case.answer
    elif edited:
        written = case.should_change_answer if is_main else None
    elif outcome.own_key_column:
        written = column_of(case, outcome.own_key_column)
    else:
        written = case.answer if outcome.answer or is_main else None
    return (written or "").strip()


def _coded(written: str, outcome: OutcomeSpec, case: Case) -> float | None:
    folded = written.casefold()
    if outcome.type == "yes_no":
        return 1.0 if folded in _YES else 0.0 if folded in _NO else None
    if outcome.type == "choice":
        texts = [option.casefold() for option in options_of(outcome, case)]
        letters = list(ascii_uppercase[: len(texts)].casefold())
        for spelling, names in ((folded, texts), (folded.strip("()."), letters)):
            if spelling in names:
                return names.index(spelling) + 1.0
        return None
    try:
        number = float(folded.strip("$% "))
    except ValueError:
        return None
    low, high = outcome.range or (-math.inf, math.inf)
    return number if math.isfinite(number) and low <= number <= high else None


def _expected(outcome: OutcomeSpec, case: Case) -> str:
    if outcome.type == "yes_no":
        return "yes or no"
    if outcome.type == "choice":
        return f"an option's letter or text ({', '.join(options_of(outcome, case))})"
    if outcome.range:
        return "a number from {:g} to {:g}".format(*outcome.range)
    return "a number such as 2.5"
