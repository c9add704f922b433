"""Records that have been encoded, and are ready for a learner."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from .schema import Schema
from .support.arguments import require
from .support.arrays import Data, Floats, Ints, Labels
from .support.columns import as_numbers, check_lengths, check_order
from .support.labels import encode_labels


@dataclass(frozen=True, eq=False)
class Table:
    """Encoded records. The library's learners take this wherever they take X.

    So an ensemble can encode and sort its records once, for all its members.
    """

    schema: Schema
    X: Floats  # records × attributes, stored column by column
    _sorted: dict[tuple[int, ...], tuple[Ints, Floats]] = field(default_factory=dict)

    @classmethod
    def of(cls, X: Data, schema: Schema | None = None) -> "Table":
        """Encode X, by the schema of the training data if that is given."""
        if isinstance(X, Table):
            return X
        schema = schema or Schema.of(X)
        return cls(schema, schema.encode(X))

    @property
    def shape(self) -> tuple[int, ...]:
        return self.X.shape

    def __len__(self) -> int:
        return len(self.X)

    def __getitem__(self, rows: Ints) -> "Table":
        return Table(self.schema, take_rows(self.X, rows))

    @cached_property
    def with_gaps(self) -> set[int]:
        """The columns that have a missing value."""
        return set(np.flatnonzero(np.isnan(self.X).any(axis=0)).tolist())

    def in_order(self, columns: list[int]) -> tuple[Ints, Floats]:
        """`sort_columns` of these columns, which is done only once."""
        key = tuple(columns)
        if key not in self._sorted:
            self._sorted[key] = sort_columns(self.X[:, columns])
        return self._sorted[key]


def take_rows(X: Floats, rows: Ints) -> Floats:
    """X[rows], but still stored column by column.

    NumPy sorts a column, or adds up a short row, many times faster that way.
    """
    return X.T.take(rows.T, axis=1).T


def sort_columns(X: Floats) -> tuple[Ints, Floats]:
    """Each column's rows in order of their values, and those values. NaN comes last."""
    columns = X.T.copy()
    order = columns.argsort()
    columns.sort()
    return order.T, columns.T


@dataclass(frozen=True, eq=False)
class Records:
    """Labelled, weighted training records."""

    table: Table
    classes: Labels
    y: Ints  # each record's class, as a position in `classes`
    weights: Floats
    groups: Ints | None = None  # for a learner that sets some records aside

    @classmethod
    def of(cls, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """Check and encode what the user passed to `fit`.

        A record of weight 0 is left out.
        """
        table = Table.of(X)
        classes, codes = encode_labels(y)
        check_lengths(X=table, y=codes)
        check_order(X=X, y=y, sample_weight=sample_weight)
        if sample_weight is None:
            return cls(table, classes, codes, np.ones(len(codes)))

        weights = as_numbers(sample_weight, "sample_weight")
        check_lengths(X=table, sample_weight=weights)
        require(
            weights.min() >= 0 and weights.sum() > 0,
            "sample_weight must not be negative, nor zero throughout.",
        )
        if weights.all():
            return cls(table, classes, codes, weights)
        kept = np.flatnonzero(weights)
        return cls(table[kept], classes, codes[kept], weights[kept])

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Ints) -> "Records":
        return Records(self.table[rows], self.classes, self.y[rows], self.weights[rows])

    @property
    def schema(self) -> Schema:
        return self.table.schema

    @property
    def X(self) -> Floats:
        """Records × attributes."""
        return self.table.X

    @property
    def class_weights(self) -> Floats:
        """The total weight of each class."""
        totals = np.bincount(self.y, self.weights, minlength=len(self.classes))
        return totals.astype(float, copy=False)
