"""Keeping a user's names, numbers and points legible in a picture or a caption."""

from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ...display.style import CLASS_COLORS, CLASS_MARKERS, class_slots, literal

LETTER = 8.6  # pixels: the width of an ordinary letter in type of 11 points


def counted(n: float, noun: str, plural: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "rule"), counted(2000, "leaf", "leaves"), counted(0.75, "wine")
    ('1 rule', '2,000 leaves', '0.75 wines')
    """
    text = count_text(n)
    return f"{text} {noun}" if text == "1" else f"{text} {plural or noun + 's'}"


def count_text(n: float) -> str:
    """A count, to at most two decimals."""
    return f"{n:,.2f}".rstrip("0").rstrip(".")


def width_of(text: str) -> float:
    """About how many pixels wide a text is. A Chinese character is twice a letter."""
    n_wide = sum(east_asian_width(character) in "WF" for character in text)
    return LETTER * (len(text) + n_wide)


def shortened(name: Any, pixels: float = 200) -> str:
    """A name that fits this width. It loses its middle, since names differ at the ends.

    >>> shortened("temperature_at_noon", 100)
    'tempe…_noon'
    """
    text = str(name)
    short = text
    kept = len(text)
    while width_of(short) > pixels and kept > 2:
        kept -= 1
        n_last = kept // 2
        short = f"{text[: kept - n_last]}…{text[-n_last:]}"
    return short


def short(value: object, room: int) -> str:
    """Text for matplotlib, cut to the width of so many letters."""
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    return literal(shortened(text, room * LETTER))


def plain_ticks(ax: Axes) -> None:
    """A few ticks written in full, which stay apart whatever the numbers' size."""
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter("{x:.10g}")


def marker_size(n_points: int, largest: float = 44) -> float:
    """A size at which a few points are easy to click, and thousands stay apart."""
    return float(np.clip(5000 / n_points, 5, largest))


def rim_width(size: float) -> float:
    """The width of a marker's white rim. A wider one would hide a small marker."""
    return min(0.6, size / 40)


def marker_look(n_points: int) -> dict[str, Any]:
    """For `draw_points`. A small marker has no white edge, which would hide it."""
    size = max(marker_size(n_points), 10)
    return {"size": size, "linewidths": 0.6 if size > 20 else 0}


def class_keys(classes: Iterable[Any]) -> list[Artist]:
    """For a legend, the marker of each class."""
    keys: list[Artist] = []
    for label, slot in class_slots(classes).items():
        key = Line2D([], [], color=CLASS_COLORS[slot], marker=CLASS_MARKERS[slot])
        key.set(linestyle="none", markersize=8, label=literal(shortened(label)))
        keys.append(key)
    return keys


def legend_below(figure: Figure, keys: Sequence[Artist]) -> None:
    """A legend under the panels, where it can hide nothing."""
    labels = [str(key.get_label()) for key in keys]
    widths = [width_of(label) + 45 for label in labels]
    fits_one_row = sum(widths) <= figure.bbox.width
    figure.legend(
        keys,
        labels,
        loc="outside lower center",
        ncols=len(keys) if fits_one_row else int(figure.bbox.width // max(widths)),
        frameon=False,
        borderpad=0,
        handlelength=1.4,
        handletextpad=0.4,
        columnspacing=1.1,
    )


def two_decimals(value: float) -> str:
    return "undefined" if np.isnan(value) else f"{value:.2f}"


def in_words(names: Iterable[str], values: Iterable[float]) -> str:
    """What a panel of bars shows, as a sentence for the caption.

    >>> in_words(["precision", "F1"], [np.nan, 0.5])
    'Precision undefined, F1 0.50.'
    """
    text = ", ".join(f"{name} {two_decimals(v)}" for name, v in zip(names, values))
    return f"{text[0].upper()}{text[1:]}."
