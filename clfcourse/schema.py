"""The one place where a DataFrame, an array or a list becomes typed columns.

Every learner sees one matrix of floats, records × attributes. A numeric attribute
keeps its numbers. A nominal attribute holds codes: its values are sorted, and numbered
from 0. A missing value is NaN.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd

from .support.arguments import listed, plain, require
from .support.arrays import Data, Floats, Ints, Labels, Mask, chunks
from .support.columns import is_sparse, to_floats
from .support.labels import UNSEEN

MOST_CELLS = 25_000_000  # in a table that the library must build: 200 MB of floats

# What pandas calls columns of numbers, and columns of dates or times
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
    """Records as a DataFrame. Columns without names are called x0, x1, ..."""
    if isinstance(X, pd.DataFrame):
        frame = X
    elif has_names(X):
        holds_columns = any(map(pd.api.types.is_list_like, X.values()))
        frame = pd.DataFrame(X if holds_columns else [X])
    else:
        frame = pd.DataFrame(as_rows(X), copy=False)
        frame.columns = [f"x{j}" for j in frame.columns]
    if not frame.columns.is_unique:
        repeated = frame.columns[frame.columns.duplicated()]
        raise ValueError(f"X has more than one column named {listed(repeated)}.")
    return frame


def as_rows(X: Data) -> Data:
    """An array or a list of rows, checked. A sparse matrix is made dense."""
    if hasattr(X, "__array__") and not hasattr(X, "shape"):
        X = np.asarray(X)
    shape = X.shape if hasattr(X, "shape") else np.array(X, dtype=object).shape
    require(shape != (0,), "X has no rows.")
    require(
        len(shape) == 2,
        f"X must be a table with one row for each record, but has shape {shape}. "
        "For a list of texts, use cc.MultinomialNaiveBayes.",
    )
    if not is_sparse(X):
        return X
    n_cells = shape[0] * shape[1]
    require(
        n_cells <= MOST_CELLS,
        f"X is sparse, and would have {n_cells:,} cells when made dense. The limit is "
        f"{MOST_CELLS:,}. Use fewer rows or columns. Nominal columns need no one-hot "
        "encoding here: pass them as they are.",
    )
    return X.toarray()


def as_number(value: Any) -> float | None:
    """The number that a value is, or that its text spells."""
    try:
        return float(str(value))
    except ValueError:
        return None


def look_measured(values: Sequence[Any]) -> bool:
    """Whether most of a column's distinct values spell numbers with a decimal point."""
    numbers = [as_number(value) for value in values if "." in str(value)]
    return sum(number is not None for number in numbers) > len(values) / 2


def check_is_not_numbers(attribute: "Attribute", has_own_type: bool) -> None:
    """Refuse numbers that have become text, since each would count as a category.

    In a DataFrame, a column has a type of its own, and whole numbers such as "1" and
    "2" are codes. But NumPy turns all of [1, "u"] into text, without being asked.
    """
    values = attribute.values or ()
    is_all_numbers = values and all(as_number(value) is not None for value in values)
    if look_measured(values) or (is_all_numbers and not has_own_type):
        raise ValueError(
            f"Column {attribute.name!r} holds numbers as text ({listed(values, 3)}). "
            "Pass a DataFrame in which this column has the right type: "
            'pd.to_numeric(column, errors="coerce") for numbers, or '
            'column.astype("category") for categories.'
        )


def type_name(value: Any) -> str:
    if isinstance(value, str):
        return "text"
    return "numbers" if isinstance(plain(value), Real) else type(value).__name__


def spelling(value: Any) -> str:
    """One spelling for values that differ only in type, such as 1, 1.0 and "01"."""
    number = as_number(value)
    return str(value).lower() if number is None else str(number)


def sort_key(value: Any) -> tuple[str, Any]:
    """An order for a column's values, even if they are of several types."""
    return type_name(value), value if isinstance(value, Real) else str(value)


def check_types(name: Hashable, known: Iterable[Any], asked: Iterable[Any]) -> None:
    """Refuse nominal values that would count as unseen only because of their type.

    That is so if a known value has come back as another type, as "1" and 1, or if
    the whole column has another type. `asked` holds no missing values.
    """
    known = list(known)
    asked = list(asked)
    known_types = set(map(type_name, known))
    strangers = [value for value in asked if type_name(value) not in known_types]
    if not known or not strangers:
        return
    respelled = set(map(spelling, strangers)) & set(map(spelling, known))
    if respelled or len(strangers) == len(asked):
        raise ValueError(
            f"Column {name!r} holds {type_name(strangers[0])} "
            f"({listed(strangers, 3)}), but the model knows it as "
            f"{type_name(known[0])} ({listed(known, 3)}), so these values would never "
            "match. Give the column the same type as before."
        )


@dataclass(frozen=True)
class Attribute:
    """A column's name and, if it is nominal, its values in sorted order."""

    name: Hashable
    values: tuple[Any, ...] | None = None

    @classmethod
    def of(cls, column: pd.Series) -> Self:
        """Numbers are numeric. Text, categories and booleans are nominal.

        So is a column in which every value is missing.
        """
        kind = pd.api.types.infer_dtype(column, skipna=True)
        require(
            kind not in TIME_KINDS,
            f"Column {column.name!r} holds dates or times. "
            "Turn them into numbers or drop the column.",
        )
        if kind in NUMBER_KINDS and has_a_value(column):
            return cls(column.name)
        values = [plain(value) for value in column.unique() if not pd.isna(value)]
        is_ordered = getattr(column.dtype, "ordered", False)  # an ordered category
        order = column.cat.categories.get_loc if is_ordered else sort_key
        return cls(column.name, tuple(sorted(values, key=order)))

    @cached_property
    def codes(self) -> dict[Any, int]:
        """The code of each nominal value."""
        return {value: code for code, value in enumerate(self.values or ())}

    def encode(self, column: pd.Series) -> Floats:
        """A column as numbers. A value that training did not have becomes UNSEEN."""
        if self.values is None:
            return to_floats(column, f"Column {self.name!r}")
        which, distinct = factorize(column)
        codes = [self.codes.get(value, UNSEEN) for value in distinct.tolist()]
        if UNSEEN in codes:
            check_types(self.name, self.values, column.dropna().unique())
        # `which` is -1 for a missing value, and that picks the last entry: NaN.
        return np.array([*codes, np.nan])[which]

    def decode(self, codes: Floats) -> Labels:
        """An encoded column as its values again. Missing and unseen become None."""
        if self.values is None:
            return codes
        values = pd.Series([*self.values, None], dtype=object).to_numpy()
        return values[np.nan_to_num(codes, nan=UNSEEN).astype(int)]

    def show(self, code: float) -> str:
        """One encoded value, in words."""
        if np.isnan(code):
            return "missing"
        if self.values is None:
            return f"{code:.10g}"
        if code == UNSEEN:
            return "unseen"
        return str(self.values[int(code)])


def has_a_value(column: pd.Series) -> bool:
    # The first entry nearly always settles it, and then the rest need not be read.
    return bool(pd.notna(column.iloc[0]) or column.notna().any())


def factorize(column: pd.Series) -> tuple[Ints, Data]:
    """Each entry's position among the distinct values (-1 if missing), and those."""
    if isinstance(column.dtype, pd.CategoricalDtype):  # pandas has them already
        return column.array.codes, column.array.categories
    return column.array.factorize()


def has_names(X: Data) -> bool:
    # One kind of sparse matrix is a dict too.
    return isinstance(X, (pd.DataFrame, Mapping)) and not is_sparse(X)


def is_finite_floats(X: Data) -> bool:
    """Whether X is a matrix of floats with no gaps, which needs nothing but copying."""
    is_matrix = type(X) is np.ndarray and X.ndim == 2 and X.size > 0
    return bool(is_matrix and X.dtype == float and np.isfinite(X).all())


@dataclass(frozen=True)
class Schema:
    """The attributes of the training data, by which all later data is read."""

    attributes: tuple[Attribute, ...]
    named: bool = True  # whether the user gave the names
    sparse: bool = False  # whether the data came as a sparse matrix

    @classmethod
    def of(cls, X: Data) -> Self:
        if is_finite_floats(X):
            attributes = [Attribute(f"x{j}") for j in range(X.shape[1])]
            return cls(tuple(attributes), named=False)
        frame = as_frame(X)
        require(len(frame) > 0, "X has no rows.")
        require(frame.shape[1] > 0, "X has no columns.")
        attributes = []
        for _, column in frame.items():
            attributes.append(Attribute.of(column))
            if not isinstance(column.dtype, pd.CategoricalDtype):
                check_is_not_numbers(attributes[-1], has_own_type=has_names(X))
        return cls(tuple(attributes), has_names(X), is_sparse(X))

    @cached_property
    def names(self) -> list[Hashable]:
        return [attribute.name for attribute in self.attributes]

    @cached_property
    def position(self) -> dict[Hashable, int]:
        """The column of each attribute, by name."""
        return {name: j for j, name in enumerate(self.names)}

    @cached_property
    def numeric(self) -> Mask:
        """Whether each attribute is numeric."""
        return np.array([attribute.values is None for attribute in self.attributes])

    @cached_property
    def sizes(self) -> Ints:
        """How many values each nominal attribute has; 0 for a numeric one."""
        return np.array([len(attribute.values or ()) for attribute in self.attributes])

    @cached_property
    def numeric_columns(self) -> Ints:
        return np.flatnonzero(self.numeric)

    @cached_property
    def nominal_columns(self) -> Ints:
        """The nominal columns, without those in which every value is missing."""
        return np.flatnonzero(self.sizes)

    def numeric_and_nominal(self, columns: list[int]) -> tuple[list[int], list[int]]:
        """These columns, parted by their kind."""
        numeric = [j for j in columns if self.attributes[j].values is None]
        nominal = [j for j in columns if self.attributes[j].values]
        return numeric, nominal

    def select(self, X: Data) -> pd.DataFrame:
        """The training columns of X: by name if both have names, else by position."""
        frame = as_frame(X)
        absent = [name for name in self.names if name not in frame.columns]
        by_name = self.named and has_names(X)
        if absent and by_name:
            raise ValueError(f"X has no column {listed(absent)}.")
        # Without names, nothing says which columns are the extra ones. The 0, 1, 2, ...
        # that pandas gives to the columns of an array are only their positions.
        is_numbered = self.names == list(range(len(self.names)))
        require(
            frame.shape[1] == len(self.names) or (by_name and not is_numbered),
            f"X has {frame.shape[1]} columns, "
            f"but the training data had {len(self.names)}.",
        )
        if absent or not has_names(X):
            return frame.set_axis(self.names, axis=1)
        return frame

    def encode(self, X: Data) -> Floats:
        """The matrix that learners see: records × attributes.

        It is stored column by column, since learners read one attribute at a time.
        """
        if is_finite_floats(X) and X.shape[1] == len(self.names) and self.numeric.all():
            matrix = np.empty(X.shape, order="F")
            # A few rows at a time stay in the processor's cache while they are copied.
            for rows in chunks(len(X), X.shape[1], most_numbers=40_000):
                matrix[rows] = X[rows]
            return matrix
        frame = self.select(X)
        matrix = np.empty((len(frame), len(self.names)), order="F")
        for j, attribute in enumerate(self.attributes):
            matrix[:, j] = attribute.encode(frame[attribute.name])
        return matrix

    def decode(self, X: Floats) -> pd.DataFrame:
        """Back from the matrix to the values as they were given."""
        columns = {}
        for attribute, column in zip(self.attributes, X.T):
            columns[attribute.name] = attribute.decode(column)
        return pd.DataFrame(columns)
