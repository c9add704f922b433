"""Pictures of two numeric attributes.

They show the records, and the class that a model gives each point.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..support.arguments import require
from ..support.arrays import Data, Floats
from ..support.columns import as_column, check_lengths, check_order
from ..support.labels import positions
from ..table import Schema, as_frame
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
    across, up = (
        low + steps * (high - low) for low, high in (ax.get_xlim(), ax.get_ylim())
    )
    return np.column_stack([np.tile(across, resolution), np.repeat(up, resolution)])


def draw_regions(ax: Axes, predictions: Data, classes: Iterable[Any]) -> None:
    """Tint each cell of `grid_over(ax)` by the class predicted there.

    A cell with no prediction is white.
    """
    colors = class_colors(classes)
    codes, distinct = pd.factorize(np.asarray(predictions))
    palette = np.array([*(tint(color) for color in colors.values()), (1, 1, 1)])
    side = round(len(codes) ** 0.5)
    image = palette[np.append(positions(distinct, colors), -1)[codes]].reshape(
        side, side, 3
    )
    extent = (*ax.get_xlim(), *ax.get_ylim())
    pixels = (255 * image).astype(np.uint8)
    ax.imshow(
        pixels,
        origin="lower",
        extent=extent,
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
    predictions = model.predict(
        pd.DataFrame(grid, columns=X.columns) if isinstance(X, pd.DataFrame) else grid
    )
    draw_regions(
        ax, predictions, {*as_column(y, "y"), *pd.unique(np.asarray(predictions))}
    )
    return ax
