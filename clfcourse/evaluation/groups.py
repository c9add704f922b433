"""How a classifier treats each group of records."""

from typing import Any

import numpy as np
import pandas as pd

from ..support.arguments import plain
from ..support.arrays import Data, Ints, Mask
from ..support.columns import as_column, check_lengths, check_order
from ..support.labels import check_positive
from ..support.markup import Report
from . import measures
from .counts import Counts
from .significance import as_matching_labels


def by_group(y: Data, predictions: Data, groups: Data, positive: Any) -> pd.DataFrame:
    """A row for each group: its four counts, and the rates that follow from them.

    `groups` has each record's group. Records with no group get a row of their own.

    >>> table = by_group([1, 0, 1, 0], [1, 1, 0, 0], list("aabb"), positive=1)
    >>> table["selection rate"].to_dict()
    {'a': 1.0, 'b': 0.0}
    """
    is_positive, is_selected = who_is_positive(y, predictions, positive)
    names, group_of_record = checked_groups(groups, y)
    rows = []
    for number in range(len(names)):
        in_group = group_of_record == number
        counts = count(is_positive[in_group], is_selected[in_group])
        rows.append(counts_and_rates(counts))
    return Report(rows, index=names)


def count(is_positive: Mask, is_selected: Mask) -> Counts:
    """The four counts. A record is selected if it is predicted to be positive."""
    return Counts(
        tp=np.sum(is_positive & is_selected),
        fp=np.sum(~is_positive & is_selected),
        fn=np.sum(is_positive & ~is_selected),
        tn=np.sum(~is_positive & ~is_selected),
    )


def counts_and_rates(counts: Counts) -> dict[str, float]:
    """One group's row of the table."""
    return {
        "records": int(counts.total),
        "TP": int(counts.tp),
        "FP": int(counts.fp),
        "FN": int(counts.fn),
        "TN": int(counts.tn),
        "base rate": measures.prevalence(counts),
        "selection rate": measures.coverage(counts),
        "TPR": measures.recall(counts),
        "FPR": measures.false_positive_rate(counts),
        "precision": measures.precision(counts),
        "accuracy": measures.accuracy(counts),
    }


def who_is_positive(y: Data, predictions: Data, positive: Any) -> tuple[Mask, Mask]:
    """Which records really are positive, and which are predicted to be."""
    actual, predicted = as_matching_labels(y=y, predictions=predictions)
    check_positive(positive, sorted({*actual, *predicted}))
    return actual == positive, predicted == positive


def checked_groups(groups: Data, y: Data) -> tuple[pd.Index, Ints]:
    """The groups' names in order, and each record's position among them."""
    column = as_column(groups, "groups")
    check_lengths(y=y, groups=column)
    check_order(y=y, groups=groups)
    numbers, distinct = pd.factorize(column, sort=True, use_na_sentinel=False)
    names = ["(missing)" if pd.isna(name) else plain(name) for name in distinct]
    return pd.Index(names, name=column.name, tupleize_cols=False), numbers
