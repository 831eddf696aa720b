"""Rows of a plain UTF-8 CSV file, packed or not, that is too large to hold in memory."""

import csv
import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.files import GZIP_FAULTS, GZIP_START, damaged_gzip
from medparity.tables.table import fold
from medparity.tables.wording import count, listed

_CURE = "Use the file as it was published: UTF-8, with commas, and the column names first."


def stream_rows(path: Path, columns: Sequence[str]) -> Iterator[list[str]]:
    """The cells of these columns, whatever the letter case of their names."""
    previous_limit = csv.field_size_limit(limits.CELL_CHARACTERS)
    try:
        yield from _rows(path, columns)
    except GZIP_FAULTS:
        raise damaged_gzip(str(path)) from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8. {_CURE}") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Check its permissions."
        ) from None
    finally:
        csv.field_size_limit(previous_limit)


def _rows(path: Path, columns: Sequence[str]) -> Iterator[list[str]]:
    with path.open("rb") as start:
        opener = gzip.open if start.read(len(GZIP_START)) == GZIP_START else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        reader = csv.reader(file, strict=True)
        try:
            headers = [fold(header) for header in next(reader, [])]
            if missing := [name for name in columns if fold(name) not in headers]:
                raise InputError(f"{path} has no column {listed(missing)}. {_CURE}")
            wanted = [headers.index(fold(name)) for name in columns]
            for row in reader:
                if len(row) == len(headers):
                    yield [row[i].strip() for i in wanted]
                elif "".join(row).strip():
                    raise InputError(
                        f"{path}, line {reader.line_num}: the row has {count(len(row), 'cell')}, "
                        f"but the header has {len(headers)}. {_CURE}"
                    )
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}. {_CURE}") from None
