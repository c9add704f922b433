"""Records of the data set `digits`, drawn as the images that they are."""

import numpy as np
from matplotlib.axes import Axes

from ..support.arguments import require
from ..support.arrays import Data
from ..support.columns import check_lengths
from .canvas import styled
from .style import PALE, literal

SIDE = 8  # pixels
MOST_INK = 16  # in one pixel
IN_A_ROW = 10  # images
MOST_IMAGES = 100


def digits(X: Data, labels: Data | None = None, *, ax: Axes | None = None) -> Axes:
    """One record of 64 pixels as an image, or a table of them as rows of images.

    `labels`, such as the true or the predicted classes, are written above the images.
    """
    pixels = np.atleast_2d(X)
    require(
        pixels.shape[1:] == (SIDE * SIDE,),
        f"A digit is a row of {SIDE * SIDE} pixels, but X has the shape {np.shape(X)}.",
    )
    require(
        1 <= len(pixels) <= MOST_IMAGES,
        f"Pass from 1 to {MOST_IMAGES} digits, such as X[:20], not {len(pixels):,}.",
    )
    images = pixels.astype(float).reshape(-1, SIDE, SIDE)
    titles = np.atleast_1d([""] * len(images) if labels is None else labels)
    check_lengths(X=images, labels=titles)

    n_columns = min(len(images), IN_A_ROW)
    n_rows = int(np.ceil(len(images) / IN_A_ROW))
    # An image is 1 wide and 1 high. There is a gap beside it, and room for its title.
    width = 1.15
    height = 1.15 if labels is None else 1.45
    inches = min(2, 7 / n_columns)  # the side of an image
    with styled(ax, (inches * width * n_columns, inches * height * n_rows)) as ax:
        for i, (image, title) in enumerate(zip(images, titles)):
            row, column = divmod(i, IN_A_ROW)
            left, top = column * width, row * height
            extent = (left, left + 1, top + 1, top)
            ax.imshow(image, cmap="gray_r", vmin=0, vmax=MOST_INK, extent=extent)
            ax.fill_between([left, left + 1], top, top + 1, fc="none", ec=PALE)
            ax.text(left + 0.5, top - 0.03, literal(title), ha="center", va="bottom")
        ax.set_xlim(-0.05, n_columns * width - 0.1)
        ax.set_ylim((n_rows - 1) * height + 1.05, 1.1 - height)
        ax.set_axis_off()
    return ax
