"""A CSV, TSV or xlsx file as a grid of text, with a spreadsheet's row numbers."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import pandas as pd

from ..support.arguments import listed, require

MOST_BYTES = 50_000_000
MOST_CELLS = 20_000_000
# Of separators that are equally good, the first wins.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
OTHER_FORMATS = {
    ".xls",
    ".xlsb",
    ".ods",
    ".numbers",
    ".json",
    ".parquet",
    ".arff",
    ".pdf",
    ".zip",
    ".gz",
}


class Grid(NamedTuple):
    """The cells, without spaces around them and without empty rows and columns."""

    cells: pd.DataFrame
    separator: str | None
    how: str


def read_grid(path: Path, encoding: str) -> Grid:
    require(path.is_file(), f"There is no file {path}.")
    suffix = path.suffix.lower()
    require(
        suffix not in OTHER_FORMATS,
        f"A {suffix} file cannot be read. Save the table as CSV or xlsx.",
    )
    check_size(path.stat().st_size, "is")
    cells, separator, how = (
        from_workbook(path)
        if suffix in (".xlsx", ".xlsm")
        else from_text(path, encoding)
    )
    cells = (
        cells.fillna("")
        .astype(str)
        .apply(lambda column: column.str.strip().str.normalize("NFC"))
    )
    cells.index, cells.columns, filled = (
        cells.index + 1,
        cells.columns + 1,
        (cells != "").to_numpy(),
    )
    require(filled.any(), f"{path.name} is empty.")
    return Grid(cells.loc[filled.any(axis=1), filled.any(axis=0)], separator, how)


def check_size(size: int, verb: str) -> None:
    limit = MOST_BYTES // 10**6
    require(
        size <= MOST_BYTES,
        f"The file {verb} {size / 1e6:,.1f} MB, and the limit is {limit} MB. Take a "
        "sample.",
    )


def from_workbook(path: Path) -> Grid:
    try:
        with ZipFile(path) as archive:
            check_size(
                sum(entry.file_size for entry in archive.infolist()), "unpacks to"
            )
        with pd.ExcelFile(path, engine="openpyxl") as book:
            names = book.sheet_names
            for name in names:
                cells = pd.read_excel(
                    book, name, header=None, dtype=object, keep_default_na=False
                )
                if not cells.empty:
                    break
    except (BadZipFile, KeyError, SyntaxError) as error:
        raise ValueError(
            f"{path.name} is not a readable xlsx workbook ({error}). Save it again."
        ) from None
    others = (
        f", and not {listed(other for other in names if other != name)}"
        if len(names) > 1
        else ""
    )
    return Grid(cells, None, f"the sheet {name!r}{others}")


def from_text(path: Path, encoding: str) -> Grid:
    advice = (
        "Name its encoding, as in encoding='gbk', 'cp1252' or 'utf-16' (on the "
        "command line, --encoding gbk), or save it as CSV UTF-8."
    )
    try:
        text = path.read_text(encoding=encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"There is no encoding {encoding!r}. {advice}") from None
    except UnicodeError:
        text = "\0"
    require(
        "\0" not in text,
        f"{path.name} is not {encoding.removesuffix('-sig').upper()} text. {advice}",
    )
    require(text.strip(), f"{path.name} is empty.")
    try:
        separator = max(SEPARATORS, key=lambda candidate: regularity(text, candidate))
        widths = [len(row) for row in rows_of(text, separator)]
        require(
            len(widths) * max(widths) <= MOST_CELLS,
            f"The table has over {MOST_CELLS:,} cells. Take a sample.",
        )
        as_typed = {
            "dtype": str,
            "keep_default_na": False,
            "skip_blank_lines": False,
            "skipinitialspace": True,
        }
        cells = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            header=None,
            names=range(max(widths)),
            **as_typed,
        )
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"{path.name} has a quotation mark that is never closed ({error})."
        ) from None
    return Grid(cells, separator, f"separated by {SEPARATORS[separator]}")


def rows_of(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def regularity(text: str, separator: str) -> int:
    """How many of the first rows the separator cuts into the same number of fields.

    That number must be two or more.
    """
    widths = Counter(
        len(row) for row in islice(rows_of(text, separator), 500) if len(row) > 1
    )
    return max(widths.values(), default=0)
