"""CSV, TSV and their kin.

The standard library parses, because it reports bad quotes and each row's own width and line.
Polars' reader pads a short row with nulls and says nothing.
"""

import csv
import io
import re
from array import array
from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import polars as pl

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.cells import PADDING
from medparity.tables.grid import HEAD_ROWS, Header, find_header, name_columns
from medparity.tables.table import Table, check_size
from medparity.tables.wording import count, listed, quoted

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # for a table of one column, whose commas are prose
_EXCEL_HINT = re.compile(rb'"?sep=([ -~\t])"?[,;\t]*\n', re.IGNORECASE)
_HEAD_BYTES = 1 << 18
_BATCH_ROWS = 2_000
_BATCH_CHARACTERS = 1 << 22
_UNLIKE_A_NAME = re.compile(r".{41}|(?:^|\s)\d|:$")  # long, holding a number, or a form's label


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
        return _read_repairing_quotes(data, source, layout, hidden_lines=bool(hint))
    finally:
        csv.field_size_limit(previous_limit)


def _read_repairing_quotes(data: bytes, source: str, layout: _Layout, hidden_lines: int) -> Table:
    try:
        return _Parser(source, layout, hidden_lines).read(data)
    except _BadQuotes as error:
        refusal = error
    # An odd run of quotes opens or closes a cell, so spaces between it and a separator are padding.
    padded = rb'(?<!")((?:"")*") +(?=[%b\n]|\Z)' % re.escape(layout.separator).encode()
    trimmed, repairs = re.subn(padded, rb"\1", data)
    if repairs:
        try:
            return _Parser(source, layout, hidden_lines).read(trimmed)
        except _BadQuotes as error:
            refusal = error
    if layout.separator == "\t":  # many programs write TSV with no quoting at all
        with suppress(InputError):
            return (
                _Parser(source, layout, hidden_lines)
                .read(data, quotes=False)
                .noting(
                    f"{source}: its quotation marks do not enclose whole cells, so all were "
                    "kept as part of the text."
                )
            )
    raise refusal


def is_delimited(data: bytes, wanted: Set[str]) -> bool:
    """Whether a text file holds a table, as Excel's "Text" formats do, and not prose."""
    layout = _find_layout(data, _SEPARATORS, wanted)
    if layout is None:
        return False
    if layout.separator == _NO_SEPARATOR:
        return layout.header.cells[0].casefold() == "text"
    known = layout.header.known
    return known > 1 or (layout.regular and (known > 0 or layout.separator == "\t"))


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
            and not any(_UNLIKE_A_NAME.search(cell) for cell in header.cells)
            and sum(len(row) == width for row in body) > 0.8 * len(body)
        )
        trailing = bool(body) and all(row[width:] == [""] for row in body)
        layouts.append(_Layout(separator, header, regular, trailing))

    def rank(layout: _Layout) -> tuple[int, ...]:
        # Above a regular table, a lone "Notes" is its title and not a header.
        lone = layout.separator == _NO_SEPARATOR and any(other.regular for other in layouts)
        known = 0 if lone else layout.header.known
        # Prose cut at its commas may hold familiar words too, but it makes no regular table.
        return known > 0 and layout.regular, known, layout.regular, len(layout.header.cells)

    return max(layouts, key=rank, default=None)


def _stream(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n")


class _Parser:
    def __init__(self, source: str, layout: _Layout, hidden_lines: int) -> None:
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

    def read(self, data: bytes, *, quotes: bool = True) -> Table:
        check_size(self.source, 0, self.width)
        header = self.layout.header
        columns = self._split_plain(data) or self._parse(data, quotes)
        body = Table(
            self.source,
            headers=(),
            columns=[column.rechunk() for column in columns],
            origins=pl.int_range(header.row + 2, len(self.last_lines), eager=True),
            locate=self.locate,
            semicolons=self.layout.separator == ";",
        )
        return name_columns(body, header)

    def _split_plain(self, data: bytes) -> list[pl.Series] | None:
        """The quick way, for a file with no quote, title or odd row, as most large ones are."""
        if self.layout.header.row or self.width == 1 or b'"' in data:
            return None
        separator = self.layout.separator
        text, lines = _stream(data), pl.Series(dtype=pl.String)
        while batch := text.readlines(_BATCH_CHARACTERS):
            more = pl.Series(batch, dtype=pl.String).str.strip_suffix("\n")
            if (more.str.count_matches(separator, literal=True) != self.width - 1).any():
                return None
            check_size(self.source, len(lines.append(more)) - 1, self.width)
        self.last_lines = array("q", range(len(lines) + 1))
        return lines[1:].str.split_exact(separator, self.width - 1).struct.unnest().get_columns()

    def _parse(self, data: bytes, quotes: bool) -> list[pl.Series]:
        rows = self._rows(data, quotes)
        columns = [pl.Series(dtype=pl.String) for _ in range(self.width)]
        while batch := list(islice(rows, _BATCH_ROWS)):
            check_size(self.source, len(columns[0]) + len(batch), self.width)
            for column, cells in zip(columns, zip(*batch, strict=True), strict=True):
                column.append(pl.Series(cells, dtype=pl.String))
        return columns

    def _rows(self, data: bytes, quotes: bool) -> Iterator[list[str]]:
        """The rows below the header, all of its width."""
        make_reader = partial(
            csv.reader,
            _stream(data),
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
        if not self.layout.header.known:
            cure += f" If {listed(self.layout.header.cells)} are not the column names, add them."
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
