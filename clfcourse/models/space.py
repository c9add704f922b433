"""Records as points, for the methods that look for neighbours."""

from collections.abc import Iterator

import numpy as np

from ..support.arguments import require
from ..support.arrays import Floats, chunks
from ..table import Table
from .distances import Distance
from .vectors import MANY_VALUES, Vectoriser, pairwise

CHUNK = 400_000  # distances held at a time, however many queries there are
MOST_QUERIES = 200  # at a time
MISSING = -2  # a code for a missing nominal value, which is a value like any other
HEIGHT = np.sqrt(0.5)  # two points at this height on different axes are 1 apart


class Space:
    """The training records as points, and the distances of queries from them.

    A number is scaled, and has one axis. A nominal attribute has an axis for each of
    its values, after one for missing values and one for unseen values.
    """

    def __init__(
        self, table: Table, vectoriser: Vectoriser, distance: Distance
    ) -> None:
        self.X = table.X
        self.vectoriser = vectoriser
        self.distance = distance
        self.sizes = table.schema.sizes
        nominal = table.schema.nominal_columns
        self.few_valued = nominal[self.sizes[nominal] <= MANY_VALUES]
        self.many_valued = nominal[self.sizes[nominal] > MANY_VALUES]
        self.points = self.on_fixed_axes(table.X)

    def distances_from(self, X: Floats) -> Iterator[tuple[slice, Floats]]:
        """A few queries at a time: their rows in X, and queries × training records."""
        for rows in chunks(len(X), max(len(self.X), CHUNK // MOST_QUERIES), CHUNK):
            queries, points = self.as_points(X[rows])
            distances = pairwise(self.distance, queries, points, "distance")
            least = distances.min()
            require(least > -1e-12, "distance(A, B) gave a negative distance.")
            if least < 0:  # 1 - cosine, for one, can round to just below 0
                distances = np.maximum(distances, 0)
            yield rows, distances

    def on_fixed_axes(self, X: Floats) -> Floats:
        """The numbers, and the nominal attributes that have few values."""
        parts = [self.vectoriser.scaled_numbers(X)]
        for j in self.few_valued:
            parts.append(on_axes(X[:, j], np.arange(MISSING, self.sizes[j])))
        points = np.asfortranarray(np.hstack(parts))
        return points if points.size else np.zeros((len(X), 1))  # at least one axis

    def as_points(self, X: Floats) -> tuple[Floats, Floats]:
        """Some queries and the training records, on the same axes.

        An attribute of many values gets an axis only for each that these queries have.
        Its other values share one more axis, and stay as far from every query.
        """
        queries = [self.on_fixed_axes(X)]
        points = [self.points]
        for j in self.many_valued:
            asked = np.unique(np.fmax(X[:, j], MISSING))
            for parts, column in (queries, X[:, j]), (points, self.X[:, j]):
                own = on_axes(column, asked)
                parts += [own, HEIGHT - own.sum(axis=1, keepdims=True)]
        if len(points) == 1:
            return queries[0], self.points
        return np.hstack(queries), np.hstack(points)


def on_axes(column: Floats, codes: Floats) -> Floats:
    """Records × codes: HEIGHT on the axis of each record's own value, and else 0."""
    own = np.fmax(column, MISSING)  # fmax replaces NaN
    return HEIGHT * (own[:, None] == codes)
