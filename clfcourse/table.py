"""The one place where a DataFrame, an array or a list becomes typed columns.

Every learner sees one float matrix. A numeric attribute keeps its numbers, a nominal attribute holds
the positions of its values in order of first appearance, and a missing value is NaN.
"""

from collections.abc import Hashable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .support.arguments import listed, plain, require

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Labels = NDArray[Any]
Data = Any  # a DataFrame, a Series, an array or a list

UNSEEN = -1  # the code of a nominal value that the training data did not have
NUMBER_KINDS = {"integer", "floating", "mixed-integer-float", "decimal"}
TIME_KINDS = {
    "datetime64",
    "datetime",
    "date",
    "timedelta64",
    "timedelta",
    "period",
    "time",
}


def as_frame(X: Data) -> pd.DataFrame:
    """Records as a DataFrame. Columns that come without names are called x0, x1, ..."""
    if isinstance(X, Mapping):
        X = pd.DataFrame(X if any(map(pd.api.types.is_list_like, X.values())) else [X])
    if not isinstance(X, pd.DataFrame):
        shape = np.shape(X if hasattr(X, "shape") else np.array(X, dtype=object))
        require(shape[:1] != (0,), "X has no rows.")
        require(
            len(shape) == 2,
            f"X must be a table with one row for each record, but has shape {shape}.",
        )
        X = pd.DataFrame(X, copy=False).add_prefix("x")
    require(
        X.columns.is_unique,
        f"X has more than one column named {listed(X.columns[X.columns.duplicated()])}.",
    )
    return X


def as_column(values: Data, name: str) -> pd.Series:
    """One value for each record, none missing. A table of one column will do."""
    require(
        pd.api.types.is_list_like(values, allow_sets=False),
        f"{name} must be a list, not {values!r}.",
    )
    if not hasattr(values, "ndim"):
        values = np.array(
            list(values), dtype=object
        )  # as objects, or NumPy would turn 1 into "1"
    if values.ndim == 2 and values.shape[1] == 1:
        values = pd.DataFrame(values).iloc[:, 0]
    require(
        values.ndim == 1,
        f"{name} must hold one value for each record, but has shape {values.shape}.",
    )
    require(len(values) > 0, f"{name} is empty: there are no rows.")
    is_text = isinstance(values.dtype, np.dtype) and values.dtype.kind in "OU"
    return pd.Series(values, dtype=object if is_text else None, copy=False)


def as_numbers(values: Data, name: str) -> Floats:
    """One finite number for each record."""
    column = as_column(values, name)
    numbers = to_floats(column, name)
    require(
        not np.isnan(numbers).any(),
        f"{name} is missing (NaN) at position {np.isnan(numbers).argmax()}.",
    )
    return numbers


def to_floats(column: pd.Series, name: str) -> Floats:
    """A column of numbers as floats, with NaN where one is missing."""
    try:
        numbers = np.ascontiguousarray(column.to_numpy(dtype=float, na_value=np.nan))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers: {error}.") from None
    if (infinite := np.isinf(numbers)).any():
        raise ValueError(f"{name} is infinite at position {infinite.argmax()}.")
    return numbers


def check_lengths(**columns: Data) -> None:
    """Require one length of all the arguments."""
    lengths = {name: len(column) for name, column in columns.items()}
    described = " and ".join(f"{name} has {length}" for name, length in lengths.items())
    require(len(set(lengths.values())) == 1, f"The lengths differ: {described} rows.")


def sorted_classes(labels: Data, name: str) -> Labels:
    """The distinct labels, sorted, each of the type in which it was given."""
    classes = list(dict.fromkeys(map(plain, labels)))
    fractions = [
        label
        for label in classes
        if isinstance(label, float) and not label.is_integer()
    ]
    require(
        not fractions,
        f"{name} holds fractional numbers ({listed(fractions, 3)}), as scores or a regression target do. "
        "Classification needs class labels.",
    )
    if len(examples := {isinstance(label, str): label for label in classes}) > 1:
        raise ValueError(
            f"Text and numbers are mixed in {name}: {listed(examples.values())}. Use one type."
        )
    return pd.Series(sorted(classes)).to_numpy()


def encode_labels(y: Data, name: str = "y") -> tuple[Labels, Ints]:
    """The sorted classes, and each record's position among them.

    >>> encode_labels(["spam", "ham", "spam"])
    (array(['ham', 'spam'], dtype=object), array([1, 0, 1]))
    """
    codes, distinct = pd.factorize(
        as_column(y, name)
    )  # by hashing: far quicker than sorting text
    require(
        codes.min() >= 0, f"{name} has a missing label at position {codes.argmin()}."
    )
    classes = sorted_classes(distinct, name)
    return classes, positions(distinct, classes)[codes]


def factorise(column: pd.Series) -> tuple[Ints, Data]:
    """Each entry's position among the distinct values, -1 if it is missing; and those values."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array.codes, column.array.categories
    return pd.factorize(column)


def positions(values: Data, among: Data) -> Ints:
    """Where each value stands in `among`, or UNSEEN."""
    place = {value: i for i, value in enumerate(among)}
    return np.array([place.get(value, UNSEEN) for value in values], dtype=np.intp)


def class_position(label: Any, classes: Data) -> int:
    """Where a class that the caller named stands among the classes."""
    require(
        isinstance(label, Hashable),
        f"Name one class, not {label!r}. The classes are {listed(classes)}.",
    )
    position = int(positions([label], classes)[0])
    require(
        position != UNSEEN,
        f"There is no class {label!r}. The classes are {listed(classes)}.",
    )
    return position


def take(data: Data, rows: Ints) -> Data:
    """Rows by position, in the same kind of container."""
    if isinstance(data, pd.DataFrame | pd.Series):
        return data.iloc[rows]
    return data[rows] if hasattr(data, "shape") else [data[row] for row in rows]


@dataclass(frozen=True)
class Attribute:
    """A column's name and, if it is nominal, its values in order of first appearance."""

    name: Hashable
    values: tuple[Any, ...] | None = None

    @classmethod
    def of(cls, column: pd.Series) -> Self:
        """Numbers are numeric; text, categories, booleans and empty columns are nominal."""
        kind = pd.api.types.infer_dtype(column, skipna=True)
        require(
            kind not in TIME_KINDS,
            f"Column {column.name!r} holds dates or times. Turn them into numbers or drop the column.",
        )
        if kind in NUMBER_KINDS and (pd.notna(column.iloc[0]) or column.notna().any()):
            return cls(column.name)
        return cls(
            column.name,
            tuple(plain(value) for value in column.unique() if not pd.isna(value)),
        )

    @cached_property
    def codes(self) -> dict[Any, int]:
        return {value: code for code, value in enumerate(self.values or ())}

    def encode(self, column: pd.Series) -> Floats:
        if self.values is None:
            return to_floats(column, f"Column {self.name!r}")
        found, distinct = factorise(column)
        return np.array(
            [*(self.codes.get(value, UNSEEN) for value in distinct), np.nan]
        )[found]

    def show(self, code: float) -> str:
        """One encoded value, in words."""
        if np.isnan(code):
            return "missing"
        return (
            f"{code:.10g}"
            if self.values is None
            else "unseen"
            if code == UNSEEN
            else str(self.values[int(code)])
        )

    def decode(self, codes: Floats) -> Labels:
        if self.values is None:
            return codes
        values = pd.Series([*self.values, None], dtype=object).to_numpy()
        return values[np.nan_to_num(codes, nan=UNSEEN).astype(int)]


@dataclass(frozen=True)
class Schema:
    """The attributes of the training data, by which all later data is read."""

    attributes: tuple[Attribute, ...]
    named: bool = True

    @classmethod
    def of(cls, X: Data) -> Self:
        frame = as_frame(X)
        require(len(frame) > 0, "X has no rows.")
        require(frame.shape[1] > 0, "X has no columns.")
        attributes = tuple(Attribute.of(column) for _, column in frame.items())
        return cls(attributes, named=isinstance(X, pd.DataFrame | Mapping))

    @cached_property
    def names(self) -> list[Hashable]:
        return [attribute.name for attribute in self.attributes]

    @cached_property
    def position(self) -> dict[Hashable, int]:
        return {name: j for j, name in enumerate(self.names)}

    @cached_property
    def numeric(self) -> Mask:
        return np.array([attribute.values is None for attribute in self.attributes])

    @cached_property
    def sizes(self) -> Ints:
        """How many values each nominal attribute has; 0 for a numeric one."""
        return np.array([len(attribute.values or ()) for attribute in self.attributes])

    def select(self, X: Data) -> pd.DataFrame:
        """The training columns of X: by name where both sides have names, otherwise by position."""
        frame = as_frame(X)
        absent = [name for name in self.names if name not in frame.columns]
        if not absent:
            return frame
        require(
            not (self.named and isinstance(X, pd.DataFrame | Mapping)),
            f"X has no column {listed(absent)}.",
        )
        width = len(self.names)
        require(
            frame.shape[1] == width,
            f"X has {frame.shape[1]} columns, but the training data had {width}.",
        )
        return frame.set_axis(self.names, axis=1)

    def encode(self, X: Data) -> Floats:
        """The matrix that learners see: rows × attributes, each column contiguous in memory."""
        frame = self.select(X)
        columns = np.empty((len(self.names), len(frame)))
        is_plain = (
            type(X) is np.ndarray
            and X.dtype == float
            and not self.named
            and self.numeric.all()
        )
        if is_plain and not np.isinf(X).any():
            for start in range(
                0, len(X), 2000
            ):  # to transpose a block at a time reads the memory only once
                columns[:, start : start + 2000] = X[start : start + 2000].T
            return columns.T
        for j, attribute in enumerate(self.attributes):
            columns[j] = attribute.encode(frame[attribute.name])
        return columns.T

    def decode(self, X: Floats) -> pd.DataFrame:
        """Back from the matrix to the values as they were given."""
        return pd.DataFrame(
            {a.name: a.decode(column) for a, column in zip(self.attributes, X.T)}
        )


@dataclass(frozen=True, eq=False)
class Records:
    """Labelled, weighted training records, ready for a learner."""

    schema: Schema
    classes: Labels
    X: Floats
    y: Ints
    weights: Floats

    @classmethod
    def of(cls, X: Data, y: Data, sample_weight: Data = None) -> Self:
        schema = Schema.of(X)
        matrix, (classes, codes) = schema.encode(X), encode_labels(y)
        check_lengths(X=matrix, y=codes)
        if sample_weight is None:
            return cls(schema, classes, matrix, codes, np.ones(len(codes)))
        weights = as_numbers(sample_weight, "sample_weight")
        check_lengths(X=matrix, sample_weight=weights)
        require(
            weights.min() >= 0 < weights.sum(),
            "sample_weight must not be negative, nor zero throughout.",
        )
        return cls(schema, classes, matrix, codes, weights)

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Ints) -> Self:
        return self.part(rows, self.weights[rows])

    def part(self, rows: Ints, weights: Floats) -> Self:
        """Some of the records, with weights of their own."""
        return type(self)(
            self.schema,
            self.classes,
            self.X.T.take(rows, axis=1).T,
            self.y[rows],
            weights,
        )

    def reweighted(self, weights: Floats) -> Self:
        """The same records under other weights. What has been sorted stays sorted."""
        twin = copy(self)
        vars(twin)["weights"] = weights
        return twin

    @cached_property
    def sorted_numbers(self) -> tuple[Ints, Floats]:
        """For each numeric attribute, the rows from its least value to its greatest, and those values.

        Missing values come last, and have the row -1.
        """
        values = self.X.T[self.schema.numeric]
        order = values.argsort(axis=1)
        values.sort(axis=1)
        order[np.isnan(values)] = -1
        return order, values

    @property
    def class_weights(self) -> Floats:
        """The total weight of each class."""
        return np.bincount(self.y, self.weights, len(self.classes)).astype(
            float, copy=False
        )
