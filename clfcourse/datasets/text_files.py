"""The grid of a text file whose columns are parted by commas, tabs or the like."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..support.arguments import require
from .cells import MOST_BYTES, Grid, commonest, composed, grid_of
from .options import SEPARATORS, Options, option

SAMPLE = 500  # lines, from which the separator is found


def lines_of(path: Path, encoding: str) -> list[str]:
    advice = (
        f"Use {option('encoding')} to name its encoding, such as 'gbk', 'cp1252' or "
        "'utf-16', or save it as CSV UTF-8."
    )
    try:
        with path.open(encoding=encoding) as file:
            lines = [composed(line) for line in file]
    except LookupError:
        raise ValueError(f"There is no encoding {encoding!r}. {advice}") from None
    except UnicodeError:
        name = encoding.removesuffix("-sig").upper()
        raise ValueError(f"{path.name} is not {name} text. {advice}") from None
    require(lines, f"{path.name} is empty.")
    lines[0] = lines[0].removeprefix("\ufeff")
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise ValueError(
                f"Line {number} of {path.name} holds a NUL byte, which is not text. "
                "Remove it, or save the table again. If every line has them, use "
                f"{option('encoding', 'utf-16')}."
            )
    return lines


def read_text(path: Path, options: Options) -> Grid:
    lines = lines_of(path, options.encoding)
    rows = {}
    spans = {}  # the lines of each row that has several
    with cells_of_any_length():
        separator = options.separator or find_separator(lines, options.quotes)
        # An empty line is added. Only an open quotation mark can swallow it.
        reader = rows_of([*lines, "\n"], separator, options.quotes)
        start = 0
        for number, row in enumerate(reader, 1):
            cells = [cell.strip() for cell in row]
            if any(cells):
                rows[number] = cells
            if reader.line_num > start + 1:
                spans[number] = range(start, reader.line_num)
            start = reader.line_num
    require(
        number not in spans,
        f"Row {number} of {path.name} has a quotation mark that is never closed. "
        f"Remove it, or use {option('quotes', False)} to read such marks as letters.",
    )
    require(rows, f"{path.name} is empty.")
    grid = grid_of(rows, f"separated by {SEPARATORS[separator]}", separator=separator)
    if options.quotes is None:
        check_spans(spans, lines, separator, commonest(grid.fields))
    return grid


def check_spans(
    spans: dict[int, range], lines: list[str], separator: str, width: int
) -> None:
    """Two stray quotation marks would join all the records between them."""
    for number, span in spans.items():
        apart = rows_of(lines[span.start : span.stop], separator, quotes=False)
        if sum(len(row) >= width for row in apart) > 1:
            raise ValueError(
                f"Row {number} has a quotation mark that joins lines {span.start + 1} "
                f"to {span.stop} into one row, though they look like records. If they "
                f"are, remove the marks, or use {option('quotes', False)} to read such "
                f"marks as letters. If they are one row, use {option('quotes', True)}."
            )


@contextmanager
def cells_of_any_length() -> Iterator[None]:
    usual_limit = csv.field_size_limit(MOST_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(usual_limit)


def rows_of(lines: Iterable[str], separator: str, quotes: bool | None) -> Any:
    if separator == " ":  # any run of spaces and tabs
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(
        lines,
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if quotes is False else csv.QUOTE_MINIMAL,
    )


def find_separator(lines: list[str], quotes: bool | None) -> str:
    """The separator that cuts the most rows into the same number of fields."""
    sample = [line for line in lines[:SAMPLE] if not line.isspace()]
    scores = {}
    for separator in SEPARATORS:
        rows = rows_of(sample, separator, quotes)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        scores[separator] = max(widths.values(), default=0)
    by_spaces = scores.pop(" ")
    best = max(scores, key=scores.__getitem__)
    # Ordinary text has spaces too, so they must do far better than the others.
    return " " if by_spaces > max(2 * scores[best], len(sample) / 2) else best
