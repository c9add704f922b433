"""Made-up records on a plane, for pictures. Both attributes lie between 0 and 1."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..support.arguments import check_choice, check_number, check_whole
from ..support.arrays import Floats, Mask

DISC_RADIUS = 0.34


def height_of_wave(x1: Floats) -> Floats:
    """x2 on the true boundary of the shape "wave"."""
    return 0.5 + 0.25 * np.sin(2 * np.pi * x1)


SHAPES: dict[str, Callable[[Floats, Floats], Mask]] = {
    "boxes": lambda a, b: (
        ((a < 0.4) & (b > 0.55)) | ((a > 0.6) & (b > 0.15) & (b < 0.5))
    ),
    "diagonal": lambda a, b: b > a,
    "disc": lambda a, b: (a - 0.5) ** 2 + (b - 0.5) ** 2 < DISC_RADIUS**2,
    "wave": lambda a, b: b > height_of_wave(a),
    "xor": lambda a, b: (a > 0.5) != (b > 0.5),
}


def simulate(
    shape: str, n: int = 200, noise: float = 0.0, random_state: int | None = 0
) -> tuple[pd.DataFrame, pd.Series]:
    """Points that are "positive" inside a shape.

    The shape is "boxes", "diagonal", "disc", "wave" or "xor".

    The share `noise` of the labels is then flipped. More noise flips more of the very
    same points.

    >>> X, y = simulate("disc", n=100, noise=0.1)
    >>> list(X.columns), int((y != simulate("disc", n=100)[1]).sum())
    (['x1', 'x2'], 10)
    """
    check_choice("shape", shape, SHAPES)
    check_whole("n", n)
    check_number("noise", noise, 0, 1)
    rng = np.random.default_rng(random_state)
    X = pd.DataFrame(rng.uniform(size=(n, 2)).round(3), columns=["x1", "x2"])
    is_inside = SHAPES[shape](X["x1"].to_numpy(), X["x2"].to_numpy())
    is_flipped = rng.permutation(n) < round(noise * n)
    labels = np.where(is_inside != is_flipped, "positive", "negative")
    return X, pd.Series(labels, name="class")
