"""Finding a grid's header, which names the columns of the rows beneath it."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from ..support.arguments import listed, require
from .cells import Grid, Words, commonest, quoted, rows_named
from .columns import Column
from .numerals import DIGITS, NO_NUMBER, spelled_plainly
from .options import UNEVEN, Options, option

SAMPLE = 500  # rows, against which a doubtful row is held


@dataclass(frozen=True)
class Notes:
    """What was done to a file: as the user asked, and what the user has yet to see."""

    asked: list[str] = field(default_factory=list)
    unasked: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns, and the rows under the header."""

    positions: dict[str, int]  # of each column in the grid
    headings: dict[str, str]  # as in the file, where one may be empty or used twice
    header: int | None  # its row
    body: Grid
    notes: Notes
    roles: dict[str, str] = field(default_factory=dict)  # text, numbers or drop

    def __getitem__(self, which: Any) -> Self:
        """Some of the rows, by a slice or a mask."""
        return replace(self, body=self.body[which])

    def column(self, name: str) -> Column:
        body = self.body
        j = self.positions[name]
        declared = None if body.declared is None else body.declared[j]
        return Column(name, body.cells[:, j], body.rows, self.roles.get(name), declared)


def table_of(grid: Grid, options: Options) -> Table:
    notes = Notes()
    grid = without_skipped(grid, options, notes)
    require(
        len(grid.places) > 1,
        "The table has only one column. Separate columns by commas, semicolons, tabs "
        "or spaces.",
    )
    top = top_of(grid, options.header)
    if top:
        said = notes.asked if options.header else notes.unasked
        said.append(f"Skipped {rows_named(grid.rows[:top])}, above the table.")
    if options.header is False:
        return without_header(grid[top:], notes)

    cells = grid.cells[top]
    row = int(grid.rows[top])
    body = grid[top + 1 :]
    is_repeat = (body.cells == cells).all(axis=1)
    if is_repeat.any() and grid.declared is None:
        repeats = rows_named(body.rows[is_repeat])
        notes.unasked.append(f"Skipped {repeats}, where the header is repeated.")
        body = body[~is_repeat]
    require(len(body), f"The table has a header (row {row}), but no records under it.")
    if options.header is None and grid.declared is None:
        check_is_header(cells, row, body[:SAMPLE])
    return with_header(cells, row, body, notes)


def without_skipped(grid: Grid, options: Options, notes: Notes) -> Grid:
    rows = [int(row) for row in options.skip if row != UNEVEN]
    if not rows:
        return grid
    last = grid.rows[-1]
    require(max(rows) <= last, f"There is no row {max(rows)}. The last is {last}.")
    is_skipped = np.isin(grid.rows, rows)
    require(not is_skipped.all(), "Every row is skipped.")
    notes.asked.append(f"Skipped as you asked: {rows_named(sorted(set(rows)))}.")
    return grid[~is_skipped]


def top_of(grid: Grid, header: int | None) -> int:
    """The position of the table's first row. Any above it are a title."""
    if header:
        require(
            header in grid.rows,
            f"Row {header} is empty or skipped, so it cannot be the header. The rows "
            f"are {listed(grid.rows, 8)}.",
        )
        return int(np.searchsorted(grid.rows, header))
    if grid.declared is not None:
        return 0
    filled = grid.filled
    reach = len(grid.places) - filled[:, ::-1].argmax(axis=1)  # to its last value
    if header is False or reach.max() == 1:
        return int((reach > 1).argmax())
    width = commonest(reach[reach > 1])
    is_wide = reach >= (width - 1 if width > 3 else width)
    is_full = filled.sum(axis=1) > max(width / 2, 1)
    return int((is_wide & is_full).argmax())


def without_header(body: Grid, notes: Notes) -> Table:
    is_column = body.filled.any(axis=0) & (body.places <= commonest(body.fields))
    positions = {f"x{i}": int(j) for i, j in enumerate(np.flatnonzero(is_column), 1)}
    return Table(positions, dict(zip(positions, positions)), None, body, notes)


def with_header(cells: Words, row: int, body: Grid, notes: Notes) -> Table:
    """A column whose heading is empty or used twice is named by its number."""
    texts = [re.sub(r"\s*\n\s*", " ", str(cell)) for cell in cells]
    counts = Counter(texts)
    last = max(j for j, text in enumerate(texts) if text)
    positions = {}
    for j, (text, place) in enumerate(zip(texts, body.places)):
        if text:
            positions[text if counts[text] == 1 else f"{text} (column {place})"] = j
        # In a text file, a value past the last heading makes its row too long.
        elif any(body.cells[:, j]) and (j < last or body.separator is None):
            positions[f"(column {place})"] = j
    headings = {name: texts[j] for name, j in positions.items()}
    return Table(positions, headings, row, body, notes)


def check_is_header(cells: Words, row: int, body: Grid) -> None:
    """Refuse a header that is as like the rows beneath it as it is unlike them."""
    has_numbers = any(DIGITS.fullmatch(spelled_plainly(cell)) for cell in cells)
    if not has_numbers and not (body.cells == cells).any():
        return
    kinds = Counter(
        kind_of(cell, Column("", below, body.rows))
        for cell, below in zip(cells, body.cells.T)
    )
    if kinds["word above numbers"] and not (kinds["number"] and kinds["category"]):
        return
    n_unlike = kinds["word above numbers"] + kinds["new category"]
    require(
        kinds["number"] + kinds["category"] < max(1, n_unlike),
        f"Row {row} looks like a record ({quoted(cells)}). If the file has no "
        f"header, use {option('header', False)}. If this row is the header, use "
        f"{option('header', row)}.",
    )


def kind_of(cell: str, below: Column) -> str | None:
    """What a cell is beside those under it, or None if they tell nothing."""
    word = spelled_plainly(cell)
    if word in NO_NUMBER:
        return None
    if below.holds_numbers:
        return "number" if DIGITS.fullmatch(word) else "word above numbers"
    if cell in below.counts:
        return "category"
    return "new category" if len(below.counts) <= len(below.cells) / 2 else None
