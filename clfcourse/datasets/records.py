"""Which rows under the header are records."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from ..support.arguments import require
from .cells import commonest, quoted, rows_named
from .columns import values_of
from .header import SAMPLE, Table, kind_of
from .numerals import WITH_UNIT, Spelling, spelled_plainly
from .options import UNEVEN, Options, option

TOTAL = re.compile(
    r"(?i)(?:grand |sub)?(?:totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?):?"
)
FOOT = 5  # the last rows, among which a total is looked for


def records_of(table: Table, target: str, options: Options) -> Table:
    table = even_rows(table, may_skip=UNEVEN in options.skip)
    may_have_remarks = table.body.declared is None
    if may_have_remarks and options.header is None:
        check_first_record(table)
    table = with_a_class(table, target, options.decimal)
    if may_have_remarks:
        check_last_records(table, target)
    return table


def even_rows(table: Table, may_skip: bool) -> Table:
    """Nobody can tell which value a short row lacks, or which a long one has extra."""
    body = table.body
    if body.separator is None:
        return table
    last = max(table.positions.values())
    width = body.places[last]
    is_uneven = (body.fields < width) | (body.cells[:, last + 1 :] != "").any(axis=1)
    # A separator at the end of some rows is harmless, unless it may mark a gap.
    if not is_uneven.all() and (body.cells[~is_uneven, last] == "").any():
        width = commonest(body.fields[~is_uneven])
        is_uneven |= body.fields != width
    if not is_uneven.any():
        return table

    rows = rows_named(body.rows[is_uneven])
    if may_skip and not is_uneven.all():
        table.notes.asked.append(f"Skipped as uneven, as you asked: {rows}.")
        return table[~is_uneven]
    first = is_uneven.argmax()
    in_all = f" In all, {rows} are uneven." if is_uneven.sum() > 1 else ""
    advice = (
        "Write ? for a missing value, and put quotation marks around a value that "
        f"holds the separator. If the file is not {body.how}, use "
        f"{option('separator')}."
    )
    if table.header:
        advice += f" If row {table.header} is not the header, use {option('header')}."
    if not is_uneven.all():
        advice += f" To leave such rows out, use {option('skip', UNEVEN)}."
    raise ValueError(
        f"Row {body.rows[first]} should have {width} fields, but has "
        f"{body.fields[first]}.{in_all} {advice}"
    )


def with_a_class(table: Table, target: str, decimal: str | None) -> Table:
    classes = values_of(table.column(target), Spelling(table.body, decimal), notes=[])
    has_class = np.asarray(pd.notna(classes))
    require(
        has_class.any(),
        f"The target column {target!r} is empty. Use {option('target')} to name "
        "another.",
    )
    if has_class.all():
        return table
    rows = rows_named(table.body.rows[~has_class])
    note = f"Left out {rows} with no value for the target {target!r}."
    table.notes.unasked.append(note)
    return table[has_class]


def check_first_record(table: Table) -> None:
    """Refuse a first record that is unlike the rest in every column."""
    rest = table[1:SAMPLE]
    cells = table.body.cells[0]
    kinds = Counter[str | None]()
    for name, position in table.positions.items():
        kind = kind_of(cells[position], rest.column(name))
        if kind == "category" or WITH_UNIT.fullmatch(spelled_plainly(cells[position])):
            return
        kinds[kind] += 1
    row = int(table.body.rows[0])
    require(
        not kinds["word above numbers"] and kinds["new category"] < 2,
        f"Row {row} ({quoted(cells)}) is unlike the rows under it. If it is the "
        f"header, use {option('header', row)}. If it gives units or more names, use "
        f"{option('skip', row)}. If it is a record, use "
        f"{option('header', table.header)}.",
    )


def check_last_records(table: Table, target: str) -> None:
    """Refuse a row at the foot that may be a total or a remark."""
    above = table[:-1].column(target)
    for i in range(len(table.body))[-FOOT:]:
        cells = {name: table.body.cells[i, j] for name, j in table.positions.items()}
        name, label = next((name, cell) for name, cell in cells.items() if cell)
        is_total = TOTAL.fullmatch(label) and table.column(name).counts[label] == 1
        ends_with_gaps = i == len(table.body) - 1 and "" in cells.values()
        is_remark = ends_with_gaps and kind_of(cells[target], above) == "new category"
        odd = name if is_total else target
        if (is_total or is_remark) and table.roles.get(odd) != "text":
            row = int(table.body.rows[i])
            raise ValueError(
                f"Row {row} ({quoted(cells.values())}) may be a total or a remark. If "
                f"it is, use {option('skip', row)}. If it is a record, use "
                f"{option('text', odd)}."
            )
