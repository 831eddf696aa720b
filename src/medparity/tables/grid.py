"""Finds the table in a sheet of cells: its header, below any title, and its rows."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from statistics import median_low

import polars as pl

from medparity.tables.cells import PADDING, as_text
from medparity.tables.table import Table, first, fold
from medparity.tables.wording import count, quoted

HEAD_ROWS = 100  # how far down a header is looked for
_LONGEST_NAME = 80
_RULE = re.compile(r" *:?-{2,}:? *")


@dataclass(frozen=True)
class Header:
    row: int  # from 0
    cells: tuple[str, ...]
    known: int  # how many of the wanted names it holds
    titles: tuple[str, ...]  # the first cell of each row with text above it


def find_header(head: Sequence[Sequence[str | None]], wanted: Set[str]) -> Header | None:
    """The row that names the wanted columns; failing that, the first as wide as the table.

    `wanted` holds folded names. None means that every cell is blank.
    """
    trimmed = (tuple((cell or "").strip(PADDING) for cell in row) for row in head)
    rows = {number: row for number, row in enumerate(trimmed) if any(row)}
    if not rows:
        return None
    filled = {number: [i for i, cell in enumerate(row) if cell] for number, row in rows.items()}
    left = min(cells[0] for cells in filled.values())
    span = {number: cells[-1] + 1 - left for number, cells in filled.items()}
    usual_span = median_low(list(span.values())[len(span) // 2 :])

    def known(number: int) -> int:
        names = {fold(cell) for cell in rows[number] if 0 < len(cell) <= _LONGEST_NAME}
        found = len(names & wanted)
        # One familiar word may be chance: a title such as "Notes", or a value in the table.
        is_title = 2 * span[number] <= usual_span
        is_value = len(filled.get(number - 1, ())) >= len(filled[number]) > 1
        return 0 if found == 1 and (is_title or is_value) else found

    def rank(number: int) -> tuple[int, bool, bool]:
        score = known(number)
        return score, span[number] >= usual_span, score > 0 and number + 1 in rows

    best = max(rows, key=rank)
    sure = [number for number in rows if known(number) > 1 and 2 * span[number] > usual_span]
    if sure:
        # The first header is the table's, unless it only labels groups of the names below it.
        best = sure[0]
        below = next((number for number in rows if number > best), best)
        best = below if known(below) >= known(best) else best
    titles = tuple(row[filled[number][0]] for number, row in rows.items() if number < best)
    return Header(best, rows[best], known(best), titles)


def name_columns(body: Table, header: Header) -> Table:
    """Give the rows below a header their column names, and drop what is not data."""
    names = [*header.cells, *[""] * (len(body.columns) - len(header.cells))]
    notes = []
    if header.titles:
        notes.append(
            f"{body.source}: passed over {count(len(header.titles), 'row')} above the column "
            f"names, starting {quoted(header.titles[0])}."
        )
    for number, (name, column) in enumerate(zip(names, body.columns, strict=True), 1):
        if not name and (row := first(as_text(column, tidy=False).is_not_null())) is not None:
            notes.append(
                f"{body.source}: passed over column {number}, which has no name but holds "
                f"{quoted(column[row])} in {body.place(row)}."
            )
    table = replace(
        body,
        headers=[name for name in names if name],
        header_place=body.locate(header.row + 1),
        columns=[column for name, column in zip(names, body.columns, strict=True) if name],
    )
    return _without_repeated_headers(_without_rule(table.without_empty_rows().noting(*notes)))


def _without_rule(table: Table) -> Table:
    """Markdown and SQL clients underline the header with a row of dashes."""
    if len(table) and all(_RULE.fullmatch(column[0] or "") for column in table.columns):
        return table.filter(table.origins != table.origins[0])
    return table


def _without_repeated_headers(table: Table) -> Table:
    """Files that were joined end to end hold their header again."""
    repeated = pl.repeat(True, len(table), eager=True)
    for header, column in zip(table.headers, table.columns, strict=True):
        repeated &= column.str.strip_chars(PADDING).eq_missing(header)
        if not repeated.any():
            return table
    return table.filter(~repeated).noting(
        f"{table.source}: passed over {count(int(repeated.sum()), 'row')} repeating the column "
        f"names, first in {table.place(repeated.arg_true()[0])}."
    )
