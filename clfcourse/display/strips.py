"""Dividing a picture between its panels, which a narrow screen shows one by one."""

from itertools import groupby, pairwise

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

NARROWEST = 0.08  # of the picture. Anything narrower is a colour bar.


def strips_of(figure: Figure, picture: Image.Image) -> list[tuple[float, float]]:
    """The left and right edge of each panel with its labels, as fractions.

    Two neighbours both get the empty band between them, since a title may grow into it.
    """
    is_empty = (np.asarray(picture) == 255).all(axis=(0, 2))  # each column of pixels
    edges = [0]
    for start, end in gaps_between_panels(figure):
        columns = range(round(start * picture.width), round(end * picture.width))
        runs = groupby(columns, key=lambda column: is_empty[column])
        bands = [list(run) for empty, run in runs if empty]
        if bands:
            widest = max(bands, key=len)
            edges += [widest[-1] + 1, widest[0]]
    fractions = [edge / picture.width for edge in [*edges, picture.width]]
    return list(zip(fractions[::2], fractions[1::2]))


def gaps_between_panels(figure: Figure) -> list[tuple[float, float]]:
    boxes = [ax.get_position() for ax in figure.axes]
    spans = sorted((box.x0, box.x1) for box in boxes if box.width >= NARROWEST)
    return [(end, start) for (_, end), (start, _) in pairwise(spans) if end < start]
