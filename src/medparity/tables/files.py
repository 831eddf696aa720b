"""A file in any tabular format into a table. Its content decides the format, not its name."""

import gzip
import io
import re
import zlib
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polars as pl

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.delimited import read_delimited
from medparity.tables.records import json_values, read_records
from medparity.tables.table import Table, check_size
from medparity.tables.text import read_bytes, to_utf8

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
GZIP_START = b"\x1f\x8b"
GZIP_FAULTS = (gzip.BadGzipFile, EOFError, zlib.error)
_CHUNK = 1 << 22
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"')
_MARKUP_START = re.compile(rb"\s*<(\?xml|!doctype|html|table|Bundle)", re.IGNORECASE)


@dataclass(frozen=True)
class Content:
    source: str
    format: Literal["workbook", "parquet", "json", "text"]
    data: bytes  # UTF-8, for JSON and text
    notes: tuple[str, ...] = ()


def open_file(path: Path) -> Content:
    source = str(path)
    data = read_bytes(path, limits.TABLE_BYTES)
    if data.startswith(GZIP_START):
        data, path = _unpacked(data, source), Path(path.name.removesuffix(".gz"))
    if data.startswith(b"PK\x03\x04"):
        return Content(source, "workbook", data)
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or path.suffix.lower() == ".parquet"):
        return Content(source, "parquet", data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"{source} is an old (.xls) or password-protected Office file. Save the table as "
            ".xlsx with no password, or as CSV."
        )
    data, notes = to_utf8(data, source)
    if _MARKUP_START.match(data):
        raise InputError(f"{source} is XML or HTML. Export it as CSV, .xlsx or JSON.")
    is_json = path.suffix.lower() in JSON_SUFFIXES or _JSON_START.match(data)
    return Content(source, "json" if is_json else "text", data, notes)


def damaged_gzip(source: str) -> InputError:
    return InputError(f"{source} is a damaged or incomplete gzip file. Copy or download it again.")


def _unpacked(data: bytes, source: str) -> bytes:
    most = min(limits.TABLE_BYTES, max(limits.UNPACK_ALLOWANCE, limits.UNPACK_RATIO * len(data)))
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as packed:
            while chunk := packed.read(_CHUNK):
                unpacked.write(chunk)
                if unpacked.tell() > most:
                    raise InputError(
                        f"{source} unpacks to more than the limit of {most // 10**6:,} MB for a "
                        "file of its size. Unpack it yourself, or use a part of it."
                    )
    except GZIP_FAULTS:
        raise damaged_gzip(source) from None
    return unpacked.getvalue()


def read_table(content: Content, wanted: Set[str]) -> Table:
    """`wanted` holds the folded names of likely columns, which tell a header from a title."""
    data, source = content.data, content.source
    if content.format == "workbook":
        from medparity.tables.workbook import read_workbook

        return read_workbook(data, source, wanted)
    if content.format == "parquet":
        return _read_parquet(data, source)
    if content.format == "json":
        return read_records(json_values(data, source), source, wanted).noting(*content.notes)
    return read_delimited(data, source, wanted).noting(*content.notes)


def _read_parquet(data: bytes, source: str) -> Table:
    try:
        scan = pl.scan_parquet(io.BytesIO(data))
        check_size(source, scan.select(pl.len()).collect().item(), len(scan.collect_schema()))
        frame = scan.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError(f"{source} is a damaged Parquet file. Export it again.") from None
    return Table(
        source,
        headers=[name.strip() for name in frame.columns],
        columns=frame.get_columns(),
        origins=pl.int_range(1, frame.height + 1, eager=True),
        locate="row {}".format,
    ).without_empty_rows()
