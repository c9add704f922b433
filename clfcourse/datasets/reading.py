"""Reading your own table.

This finds its header, its records and its target, and says how it was read.
"""

import os
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import pandas as pd

from ..support.arguments import check_choice, listed, require
from .cells import read_grid
from .columns import (
    DIGITS,
    NO_CATEGORY,
    NO_NUMBER,
    WITH_UNIT,
    Spelling,
    categories,
    check_classes,
    holds_numbers,
    known_words,
    refuse,
    spelled_plainly,
    unsuitable,
)

TOTALS = re.compile(
    r"(?i)(?:grand |sub)?(?:totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?):?"
)


def read_table(
    path: str | os.PathLike[str],
    target: str | None = None,
    encoding: str = "utf-8-sig",
    *,
    text: Iterable[str] = (),
    decimal: str | None = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV or xlsx file of up to 50 MB as attributes X and classes y.

    `target` names the column of classes, in any letter case; the default is the last.
    The columns named in `text` are categories exactly as typed. `decimal` is "." or
    ",", for a file that leaves it in doubt. `X.attrs["notes"]` says how the file was
    read, and `X.attrs["unsuitable"]` lists the columns that look like identifiers or
    dates. Those are kept, as is every named column.
    """
    check_choice("decimal", decimal, [None, ".", ","])
    path = Path(path).expanduser()
    notes = list[str]()
    grid = read_grid(path, encoding)
    table = records_of(grid.cells, notes)
    target = (
        table.columns[-1] if target is None else named(target, table.columns, "column")
    )
    as_typed = {
        named(name, table.columns, "column")
        for name in ([text] if isinstance(text, str) else text)
    }
    table = labelled(table, target, target in as_typed, notes)
    check_one_header(table)
    spelling = Spelling.of(table, grid.separator, decimal)
    X = pd.DataFrame(
        {name: typed(table[name], spelling, name in as_typed, notes) for name in table}
    )
    X = X.reset_index(drop=True)
    check_classes(y := X.pop(target))
    doubtful = {name: what for name in X if (what := unsuitable(X[name]))}
    notes += [
        f"Column {name!r} looks like {what}, which a classifier would only memorise."
        for name, what in doubtful.items()
    ]
    X.attrs = {
        "notes": [*overview(f"{path.name} ({grid.how})", X, y), *notes],
        "unsuitable": list(doubtful),
    }
    return X, y


def column_names(path: Path, encoding: str) -> list[str]:
    """The names to choose a target from."""
    return list(records_of(read_grid(path.expanduser(), encoding).cells, []).columns)


def named(wanted: Any, choices: Iterable[Any], kind: str) -> Any:
    """The choice that someone typed, ignoring letter case and spaces around it."""
    spelled = {str(choice): choice for choice in choices}
    word = unicodedata.normalize("NFC", str(wanted).strip())
    found = (
        [word]
        if word in spelled
        else [name for name in spelled if name.casefold() == word.casefold()]
    )
    require(
        len(found) < 2,
        f"{wanted!r} could be the {kind} {listed(found)}. Type its letter case "
        "exactly.",
    )
    guess = "".join(
        f" Did you mean {near!r}?" for near in get_close_matches(word, spelled, 1)
    )
    require(found, f"There is no {kind} {wanted!r} among {listed(spelled, 30)}.{guess}")
    return spelled[found[0]]


def rows_named(rows: Iterable[int]) -> str:
    rows = list(rows)
    return (
        f"row {rows[0]}"
        if len(rows) == 1
        else f"{len(rows):,} rows ({listed(rows, 8)})"
    )


def records_of(cells: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """The rows under the header.

    The header is the first row that spans most of the table.
    """
    filled = (cells != "").to_numpy()
    reach = filled.shape[1] - filled[:, ::-1].argmax(axis=1)
    require(
        reach.max() > 1,
        "The table has only one column. Separate columns by commas, semicolons or "
        "tabs.",
    )
    width = pd.Series(reach[reach > 1]).mode().max()
    top = int(
        (
            (reach >= width - (width > 3)) & (filled.sum(axis=1) > max(width / 2, 1))
        ).argmax()
    )
    if top:
        notes.append(f"Skipped {rows_named(cells.index[:top])}, above the header.")
    header = cells.iloc[top]
    body = cells.iloc[top + 1 :]
    if (again := (body == header).all(axis=1)).any():
        notes.append(
            f"Skipped {rows_named(body.index[again])}, where the header is repeated."
        )
    body = body[~again]
    require(
        len(body),
        f"The table has a header (row {header.name}), but no records under it.",
    )
    check_is_header(header, body)
    for place in header.index[header == ""]:
        check_unnamed(body[place], header, notes)
    names = header[header != ""].str.replace(r"\s*\n\s*", " ", regex=True)
    for name in names[names.duplicated()]:
        places = listed(names.index[names == name])
        raise ValueError(
            f"Row {header.name}, columns {places}: the name {name!r} is a duplicate. "
            "Rename one."
        )
    return without_footer(body[names.index].set_axis(list(names), axis=1), notes)


def check_is_header(header: pd.Series, body: pd.DataFrame) -> None:
    numbers = header.str.fullmatch(DIGITS)
    recurs = (body == header).any()[header != ""]
    fractions = (numbers & header.str.contains("[.,]")).mean()
    require(
        not (recurs | numbers)[recurs.index].all() or not (recurs.any() or fractions),
        f"Row {header.name} looks like a record ({listed(header, 4)}). Put a header "
        "with the columns' names above it.",
    )


def check_unnamed(column: pd.Series, header: pd.Series, notes: list[str]) -> None:
    """A column with no name may only be empty, or number the rows."""
    if (used := column != "").any():
        is_index = (
            column.name == header.index[0]
            and column[used].is_unique
            and used.mean() > 0.5
        )
        if not is_index:
            refuse(
                column,
                used,
                f"has no name above it in row {header.name}. Name the column, or "
                "quote a value that holds the separator",
            )
        notes.append(
            f"Left out column {column.name}, which has no name and only labels the "
            "rows."
        )


def without_footer(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Without the totals and the remarks that end the table."""
    while len(table) > 1:
        last = table.iloc[-1]
        words = last[last != ""]
        is_new = len(words) > 0 and (table[words.index[0]] == words.iloc[0]).sum() == 1
        if is_new and TOTALS.fullmatch(words.iloc[0]):
            notes.append(
                f"Skipped row {last.name}, which holds totals ({words.iloc[0]!r} in "
                f"column {words.index[0]!r})."
            )
        elif (
            is_new
            and list(words.index) == [table.columns[0]]
            and table.shape[1] > 2
            and len(notes) < 20
        ):
            notes.append(
                f"Skipped row {last.name}, a remark under the table: {words.iloc[0]!r}."
            )
        else:
            break
        table = table.iloc[:-1]
    return table


def labelled(
    table: pd.DataFrame, target: str, as_typed: bool, notes: list[str]
) -> pd.DataFrame:
    """The rows that have a class."""
    no_value = (
        NO_NUMBER if not as_typed and holds_numbers(table[target]) else NO_CATEGORY
    )
    blank = spelled_plainly(table[target]).isin(no_value)
    require(
        not blank.all(),
        f"The target column {target!r} is empty. Name another with target= (or "
        "--target).",
    )
    if blank.any():
        notes.append(
            f"Left out {rows_named(table.index[blank])} with no value for the target "
            f"{target!r}."
        )
    return table[~blank]


def check_one_header(table: pd.DataFrame) -> None:
    """Refuse a first record that is unlike the rest in every column.

    It is unlike them where it has a word above numbers, or a new category.
    """
    first = table.iloc[0]
    rest = table.iloc[1:2000]
    odd = []
    for name in first.index[first != ""]:
        if holds_numbers(rest[name]):
            if re.fullmatch(WITH_UNIT, spelled_plainly(first[[name]]).iloc[0]):
                return
            odd += [name] * 2 * len(known_words(first[[name]]))
        elif rest[name].nunique() <= len(rest) / 4:
            if first[name] in set(rest[name]):
                return
            odd.append(name)
    if len(odd) >= 2:
        cause = (
            "is unlike the values under it. The row looks like a units row or a "
            "second header row: keep one header row"
        )
        refuse(table[odd[0]], table.index.to_series() == first.name, cause)


def typed(
    column: pd.Series, spelling: Spelling, as_typed: bool, notes: list[str]
) -> pd.Series:
    if not as_typed and holds_numbers(column):
        return spelling.numbers(column)
    values = categories(column, as_typed)
    numbers = values[values.str.fullmatch(WITH_UNIT).fillna(False).astype(bool)]
    if len(numbers) and not as_typed and not unsuitable(values):
        notes.append(
            f"Column {column.name!r} is read as categories, {numbers.iloc[0]!r} among "
            "them."
        )
    return values


def overview(source: str, X: pd.DataFrame, y: pd.Series) -> list[str]:
    numeric = [name for name in X if pd.api.types.is_numeric_dtype(X[name])]
    kinds = {"Numeric": numeric, "Nominal": list(X.columns.drop(numeric))}
    classes = y.value_counts()
    sizes = ", ".join(
        f"{label} ({count:,})" for label, count in classes.head(12).items()
    )
    return [
        f"Read {len(X):,} records from {source}. Missing values: "
        f"{X.isna().to_numpy().sum():,}.",
        f"The target is {y.name!r}, with {len(classes)} classes: "
        f"{sizes}{', ...' * (len(classes) > 12)}.",
        *(f"{kind}: {listed(names, 30)}." for kind, names in kinds.items() if names),
    ]
