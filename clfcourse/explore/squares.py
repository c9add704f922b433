"""The square panels in which the ensembles' explorers show points and regions."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..display.points import Points
from ..display.regions import draw_points, plane


def unit_square(ax: Axes, margin: float = 0.04) -> None:
    """A panel for simulated points, which lie between 0 and 1."""
    ax.set(
        xlim=(-margin, 1 + margin),
        ylim=(-margin, 1 + margin),
        aspect="equal",
        xlabel="x1",
        xticks=[0, 1],
        yticks=[0, 1],
    )


def own_squares(axes: Sequence[Axes], points: Points) -> None:
    """A row of panels round the user's points, with a legend of the classes below."""
    first, *others = axes
    for ax in axes:
        plane(ax, points.frame)
        ax.locator_params(nbins=4)
    for ax in others:
        ax.set_ylabel("")
        ax.tick_params(labelleft=False)
    name_classes(first, points)
    n_columns = len(points.classes) if len(points.classes) <= 5 else 4
    first.figure.legend(loc="outside lower center", ncols=n_columns, handletextpad=0)


def name_classes(ax: Axes, points: Points) -> None:
    """Give a legend a marker for each class, while the points are not yet drawn."""
    nowhere = np.full((len(points.classes), 2), np.nan)
    draw_points(ax, nowhere, points.classes, size=44)
