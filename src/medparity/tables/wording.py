"""Counts, lists and users' values, as messages show them."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(value: str, width: int = 60) -> str:
    """A value on one short line, with control characters made visible."""
    return repr(value if len(value) <= width else value[: width - 3] + "...")


def listed(values: Sequence[str], most: int = 5) -> str:
    """As in "'a', 'b' and 3 more"."""
    shown = [quoted(value) for value in values[:most]]
    if len(values) > most:
        shown.append(f"{len(values) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
