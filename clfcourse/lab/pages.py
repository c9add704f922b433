"""What the lab's panes show, as HTML. Whatever users wrote stays text."""

from base64 import b64encode
from dataclasses import replace
from html import escape
from typing import Any

import pandas as pd

from ..datasets.cells import Grid, shortened
from ..display.still import Still
from ..support.markup import Page, exact
from . import charts
from .short_labels import short_labels
from .survey_file import Survey

ROWS = 6
COLUMNS = 60
LONGEST_LABEL = 60


def page(*parts: Any) -> str:
    return Page(*parts)._repr_html_()


def alert(kind: str, lines: list[str]) -> str:
    return f'<div class="alert alert-{kind}" role="alert">{page(*lines)}</div>'


def failure(error: BaseException) -> str:
    message = str(error)
    if isinstance(error, KeyboardInterrupt):
        message = "The work was interrupted."
    elif not isinstance(error, (ValueError, OSError)):
        message = f"The lab could not do this. {type(error).__name__}: {error}"
    return alert("danger", message.splitlines())


def image(still: Still) -> str:
    png, _ = still._repr_png_()
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return f'<img src="{source}" alt="{escape(still.alt)}">'


def cell_text(value: Any) -> str:
    """A value with all of its digits."""
    if pd.isna(value):
        return "?"
    return exact(value) if isinstance(value, float) else shortened(str(value))


def file_start(grid: Grid) -> str:
    """The first rows as they stand in the file, for when it cannot be read."""
    cells = pd.DataFrame(
        grid.cells[:ROWS, :COLUMNS], grid.rows[:ROWS], grid.places[:COLUMNS]
    )
    return page("The file begins with these rows:", cells.map(cell_text))


def preview(X: pd.DataFrame, y: pd.Series) -> str:
    """The notes, and the first records under each column's name and type."""
    shown = X.iloc[:ROWS, :COLUMNS]
    headings = []
    for name, dtype in shown.dtypes.items():
        is_numeric = pd.api.types.is_numeric_dtype(dtype)
        headings.append((name, "numbers" if is_numeric else "categories"))
    labels = short_labels(y.unique(), LONGEST_LABEL)
    table = pd.concat([y[:ROWS].map(labels), shown], axis=1).map(cell_text)
    table.columns = pd.MultiIndex.from_tuples([(y.name, "target"), *headings])
    parts = [*X.attrs["notes"], table]
    if X.shape[1] > COLUMNS:
        parts.append(f"These are the first {COLUMNS} of {X.shape[1]:,} attributes.")
    return page(*parts)


def comparison(found: Survey) -> str:
    leaks = alert("warning", found.leaks) if found.leaks else ""
    tables = replace(found, leaks=[])._repr_html_()
    rules = page("RIPPER's rules:", *str(found.rules()).splitlines())
    return leaks + image(charts.accuracies(found)) + tables + rules


def model(found: Survey, name: str) -> str:
    caption = f"How {name} did in cross-validation."
    if found.positive is None:
        caption += " Choose a positive class to see its ROC and PR curves."
    return page(caption) + "".join(map(image, charts.model_charts(found, name)))


def explanation(found: Survey, name: str, record: pd.DataFrame, actual: Any) -> str:
    record = record[found.X.columns]
    truth = (
        f"Record {record.index[0]} is really {actual}. The model may have been "
        "trained on it."
    )
    why = found.fitted(name).explain(record)
    return page(record.iloc[:, :COLUMNS].map(cell_text), truth, *why._parts())


def python(lines: list[str], is_upload: bool) -> str:
    advice = "To go on in a cell of your own, copy these lines."
    if is_upload:
        advice += (
            " An upload is kept only until the kernel stops, so later give the path "
            "of your own copy."
        )
    code = escape("\n".join(lines))
    return f'{page(advice)}<pre class="tex2jax_ignore mathjax_ignore">{code}</pre>'
