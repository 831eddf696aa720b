"""A table from any source, which can say where each of its rows came from."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from medparity.errors import InputError, suggest
from medparity.tables import limits
from medparity.tables.cells import as_text


@dataclass(frozen=True)
class Table:
    source: str  # for messages: the path, and the sheet if there are several
    headers: Sequence[str]  # as written, so they may repeat
    columns: Sequence[pl.Series]
    origins: pl.Series  # for each row, the number that `locate` takes
    locate: Callable[[int], str]  # "row 12"
    notes: tuple[str, ...] = ()
    header_place: str | None = None  # "row 3", in the formats that have a header row
    semicolons: bool = False  # the separator of the locales that write 1.234,5

    def __len__(self) -> int:
        return len(self.origins)

    def place(self, row: int) -> str:
        return self.locate(self.origins[row])

    def where(self, row: int) -> str:
        return f"{self.source}, {self.place(row)}"

    def where_headers(self) -> str:
        return f"{self.source}, {self.header_place}" if self.header_place else self.source

    def text(self, column: int) -> pl.Series:
        """A column as trimmed text, null where blank."""
        text = as_text(self.columns[column])
        # Bytes are free to count, and no cell has more characters than bytes.
        if (text.str.len_bytes() > limits.CELL_CHARACTERS).any():
            row = first(text.str.len_chars() > limits.CELL_CHARACTERS)
            if row is not None:
                raise InputError(
                    f"{self.where(row)}: {self.headers[column]!r} is longer than the limit of "
                    f"{limits.CELL_CHARACTERS:,} characters. Shorten or remove it."
                )
        return text

    def find(self, name: str, cure: str = "") -> int:
        """The column with this header, whatever its case, spacing and punctuation."""
        found = [i for i, header in enumerate(self.headers) if header == name.strip()]
        found = found or self.matching({fold(name)})
        if not found:
            raise InputError(
                f"{self.source} has no column {name!r}{cure}. {suggest(name, self.headers)}"
            )
        if len(found) > 1:
            raise InputError(
                f"{self.where_headers()} has {len(found)} columns called {name!r}{cure}, so it is "
                "unclear which is meant. Rename all but one."
            )
        return found[0]

    def matching(self, folded_names: Iterable[str]) -> list[int]:
        names = set(folded_names)
        return [i for i, header in enumerate(self.headers) if fold(header) in names]

    def filter(self, keep: pl.Series) -> "Table":
        columns = [column.filter(keep) for column in self.columns]
        return replace(self, columns=columns, origins=self.origins.filter(keep))

    def without_empty_rows(self) -> "Table":
        empty = pl.int_range(len(self), eager=True)
        for column in self.columns:
            # Each column looks only at the rows still in doubt, which soon are none.
            empty = empty.filter(as_text(column.gather(empty), tidy=False).is_null())
        if empty.is_empty():
            return self
        return self.filter(pl.repeat(True, len(self), eager=True).scatter(empty, False))

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))


def check_size(source: str, rows: int, columns: int) -> None:
    for size, limit, unit in (
        (rows, limits.ROWS, "rows"),
        (columns, limits.COLUMNS, "columns"),
        (rows * columns, limits.CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(
                f"{source} has more than the limit of {limit:,} {unit}. Use a part of it."
            )


def fold(header: str) -> str:
    """One spelling for "Case ID", "case_id" and "caseId "."""
    folded = unicodedata.normalize("NFKC", header).casefold()
    return "".join(filter(str.isalnum, folded)) or folded.strip()


def first(mask: pl.Series) -> int | None:
    """The position of the first true value."""
    found = mask.arg_true()
    return found[0] if len(found) else None
