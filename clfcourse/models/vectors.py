"""Records as vectors of numbers, for the models that use geometry."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..schema import MOST_CELLS, Schema
from ..support.arguments import require
from ..support.arrays import Data, Floats, Mask, chunks, varies

MANY_VALUES = 100  # if an attribute has more, a limit on rows × values applies


def known_mean(X: Floats) -> Floats:
    """The mean of each column's known values; 0 for a column that has none."""
    n_known = np.count_nonzero(~np.isnan(X), axis=0)
    return np.nansum(X, axis=0) / np.maximum(n_known, 1)


def origin_and_unit(X: Floats, scale: str | None) -> tuple[Floats, Floats]:
    """What to subtract from each column, and what to divide it by.

    A constant column is divided by 1.
    """
    # fmin and fmax pass over missing values.
    least = np.nan_to_num(np.fmin.reduce(X))
    greatest = np.nan_to_num(np.fmax.reduce(X))
    is_varying = varies(X)
    if scale == "range":
        return least, np.where(is_varying, greatest - least, 1)
    if scale == "standard":
        mean = known_mean(X)
        variance = known_mean((X - mean) ** 2)
        return mean, np.where(is_varying, np.sqrt(variance), 1)
    return np.zeros_like(least), np.ones_like(least)


@dataclass(frozen=True, eq=False)
class Vectoriser:
    """Makes vectors: first the scaled numbers, then a 0/1 entry for each nominal value.

    That is called one-hot encoding. All of it is learned from the training data. A
    missing number becomes the training mean. A missing or unseen nominal value has 0
    in every entry of its attribute.
    """

    schema: Schema
    mean: Floats  # each of these three has an entry for each numeric attribute
    origin: Floats
    unit: Floats

    @classmethod
    def of(cls, schema: Schema, X: Floats, scale: str | None) -> Self:
        numbers = X[:, schema.numeric]
        origin, unit = origin_and_unit(numbers, scale)
        return cls(schema, known_mean(numbers), origin, unit)

    @property
    def names(self) -> list[str]:
        """A name for each entry of a vector."""
        numeric = []
        nominal = []
        for attribute in self.schema.attributes:
            if attribute.values is None:
                numeric.append(str(attribute.name))
            else:
                nominal += [f"{attribute.name} = {value}" for value in attribute.values]
        return numeric + nominal

    def __call__(self, X: Floats) -> Floats:
        """Records × `names`."""
        return np.hstack([self.scaled_numbers(X), *self.indicators(X)])

    def apply(self, function: Callable[[Floats], Floats], X: Floats) -> Floats:
        """A function of the vectors, for a few records at a time to save memory."""
        width = self.schema.sizes.sum() + len(self.mean)
        parts = chunks(max(1, len(X)), width, most_numbers=1_000_000)
        return np.concatenate([function(self(X[rows])) for rows in parts])

    def scaled_numbers(self, X: Floats) -> Floats:
        """Records × numeric attributes, filled in and scaled."""
        numbers = X[:, self.schema.numeric]
        filled = np.where(np.isnan(numbers), self.mean, numbers)
        return (filled - self.origin) / self.unit

    def indicators(self, X: Floats) -> list[Mask]:
        """For each nominal attribute, records × its values."""
        sizes = self.schema.sizes
        if sizes.max() > MANY_VALUES and len(X) * sizes.sum() > MOST_CELLS:
            name = self.schema.names[sizes.argmax()]
            raise ValueError(
                f"Column {name!r} has {sizes.max():,} distinct values: too many to "
                f"give each a column of its own over {len(X):,} rows. "
                "If it is an identifier, drop it."
            )
        return [X[:, [j]] == np.arange(sizes[j]) for j in self.schema.nominal_columns]


def as_points(A: Data, B: Data) -> tuple[Floats, Floats]:
    """The arguments of a distance or a kernel as matrices: a row for each point."""
    A = np.array(A, dtype=float, ndmin=2, copy=None)
    B = np.array(B, dtype=float, ndmin=2, copy=None)
    if A.shape[1] != B.shape[1]:
        raise ValueError(f"A has {A.shape[1]} columns, but B has {B.shape[1]}.")
    return A, B


def pairwise(
    function: Callable[[Floats, Floats], Floats], A: Floats, B: Floats, name: str
) -> Floats:
    """Call a distance or a kernel, which may be a student's, and check its answer."""
    matrix = np.asarray(function(A, B), dtype=float)
    if matrix.shape != (len(A), len(B)):
        raise ValueError(
            f"{name}(A, B) must give a matrix of shape (rows of A, rows of B), "
            f"not {matrix.shape}."
        )
    require(
        np.isfinite(matrix).all(),
        f"{name}(A, B) gave a value that is NaN or infinite.",
    )
    return matrix
