"""Excel workbooks: the sheet that holds the table, as text cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Set
from typing import IO

import fastexcel
import polars as pl

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.grid import HEAD_ROWS, find_header, name_columns
from medparity.tables.table import Table, check_size
from medparity.tables.wording import listed

_CHUNK = 1 << 22
# The column letters and row number of a cell that is not an empty, merely styled one.
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,7})(\d{1,10})["'][^>/]*>""")


def read_workbook(data: bytes, source: str, wanted: Set[str]) -> Table:
    try:
        _check_archive(data, source)
        return _read_best_sheet(fastexcel.read_excel(data), source, wanted)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, fastexcel.FastExcelError):
        raise InputError(
            f"{source} is damaged, or is not an Excel workbook. Open it in a spreadsheet "
            "program and save it as .xlsx or CSV."
        ) from None


def _read_best_sheet(book: fastexcel.ExcelReader, source: str, wanted: Set[str]) -> Table:
    headers = {}
    for name in book.sheet_names:
        head = book.load_sheet(
            name, header_row=None, skip_rows=0, n_rows=HEAD_ROWS, dtypes="string"
        )
        check_size(source, head.total_height, head.width)
        if head.visible == "visible" and (header := find_header(head.to_polars().rows(), wanted)):
            headers[name] = header
    if not headers:
        raise InputError(f"{source} is empty. It needs column names, then a row for each item.")
    name = max(headers, key=lambda name: headers[name].known)
    header = headers[name]

    columns = _cells(book, name, skip=header.row + 1)
    first_row = header.row + 2
    others = [other for other in headers if other != name]
    body = Table(
        f"{source}, sheet {name!r}" if others else source,
        headers=(),
        columns=columns,
        origins=pl.int_range(first_row, first_row + len(columns[0]), eager=True),
        locate="row {}".format,
    )
    if others:
        body = body.noting(f"{source}: read the sheet {name!r} and passed over {listed(others)}.")
    return name_columns(body, header)


def _cells(book: fastexcel.ExcelReader, name: str, *, skip: int) -> list[pl.Series]:
    texts = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
    numbers = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
    columns = []
    for text, number in zip(texts[skip:], numbers[skip:], strict=True):
        # As text, a number is rounded to nine decimals.
        rounded = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
        columns.append(
            number.cast(pl.String)
            .zip_with(rounded, text)
            .str.replace_all("_x000D_", "\r", literal=True)  # Excel's escape for a return
            .str.replace(r"^(\d{4}-\d\d-\d\d) 00:00:00$", "$1")
        )
    return columns


def _check_archive(data: bytes, source: str) -> None:
    """Refuse a small file that would fill the memory, before the Excel library opens it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.endswith("workbook.xml") for name in archive.namelist()):
            raise InputError(
                f"{source} is an archive or a document, not an .xlsx workbook. Unpack it, or "
                "save the table as .xlsx or CSV."
            )
        unpacked = sum(part.file_size for part in archive.infolist())
        allowed = max(limits.UNPACK_ALLOWANCE, limits.UNPACK_RATIO * len(data))
        if unpacked > min(allowed, limits.TABLE_BYTES):
            raise InputError(
                f"{source} unpacks to {unpacked // 10**6:,} MB, beyond the limit of "
                f"{limits.UNPACK_RATIO} times its size or {limits.TABLE_BYTES // 10**6:,} MB. "
                "Save the table as CSV."
            )
        for part in archive.infolist():
            # Reading to the end also checks that a part is no larger than it claims.
            with archive.open(part) as content:
                rows, columns = _extent(content)
            if "worksheets/" in part.filename and rows * columns > limits.SHEET_CELLS:
                raise InputError(
                    f"{source} has a sheet with values as far as row {rows:,} and column "
                    f"{columns:,}, beyond the limit of {limits.SHEET_CELLS:,} cells. Delete the "
                    "stray cells, or save the table as CSV."
                )


def _extent(xml: IO[bytes]) -> tuple[int, int]:
    """The last row and column with a value. The library makes room for the whole rectangle."""
    rows = columns = 0
    carried = b""  # a cell's tag may straddle two chunks
    while chunk := xml.read(_CHUNK):
        if cells := _FILLED_CELL.findall(carried + chunk):
            rows = max(rows, max(int(row) for _, row in cells))
            columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
        carried = chunk[-200:]
    return rows, columns


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
