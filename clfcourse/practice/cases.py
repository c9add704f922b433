"""Small pieces from which the exercises make their cases and their mistakes.

Random numbers are round ones, so that a student can work a failing case by hand.
"""

from typing import Any

import numpy as np

from ..models.impurity import Impurity, entropy
from ..support.arrays import Floats, Labels, Mask
from .exercise import Edit

Table = dict[str, Any]  # an array for each attribute


def floats(*values: object) -> Floats:
    return np.array(values, dtype=float)


def halves(
    rng: np.random.Generator, *shape: int, low: int = -3, high: int = 3
) -> Floats:
    """An array of multiples of 0.5. Their sums and products are exact."""
    return rng.integers(2 * low, 2 * high + 1, size=shape) / 2


def labels(rng: np.random.Generator, n: int, classes: str = "ab") -> list[str]:
    """n labels, each a letter of `classes`. A class may be absent."""
    return rng.choice(list(classes), size=n).tolist()


def letters(text: str) -> Labels:
    """An array of labels, from text such as "aab"."""
    return np.array(list(text))


def nominal(text: str) -> Labels:
    """A column of single letters, of the type that pandas gives to text."""
    return np.array(list(text), dtype=object)


def gain(table: Any, impurity: Impurity = entropy, weighted: bool = True) -> float:
    """The gain of a split, from its class counts: a row for each branch."""
    table = np.asarray(table)
    weights = table.sum(axis=1) if weighted else None
    before = impurity(table.sum(axis=0))
    after = np.average(impurity(table), weights=weights)
    return float(before - after)


def signs(rng: np.random.Generator, n: int) -> Floats:
    """n classes, as +1 and -1."""
    return rng.choice([-1.0, 1.0], size=n)


def pick(rng: np.random.Generator, *options: Any) -> Any:
    """One of the options, as it was given."""
    return options[rng.integers(len(options))]


def marks(text: str) -> Mask:
    """A Boolean array, from text such as "101"."""
    return np.array([mark == "1" for mark in text])


def mark_table(*rows: str) -> Mask:
    """A Boolean table, from one such text for each row."""
    return np.array([marks(row) for row in rows])


def tenths(rng: np.random.Generator, n: int) -> Floats:
    """n probabilities that sum to 1. Each is a multiple of 0.1, and none is 0."""
    cuts = np.sort(1 + rng.permutation(9)[: n - 1])
    return np.diff([0, *cuts, 10]) / 10


def random_points(
    rng: np.random.Generator, size: int
) -> tuple[list[float], list[float]]:
    """The FPRs and the TPRs of an ROC curve, in tenths. No point is repeated."""
    inner = np.sort(rng.integers(11, size=(1 + size // 2, 2)), axis=0) / 10
    points = np.unique([(0, 0), *inner, (1, 1)], axis=0)
    return points[:, 0].tolist(), points[:, 1].tolist()


def ties_ranked_by(key: str) -> Edit:
    """A mistake: of equal scores, the one with the larger `key` counts as higher."""
    line = "scores = np.array(scores)"
    return Edit(line, f"{line} + 1e-12 * {key}")


EARLIER_ROW_FIRST = ties_ranked_by("-np.arange(len(scores))")
LATER_ROW_FIRST = ties_ranked_by("np.arange(len(scores))")
POSITIVES_FIRST = ties_ranked_by("is_positive")
TIE_BREAKS = [EARLIER_ROW_FIRST, LATER_ROW_FIRST, POSITIVES_FIRST]
