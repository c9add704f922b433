"""How people write numbers: decimal marks, thousands marks, units and gaps."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from .cells import Grid, StoredNumber

BLANK = {"", "?"}
# What programs write for a gap. NA, None and Nan may be real categories.
NO_CATEGORY = BLANK | {"nan", "NaN", "NAN", "NaT", "<NA>", "#N/A", "null", "NULL"}
NO_NUMBER = {cell.lower() for cell in NO_CATEGORY} | {"n/a", "na", "n.a.", "none"}
NO_NUMBER |= {"-", "--", "–", "—", "."}
OTHER_MARK = {".": ",", ",": "."}

EXPONENT = r"(?:e[+-]?[0-9]+)?"
# A number, whatever its marks may mean
DIGITS = re.compile(rf"[+-]?(?:[0-9][0-9.,' ]*|[.,][0-9]+){EXPONENT}")
WITH_UNIT = re.compile(
    r"(?:[<>~≤≥(] ?)?-?(?:[$€£¥₹] ?|usd ?|eur ?)?"
    rf"{DIGITS.pattern} ?"
    r"(?:[^\W0-9]|[%$€£¥°*)/ ]){0,12}[23]?"
)
# A number as a program writes it, which is neither a code nor too long; or a gap
SIMPLE = re.compile(r"(?:-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?)?")
WHOLE = re.compile(rf"[+-]?[0-9]+{EXPONENT}")
# By decimal mark: a number without thousands marks, and a number with them
PLAIN = {
    mark: re.compile(rf"[+-]?(?:[0-9]+(?:[{mark}][0-9]*)?|[{mark}][0-9]+){EXPONENT}")
    for mark in OTHER_MARK
}
GROUPED = {
    mark: re.compile(
        rf"[+-]?[1-9][0-9]{{0,2}}(?:[{other}' ][0-9]{{3}})+(?:[{mark}][0-9]*)?"
    )
    for mark, other in OTHER_MARK.items()
}


def spelled_plainly(cell: str) -> str:
    """Lower case, with ordinary digits, spaces and minus signs."""
    word = unicodedata.normalize("NFKC", cell).lower()
    return word.replace("−", "-").replace("’", "'")


def unit_of(word: str) -> str:
    """What stands beside the number in a word.

    >>> unit_of("$1,200"), unit_of("3.5 kg"), unit_of("7")
    ('$', 'kg', '')
    """
    return re.sub(r"[-+0-9.,' ]", "", DIGITS.sub("", word, count=1))


def without_unit(word: str) -> str:
    """The number in a word that matches WITH_UNIT."""
    sign = "-" if word.startswith("-") else ""
    return sign + DIGITS.findall(word.removeprefix("-"))[0].strip()


def numbers_in(words: dict[str, str], mark: str) -> dict[str, float]:
    """The value of each cell whose word is a number with this decimal mark.

    >>> numbers_in({"a": "1,5", "b": "1.500", "c": "1.5"}, ",")
    {'a': 1.5, 'b': 1500.0}
    """
    values = {}
    for cell, word in words.items():
        if PLAIN[mark].fullmatch(word):
            values[cell] = float(word.replace(",", "."))
        elif GROUPED[mark].fullmatch(word):
            digits = re.sub(f"[{OTHER_MARK[mark]}' ]", "", word)
            values[cell] = float(digits.replace(",", "."))
    return values


@dataclass(frozen=True, eq=False)
class Spelling:
    """A file's decimal mark: the one that the user `named`, and the `usual` one."""

    grid: Grid
    named: str | None

    @cached_property
    def usual(self) -> str | None:
        """The mark that the file's cells show, for a column that leaves it in doubt."""
        cells = self.grid.cells.ravel().tolist()
        marks = [mark for mark in OTHER_MARK if shows_mark(cells, mark)]
        if not marks and self.grid.separator != ";":
            return "."
        return marks[0] if len(marks) == 1 else None


def shows_mark(cells: list[str], mark: str) -> bool:
    """Whether a cell is like 1.5. One like 1.500 may be a thousand and five hundred."""
    return any(
        PLAIN[mark].fullmatch(cell) and not GROUPED[OTHER_MARK[mark]].fullmatch(cell)
        for cell in cells
        if mark in cell and not isinstance(cell, StoredNumber)
    )
