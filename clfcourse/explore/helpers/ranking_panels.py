"""Two panels of `roc_walk`: records in order of score, and the grid of their pairs.

In both, the records come sorted, with the highest score first.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from ...display.marks import rectangles
from ...display.style import (
    CLASS_MARKERS,
    GREEN,
    INK,
    NEGATIVE,
    PALE,
    POSITIVE,
    PURPLE,
    literal,
    tint,
)
from ...evaluation.counts import Counts
from ...support.arrays import Floats
from ...support.markup import number
from .lettering import shortened, width_of
from .scored import Scored

MOST_NAMED = 24  # with more records than this, there is no room to name each one
PAIR_COLORS: dict[str, Any] = {
    "right": tint(GREEN, 0.55),
    "tied": PALE,
    "wrong": tint(PURPLE, 0.4),
}


def ranking_axes(ax: Axes, ranked: Scored, names: Sequence[str]) -> None:
    """A row for each record. A line at height k has k records above it."""
    n_records = len(names)
    middles = np.arange(n_records) + 0.5
    positives = middles[ranked.is_positive]
    negatives = middles[~ranked.is_positive]
    ax.set(xlim=(0, 1), ylim=(1.01 * n_records, -0.01 * n_records), xticks=[])
    ax.set_title("score")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    if n_records > MOST_NAMED:
        thickness = min(200 / n_records, 4)
        ax.hlines(positives, 0.02, 0.16, color=POSITIVE, linewidth=thickness)
        ax.hlines(negatives, 0.17, 0.31, color=NEGATIVE, linewidth=thickness)
        ax.set_ylabel(f"{ranked.record}s, highest score first")
        return

    size = min(900 / n_records, 90)
    for rows, color, marker in (
        (positives, POSITIVE, CLASS_MARKERS[1]),
        (negatives, NEGATIVE, CLASS_MARKERS[0]),
    ):
        ax.scatter(np.full(len(rows), 0.17), rows, s=size, color=color, marker=marker)
    classes = np.where(ranked.is_positive, ranked.positive, ranked.negative)
    short_classes = [shortened(label, 86) for label in classes]
    labels = [literal(f"{name}  {label}") for name, label in zip(names, short_classes)]
    ax.set_yticks(middles, labels)


def draw_cut(ax: Axes, scores: Floats, n_flagged: float) -> None:
    """The scores, or ten of them if they are many, and a line below the flagged."""
    rows = np.arange(len(scores))
    if len(scores) > MOST_NAMED:
        rows = (np.linspace(0.03, 0.97, 10) * len(scores)).astype(int)
    texts = [number(scores[row]) for row in rows]
    is_crowded = len(rows) > 12 or max(map(len, texts)) > 5
    for row, text in zip(rows, texts):
        ax.text(0.36, row + 0.5, text, va="center", size=10 if is_crowded else 12)
    rectangles(ax, 0, 1, 0, n_flagged, facecolors=POSITIVE, alpha=0.12)
    ax.axhline(n_flagged, color=INK)


def pair_axes(ax: Axes, ranked: Scored, names: Sequence[str]) -> None:
    """An empty grid, with a row for each positive and a column for each negative."""
    row_names = np.array(names)[ranked.is_positive]
    column_names = np.array(names)[~ranked.is_positive]
    height = len(row_names)
    width = len(column_names)
    ax.set(xlim=(-0.03 * width, 1.03 * width), ylim=(-0.03 * height, 1.03 * height))
    ax.set_box_aspect(1)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)

    if len(names) <= MOST_NAMED:
        name_cells(ax.xaxis, column_names, NEGATIVE)
        name_cells(ax.yaxis, row_names, POSITIVE)
        if width * max(map(width_of, column_names)) > 190:
            ax.tick_params(axis="x", rotation=90)
        ax.vlines(range(width + 1), 0, height, color=PALE, linewidth=1)
        ax.hlines(range(height + 1), 0, width, color=PALE, linewidth=1)
        ax.set_xlabel(literal(f"{ranked.negative} {ranked.record}"))
        ax.set_ylabel(literal(f"{ranked.positive} {ranked.record}"))
    else:
        ax.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        ax.vlines([0, width], 0, height, color=PALE, linewidth=1)
        ax.hlines([0, height], 0, width, color=PALE, linewidth=1)
        ax.set_xlabel(literal(f"{ranked.negative}, by rank"), color=NEGATIVE)
        ax.set_ylabel(literal(f"{ranked.positive}, by rank"), color=POSITIVE)

    key = [Patch(color=color, label=name) for name, color in PAIR_COLORS.items()]
    ax.figure.legend(
        handles=key,
        loc="outside right center",
        title="order",
        handlelength=1,
        frameon=False,
    )


def name_cells(axis: Axis, names: Any, color: str) -> None:
    middles = np.arange(len(names)) + 0.5
    labels = [literal(name) for name in names]
    size = 11 if len(names) <= 12 else 8
    weight = "bold" if "".join(labels).isascii() else "normal"  # not all fonts have it
    axis.set_ticks(middles, labels, color=color, weight=weight, size=size)


def draw_pairs(ax: Axes, walked: Counts) -> None:
    """Colour the pairs of each negative that the walk has passed, and draw its path.

    `walked` has the counts at each step so far. The negatives of one step are ranked
    below the positives of earlier steps, and tie with the positives of the same step.
    """
    height = int(walked.positives[0])
    passes_negatives = np.diff(walked.fp) > 0
    left = walked.fp[:-1][passes_negatives]
    right = walked.fp[1:][passes_negatives]
    found_before = walked.tp[:-1][passes_negatives]
    found_after = walked.tp[1:][passes_negatives]

    across = np.column_stack([left, right]).ravel()
    tie_starts = found_before.repeat(2)  # once for each side of a step
    tie_ends = found_after.repeat(2)
    for order, bottom, top in (
        ("right", 0, tie_starts),
        ("tied", tie_starts, tie_ends),
        ("wrong", tie_ends, height),
    ):
        ax.fill_between(across, bottom, top, color=PAIR_COLORS[order], linewidth=0)

    if walked.total[0] <= MOST_NAMED:
        width = int(walked.fp[-1])
        ax.vlines(range(1, width), 0, height, color="white", linewidth=2)
        ax.hlines(range(1, height), 0, width, color="white", linewidth=2)
    ax.plot(walked.fp, walked.tp, color=INK, zorder=3)
