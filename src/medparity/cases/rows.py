"""A table's cases, each made when it is asked for, so that a million take little memory."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import overload

import polars as pl

from medparity.cases.case import Case
from medparity.cases.options import Choices
from medparity.tables.table import Table

_BATCH = 2_000


class CaseRows(Sequence[Case]):
    def __init__(
        self,
        table: Table,
        roles: Mapping[str, pl.Series],
        fields: Mapping[str, pl.Series],
        choices: Choices | None,
    ) -> None:
        self._source, self._origins, self._locate = table.source, table.origins, table.locate
        self._roles = roles
        self._fields = fields
        self._choices = choices

    def __len__(self) -> int:
        return len(self._origins)

    @overload
    def __getitem__(self, index: int) -> Case: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Case, ...]: ...
    def __getitem__(self, index: int | slice) -> Case | tuple[Case, ...]:
        rows = range(len(self))[index]
        return tuple(self._make(rows)) if isinstance(rows, range) else next(self._make([rows]))

    def __iter__(self) -> Iterator[Case]:
        for start in range(0, len(self), _BATCH):
            yield from self[start : start + _BATCH]

    def _make(self, rows: Sequence[int]) -> Iterator[Case]:
        wanted = pl.Series(rows, dtype=pl.UInt32)
        roles = {role: column.gather(wanted).to_list() for role, column in self._roles.items()}
        fields = {name: column.gather(wanted).to_list() for name, column in self._fields.items()}
        for i, origin in enumerate(self._origins.gather(wanted).to_list()):
            values = {role: column[i] for role, column in roles.items()}
            if "relevant" in values:
                names = map(str.strip, re.split("[,;\n]", values["relevant"] or ""))
                values["relevant"] = tuple(filter(None, names))
            if self._choices:
                values["options"] = self._choices.options[rows[i]]
                values["answer"] = self._choices.answers[rows[i]]
            yield Case(
                where=f"{self._source}, {self._locate(origin)}",
                fields={name: column[i] or "" for name, column in fields.items()},
                **values,
            )
