"""Kernels: dot products, in spaces that are never built. Each takes two matrices and gives rows × rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..support.arguments import check_number, check_whole
from ..table import Data, Floats
from .vectors import pairwise, squared_distances

Kernel = Callable[[Floats, Floats], Floats]


def linear(A: Data, B: Data) -> Floats:
    """The ordinary dot product.

    >>> linear([[1, 2]], [[3, 4]]).tolist()
    [[11.0]]
    """
    return np.asarray(A, dtype=float) @ np.asarray(B, dtype=float).T


@dataclass(frozen=True)
class Polynomial:
    """(a·b + offset) ** degree: the dot product among all products of up to `degree` attributes."""

    degree: int = 2
    offset: float = 1.0

    def __post_init__(self) -> None:
        check_whole("degree", self.degree)
        check_number("offset", self.offset)

    def __call__(self, A: Data, B: Data) -> Floats:
        return (linear(A, B) + self.offset) ** self.degree


@dataclass(frozen=True)
class RBF:
    """exp(-gamma · ‖a - b‖²): 1 for equal records, and falling towards 0 with their distance."""

    gamma: float = 1.0

    def __post_init__(self) -> None:
        check_number("gamma", self.gamma, ends="(]")

    def __call__(self, A: Data, B: Data) -> Floats:
        return self._against(np.asarray(B, dtype=float))(np.asarray(A, dtype=float))

    def _against(self, B: Floats) -> Callable[[Floats], Floats]:
        """The kernel with its second argument fixed, and the work on that argument done once."""
        from_rows_of = squared_distances(B)
        return lambda A: np.exp(-self.gamma * np.abs(from_rows_of(A)[0]))


def against(kernel: Kernel, B: Floats) -> Callable[[Floats], Floats]:
    """Any kernel with its second argument fixed."""
    return (
        kernel._against(B)
        if isinstance(kernel, RBF)
        else lambda A: pairwise(kernel, A, B, "kernel")
    )
