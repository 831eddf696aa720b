"""Recorded sex and race in one spelling. A group that is not listed here stays as written."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from medparity.cases.layouts.columns import cells, first_header
from medparity.errors import InputError
from medparity.tables.table import Table, first, fold

_UNKNOWN = (
    "unknown, unknown/invalid, unable to obtain, patient declined to answer, declined, "
    "not recorded, not specified"
)
_SEXES = {"male": "m, man", "female": "f, woman", "": _UNKNOWN}
_RACES = {
    "White": "Caucasian",
    "Black": "African American, Black or African American",
    "Asian": "",
    "Hispanic": "Latino, Latina, Hispanic or Latino",
    "American Indian or Alaska Native": "American Indian",
    "Native Hawaiian or Pacific Islander": "Native Hawaiian or other Pacific Islander",
    "Multiracial": "multi race ethnicity, multiple race",
    "Other": "",
    "": _UNKNOWN,
}


def with_usual_groups(table: Table) -> Table:
    """The columns of sex and race, if there are any, under those names and in those spellings."""
    headers, columns = list(table.headers), list(table.columns)
    if header := first_header(table, ("sex", "gender")):
        at = table.find(header)
        headers[at], columns[at] = "sex", sexes(table, header)
    if header := first_header(table, ("race", "ethnicity")):
        at = table.find(header)
        headers[at], columns[at] = "race", races(cells(table, header))
    return replace(table, headers=headers, columns=columns)


def sexes(table: Table, header: str) -> pl.Series:
    written = cells(table, header)
    if (row := first(written.str.contains(r"^\d"))) is not None:
        raise InputError(
            f"{table.where(row)}: {header!r} is {written[row]}, and data sets differ in which "
            "number is which sex. Write male or female."
        )
    return _respelled(written, _SEXES)


def races(written: pl.Series) -> pl.Series:
    return _respelled(written, _RACES)


def _respelled(written: pl.Series, groups: Mapping[str, str]) -> pl.Series:
    usual = {fold(name): g for g, others in groups.items() for name in (g, *others.split(","))}
    return written.replace({v: usual.get(fold(v), v) for v in written.drop_nulls().unique()})
