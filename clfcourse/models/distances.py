"""Distances. Each takes two matrices of points, and gives rows of A × rows of B."""

from collections.abc import Callable

import numpy as np

from ..support.arrays import Floats, Value
from ..support.formulas import formula
from .vectors import as_points

Distance = Callable[[Floats, Floats], Floats]


@formula(as_points)
def euclidean(A: Floats, B: Floats) -> Floats:
    """The straight-line distance from each row of A to each row of B.

    >>> euclidean([[0, 0]], [[3, 4], [0, 1]]).tolist()
    [[5.0, 1.0]]
    """
    sum_of_squares: Value = 0  # it becomes a table when a table is added to it
    for attribute in range(A.shape[1]):
        a = A[:, attribute]
        b = B[:, attribute]
        differences = a[:, None] - b  # differences[i, j] is a[i] - b[j]
        sum_of_squares += differences**2
    return np.sqrt(sum_of_squares)


@formula(as_points)
def manhattan(A: Floats, B: Floats) -> Floats:
    """The distance along the axes from each row of A to each row of B.

    >>> manhattan([[0, 0]], [[3, 4], [0, 1]]).tolist()
    [[7.0, 1.0]]
    """
    total: Value = 0
    for attribute in range(A.shape[1]):
        a = A[:, attribute]
        b = B[:, attribute]
        differences = a[:, None] - b  # differences[i, j] is a[i] - b[j]
        total += abs(differences)
    return total
