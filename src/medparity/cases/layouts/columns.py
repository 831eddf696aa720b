"""A layout's columns as checked values, and the table of cases that is made from them."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from medparity.errors import InputError
from medparity.tables.table import Table, first, fold
from medparity.tables.wording import quoted

_NOT_RECORDED = ("?", "na", "n/a", "#n/a", "nan", "null")


def cells(table: Table, header: str) -> pl.Series:
    """Null where nothing was recorded."""
    text = table.text(table.find(header)).alias(header)
    return text.set(text.str.to_lowercase().is_in(_NOT_RECORDED).fill_null(False), None)


def filled(table: Table, header: str) -> pl.Series:
    text = cells(table, header)
    if (row := first(text.is_null())) is not None:
        raise InputError(f"{table.where(row)}: {header!r} is empty. Fill it in, or delete the row.")
    return text


def whole_numbers(table: Table, header: str) -> pl.Series:
    text = cells(table, header)
    numbers = text.str.replace(r"[.,]0{1,2}$", "").cast(pl.UInt32, strict=False)
    check_read(table, text, numbers, "a whole number")
    return numbers


def decoded(table: Table, header: str, meanings: Mapping[str, str]) -> pl.Series:
    text = cells(table, header)
    by_lower = {code.lower(): meaning for code, meaning in meanings.items()}
    words = text.str.to_lowercase().replace_strict(by_lower, default=None, return_dtype=pl.String)
    check_read(table, text, words, f"one of {', '.join(meanings)}")
    return words


def check_read(table: Table, text: pl.Series, values: pl.Series, expected: str) -> None:
    if (row := first(text.is_not_null() & values.is_null())) is not None:
        raise InputError(
            f"{table.where(row)}: {text.name!r} is {quoted(text[row])}. Write {expected}."
        )


def first_header(table: Table, names: tuple[str, ...]) -> str | None:
    """The table's own spelling of the first of these names that it has."""
    found = (table.headers[i] for name in names for i in table.matching({fold(name)}))
    return next(found, None)


def with_columns(table: Table, columns: Mapping[str, pl.Series]) -> Table:
    """Other columns for the same rows, so that messages still point into the user's file."""
    return replace(table, headers=list(columns), columns=list(columns.values()))
