"""A file as a grid of text, with a spreadsheet's row and column numbers."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..support.arguments import listed, require
from ..support.arrays import Ints

MOST_BYTES = 50_000_000
MOST_CELLS = 20_000_000
NOT_CALCULATED = "(a formula)"  # a workbook's cell that has no saved result

Words = NDArray[np.object_]


class StoredNumber(str):
    """A cell that the file itself marks as a number. No decimal mark is in doubt."""

    __slots__ = ()


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells of a file, without its empty rows and columns."""

    cells: Words  # rows × columns
    rows: Ints  # each row's number in the file
    places: Ints  # each column's number in the file
    fields: Ints  # how many cells the file gives each row, empty ones included
    how: str  # the sheet, the separator or the format, for the notes
    separator: str | None = None
    sheets: list[str] = field(default_factory=list)
    # Where the format declares its columns: whether each one holds numbers
    declared: list[bool] | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: Any) -> Self:
        """Some of the rows, by a slice or a mask."""
        return replace(
            self,
            cells=self.cells[which],
            rows=self.rows[which],
            fields=self.fields[which],
        )

    @property
    def filled(self) -> NDArray[np.bool_]:
        return self.cells != ""


def grid_of(rows: dict[int, list[str]], how: str, **details: Any) -> Grid:
    """The grid of the rows that are not empty, which are given by their numbers."""
    fields = np.array([len(row) for row in rows.values()], dtype=np.intp)
    width = fields.max(initial=0)
    check_cells(len(rows) * width)
    cells = np.full((len(rows), width), "", dtype=object)
    for i, row in enumerate(rows.values()):
        cells[i, : len(row)] = row
    used = np.flatnonzero((cells != "").any(axis=0))
    return Grid(cells[:, used], np.array(list(rows)), used + 1, fields, how, **details)


def composed(text: str) -> str:
    """With one spelling for each accented letter."""
    return unicodedata.normalize("NFC", text)


def check_size(size: int, verb: str = "is") -> None:
    require(
        size <= MOST_BYTES,
        f"The file {verb} {size / 1e6:,.1f} MB, and the limit is "
        f"{MOST_BYTES // 10**6} MB. Take a sample.",
    )


def check_cells(count: int) -> None:
    require(
        count <= MOST_CELLS, f"The table has over {MOST_CELLS:,} cells. Take a sample."
    )


def rows_named(rows: Iterable[int]) -> str:
    rows = list(rows)
    if len(rows) == 1:
        return f"row {rows[0]}"
    return f"{len(rows):,} rows ({listed(rows, 8)})"


def shortened(cell: str, most: int = 60) -> str:
    return str(cell) if len(cell) <= most else cell[: most - 3] + "..."


def quoted(cells: Iterable[str], most: int = 4) -> str:
    """The first few cells, for a message."""
    return listed(map(shortened, cells), most)


def commonest(counts: Ints) -> int:
    """The commonest of some counts, and of equally common ones the largest."""
    frequency = np.bincount(counts)
    return int(np.flatnonzero(frequency == frequency.max())[-1])
