"""A confidence interval for any measure, by resampling the test records."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..support.arguments import check_function, check_number, check_whole, require
from ..support.arrays import Data
from ..support.columns import check_lengths, check_order, count_rows, is_sparse, take


def bootstrap_interval(
    statistic: Callable[..., float],
    *columns: Data,
    level: float = 0.95,
    random_state: int = 0,
    n_samples: int = 1000,
) -> tuple[float, float]:
    """The percentile bootstrap interval of `statistic(*columns)`, after Efron (1979).

    Each column has an entry for each record, and reaches `statistic` as an array. A
    DataFrame stays one. A sample on which the statistic is undefined is left out, as
    one with no positives is for recall.

    >>> bootstrap_interval(np.mean, [1] * 80 + [0] * 20)
    (0.72, 0.88)
    """
    arrays = checked_columns(statistic, columns, level, random_state, n_samples)
    n_records = count_rows(arrays[0])
    rng = np.random.default_rng(random_state)
    values = []
    for _ in range(n_samples):
        rows = rng.integers(n_records, size=n_records)  # drawn with replacement
        sample = [take(array, rows) for array in arrays]  # the same rows of each
        values.append(value_or_nan(statistic, sample))
    values = defined(values)
    tail = (1 - level) / 2  # the share that is left out at each end
    low, high = np.quantile(values, [tail, 1 - tail])
    return float(low), float(high)


def value_or_nan(statistic: Callable[..., float], sample: list[Data]) -> float:
    """It works on all the records, so a sample that it refuses lacks some class."""
    try:
        return statistic(*sample)
    except (ValueError, ZeroDivisionError):
        return np.nan


def defined(values: list[float]) -> list[float]:
    kept = [value for value in values if not np.isnan(value)]
    require(
        len(kept) > len(values) / 2,
        f"The statistic is undefined on {len(values) - len(kept)} of {len(values)} "
        "samples. There are too few records of some class for an interval.",
    )
    return kept


def as_array(column: Data) -> Data:
    """A column as an array. A table keeps its names, and a list its mixed types."""
    if isinstance(column, pd.DataFrame) or is_sparse(column):
        return column
    array = np.asarray(column)
    return np.asarray(column, dtype=object) if array.dtype.kind == "U" else array


def checked_columns(
    statistic: Callable[..., float],
    columns: tuple[Data, ...],
    level: float,
    random_state: int,
    n_samples: int,
) -> list[Data]:
    """Check the arguments, and return the columns in the form that is resampled."""
    check_function("statistic", statistic, "np.mean")
    check_number("level", level, high=1, ends="()")
    check_whole("random_state", random_state, least=0)
    check_whole("n_samples", n_samples)
    require(columns, "After the statistic, pass the columns that it is computed from.")
    given = {f"column {i}": column for i, column in enumerate(columns, start=1)}
    arrays = {name: as_array(column) for name, column in given.items()}
    for name, array in arrays.items():
        require(
            array.ndim > 0 and array.shape[0] > 0,
            f"Each column needs an entry for each record, but {name} is {array!r}. "
            "Pass level and random_state by name.",
        )
    check_lengths(**arrays)
    check_order(**given)
    on_all_records = statistic(*arrays.values())  # a fault in it shows itself here
    require(
        not np.isnan(on_all_records), "The statistic is undefined on these records."
    )
    return list(arrays.values())
