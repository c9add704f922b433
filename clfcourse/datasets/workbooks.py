"""The grid of one sheet of an xlsx workbook."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ..support.arguments import listed, require
from .cells import (
    NOT_CALCULATED,
    Grid,
    StoredNumber,
    check_cells,
    check_size,
    composed,
    grid_of,
)
from .options import named, option


def read_workbook(path: Path, sheet: str | None) -> Grid:
    """The named sheet, or else the first that is neither hidden nor empty."""
    with blaming(path), ZipFile(path) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
    check_size(size, "unpacks to")
    with opened(path, data_only=True) as book:
        states = {own.title: own.sheet_state for own in book.worksheets}
        require(states, "no sheet was found")
    visible = [name for name, state in states.items() if state == "visible"]
    candidates = visible if sheet is None else [named(sheet, states, "sheet")]
    for name in candidates:
        if rows := read_sheet(path, name):
            return grid_of(rows, f"the sheet {name!r}", sheets=list(states))
    raise ValueError(
        f"{path.name} is empty in the sheet {listed(candidates)}. Its sheets are "
        f"{listed(states)}. To choose one, use {option('sheet')}."
    )


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn any failure into a message. A damaged workbook can fail in many ways."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that go unread
            yield
    except Exception as error:
        if isinstance(error, OSError) and error.errno:  # the disk's fault
            raise
        raise ValueError(
            f"{path.name} is not a readable xlsx workbook. It is damaged, or has a "
            "password, or is in another format, such as Strict Open XML "
            f"({error.__cause__ or error}). Open it in a spreadsheet program, and save "
            "it as an ordinary xlsx or CSV file."
        ) from None


@contextmanager
def opened(path: Path, data_only: bool) -> Iterator[Any]:
    """The workbook. With `data_only`, a formula's cell holds its saved result."""
    from openpyxl import load_workbook  # only now: it is slow to import

    with blaming(path), path.open("rb") as file:
        book = load_workbook(file, read_only=True, data_only=data_only)
        with closing(book):
            yield book


def cells_in(path: Path, name: str, data_only: bool) -> Iterator[Any]:
    """The cells that a sheet stores."""
    with opened(path, data_only) as book:
        sheet = book[name]
        sheet.reset_dimensions()  # some programs record a wrong size
        for row in sheet.rows:
            yield from (cell for cell in row if hasattr(cell, "row"))


def read_sheet(path: Path, name: str) -> dict[int, list[str]]:
    """The rows that are not empty, by their numbers."""
    texts: dict[int, dict[int, str]] = defaultdict(dict)  # by row, then by column
    blanks = set()
    for cell in cells_in(path, name, data_only=True):
        if text := text_of(cell):
            texts[cell.row][cell.column] = text
        elif cell.data_type == "n":
            blanks.add(cell.coordinate)
    if blanks:  # a formula with no saved result looks like an empty cell
        for cell in cells_in(path, name, data_only=False):
            if cell.data_type == "f" and cell.coordinate in blanks:
                texts[cell.row][cell.column] = NOT_CALCULATED

    width = max(map(max, texts.values()), default=0)
    check_cells(len(texts) * width)
    places = range(1, width + 1)
    return {row: [texts[row].get(j, "") for j in places] for row in sorted(texts)}


def text_of(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":  # an error, such as #DIV/0!
        return ""
    if cell.data_type == "n":
        return StoredNumber(int(value) if value % 1 == 0 else value)
    return composed(str(value).strip())
