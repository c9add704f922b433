"""Arguments that hold one value for each record: reading them, and matching them up."""

from typing import Any

import numpy as np
import pandas as pd

from .arguments import require
from .arrays import Data, Floats, Ints


def as_column(values: Data, name: str) -> pd.Series:
    """One value for each record. A table of one column will do."""
    if hasattr(values, "__array__") and not hasattr(values, "ndim"):
        values = np.asarray(values)
    if not pd.api.types.is_list_like(values, allow_sets=False):
        raise ValueError(f"{name} must be a list, not {values!r}.")
    if not hasattr(values, "ndim"):
        # As objects, or NumPy would turn the 1 in [1, "a"] into "1".
        values = np.array(list(values), dtype=object)
    if values.ndim == 2 and values.shape[1] == 1:
        values = pd.DataFrame(values).iloc[:, 0]
    require(
        values.ndim == 1,
        f"{name} must hold one value for each record, but has shape {values.shape}.",
    )
    require(len(values) > 0, f"{name} is empty: there are no rows.")
    is_text = isinstance(values.dtype, np.dtype) and values.dtype.kind in "OU"
    return pd.Series(values, dtype=object if is_text else None, copy=False)


def is_plain_column(values: Data) -> bool:
    """Whether the values are an array that `as_column` need not check or convert."""
    return type(values) is np.ndarray and values.ndim == 1 and len(values) > 0


def as_numbers(values: Data, name: str) -> Floats:
    """One finite number for each record, none missing."""
    if is_plain_column(values) and values.dtype == float and np.isfinite(values).all():
        return values
    numbers = to_floats(as_column(values, name), name)
    is_missing = np.isnan(numbers)
    if is_missing.any():
        raise ValueError(f"{name} is missing (NaN) at position {is_missing.argmax()}.")
    return numbers


def to_floats(column: pd.Series, name: str) -> Floats:
    """A column of numbers as floats, with NaN where one is missing."""
    if column.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    try:
        numbers = np.ascontiguousarray(column.to_numpy(dtype=float, na_value=np.nan))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers: {error}.") from None
    is_infinite = np.isinf(numbers)
    if is_infinite.any():
        raise ValueError(f"{name} is infinite at position {is_infinite.argmax()}.")
    return numbers


def is_sparse(data: Data) -> bool:
    """Whether this is one of SciPy's sparse matrices."""
    return hasattr(data, "tocsr")


def count_rows(data: Data) -> int:
    return data.shape[0] if is_sparse(data) else len(data)


def check_lengths(**columns: Data) -> None:
    """Require that all the arguments have the same number of rows."""
    lengths = {name: count_rows(column) for name, column in columns.items()}
    if len(set(lengths.values())) > 1:
        described = " and ".join(f"{name} has {n}" for name, n in lengths.items())
        raise ValueError(f"The lengths differ: {described} rows.")


def check_order(**given: Data) -> None:
    """Refuse two pandas objects that have the same row labels in different orders.

    Rows are matched by position, so one of the two was probably sorted or shuffled
    without the other.
    """
    indexes = {
        name: data.index
        for name, data in given.items()
        if isinstance(data, (pd.Series, pd.DataFrame))
    }
    if len(indexes) < 2:
        return
    first, *others = indexes
    for other in others:
        if is_reordered(indexes[first], indexes[other]):
            raise ValueError(
                f"The indexes of {first} and {other} hold the same labels in another "
                "order, so one of them was probably sorted or shuffled alone. To match "
                f"the rows by label, pass {other}.loc[{first}.index]. If they already "
                f"match by position, pass {other}.set_axis({first}.index)."
            )


def is_reordered(a: pd.Index, b: pd.Index) -> bool:
    if len(a) != len(b) or a.equals(b):
        return False
    return bool(a.isin(b).all() and b.isin(a).all())


def take(data: Data, rows: Ints) -> Any:
    """Rows by position, in the same kind of container."""
    if isinstance(data, (pd.DataFrame, pd.Series)):
        return data.iloc[rows]
    if is_sparse(data):
        return data.tocsr()[rows]
    if hasattr(data, "shape"):
        return data[rows]
    return [data[row] for row in rows]
