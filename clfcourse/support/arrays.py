"""Names for the kinds of array, and a few small operations on arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .formulas import as_given, formula

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]  # True or False for each entry
Labels = NDArray[Any]  # class labels, as the user wrote them
Data = Any  # whatever the user passed: a DataFrame, a Series, an array or a list
Value = Any  # one number, or an array of numbers

# Too small to change any real count or probability. Added to 0, it keeps a division
# or a logarithm finite, so that 0/0 and 0 · log 0 both come to 0.
TINY = 1e-300


@formula(as_given)
def shares(weights: Floats) -> Floats:
    """Each weight divided by the total of its row. A row of zeros stays zeros.

    >>> shares(np.array([3.0, 1.0])).tolist()
    [0.75, 0.25]
    """
    total = weights.sum(axis=-1, keepdims=True)
    return weights / (total + TINY)


def varies(X: Floats) -> Mask:
    """Whether each column's known values differ by more than rounding errors.

    >>> varies(np.array([[0.3, 1.0], [0.1 + 0.2, 2.0]])).tolist()
    [False, True]
    """
    # fmin and fmax pass over missing values.
    least = np.fmin.reduce(X)
    greatest = np.fmax.reduce(X)
    return greatest - least > 1e-14 * np.abs(greatest)


def one_hot(codes: Ints, size: int) -> Mask:
    """Records × `size`: True in the column that each record's code names.

    >>> one_hot(np.array([2, 0]), 3).astype(int).tolist()
    [[0, 0, 1], [1, 0, 0]]
    """
    # Built column by column, since NumPy is slow along a short last axis.
    columns = np.arange(size)[:, None] == codes
    return columns.T


def count_pairs(
    first: Ints, second: Ints, shape: tuple[int, int], weights: Floats | None = None
) -> Any:
    """A table whose entry [i, j] counts the places where first = i and second = j.

    With `weights`, it adds up those in place of counting.

    >>> count_pairs(np.array([0, 0, 1]), np.array([1, 1, 0]), (2, 2)).tolist()
    [[0, 2], [1, 0]]
    """
    n_rows, n_columns = shape
    cells = first * n_columns + second  # the cells are numbered row by row
    totals = np.bincount(cells.ravel(), weights, minlength=n_rows * n_columns)
    return totals.reshape(shape)


def chunks(n_items: int, numbers_each: int, most_numbers: int) -> list[slice]:
    """Slices that divide some items into chunks of at most `most_numbers` numbers.

    Working on a chunk at a time bounds the memory. A chunk has at least one item.

    >>> chunks(5, numbers_each=10, most_numbers=30)
    [slice(0, 3, None), slice(3, 6, None)]
    """
    size = max(1, most_numbers // max(1, numbers_each))
    return [slice(start, start + size) for start in range(0, n_items, size)]
