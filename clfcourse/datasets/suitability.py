"""Whether a column can serve as an attribute, and whether the target holds classes."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..support.arguments import require
from .columns import ID_NAME, Column
from .options import option

NUMBER_NAME = re.compile(r"(?i)(?:^|[\W_])(?:no|nr|key)\.?$")
MANY_CLASSES = 20


def is_unsuitable(column: Column, values: Any) -> bool:
    """Whether a classifier could only memorise it. In doubt, the user must say."""
    if not column.holds_numbers:
        return column.hardly_repeats or (column.role is None and column.holds_dates)
    known = values[~np.isnan(values)]
    if column.role == "numbers" or (known % 1 != 0).any() or not column.hardly_repeats:
        return False
    name = column.name
    if ID_NAME.search(name):
        return True
    steps = np.diff(known)
    are_in_order = (steps > 0).all() or (steps < 0).all()
    count_up = (np.diff(np.unique(known)) == 1).mean() > 0.9
    require(
        not (are_in_order or count_up or NUMBER_NAME.search(name)),
        f"Column {name!r} may only number the records, which would mislead a "
        f"classifier. If it does, use {option('drop', name)}. If it holds quantities, "
        f"use {option('numbers', name)}.",
    )
    return False


def check_classes(y: pd.Series) -> None:
    """Refuse a target that is a quantity or a name, and not a class."""
    distinct = y.nunique()
    is_too_many = distinct > max(MANY_CLASSES, len(y) / 2)
    advice = f"Use {option('target')} to name the column that holds the classes"
    is_numeric = pd.api.types.is_numeric_dtype(y)
    if is_numeric and (distinct > MANY_CLASSES or (y % 1 != 0).any()):
        as_text = f" If each number is a class, use {option('text', y.name)}."
        raise ValueError(
            f"The target {y.name!r} holds quantities ({distinct:,} different numbers), "
            f"which is a regression problem. {advice}, or sort the numbers into a few "
            f"classes.{'' if is_too_many else as_text}"
        )
    require(
        not is_too_many,
        f"The target {y.name!r} has {distinct:,} different values in {len(y):,} rows: "
        f"too many for classes. {advice}.",
    )
