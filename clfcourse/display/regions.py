"""Pictures of two numeric attributes.

They show the records, and the class that a model gives each point.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..schema import Schema, as_frame
from ..support.arguments import require
from ..support.arrays import Data, Floats, Ints
from ..support.columns import as_column, check_lengths, check_order
from ..support.labels import positions
from .canvas import styled
from .style import CLASS_COLORS, CLASS_MARKERS, class_colors, class_slots, literal, tint


def two_numbers(X: Data) -> Floats:
    schema = Schema.of(X)
    require(
        len(schema.names) == 2 and schema.numeric.all(),
        "This picture needs exactly two numeric columns. Pick them with X[[first, "
        "second]].",
    )
    return schema.encode(X)


def plane(ax: Axes, X: Data) -> None:
    """Label the axes by X's two columns, and fix limits just beyond the records."""
    points = two_numbers(X)
    names = as_frame(X).columns
    low = np.nanmin(points, axis=0)
    high = np.nanmax(points, axis=0)
    margin = np.where(high > low, 0.06 * (high - low), 0.5)
    xlim, ylim = zip(low - margin, high + margin)
    ax.set(xlim=xlim, ylim=ylim, xlabel=literal(names[0]), ylabel=literal(names[1]))


def draw_points(
    ax: Axes, points: Data, y: Data, size: Any = 34, classes: Data = None, **look: Any
) -> None:
    """One marker for each record, in its class's colour and shape.

    `size` may differ between records.
    """
    points = np.asarray(points, dtype=float)
    y = np.asarray(y, dtype=object)
    sizes = np.broadcast_to(size, len(y))
    for label, slot in class_slots(y if classes is None else classes).items():
        own = y == label
        marks = {
            "color": CLASS_COLORS[slot],
            "marker": CLASS_MARKERS[slot],
            "edgecolors": "white",
        }
        settings: dict[str, Any] = marks | {"linewidths": 0.6, "zorder": 2} | look
        ax.scatter(
            points[own, 0],
            points[own, 1],
            s=sizes[own],
            label=f" {literal(label)}",
            **settings,
        )


def grid_over(ax: Axes, resolution: int = 100) -> Floats:
    """The centres of resolution × resolution cells that fill the axes.

    They are listed row by row from the bottom.
    """
    steps = (np.arange(resolution) + 0.5) / resolution
    left, right = ax.get_xlim()
    bottom, top = ax.get_ylim()
    across = left + steps * (right - left)
    up = bottom + steps * (top - bottom)
    return np.column_stack([np.tile(across, resolution), np.repeat(up, resolution)])


def draw_regions(ax: Axes, predictions: Data, classes: Iterable[Any]) -> None:
    """Tint each cell of `grid_over(ax)` by the class predicted there.

    A cell with no prediction is white.
    """
    colors = class_colors(classes)
    codes, distinct = pd.factorize(np.asarray(predictions))
    palette = [tint(color) for color in colors.values()]
    palette.append((1, 1, 1))
    # A missing prediction has the code -1, which leads to the last colour.
    color_of_code = np.append(positions(distinct, colors), -1)
    draw_cells(ax, palette, color_of_code[codes])


def draw_cells(ax: Axes, palette: Sequence[Any], color_numbers: Ints) -> None:
    """Fill each cell of `grid_over(ax)` with its colour from the palette."""
    side = round(len(color_numbers) ** 0.5)
    as_bytes = (255 * np.array(palette)).astype(np.uint8)
    ax.imshow(
        as_bytes[color_numbers.reshape(side, side)],
        origin="lower",
        extent=(*ax.get_xlim(), *ax.get_ylim()),
        aspect=ax.get_aspect(),
        interpolation="nearest",
        zorder=0,
    )


def scatter(X: Data, y: Data, *, ax: Axes | None = None) -> Axes:
    """The records of two numeric columns, each class in its own colour and shape."""
    points = two_numbers(X)
    labels = as_column(y, "y")
    check_lengths(X=points, y=labels)
    check_order(X=X, y=y)
    with styled(ax, (6.4, 4.0)) as ax:
        plane(ax, X)
        draw_points(ax, points, labels)
        ax.legend(handletextpad=0)
    return ax


def decision_regions(
    model: Any, X: Data, y: Data, *, resolution: int = 250, ax: Axes | None = None
) -> Axes:
    """The records, drawn over the class that the model predicts at every point.

    The model must have been fitted to these two columns.
    """
    ax = scatter(X, y, ax=ax)
    grid = grid_over(ax, resolution)
    if isinstance(X, pd.DataFrame):
        grid = pd.DataFrame(grid, columns=X.columns)
    predictions = np.asarray(model.predict(grid))
    classes = {*as_column(y, "y"), *pd.unique(predictions)}
    draw_regions(ax, predictions, classes)
    return ax
