"""A sheet that Canvas or Moodle exported: its students, and the column for the marks.

The file is kept as pieces of its own text, so that writing it back changes nothing but
the marks.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...support.arguments import check_number, listed, require
from .csv_rows import Row, rows_in
from .marks import rounded

CANVAS = "Canvas"
MOODLE = "Moodle"
CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")  # "Homework 1 (1234)"
NOT_A_ROSTER = (
    "is neither a Canvas gradebook (with the columns Student, ID and Section) nor a "
    "Moodle grading worksheet (Identifier, Grade and Last modified (grade)). Use the "
    "CSV file as it was exported. In Moodle, set your language to English first."
)


@dataclass
class Entry:
    """One student's row. `locked` says why its mark must not be changed, if so."""

    id: str
    name: str
    row: Row
    out_of: float
    is_late: bool = False
    locked: str = ""
    is_draft: bool = False
    group: str = ""  # only for group work


@dataclass
class Roster:
    platform: str
    rows: list[Row]
    separator: str
    column: int  # of the marks
    entries: list[Entry]
    decimal: str

    def filled(self, shares: dict[str, float]) -> bytes:
        """The file, with a mark for each id. `shares` are from 0 to 1."""
        marks = {}
        for entry in self.entries:
            if entry.id in shares and not entry.locked:
                points = shares[entry.id] * entry.out_of
                mark = rounded(points).replace(".", self.decimal)
                marks[id(entry.row)] = f'"{mark}"' if self.separator in mark else mark
        lines = []
        for row in self.rows:
            cells = list(row.written)
            if id(row) in marks:
                cells += [""] * (self.column + 1 - len(cells))
                cells[self.column] = marks[id(row)]
            lines.append(self.separator.join(cells) + row.ending)
        return "".join(lines).encode("utf-8", "surrogateescape")


def read_roster(path: Path, column: str | None, out_of: float | None) -> Roster:
    """`column` names the assignment in a Canvas gradebook. `out_of` is its maximum."""
    if out_of is not None:
        check_number("--out-of", out_of, ends="(]")
    found = find_header(path)
    if found is None:
        raise ValueError(f"{path} {NOT_A_ROSTER}")
    rows, separator, number = found
    header = rows[number]
    platform = CANVAS if is_canvas(header) else MOODLE
    read_entries = canvas_entries if platform == CANVAS else moodle_entries
    place, entries, maximum = read_entries(header, rows[number + 1 :], column, out_of)
    require(entries, f"{path} lists no students.")
    decimal = "," if "," in maximum else "."
    return Roster(platform, rows, separator, place, entries, decimal)


def find_header(path: Path) -> tuple[list[Row], str, int] | None:
    """The file's rows, its separator, and the position of its header among the rows."""
    # Bytes that are not UTF-8 are only carried along, and come out as they went in.
    text = path.read_bytes().decode("utf-8", "surrogateescape")
    for separator in ",;\t":
        rows = list(rows_in(text, separator))
        for number, row in enumerate(rows):
            if is_canvas(row) or is_moodle(row):
                return rows, separator, number
    return None


def is_roster(path: Path) -> bool:
    return find_header(path) is not None


def is_canvas(header: Row) -> bool:
    found = [
        header.find("student", "lastname"),
        header.find("id"),
        header.find("section"),
    ]
    return None not in found


def is_moodle(header: Row) -> bool:
    names = ["identifier", "grade", "last modified (grade)"]
    return None not in map(header.find, names)


def maximum_from(written: str, out_of: float | None) -> float:
    if out_of is not None:
        return out_of
    number = written.replace(",", ".")
    require(
        re.fullmatch(r"\d+(\.\d{1,2})?|\d+\.\d{4,}", number) and float(number) > 0,
        f"The roster gives the assignment's maximum as {written!r}. Give it as a "
        "number, with --out-of.",
    )
    return float(number)


def canvas_entries(
    header: Row, rows: list[Row], wanted: str | None, out_of: float | None
) -> tuple[int, list[Entry], str]:
    """The column of the marks, the students, and the maximum as it is written."""
    column = canvas_column(header, wanted)
    points = [row[column] for row in rows if row[0].casefold() == "points possible"]
    written = points[0] if points else ""
    maximum = maximum_from(written, out_of)
    name_columns = [header.find(name) for name in ("student", "lastname", "firstname")]
    entries = []
    for row in rows:
        id = row[header.find("id")]
        if id.isdigit():
            parts = [row[place] for place in name_columns]
            locked = "is excused" if row[column].casefold() == "ex" else ""
            name = ", ".join(filter(None, parts))
            entries.append(Entry(id, name, row, maximum, locked=locked))
    return column, entries, written


def canvas_column(header: Row, wanted: str | None) -> int:
    titles = {}
    for column in range(len(header.written)):
        if found := CANVAS_ASSIGNMENT.fullmatch(header[column]):
            titles[column] = found[1]
    fitting = list(titles)
    if wanted is not None:
        name = wanted.strip().casefold()
        fitting = [
            column
            for column, title in titles.items()
            if name in (title.casefold(), header[column].casefold())
        ]
    require(
        len(fitting) == 1,
        "Say with --column which assignment the marks are for. The roster has "
        f"{listed(header[column] for column in titles) or 'none'}.",
    )
    return fitting[0]


def moodle_entries(
    header: Row, rows: list[Row], wanted: str | None, out_of: float | None
) -> tuple[int, list[Entry], str]:
    """The column of the marks, the students, and the maximum as it is written."""
    require(
        wanted is None, "A Moodle worksheet has one assignment: leave --column out."
    )
    require(
        header.find("scale") is None,
        "This assignment is graded on a scale, so Moodle would discard points. "
        'Set its grade type to "Point", and download the worksheet again.',
    )
    entries = []
    written = ""
    for row in rows:
        identifier = row[header.find("identifier")]
        if found := re.search(r"\d+$", identifier):  # "Participant 1234"
            written = row[header.find("maximum grade")]
            can_change = row[header.find("grade can be changed")].casefold() != "no"
            status = row[header.find("status")]
            entry = Entry(
                id=found[0],
                name=row[header.find("full name")] or identifier,
                row=row,
                out_of=maximum_from(written, out_of),
                is_late=bool(re.search(r"\blate\b", status, re.I)),
                locked="" if can_change else "has a grade that cannot be changed",
                is_draft=status.casefold().startswith("draft"),
                group=row[header.find("group")],
            )
            entries.append(entry)
    most = math.inf
    with suppress(ValueError):  # the maximum may be unreadable, if --out-of gives it
        most = maximum_from(written, None)
    require(
        out_of is None or out_of <= most,
        f"Moodle would discard a mark above the maximum of {written}. Lower --out-of.",
    )
    return header.find("grade") or 0, entries, written
