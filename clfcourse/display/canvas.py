"""Where a plot is drawn: on the caller's axes, or a new figure in the house style."""

from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib as mpl
from matplotlib.axes import Axes

from .fonts import find_fonts
from .style import STYLE


@contextmanager
def styled(ax: Axes | None, size: tuple[float, float]) -> Iterator[Axes]:
    """The given axes or new ones, with the house style in force during drawing."""
    if ax is None:
        # Explorers bring their own axes, and never load pyplot.
        import matplotlib.pyplot as plt

        # Outside the context: a notebook's first figure switches inline display on,
        # which must last.
        figure = plt.figure(figsize=size, layout="constrained")
    with mpl.rc_context(STYLE):
        if ax is None:
            ax = figure.add_subplot()
        yield ax
        find_fonts(ax)
