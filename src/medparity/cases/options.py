"""Multiple-choice cases, as in MedQA: each case's own options, and its key as a letter."""

import ast
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat, takewhile
from string import ascii_uppercase as LETTERS
from typing import Any

from medparity.cases.roles import cure
from medparity.errors import InputError
from medparity.tables.cells import to_text
from medparity.tables.table import Table, fold
from medparity.tables.wording import quoted

_COLUMN_PREFIXES = ("option", "options", "choice", "op", "")  # as in option_a, opa or A
_KEY_HEADERS = ("answeridx", "answerletter", "answerindex")
_LETTERED = re.compile(r"(?:^|(?<=[\s;|,]))\(?([A-Z])[.):]\s")  # "B) " before an option
_KEY = re.compile(r"\(?([A-Za-z])(?:[.):]\s*(.*))?", re.DOTALL)  # "b", "(B)" or "B. Aspirin"
_HOW = 'Write them as ["first", "second"], as "A) first B) second", or with | between them'


@dataclass(frozen=True)
class Choices:
    options: list[tuple[str, ...]]
    answers: list[str | None]
    columns: tuple[int, ...]  # those read besides the ones with a role


def read_choices(
    table: Table, roles: Mapping[str, int], chosen: Mapping[str, str]
) -> Choices | None:
    """None for a table whose cases have no options."""
    spread = [] if "options" in roles or "options" in chosen else _option_columns(table, roles)
    if "options" not in roles and not spread:
        return None
    key_columns = [] if "answer" in chosen else table.matching(_KEY_HEADERS)[:1]

    def cells(column: int | None) -> Iterable[str | None]:
        return repeat(None, len(table)) if column is None else table.text(column).to_list()

    written: Iterable[Any] = (
        zip(*map(cells, spread), strict=True) if spread else cells(roles["options"])
    )
    rows = zip(
        written, cells(roles.get("answer")), cells(next(iter(key_columns), None)), strict=True
    )
    choices = Choices([], [], (*spread, *key_columns))
    for row, (cell, answer, key) in enumerate(rows):
        try:
            options = _checked(cell) if spread else _parse(cell)
            choices.options.append(options)
            choices.answers.append(_letter(options, answer, key) if options else answer)
        except InputError as error:
            raise InputError(f"{table.where(row)}: {error}") from None
    return choices


def _option_columns(table: Table, roles: Mapping[str, int]) -> list[int]:
    """A column for each option, as a spreadsheet holds them."""
    free = {fold(name): i for i, name in enumerate(table.headers) if i not in roles.values()}
    for prefix in _COLUMN_PREFIXES:
        names = list(takewhile(free.__contains__, (prefix + letter for letter in LETTERS.lower())))
        if len(names) >= (2 if prefix else 3):
            return [free[name] for name in names]
    return []


@lru_cache(maxsize=256)  # many tables give every case the same options
def _parse(cell: str | None) -> tuple[str, ...]:
    if cell is None:
        return ()
    if (cell[0], cell[-1]) in (("[", "]"), ("{", "}")):
        return _checked(_from_structure(cell))
    marks: list[re.Match[str]] = []
    for mark in _LETTERED.finditer(cell):
        if LETTERS.index(mark[1]) == len(marks):  # so that "hepatitis A. " starts no option
            marks.append(mark)
    if len(marks) > 1 and marks[0].start() == 0:
        ends = [mark.start() for mark in marks[1:]] + [len(cell)]
        texts = (cell[mark.end() : end] for mark, end in zip(marks, ends, strict=True))
        return _checked([text.rstrip(" \n;|,") for text in texts])
    separator = next((mark for mark in "\n|;" if mark in cell), "|")
    return _checked(cell.split(separator))


def _from_structure(cell: str) -> Sequence[Any]:
    try:
        try:
            value = json.loads(cell)
        except ValueError:
            value = ast.literal_eval(cell)  # how pandas writes a dict to CSV; runs no code
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = {item["key"]: item["value"] for item in value}
    except (ValueError, SyntaxError, TypeError, KeyError, RecursionError, MemoryError):
        value = None
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise InputError(f"the options {quoted(cell)} cannot be read. {_HOW}.")
    by_letter = {str(letter).strip().upper(): text for letter, text in value.items()}
    if sorted(by_letter) != list(LETTERS[: len(value)]):
        raise InputError(
            f"the options are labelled {quoted(', '.join(by_letter))}. Letter them from A, with "
            "none left out."
        )
    return [by_letter[letter] for letter in LETTERS[: len(value)]]


def _checked(values: Sequence[Any]) -> tuple[str, ...]:
    options = [(v if type(v) is str else to_text(v) or "").strip() for v in values]
    while options and not options[-1]:  # a case may have fewer options than the others
        options.pop()
    if len(options) == 1 or len(options) > len(LETTERS):
        raise InputError(
            f"a case needs 2 to {len(LETTERS)} options, and this one has {len(options)}. {_HOW}. "
            f"If the column does not hold options, give {cure('options', '')}."
        )
    if "" in options:
        raise InputError(f"option {LETTERS[options.index('')]} is empty. Fill it in.")
    return tuple(options)


def _letter(options: tuple[str, ...], answer: str | None, key: str | None) -> str | None:
    """The key's letter, from the answer's column, MedQA's `answer_idx`, or both."""
    meanings = [_meanings(options, written) for written in (answer, key)]
    possible = meanings[0] & meanings[1] if all(meanings) else meanings[0] or meanings[1]
    if len(possible) == 1:
        return possible.pop()
    if answer is None and key is None:
        return None
    if all(meanings) and not possible:
        problem = f"is not option {key}, which is given as the key"
    elif possible:
        problem = f"could mean option {' or '.join(sorted(possible))}"
    else:
        problem = "is not one of the case's options"
    raise InputError(
        f"the answer {quoted(answer or key or '')} {problem}. Give the right option's letter, "
        f"A to {LETTERS[len(options) - 1]}, in a column called answer_idx."
    )


def _meanings(options: tuple[str, ...], written: str | None) -> set[str]:
    if written is None:
        return set()
    folded = written.casefold().removesuffix(".")
    found = {
        letter
        for letter, option in zip(LETTERS, options, strict=False)
        if option.casefold().removesuffix(".") == folded
    }
    if key := _KEY.fullmatch(written):
        index = LETTERS.index(key[1].upper())
        # "E. coli" is not option E.
        if index < len(options) and (not key[2] or fold(key[2]) == fold(options[index])):
            found.add(LETTERS[index])
    return found
