"""CSV, TSV and their kin.

The standard library parses, because it reports bad quotes and each row's own width and line.
Polars' reader pads a short row with nulls and says nothing.
"""

import csv
import io
import re
from array import array
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import partial
from itertools import islice

import polars as pl

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.cells import PADDING
from medparity.tables.grid import HEAD_ROWS, Header, find_header, name_columns
from medparity.tables.table import Table, check_size
from medparity.tables.wording import count, quoted

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # for a table of one column, whose commas are prose
_EXCEL_HINT = re.compile(rb'"?sep=([ -~\t])"?[,;\t]*\n', re.IGNORECASE)
_HEAD_BYTES = 1 << 18
_BATCH_ROWS = 10_000
_USUAL_NAME_LENGTH = 40


@dataclass(frozen=True)
class _Layout:
    separator: str
    header: Header
    regular: bool  # short names, and nearly all rows are as wide as the header
    trailing: bool  # every row but the header ends with a separator


class _BadQuotes(InputError):
    pass


def read_delimited(data: bytes, source: str, wanted: Set[str]) -> Table:
    """Read UTF-8 bytes. `wanted` holds folded column names, which help to find the header."""
    hint = _EXCEL_HINT.match(data)
    if hint:
        data = data[hint.end() :]
    previous_limit = csv.field_size_limit(limits.CELL_CHARACTERS)
    try:
        layout = _find_layout(data, hint[1].decode() if hint else _SEPARATORS, wanted)
        if layout is None:
            raise InputError(f"{source} is empty. It needs column names, then a row for each item.")
        try:
            return _Parser(source, layout, hidden_lines=bool(hint)).read(data, quotes=True)
        except _BadQuotes as error:
            if layout.separator != "\t":
                raise
            try:  # many programs write TSV with no quoting, so a cell may start with a quote
                table = _Parser(source, layout, hidden_lines=bool(hint)).read(data, quotes=False)
            except InputError:
                raise error from None
            return table.noting(
                f"{source}: its quotation marks do not enclose whole cells, so all were kept as "
                "part of the text."
            )
    finally:
        csv.field_size_limit(previous_limit)


def is_delimited(data: bytes, wanted: Set[str]) -> bool:
    """Whether a text file holds a table, as Excel's "Text" formats do, and not prose."""
    layout = _find_layout(data, _SEPARATORS, wanted)
    if layout is None:
        return False
    if layout.separator == _NO_SEPARATOR:
        return layout.header.cells[0].casefold() == "text"
    if not layout.regular:
        return layout.header.known > 1
    is_form = any(name.endswith(":") for name in layout.header.cells)  # "Age:", a tab, "45"
    return not is_form and (layout.header.known > 0 or layout.separator == "\t")


def _find_layout(data: bytes, separators: str, wanted: Set[str]) -> _Layout | None:
    head = data[:_HEAD_BYTES].decode("utf-8", "ignore")
    layouts = []
    for separator in separators + _NO_SEPARATOR:
        rows: list[list[str]] = []
        reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
        try:
            rows.extend(islice(reader, HEAD_ROWS))
        except csv.Error:  # an overlong cell, which the full reading reports with its row
            rows.append([head])
        header = find_header(rows, wanted)
        if header is None or (len(header.cells) == 1) != (separator == _NO_SEPARATOR):
            continue
        whole_rows = rows if len(data) <= _HEAD_BYTES else rows[:-1]
        body = [row for row in whole_rows[header.row + 1 :] if any(row)]
        width = len(header.cells)
        regular = (
            width > 1
            and max(map(len, header.cells)) <= _USUAL_NAME_LENGTH
            and sum(len(row) == width for row in body) > 0.8 * len(body)
        )
        trailing = bool(body) and all(row[width:] == [""] for row in body)
        layouts.append(_Layout(separator, header, regular, trailing))

    def rank(layout: _Layout) -> tuple[int, bool, int]:
        # Above a regular table, a lone "Notes" is its title and not a header.
        lone = layout.separator == _NO_SEPARATOR and any(other.regular for other in layouts)
        return 0 if lone else layout.header.known, layout.regular, len(layout.header.cells)

    return max(layouts, key=rank, default=None)


class _Parser:
    def __init__(self, source: str, layout: _Layout, *, hidden_lines: int) -> None:
        self.source = source
        self.layout = layout
        self.hidden_lines = hidden_lines  # a spreadsheet does not show the "sep=" line
        self.last_lines = array("q", [0])  # where each row ends, counting rows from 1
        self.width = len(layout.header.cells)
        self.named_width = max(i for i, name in enumerate(layout.header.cells, 1) if name)

    def locate(self, row: int) -> str:
        """A spreadsheet counts rows and a text editor lines; a cell may hold several lines."""
        line = self.last_lines[row - 1] + 1 + self.hidden_lines
        return f"row {row}" if line == row else f"row {row} (line {line})"

    def read(self, data: bytes, *, quotes: bool) -> Table:
        check_size(self.source, 0, self.width)
        header = self.layout.header
        rows = self._rows(data, quotes)
        columns = [pl.Series(dtype=pl.String) for _ in range(self.width)]
        while batch := list(islice(rows, _BATCH_ROWS)):
            check_size(self.source, len(self.last_lines), self.width)
            for column, cells in zip(columns, zip(*batch, strict=True), strict=True):
                column.append(pl.Series(cells, dtype=pl.String))
        body = Table(
            self.source,
            headers=(),
            columns=[column.rechunk() for column in columns],
            origins=pl.int_range(header.row + 2, len(self.last_lines), eager=True),
            locate=self.locate,
            semicolons=self.layout.separator == ";",
        )
        return name_columns(body, header)

    def _rows(self, data: bytes, quotes: bool) -> Iterator[list[str]]:
        """The rows below the header, all of its width."""
        make_reader = partial(
            csv.reader,
            io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n"),
            delimiter=self.layout.separator,
            quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
            skipinitialspace=True,
        )
        titles, reader = make_reader(), make_reader(strict=True)  # a title may quote as it likes
        width, end_row = self.width, self.last_lines.append
        try:
            for _ in islice(titles, self.layout.header.row):
                end_row(titles.line_num)
            above = titles.line_num
            next(reader, None)
            end_row(above + reader.line_num)
            for row in reader:
                yield row if len(row) == width else self._fit(row)
                end_row(above + reader.line_num)
        except csv.Error as error:
            raise self._unreadable(str(error), titles.line_num + reader.line_num) from None

    def _fit(self, row: list[str]) -> list[str]:
        """Let through the rows whose odd width cannot have moved a value to another column."""
        blank = not "".join(row).strip(PADDING)
        lacks_only_unnamed = self.named_width <= len(row) < self.width
        trailing = self.layout.trailing and row[self.width :] == [""]
        if blank or lacks_only_unnamed or trailing:
            return (row + [""] * self.width)[: self.width]
        separator = self.layout.separator
        cure = (
            f"Put double quotes around any text that holds {separator!r}."
            if len(row) > self.width
            else f"End the row with a {separator!r} for each empty cell, put double quotes "
            "around text that spans lines, or delete the row if it is not data."
        )
        raise InputError(
            f"{self._here()} has {count(len(row), 'cell')}, but the header has {self.width}. "
            f"It starts {quoted(row[0], 30)}. {cure}"
        )

    def _unreadable(self, reason: str, line: int) -> InputError:
        if "field limit" in reason:
            return InputError(
                f"{self._here()}: a cell is longer than the limit of {limits.CELL_CHARACTERS:,} "
                "characters. Shorten it, or close the quote that opens it."
            )
        problem = (
            "is never closed"
            if "end of data" in reason
            else f"is not closed where the cell ends (see line {line + self.hidden_lines})"
        )
        return _BadQuotes(
            f"{self._here()}: a quote opens a cell and {problem}. Put the whole cell in double "
            'quotes, and write each quote inside it twice ("").'
        )

    def _here(self) -> str:
        return f"{self.source}, {self.locate(len(self.last_lines))}"
