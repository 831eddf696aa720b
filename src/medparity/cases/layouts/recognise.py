"""Tells the known layouts by their columns or files. A reader is imported once it is needed."""

from medparity.tables.table import Table

_DIABETES = {"encounterid", "patientnbr", "timeinhospital", "readmitted"}
HEADERS = _DIABETES


def from_table(table: Table) -> Table:
    """A row for each case, if the table has a known layout; otherwise the table as it is."""
    if len(table.matching(_DIABETES)) >= len(_DIABETES) and not table.matching({"text"}):
        from medparity.cases.layouts.diabetes import read_stays

        return read_stays(table)
    return table
