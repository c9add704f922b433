"""A column of text as numbers or as categories.

If a column is not clearly one or the other, an error says where and why.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..schema import look_measured
from ..support.arrays import Floats, Ints
from .cells import NOT_CALCULATED, StoredNumber, Words, quoted, shortened
from .numerals import (
    BLANK,
    DIGITS,
    NO_CATEGORY,
    NO_NUMBER,
    OTHER_MARK,
    PLAIN,
    SIMPLE,
    WHOLE,
    WITH_UNIT,
    Spelling,
    numbers_in,
    spelled_plainly,
    unit_of,
    without_unit,
)
from .options import option

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE_FORMS = [
    r"\d{1,4} ?[-/.年] ?\d\d? ?[-/.月] ?\d{1,4}日?",
    rf"\d\d?[- ]{MONTH}[- ]\d{{2,4}}",
    rf"{MONTH} \d\d?,? \d{{4}}",
    r"(?:19|20)\d\d-(?:0\d|1[0-2])",
    r"\d\d?:\d\d(?::\d\d)?",
]
DATE = re.compile(rf"(?:{'|'.join(DATE_FORMS)})(?:[ t,].*)?")
ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:uu)?id$|^id[\W_])|[a-z]I[Dd]$|编号|学号|序号")
LARGEST_EXACT = 2**53  # from here on, a float cannot hold every whole number


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells, and their row numbers in the file."""

    name: str
    cells: Words
    rows: Ints
    role: str | None = None  # "text" or "numbers", if the user has said which
    declared: bool | None = None  # whether it holds numbers, if the file says

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells.tolist())

    @cached_property
    def words(self) -> dict[str, str]:
        """Each different cell's plain spelling, unless it would be a missing number."""
        pairs = zip(self.counts, map(spelled_plainly, self.counts))
        return {cell: word for cell, word in pairs if word not in NO_NUMBER}

    def matching(self, pattern: re.Pattern[str]) -> list[str]:
        return [cell for cell, word in self.words.items() if pattern.fullmatch(word)]

    def count(self, cells: Collection[str]) -> int:
        """How many rows hold one of these cells."""
        return sum(map(self.counts.__getitem__, cells))

    def is_mostly(self, cells: Collection[str]) -> bool:
        """Whether these fill half of the rows, or are most of the different cells."""
        fill_half = self.count(cells) >= self.count(self.words) / 2 > 0
        return fill_half or len(cells) > len(self.words) / 2

    @cached_property
    def is_simple(self) -> bool:
        """Whether it has only simple numbers, as most columns of a large file do."""
        return all(map(SIMPLE.fullmatch, self.counts)) and any(self.counts)

    @cached_property
    def holds_dates(self) -> bool:
        return self.is_mostly(self.matching(DATE))

    @cached_property
    def holds_numbers(self) -> bool:
        """Unless the user or the file says: whether most cells are like 12 or 12 kg."""
        if self.role is not None:
            return self.role == "numbers"
        if self.declared is not None:
            return self.declared
        if self.is_simple:
            return True
        if self.is_mostly(self.matching(DIGITS)):
            return not self.holds_dates
        measured = self.matching(WITH_UNIT)
        units = {unit_of(self.words[cell]) for cell in measured}
        if len(measured) > 10:
            return len(units) <= 3 and self.is_mostly(measured)
        # A few cells like 1st, 2nd and <100 are categories.
        has_one_unit = len(units) == 1 and not re.search("[<>≤≥]", units.pop())
        return has_one_unit and len(measured) > 1 and self.is_mostly(measured)

    @cached_property
    def hardly_repeats(self) -> bool:
        different = self.counts.keys() - NO_CATEGORY
        least = 3 if ID_NAME.search(self.name) else 10
        return len(different) >= max(least, 0.9 * self.count(different))

    def error(self, faulty: Collection[str], cause: str, advice: str) -> ValueError:
        """An error about the first row that holds one of the faulty cells."""
        faulty = set(faulty)
        first = next(i for i, cell in enumerate(self.cells) if cell in faulty)
        n_rows = self.count(faulty)
        more = f" ({n_rows:,} rows are like this)" if n_rows > 1 else ""
        place = f"Row {self.rows[first]}, column {self.name!r}"
        cell = shortened(self.cells[first])
        return ValueError(f"{place}: {cell!r} {cause}{more}. {advice}")

    @property
    def as_text(self) -> str:
        return f"If the column holds categories, use {option('text', self.name)}."


def values_of(column: Column, spelling: Spelling, notes: list[str]) -> Any:
    """The column as numbers or as categories."""
    if spelling.grid.sheets and NOT_CALCULATED in column.counts:
        advice = "Open the workbook in a spreadsheet program, and save it again."
        raise column.error([NOT_CALCULATED], "was never calculated", advice)
    if not column.holds_numbers:
        return as_categories(column)
    if column.is_simple and (spelling.named or spelling.usual) == ".":
        values = np.array([float(cell or "nan") for cell in column.cells])
    else:
        values = parsed(column, spelling, notes)
    is_whole = (values % 1 == 0) & (np.abs(values) < LARGEST_EXACT)
    return values.astype("int64") if is_whole.all() else values


def parsed(column: Column, spelling: Spelling, notes: list[str]) -> Floats:
    """Other words count as missing only if the user has asked for numbers."""
    is_forced = column.role == "numbers"
    typed = {cell for cell in column.cells if not isinstance(cell, StoredNumber)}
    words = {cell: word for cell, word in column.words.items() if cell in typed}
    unit = shared_unit(column)
    if unit and is_forced:
        notes.append(f"Column {column.name!r} is read without its unit, {unit!r}.")
        for cell in column.matching(WITH_UNIT):
            words[cell] = without_unit(words[cell])
    value_of = read_by_one_mark(column, words, spelling)
    values = np.array(
        [
            float(cell)
            if isinstance(cell, StoredNumber)
            else value_of.get(cell, np.nan)
            for cell in column.cells
        ]
    )
    is_infinite = np.isinf(values)
    values[is_infinite] = np.nan
    strays = [cell for cell in words if cell not in value_of]
    strays += dict.fromkeys(column.cells[is_infinite])
    has_numbers = not np.isnan(values).all()
    if strays and not (is_forced and has_numbers):
        mark = f" with the decimal mark {spelling.named!r}" if spelling.named else ""
        advice = stray_advice(column, unit, has_numbers)
        raise column.error(strays, f"is not a plain number{mark}", advice)
    if strays:
        notes.append(
            f"In column {column.name!r}, the cells that are not numbers are read as "
            f"missing ({column.count(strays):,} in all): {quoted(strays)}."
        )
    if not is_forced:
        check_no_codes(column)
    return values


def stray_advice(column: Column, unit: str | None, has_numbers: bool) -> str:
    forced = option("numbers", column.name)
    advice = "Correct it."
    if has_numbers:
        advice = f"Correct it, or use {forced} to read it as missing."
    elif unit and column.role is None:
        advice = f"To remove the unit {unit!r} from every row, use {forced}."
    return f"{advice} {column.as_text}"


def shared_unit(column: Column) -> str | None:
    """The unit that every number of the column has, if there is one."""
    if any(map(DIGITS.fullmatch, column.words.values())):
        return None
    units = {unit_of(column.words[cell]) for cell in column.matching(WITH_UNIT)}
    return units.pop() if len(units) == 1 else None


def read_by_one_mark(
    column: Column, words: dict[str, str], spelling: Spelling
) -> dict[str, float]:
    """The numbers, by the decimal mark that reads the most, if it leaves no doubt."""
    if spelling.named:
        return numbers_in(words, spelling.named)
    usual = spelling.usual
    if usual and all(map(PLAIN[usual].fullmatch, words.values())):
        return {cell: float(word.replace(",", ".")) for cell, word in words.items()}
    readings = {mark: numbers_in(words, mark) for mark in OTHER_MARK}
    most = max(map(len, readings.values()))
    marks = [mark for mark, values in readings.items() if len(values) == most]
    agree = readings["."] == readings[","]
    mark = marks[0] if len(marks) == 1 or agree else usual
    is_plain = PLAIN[mark].fullmatch if mark else WHOLE.fullmatch
    values = readings[mark or "."]
    doubtful = [cell for cell in values if not is_plain(words[cell])]
    if not doubtful:
        return values
    choices = " or ".join(option("decimal", mark) for mark in marks)
    raise column.error(
        doubtful,
        "has a thousands mark, or a decimal mark that is in doubt",
        f"Name the decimal mark: use {choices}. {column.as_text}",
    )


def check_no_codes(column: Column) -> None:
    """Reading codes as numbers could make different ones equal."""
    advice = f"If it holds quantities, use {option('numbers', column.name)}."
    spelling_of: dict[float, str] = {}
    for code in filter(str.isdecimal, column.words):
        other = spelling_of.setdefault(float(code), code)
        if float(code) >= LARGEST_EXACT:
            cause = "has so many digits that a number would be rounded"
        elif other != code:
            cause = f"and {quoted([other])} would be the same number"
        else:
            continue
        raise column.error([code], cause, f"{column.as_text} {advice}")


def as_categories(column: Column) -> pd.Series:
    is_as_typed = column.role == "text" or column.declared is not None
    gaps = BLANK if is_as_typed else NO_CATEGORY
    if not is_as_typed and not column.hardly_repeats:
        check_letter_case(column)
    values = [np.nan if cell in gaps else str(cell) for cell in column.cells]
    texts = pd.Series(values, dtype=str)
    # As plain text, a model would refuse codes such as 1.10 as mistyped numbers.
    return texts.astype("category") if look_measured(texts.unique()) else texts


def check_letter_case(column: Column) -> None:
    """Yes and yes in one column are probably a typing mistake."""
    usual_spellings: dict[str, str] = {}
    for cell, _ in column.counts.most_common():
        usual = usual_spellings.setdefault(cell.casefold(), cell)
        if usual != cell and NO_CATEGORY.isdisjoint([cell, usual]):
            raise column.error(
                [cell],
                f"differs from {quoted([usual])} only in letter case",
                f"Spell them alike, or use {option('text', column.name)} to keep them "
                "apart.",
            )
