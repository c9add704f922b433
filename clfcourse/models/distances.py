"""Distances. Each takes two matrices of points, and gives rows of A × rows of B."""

from collections.abc import Callable

import numpy as np

from ..support.arrays import Floats, Value, chunks
from ..support.formulas import formula
from .vectors import as_points

Distance = Callable[[Floats, Floats], Floats]


@formula(as_points)
def euclidean(A: Floats, B: Floats) -> Floats:
    """The straight-line distance from each row of A to each row of B.

    >>> euclidean([[0, 0]], [[3, 4], [0, 1]]).tolist()
    [[5.0, 1.0]]
    """
    return np.sqrt(squared_distances(A, B))


def sum_of_squares(a: Floats, b: Floats) -> Floats:
    """The squared distance between points. The last axis holds their attributes."""
    differences = a - b
    squares = differences**2
    return squares.sum(axis=-1)


def rough_squares(A: Floats, B: Floats) -> Floats:
    """‖a - b‖² as ‖a‖² - 2 a·b + ‖b‖², in which all the a·b are one matrix product.

    That is quick. But a result that is tiny beside ‖a‖² has lost its last digits.
    """
    squares = (-2 * A) @ B.T
    squares += squared_lengths(A)[:, None]
    squares += squared_lengths(B)
    return squares


def squared_lengths(A: Floats) -> Floats:
    return np.einsum("ij,ij->i", A, A)  # each row's sum of squares


def squared_distances(A: Floats, B: Floats) -> Floats:
    """`sum_of_squares` for each row of A and each row of B."""
    if len(A) <= 1 or A.size * len(B) < 1000:  # a matrix product would save nothing
        return sum_of_squares(A[:, None], B)
    # Moving all the points together changes no distance, and keeps ‖a‖² small.
    centre = A.mean(axis=0)
    squares = rough_squares(A - centre, B - centre)

    # kNN needs the last digits to see ties, so the tiny results are worked out again.
    tiny = 1e-4 * squared_lengths(A - centre)
    doubtful = np.flatnonzero(squares <= tiny[:, None])
    for some in chunks(len(doubtful), A.shape[1], most_numbers=100_000):
        i, j = np.divmod(doubtful[some], len(B))
        squares[i, j] = sum_of_squares(A[i], B[j])
    return squares


@formula(as_points)
def manhattan(A: Floats, B: Floats) -> Floats:
    """The distance along the axes from each row of A to each row of B.

    >>> manhattan([[0, 0]], [[3, 4], [0, 1]]).tolist()
    [[7.0, 1.0]]
    """
    total: Value = 0  # it becomes a table when a table is added to it
    for attribute in range(A.shape[1]):
        a = A[:, attribute]
        b = B[:, attribute]
        differences = a[:, None] - b  # differences[i, j] is a[i] - b[j]
        total += abs(differences)
    return total
