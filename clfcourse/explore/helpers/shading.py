"""A panel shaded by a number that changes smoothly, such as a probability."""

import numpy as np
from matplotlib.axes import Axes

from ...display.regions import draw_cells, grid_over
from ...display.style import INK, NEGATIVE, POSITIVE, tint
from ...support.arrays import Floats

N_SHADES = 6  # on each side of white


def draw_shades(
    ax: Axes, values: Floats, low: str = NEGATIVE, high: str = POSITIVE
) -> None:
    """Shade the cells of `grid_over(ax)`: `low` at -1, white at 0 and `high` at 1."""
    strengths = np.linspace(0, 0.45, N_SHADES + 1)
    palette = [tint(low, strength) for strength in strengths[:0:-1]]
    palette += [tint(high, strength) for strength in strengths]
    shades = np.rint(N_SHADES * (values + 1)).astype(int)
    draw_cells(ax, palette, shades)


def draw_probabilities(ax: Axes, p: Floats) -> None:
    """Shade the cells by the positive class's probability, with a line at 0.5."""
    draw_shades(ax, 2 * p - 1)
    draw_level(ax, p, 0.5)


def draw_level(ax: Axes, values: Floats, level: float) -> None:
    """The line along which the values of the cells of `grid_over(ax)` cross a level."""
    if values.min() < level < values.max():
        side = round(len(values) ** 0.5)
        across, up = grid_over(ax, side).T.reshape(2, side, side)
        heights = values.reshape(side, side)
        ax.contour(across, up, heights, [level], colors=INK, linewidths=1.3)
