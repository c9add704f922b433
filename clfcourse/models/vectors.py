"""Records as vectors of numbers, for the models that do geometry."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..support.arguments import require
from ..table import Floats, Mask, Schema

MOST_CELLS = 25_000_000  # of 0/1 columns, once an attribute has over 100 values: 200 MB of floats


def known_mean(X: Floats) -> Floats:
    """The mean of each column's known values; 0 for a column that has none."""
    return np.nansum(X, axis=0) / np.maximum((~np.isnan(X)).sum(axis=0), 1)


def origin_and_unit(X: Floats, scale: str | None) -> tuple[Floats, Floats]:
    """What to subtract from each column and what to divide it by. A constant column is not divided."""
    low, high = np.nan_to_num(np.fmin.reduce(X)), np.nan_to_num(np.fmax.reduce(X))
    if scale == "range":
        return low, np.where(high > low, high - low, 1)
    if scale == "standard":
        mean = known_mean(X)
        return mean, np.where(high > low, np.sqrt(known_mean((X - mean) ** 2)), 1)
    return np.zeros_like(low), np.ones_like(low)


@dataclass(frozen=True, eq=False)
class Vectoriser:
    """Scaled numbers first, then a 0/1 column for each nominal value; all learned from training data.

    A missing number becomes the training mean. A missing or unseen nominal value switches no column on.
    """

    schema: Schema
    mean: Floats
    origin: Floats
    unit: Floats

    @classmethod
    def of(cls, schema: Schema, X: Floats, scale: str | None) -> Self:
        numbers = X[:, schema.numeric]
        return cls(schema, known_mean(numbers), *origin_and_unit(numbers, scale))

    @property
    def names(self) -> list[str]:
        numeric = [str(a.name) for a in self.schema.attributes if a.values is None]
        return numeric + [
            f"{a.name} = {value}"
            for a in self.schema.attributes
            for value in a.values or ()
        ]

    def __call__(self, X: Floats) -> Floats:
        return np.hstack(
            [(self.numbers(X) - self.origin) / self.unit, *self.indicators(X)]
        )

    def numbers(self, X: Floats) -> Floats:
        """The numeric attributes, filled in but not yet scaled."""
        numbers = X[:, self.schema.numeric]
        return np.where(np.isnan(numbers), self.mean, numbers)

    def indicators(self, X: Floats) -> list[Mask]:
        """For each nominal attribute, records × its values."""
        sizes = self.schema.sizes
        require(
            sizes.max() <= 100 or len(X) * sizes.sum() <= MOST_CELLS,
            f"Column {self.schema.names[sizes.argmax()]!r} has {sizes.max():,} distinct values: too many to "
            f"give each a column of its own over {len(X):,} rows. If it is an identifier, drop it.",
        )
        return [X[:, [j]] == np.arange(sizes[j]) for j in np.flatnonzero(sizes)]


def pairwise(
    function: Callable[[Floats, Floats], Floats], A: Floats, B: Floats, name: str
) -> Floats:
    """Call a distance or a kernel, which may be a student's own, and check what comes back."""
    matrix = np.asarray(function(A, B), dtype=float)
    if matrix.shape != (len(A), len(B)):
        raise ValueError(
            f"{name}(A, B) must give a matrix of shape (rows of A, rows of B), not {matrix.shape}."
        )
    require(
        np.isfinite(matrix).all(), f"{name}(A, B) gave a value that is NaN or infinite."
    )
    return matrix


def squared_distances(B: Floats) -> Callable[[Floats], tuple[Floats, Floats]]:
    """A function from A to its rows' squared distances from B's, and a bound on each row's rounding error.

    ‖a - b‖² = ‖a‖² - 2 a·b + ‖b‖² is one matrix product. Centring first keeps the three terms small.
    """
    centre = B.mean(axis=0)
    lengths = ((B - centre) ** 2).sum(axis=1)
    right, longest = (
        np.vstack([-2 * (B - centre).T, np.ones(len(B)), lengths]).copy("C"),
        lengths.max(),
    )

    def from_rows_of(A: Floats) -> tuple[Floats, Floats]:
        own = ((A - centre) ** 2).sum(axis=1)
        return np.column_stack([A - centre, own, np.ones(len(A))]) @ right, 1e-15 * len(
            right
        ) * (own + longest)

    return from_rows_of
