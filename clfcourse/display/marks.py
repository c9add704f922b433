"""Marks that many explorers draw, made cheap enough to draw on every move."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .style import GREY, INK


def measure_axes(
    ax: Axes, names: Sequence[str], xlabel: str = "value", low: float = 0
) -> None:
    """A row for each name, from top to bottom.

    The scale goes from `low` to 1, with room for the numbers.
    """
    ticks = np.arange(low, 1.01, 0.5)
    ax.set(
        xlim=(low, 1 + 0.25 * (1 - low)), ylim=(len(names) - 0.5, -0.5), xlabel=xlabel
    )
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.set_yticks(range(len(names)), names)
    ax.spines["bottom"].set_bounds(low, 1)
    ax.tick_params(axis="y", length=0)
    if low < 0:
        ax.axvline(0, color=GREY, linewidth=1)


def log_axis(ax: Axes, ticks: Sequence[float], label: str, room: float = 1.25) -> None:
    """A logarithmic x axis with these ticks. It goes past them by the factor `room`."""
    ax.set(xscale="log", xlim=(ticks[0] / room, ticks[-1] * room), xlabel=label)
    ax.set_xticks(ticks, map(str, ticks))
    ax.minorticks_off()


def measure_bars(ax: Axes, values: Any, colors: Any = GREY, digits: int = 2) -> None:
    """A bar and its number for each row of `measure_axes`.

    NaN is written as "undefined".
    """
    rows = np.arange(len(values))
    rectangles(
        ax, 0, np.nan_to_num(values), rows - 0.32, rows + 0.32, facecolors=colors
    )
    for row, value in enumerate(values):
        text = "undefined" if np.isnan(value) else f"{value:.{digits}f}"
        ax.text(np.fmax(value, 0), row, f" {text}", va="center", color=INK)


def rectangles(
    ax: Axes, left: Any, right: Any, bottom: Any, top: Any, **look: Any
) -> None:
    """Many rectangles as one artist.

    This is far quicker than `ax.bar`, which makes one artist for each.
    """
    sides = map(np.atleast_1d, (left, right, bottom, top))
    x0, x1, y0, y1 = np.broadcast_arrays(*sides)
    corners = np.stack([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]).transpose(2, 0, 1)
    look.setdefault("linewidths", 0)
    ax.add_collection(PolyCollection(list(corners), **look), autolim=False)


def ring(ax: Axes, points: Any, size: float = 13) -> None:
    """A circle round each of these points."""
    ax.plot(
        *np.reshape(points, (-1, 2)).T,
        "o",
        markersize=size,
        fillstyle="none",
        color=INK,
        zorder=3,
    )
