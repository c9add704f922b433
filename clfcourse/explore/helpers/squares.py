"""The square panels in which explorers show points and regions."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...datasets.simulated import height_of_wave
from ...display.points import Points
from ...display.regions import plane
from ...support.arrays import Floats
from .lettering import class_keys, legend_below


def simulated_square(ax: Axes, margin: float = 0.04) -> None:
    """A panel for simulated points, which lie between 0 and 1."""
    ax.set(
        xlim=(-margin, 1 + margin),
        ylim=(-margin, 1 + margin),
        aspect="equal",
        xlabel="x1",
        xticks=[0, 1],
        yticks=[0, 1],
    )


def true_wave() -> tuple[Floats, Floats]:
    """x1 and x2 along the true boundary of `simulate("wave")`."""
    x1 = np.linspace(0, 1, 100)
    return x1, height_of_wave(x1)


def own_squares(figure: Figure, axes: Sequence[Axes], points: Points) -> None:
    """A row of panels round the user's points, with a legend of the classes below."""
    for ax in axes:
        plane(ax, points.frame)
        ax.locator_params(nbins=4)
    for ax in axes[1:]:
        ax.set_ylabel("")
        ax.tick_params(labelleft=False)
    legend_below(figure, class_keys(points.classes))
