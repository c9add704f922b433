"""Reading your own table: from a file to a grid, to named columns, to X and y."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..support.arguments import listed, require, warn
from .arff_files import read_arff
from .cells import Grid, check_size, rows_named, shortened
from .columns import values_of
from .header import Table, table_of
from .numerals import Spelling
from .options import DEFAULT_ENCODING, Options, option
from .records import records_of
from .roles import check_names, roles_of, target_of
from .suitability import check_classes, is_unsuitable
from .text_files import read_text
from .workbooks import read_workbook

WORKBOOKS = {".xlsx", ".xlsm"}
OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".json", ".parquet", ".pdf"}
ARCHIVES = {".zip", ".gz"}
MOST_FAULTS = 10  # in one message


def read_table(
    path: str | os.PathLike[str],
    target: str | None = None,
    encoding: str = DEFAULT_ENCODING,
    *,
    text: Iterable[str] = (),
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    numbers: Iterable[str] = (),
    drop: Iterable[str] = (),
    skip: Iterable[int | str] = (),
    quotes: bool | None = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV, xlsx or ARFF file of up to 50 MB as attributes X and classes y.

    `target` names the column of classes, in any letter case; the default is the last.
    `header` is the number of the row of names, from 1. With `header=False` there is
    none, and the columns are x1, x2 and so on. `sheet` names a workbook's sheet.
    `decimal` ("." or ",") and `separator` (",", ";", "|", a tab or a space) are for a
    file that leaves them in doubt. So is `quotes`: whether quotation marks enclose a
    cell, or are letters like any other.

    The columns named in `text` are categories exactly as typed. Those in `numbers` are
    numbers, and any other word in them is missing. Those in `drop` are left out.
    `skip` lists the numbers of rows to leave out. In that list, "uneven" stands for
    every row with too few or too many fields.

    `X.attrs["notes"]` says how the file was read. `X.attrs["unsuitable"]` lists the
    columns of identifiers, dates or free text. They are still in X. A warning names
    them, and whatever was left out without your asking.
    """
    options = Options(
        target=target,
        encoding=encoding,
        text=one_or_more(text),
        decimal=decimal,
        header=header,
        sheet=sheet,
        separator=separator,
        numbers=one_or_more(numbers),
        drop=one_or_more(drop),
        skip=one_or_more(skip),
        quotes=quotes,
    )
    path = Path(path).expanduser()
    grid = read_grid(path, options)
    with explained_by(grid, options):
        table = table_of(grid, options)
        X, y = typed_table(table, path.name, options)
    if table.notes.unasked:
        warn("\n".join([f"In {path.name}:", *table.notes.unasked]))
    return X, y


def one_or_more(values: Any) -> tuple[Any, ...]:
    is_one = isinstance(values, str) or not isinstance(values, Iterable)
    return (values,) if is_one else tuple(values)


def options_for(path: Path) -> list[str]:
    """The options about a file's layout that mean something for its format."""
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        return ["sheet", "header", "decimal", "skip"]
    if suffix == ".arff":
        return ["encoding", "skip"]
    return ["header", "separator", "quotes", "decimal", "encoding", "skip"]


def read_grid(path: Path, options: Options) -> Grid:
    folder = path.absolute().parent
    require(not path.is_dir(), f"{path} is a folder. Name a file in it.")
    require(path.is_file(), f"There is no file {path.name!r} in the folder {folder}.")
    suffix = path.suffix.lower()
    require(suffix not in ARCHIVES, f"A {suffix} file cannot be read. Unpack it first.")
    require(
        suffix not in OTHER_FORMATS,
        f"A {suffix} file cannot be read. Save the table as CSV or xlsx.",
    )
    for name in "header", "sheet", "separator", "quotes":
        require(
            getattr(options, name) is None or name in options_for(path),
            f"{path.name} has no {name} to choose. Leave out {option(name)}.",
        )
    check_size(path.stat().st_size)
    if suffix in WORKBOOKS:
        return read_workbook(path, options.sheet)
    if suffix == ".arff":
        return read_arff(path, options.encoding)
    return read_text(path, options)


def sheet_notes(grid: Grid, options: Options) -> list[str]:
    if len(grid.sheets) < 2 or options.sheet is not None:
        return []
    return [
        f"This is {grid.how}, of {listed(grid.sheets)}. To choose a sheet, use "
        f"{option('sheet')}."
    ]


@contextmanager
def explained_by(grid: Grid, options: Options) -> Iterator[None]:
    """Add to an error that there are other sheets, which may be the real cause."""
    try:
        yield
    except ValueError as error:
        raise ValueError("\n".join([str(error), *sheet_notes(grid, options)])) from None


def typed_table(
    table: Table, file_name: str, options: Options
) -> tuple[pd.DataFrame, pd.Series]:
    """X and y, with the notes in `X.attrs`."""
    notes = table.notes
    notes.unasked.extend(sheet_notes(table.body, options))
    table = replace(table, roles=roles_of(table, options))
    target = target_of(table, options.target)
    table = records_of(table, target, options)
    check_names(table, target)

    spelling = Spelling(table.body, options.decimal)
    columns = {}
    unsuitable = []
    faults = []
    for name in table.positions:
        column = table.column(name)
        if column.role == "drop":
            continue
        try:
            columns[name] = values_of(column, spelling, notes.asked)
            if name != target and is_unsuitable(column, columns[name]):
                unsuitable.append(name)
        except ValueError as error:
            faults.append(str(error))
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [f"In all, {len(faults):,} columns have faults."]
    require(not faults, "\n".join(faults))

    X = pd.DataFrame(columns)
    y = X.pop(target)
    check_classes(y)
    is_alone = ~y.duplicated(keep=False).to_numpy()
    if is_alone.any():
        notes.unasked.append(
            f"Only one record has the class {listed(y[is_alone], 8)}: "
            f"{rows_named(table.body.rows[is_alone])}. Check for a typing mistake."
        )
    if unsuitable:
        notes.unasked.append(
            "Identifiers, dates or free text, which a classifier would only memorise: "
            f"{listed(unsuitable, 30)}."
        )
    summary = overview(f"{file_name} ({table.body.how})", X, y)
    X.attrs = {
        "notes": [*summary, *notes.asked, *notes.unasked],
        "unsuitable": unsuitable,
    }
    return X, y


def overview(source: str, X: pd.DataFrame, y: pd.Series) -> list[str]:
    is_numeric = X.dtypes.map(pd.api.types.is_numeric_dtype).to_numpy(dtype=bool)
    kinds = {"Numeric": X.columns[is_numeric], "Nominal": X.columns[~is_numeric]}
    classes = y.value_counts()
    sizes = [
        f"{shortened(str(label))} ({n:,})" for label, n in classes.head(12).items()
    ]
    if len(classes) > 12:
        sizes.append("...")
    n_missing = int(X.isna().to_numpy().sum())
    lines = [
        f"Read {len(X):,} records from {source}. Missing values: {n_missing:,}.",
        f"The target is {y.name!r}, with {len(classes)} classes: {', '.join(sizes)}.",
    ]
    for kind, names in kinds.items():
        if len(names):
            lines.append(f"{kind}: {listed(names, 30)}.")
    return lines
