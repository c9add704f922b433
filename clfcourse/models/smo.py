"""The SVM's dual problem, solved two multipliers at a time.

SMO is after Platt (1998), and the choice of the pair after Fan, Chen and Lin (2005).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..table import Floats
from .kernels import Kernel, against

CACHE_BYTES = 40_000_000  # for rows of the kernel matrix, which is never held whole


@dataclass(frozen=True, eq=False, repr=False)
class SMOStep:
    """The solution so far. `pair` holds the rows that move next, or None once `gap` is within tolerance."""

    signed: Floats  # each row's multiplier, with the sign of its class
    bias: float
    gap: float  # by how much the worst pair breaks the conditions for an optimum
    pair: tuple[int, int] | None

    @property
    def alphas(self) -> Floats:
        """Each training row's multiplier."""
        return np.abs(self.signed)

    def __repr__(self) -> str:
        return f"SMOStep(gap {self.gap:.4g}, {np.count_nonzero(self.signed)} support vectors, next pair {self.pair})"


def smo(
    X: Floats, y: Floats, kernel: Kernel, C: float, tol: float
) -> Iterator[SMOStep]:
    """Move weight from the row that most wants a lower score to the row that most wants a higher one.

    y is ±1. The state is `signed` = α·y, which always sums to 0, and each row's `wish` = y - (its score
    before the bias): the bias that would put that row exactly on its margin.
    """
    similarities = against(kernel, X)
    row = lru_cache(max(2, CACHE_BYTES // (8 * len(X))))(
        lambda i: similarities(X[i : i + 1])[0]
    )
    own = np.concatenate(
        [
            against(kernel, part)(part).diagonal()
            for part in np.array_split(X, len(X) // 100 + 1)
        ]
    )
    signed, wish, low, high = (
        np.zeros(len(X)),
        y.copy(),
        np.minimum(C * y, 0),
        np.maximum(C * y, 0),
    )
    stuck_high, stuck_low = (
        np.where(y > 0, 0, np.inf),
        np.where(y > 0, np.inf, 0),
    )  # inf where it cannot move
    while True:
        i = int((wish - stuck_high).argmax())
        gaps = wish[i] - wish - stuck_low
        gap = float(gaps.max())
        if gap < tol:
            free = (low < signed) & (signed < high)  # these lie on the margin
            yield SMOStep(
                signed,
                float(wish[free].mean() if free.any() else wish[i] - gap / 2),
                gap,
                None,
            )
            return
        curvature = np.maximum(own[i] + own - 2 * row(i), 1e-12)
        j = int(
            (gaps * np.abs(gaps) / curvature).argmax()
        )  # the partner with whom the dual gains most
        yield SMOStep(signed.copy(), float(wish[i] - gap / 2), gap, (i, j))
        move = min(gaps[j] / curvature[j], high[i] - signed[i], signed[j] - low[j])
        wish -= move * (row(i) - row(j))
        for k, change in (i, move), (j, -move):
            signed[k] = snapped(signed[k] + change, low[k], high[k], 1e-12 * move)
            stuck_high[k], stuck_low[k] = (
                np.inf if signed[k] == high[k] else 0,
                np.inf if signed[k] == low[k] else 0,
            )


def snapped(value: float, low: float, high: float, rounding: float) -> float:
    """The value, or the bound that only rounding has kept it from."""
    return (
        low if value <= low + rounding else high if value >= high - rounding else value
    )
