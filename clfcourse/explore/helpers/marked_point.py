"""Dragging a point that a slider moves along a curve."""

from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from ...display.controls import position_of, value_at
from ...display.gestures import Drag
from ...support.arrays import Floats


def drag_along(
    ax: Axes, hint: str, name: str, control: widgets.Widget, places: Floats
) -> Drag:
    """A Drag to the setting whose marked point is nearest to the pointer.

    `places` has the point's x and y for each of the control's settings, in order. If
    there are several points, it is points × settings × 2.
    """

    def respond(x: float, y: float) -> dict[str, float]:
        pointer = ax.transData.transform((x, y))
        pixels = ax.transData.transform(places.reshape(-1, 2)).reshape(places.shape)
        distances = np.linalg.norm(pixels - pointer, axis=-1)
        distance_of_setting = np.atleast_2d(distances).min(axis=0)
        # Several settings may share a place. Then the slider moves as little as it can.
        nearest = np.flatnonzero(distance_of_setting == distance_of_setting.min())
        moves = np.abs(nearest - position_of(control))
        return {name: value_at(control, int(nearest[moves.argmin()]))}

    return Drag(ax, hint, respond)


def drag_over_ticks(ax: Axes, hint: str, name: str, values: Sequence[float]) -> Drag:
    """A Drag across a panel in which the values stand at x = 0, 1, 2, and so on."""

    def respond(x: float, _: float) -> dict[str, float]:
        distances = np.abs(np.arange(len(values)) - x)
        return {name: values[int(distances.argmin())]}

    return Drag(ax, hint, respond)
