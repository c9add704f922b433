"""A column of text as numbers or as categories.

If a column is not clearly one or the other, an error says where and why.
"""

import re
from dataclasses import dataclass
from typing import NoReturn, Self

import numpy as np
import pandas as pd

from ..support.arguments import require

NO_CATEGORY = ["", "?"]
NO_NUMBER = [
    *NO_CATEGORY,
    "n/a",
    "na",
    "n.a.",
    "#n/a",
    "nan",
    "null",
    "none",
    "-",
    "--",
    "–",
    "—",
    ".",
]
DIGITS = r"[+-]?(?:[0-9][0-9.,' ]*|[.,][0-9]+)(?:e[+-]?[0-9]+)?"
WITH_UNIT = (
    rf"(?:[<>~≤≥(] ?)?-?(?:[$€£¥₹] ?|usd ?|eur ?)?{DIGITS} ?(?:[^\W0-9]|[%$€£¥°*)/ "
    r"]){0,12}[23]?"
)
# 1,234 may be a little over one, or a little over a thousand.
IN_DOUBT = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    rf"(?:\d{{1,4}} ?[-/.年] ?\d\d? ?[-/.月] ?\d{{1,4}}日?|\d\d?[- ]{MONTH}[- "
    rf"]\d{{2,4}}|{MONTH} \d\d?,? \d{{4}}"
    r"|(?:19|20)\d\d-(?:0\d|1[0-2])|\d\d?:\d\d(?::\d\d)?)(?:[ t,].*)?"
)
ID_NAME = re.compile(
    r"(?i:(?:^|[\W_])(?:id|no|nr|index|key|uuid)\.?$|^id[\W_])|[a-z]I[Dd]$|编号|学号|序号"
)
OTHER_MARK = {".": ",", ",": "."}


def spelled_plainly(column: pd.Series) -> pd.Series:
    """Lower case, with ordinary digits, spaces and minus signs."""
    return (
        column.str.normalize("NFKC")
        .str.lower()
        .str.replace("−", "-")
        .str.replace("’", "'")
    )


def number_pattern(mark: str) -> str:
    return rf"[+-]?(?:[0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+)(?:e[+-]?[0-9]+)?"


def sure_marks(words: pd.Series) -> set[str]:
    """The marks that some value here can only be using as its decimal mark."""
    clear = words[~words.str.fullmatch(IN_DOUBT)]
    return {
        m
        for m in OTHER_MARK
        if clear[clear.str.contains(m, regex=False)]
        .str.fullmatch(number_pattern(m))
        .any()
    }


def refuse(column: pd.Series, faulty: pd.Series, cause: str) -> NoReturn:
    row = faulty.idxmax()
    more = f" ({faulty.sum():,} rows are like this)" if faulty.sum() > 1 else ""
    raise ValueError(
        f"Row {row}, column {column.name!r}: {column[row]!r} {cause}{more}."
    )


def known_words(column: pd.Series) -> pd.Series:
    """The values that would not count as missing in a column of numbers."""
    words = spelled_plainly(column)
    return words[~words.isin(NO_NUMBER)]


def holds_numbers(column: pd.Series) -> bool:
    """Whether at least half of the values are numbers, with or without a unit.

    1st, 2nd and <100 do not count as numbers.
    """
    words = known_words(column)
    words = words.iloc[:: len(words) // 2000 + 1]
    if words.empty or looks_like_dates(words):
        return False
    if words.str.fullmatch(DIGITS).mean() >= 0.5:
        return True
    measured = words[words.str.fullmatch(WITH_UNIT)]
    units = measured.str.replace(r"[-+0-9.,' ]", "", regex=True)
    one_unit = units.nunique() == 1 and not units.str.contains("[<>≤≥]").any()
    return len(measured) >= len(words) / 2 and (one_unit or measured.nunique() > 10)


@dataclass(frozen=True)
class Spelling:
    """How a file writes its numbers.

    The decimal mark is the one that the caller `named`, or else the `usual` one.
    """

    named: str | None
    usual: str | None

    @classmethod
    def of(cls, cells: pd.DataFrame, separator: str | None, named: str | None) -> Self:
        marks = sure_marks(
            spelled_plainly(pd.Series(cells.head(500).to_numpy().ravel(), dtype=str))
        )
        marks = marks or ({".", ","} if separator == ";" else {"."})
        return cls(named, marks.pop() if len(marks) == 1 else None)

    def numbers(self, column: pd.Series) -> pd.Series:
        words = known_words(column)
        own = sure_marks(words.head(2000))
        mark = self.named or (own.pop() if len(own) == 1 else self.usual)
        if mark and self.named:
            grouped = (
                rf"[+-]?[1-9][0-9]{{0,2}}(?:[{OTHER_MARK[mark]}' "
                rf"][0-9]{{3}})+(?:[{mark}][0-9]*)?"
            )
            words = words.mask(
                words.str.fullmatch(grouped),
                words.str.replace(f"[{OTHER_MARK[mark]}' ]", "", regex=True),
            )
        faulty = ~words.str.fullmatch(
            number_pattern(mark) if mark else r"[+-]?[0-9]+(?:e[+-]?[0-9]+)?"
        )
        if faulty.any():
            strays = faulty & ~words.str.fullmatch(DIGITS)
            faulty = strays if strays.any() else faulty
            refuse(column, faulty, why_no_number(words[faulty.idxmax()], column.name))
        values = words.str.replace(",", ".").astype(float).reindex(column.index)
        if np.isinf(values).any():
            refuse(column, np.isinf(values), "is too large a number")
        return (
            values.astype("int64")
            if ((values % 1 == 0) & (values.abs() < 2**53)).all()
            else values
        )


def why_no_number(word: str, name: object) -> str:
    as_text = f"If the column holds categories, pass text=[{name!r}] (or --text)"
    if re.fullmatch(DIGITS, word):
        return (
            "has a thousands mark, or a decimal mark that is in doubt. Name the "
            "decimal mark, as in decimal='.' or decimal=',' (or --decimal), or save "
            "the numbers without thousands marks"
        )
    if re.fullmatch(WITH_UNIT, word):
        return (
            "is a number with a unit or a sign. Keep only the number, and put the "
            f"unit in the header. {as_text}"
        )
    return (
        "is not a number, in a column of numbers. Correct it, or leave it empty. "
        f"{as_text}"
    )


def categories(column: pd.Series, as_typed: bool) -> pd.Series:
    """The column as categories. NA and None are categories like any other.

    Unless `as_typed`, Yes and yes in one column are treated as a typing mistake.
    """
    values = column.mask(column.isin(NO_CATEGORY))
    spellings = values.value_counts().index.to_series()  # the commonest first
    usual = spellings.groupby(spellings.str.casefold()).transform("first")
    if not as_typed and (rare := spellings != usual).any():
        slip = rare.idxmax()
        cause = (
            f"differs from {usual[slip]!r} only in letter case. Spell them alike, or "
            f"pass text=[{column.name!r}]"
        )
        refuse(column, values == slip, f"{cause} (or --text) to keep them apart")
    return values


def looks_like_dates(words: pd.Series) -> bool:
    return len(words) > 0 and words.head(200).str.fullmatch(DATE).mean() >= 0.8


def unsuitable(values: pd.Series) -> str | None:
    """What a column seems to hold, if a classifier would only memorise it."""
    known = values.dropna()
    is_named_so = ID_NAME.search(str(values.name))
    distinct = known.nunique()
    if not pd.api.types.is_numeric_dtype(values):
        if looks_like_dates(known.str.lower()):
            return "dates or times"
        return (
            "identifiers"
            if distinct >= max(0.9 * len(known), 3 if is_named_so else 10)
            else None
        )
    if distinct < max(len(known), 3) or (known % 1 != 0).any():
        return None
    counts_up = (
        distinct >= 10
        and known.min() in (0, 1)
        and (known.diff().iloc[1:] == 1).mean() > 0.9
    )
    return "identifiers" if is_named_so or counts_up else None


def check_classes(y: pd.Series) -> None:
    """Refuse a target that is a quantity or a name, and not a class."""
    distinct = y.nunique()
    advice = "Name the column that holds the classes with target= (or --target)"
    is_number = pd.api.types.is_numeric_dtype(y)
    is_scattered = distinct > 20 and distinct > len(y) / 5
    require(
        not (is_number and (is_scattered or (y % 1 != 0).any())),
        f"The target {y.name!r} holds quantities ({distinct:,} different numbers), "
        f"which is a regression problem. {advice}, or sort the numbers into a few "
        "classes.",
    )
    require(
        not is_scattered or distinct <= len(y) / 2,
        f"The target {y.name!r} has {distinct:,} different values in {len(y):,} rows: "
        f"too many for classes. {advice}.",
    )
