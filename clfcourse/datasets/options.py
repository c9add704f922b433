"""The options of reading a file, and how a message names them.

A message names an option as its reader would set it: an argument in Python, a flag on
the command line, a control in the data lab.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from ..support.arguments import check_choice, check_whole, listed, require
from .cells import composed

# Of separators that are equally good, the first wins.
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    " ": "spaces",
}
DEFAULT_ENCODING = "utf-8-sig"
COLUMN_OPTIONS = ("text", "numbers", "drop")  # each holds names of columns
LIST_OPTIONS = (*COLUMN_OPTIONS, "skip")
UNEVEN = "uneven"  # in `skip`: every row with too few or too many fields

# Takes an option's name, and a value for it or None.
Wording = Callable[[str, Any], str]


@dataclass(frozen=True)
class Options:
    """The arguments of `read_table`, apart from the path."""

    target: str | None = None
    encoding: str = DEFAULT_ENCODING
    text: tuple[str, ...] = ()
    decimal: str | None = None
    header: int | None = None
    sheet: str | None = None
    separator: str | None = None
    numbers: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    skip: tuple[int | str, ...] = ()
    quotes: bool | None = None

    def __post_init__(self) -> None:
        check_choice("decimal", self.decimal, [None, ".", ","])
        check_choice("separator", self.separator, [None, *SEPARATORS])
        if self.header is not None and self.header is not False:
            name = f"The header's row number (for no header, {option('header', False)})"
            check_whole(name, self.header)
        check_choice("quotes", self.quotes, [None, True, False])
        for row in self.skip:
            if row != UNEVEN:
                check_whole(f"A row to skip, unless it is {UNEVEN!r},", row)


def rows_in(text: str) -> tuple[int | str, ...]:
    """The option `skip`, as it is typed in a terminal or in the lab.

    >>> rows_in("2, 31 Uneven")
    (2, 31, 'uneven')
    """
    words = text.lower().replace(",", " ").split()
    return tuple(int(word) if word.isdecimal() else word for word in words)


def as_argument(name: str, value: Any) -> str:
    if value is None:
        return f"{name}="
    return f"{name}={[value] if name in LIST_OPTIONS else value!r}"


wording = ContextVar[Wording]("wording", default=as_argument)


@contextmanager
def worded(how: Wording) -> Iterator[None]:
    """Within this block, messages name the options in another way."""
    token = wording.set(how)
    try:
        yield
    finally:
        wording.reset(token)


def option(name: str, value: Any = None) -> str:
    """An option, for a message.

    >>> option("sheet"), option("header", False), option("text", "age")
    ('sheet=', 'header=False', "text=['age']")
    """
    return wording.get()(name, value)


def named(wanted: Any, choices: Iterable[Any], kind: str) -> Any:
    """The choice that someone typed, ignoring letter case and spaces around it."""
    spelled = {str(choice): choice for choice in choices}
    word = composed(str(wanted).strip())
    for exact in str(wanted), word:
        if exact in spelled:
            return spelled[exact]
    found = [name for name in spelled if name.strip().casefold() == word.casefold()]
    require(
        len(found) < 2,
        f"{wanted!r} could be the {kind} {listed(found)}. Type its letter case "
        "exactly.",
    )
    if not found:
        nearest = get_close_matches(word, spelled, 1)
        guess = f" Did you mean {nearest[0]!r}?" if nearest else ""
        raise ValueError(
            f"There is no {kind} {wanted!r} among {listed(spelled, 30)}.{guess}"
        )
    return spelled[found[0]]
