"""Kernels: dot products in spaces that are never built.

Each takes two matrices of points, and gives rows of A × rows of B.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..support.arguments import check_number, check_whole
from ..support.arrays import Data, Floats
from .distances import rough_squares, squared_lengths
from .vectors import as_points

Kernel = Callable[[Floats, Floats], Floats]

FAR = 30  # from the origin. Nearer than this, ‖a‖² is exact to about 12 decimals.


def linear(A: Data, B: Data) -> Floats:
    """The ordinary dot product.

    >>> linear([[1, 2]], [[3, 4]]).tolist()
    [[11.0]]
    """
    A = np.asarray(A, dtype=float)
    B = np.asarray(B, dtype=float)
    return A @ B.T


@dataclass(frozen=True)
class Polynomial:
    """(a·b + offset) ** degree.

    It is the dot product among all the products of up to `degree` attributes.
    """

    degree: int = 2
    offset: float = 1.0

    def __post_init__(self) -> None:
        check_whole("degree", self.degree)
        check_number("offset", self.offset)

    def __call__(self, A: Data, B: Data) -> Floats:
        return (linear(A, B) + self.offset) ** self.degree


@dataclass(frozen=True)
class RBF:
    """exp(-gamma · ‖a - b‖²): 1 for equal records, and near 0 for distant ones."""

    gamma: float = 1.0

    def __post_init__(self) -> None:
        check_number("gamma", self.gamma, ends="(]")

    def __call__(self, A: Data, B: Data) -> Floats:
        A, B = as_points(A, B)
        if squared_lengths(A).max(initial=0) > FAR**2:
            B = B - A[0]  # moving all the points together changes no distance
            A = A - A[0]
        squares = np.abs(rough_squares(A, B))  # rounding can leave one just below 0
        return np.exp(-self.gamma * squares)
