"""Tables and text for the screen.

Whatever users wrote stays text. It never becomes HTML or mathematics.
"""

from html import escape
from itertools import pairwise
from math import isnan
from typing import Any

import pandas as pd


def half_up(value: float) -> float:
    """The value, made larger by a trace, so that 0.8125 rounds to 0.813."""
    return value * (1 + 1e-12)


def number(value: float) -> str:
    """Four significant digits, but every digit of a whole part.

    >>> number(2 / 3), number(12345.678), number(0.00001234), number(float("nan"))
    ('0.6667', '12346', '1.234e-05', 'undefined')
    """
    if isnan(value):
        return "undefined"
    value = half_up(value)
    return f"{value:.0f}" if 1000 <= abs(value) < 1e15 else f"{value + 0.0:.4g}"


def exact(value: float) -> str:
    """Every digit that is needed to get the number back, and no more."""
    return repr(float(value)).removesuffix(".0")


def written_entropy(counts: Any) -> str:
    """The entropy of some counts, as one would write it out by hand.

    >>> written_entropy([1, 3])
    '− (1/4) log₂ (1/4) − (3/4) log₂ (3/4)'
    """
    shares = [f"({n}/{sum(counts)})" for n in counts]
    return " ".join(f"− {share} log₂ {share}" for share in shares)


def name_of(measure: Any) -> str:
    return getattr(measure, "__name__", "the measure")


def interval_names(cuts: Any) -> list[str]:
    """A name for each of the intervals into which the cuts divide the numbers.

    >>> interval_names([1.5, 4])
    ['<= 1.5', '(1.5, 4]', '> 4']
    """
    edges = [exact(float(f"{cut:.10g}")) for cut in cuts]
    between = [f"({low}, {high}]" for low, high in pairwise(edges)]
    return [f"<= {edges[0]}", *between, f"> {edges[-1]}"]


class Preformatted:
    """A value whose text a notebook shows line for line."""

    def _repr_html_(self) -> str:
        style = "white-space: pre-wrap; word-break: normal"  # wrap between words
        return f'<pre style="{style}">{escape(str(self))}</pre>'


class Shown:
    """A value that shows its `_parts`, which are paragraphs and tables.

    A notebook shows them as HTML, and anything else as text.
    """

    def _parts(self) -> list[Any]:
        raise NotImplementedError

    def _table_format(self) -> dict[str, Any]:
        return {"na_rep": "", "float_format": number, "max_rows": 60}

    def __repr__(self) -> str:
        pieces = []
        for part in self._parts():
            if isinstance(part, str):
                pieces.append(part)
            else:
                pieces.append(part.to_string(**self._table_format()))
        return "\n".join(pieces)

    def _repr_html_(self) -> str:
        html = ""
        for part in self._parts():
            if isinstance(part, str):
                html += f"<p>{escape(part)}</p>"
            else:
                html += part.to_html(border=0, **self._table_format())
        # These classes tell MathJax that a label such as $5-$10 is no formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


class Page(Shown):
    """Paragraphs and tables."""

    def __init__(self, *parts: Any) -> None:
        self.parts = parts

    def _parts(self) -> list[Any]:
        return list(self.parts)


class Report(Shown, pd.DataFrame):
    """A DataFrame of measures.

    NaN shows as "undefined", and the notes in `attrs["notes"]` stand beneath.
    """

    def _parts(self) -> list[Any]:
        return [pd.DataFrame(self), *self.attrs.get("notes", [])]

    def _table_format(self) -> dict[str, Any]:
        return {"na_rep": "undefined", "float_format": "{:.3f}".format, "max_rows": 60}
