"""A table of figures, ready to lay out."""

from dataclasses import dataclass

from medparity.results import Verdict


@dataclass(frozen=True)
class Cell:
    text: str = ""
    below: tuple[str, ...] = ()  # lines in small print
    verdict: Verdict | None = None

    @property
    def in_full(self) -> str:
        """A column's heading, as a phone repeats it over each cell."""
        return ", ".join((self.text, *self.below))


@dataclass(frozen=True)
class Grid:
    caption: str
    columns: list[Cell]  # the first is over the rows' headings
    blocks: dict[str, list[list[Cell]]]  # rows under each title, which may be ""
