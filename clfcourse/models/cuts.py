"""The best place to cut a numeric attribute in two. Every tree uses this search.

A split's gain is the impurity before it, less the mean impurity of its branches.
"""

from dataclasses import dataclass

import numpy as np

from ..support.arrays import Floats, Ints, chunks
from ..table import sort_columns, take_rows
from .impurity import Impurity
from .nodes import NodeRecords
from .splits import Split, midpoint

ROUNDING = 1e-12  # gains that differ by less than this are equal
CHUNK = 20_000  # numbers scored at once: few enough to stay in the processor's cache


@dataclass(slots=True)
class Candidate:
    """The best split on one attribute."""

    split: Split
    gain: float
    score: float  # what the tree chooses by, usually the gain; -inf rules it out
    sizes: list[float]  # the weight of the records in each branch
    rivals: Floats  # the gain of each way to split the attribute; -inf if not allowed


def gain_of_each_cut(
    values: Floats, Y: Floats, impurity: Impurity, least: float
) -> tuple[Floats, Floats]:
    """For a cut after each record: the fall in total impurity, and the left's size.

    `values` is records × attributes, and each column is sorted. Y is records ×
    attributes × classes, in the same order. Each branch must weigh `least` or more.
    """
    left = Y.cumsum(axis=0)  # the class counts up to each record
    right = left[-1] - left
    n_left = left.sum(axis=2)
    n_right = n_left[-1] - n_left
    after = n_left * impurity(left) + n_right * impurity(right)
    before = after[-1]  # a cut after the last record divides nothing
    gain = before - after

    is_allowed = np.minimum(n_left, n_right) >= least
    is_allowed[:-1] &= values[:-1] < values[1:]  # no cut between equal values
    return np.where(is_allowed, gain, -np.inf), n_left


def best_cuts(
    records: NodeRecords,
    attributes: list[int],
    impurity: Impurity,
    least: float,
    missing_as: float | None = None,
) -> list[Candidate]:
    """The best cut of each of these numeric attributes, if it has any.

    A missing value counts as the number `missing_as`. By default it takes no part, and
    so, as in C4.5, the gain falls with the share of the values that are missing.
    """
    found = []
    for chunk in chunks(len(attributes), records.Y.size, CHUNK):
        some = attributes[chunk]
        values, Y = in_sorted_order(records, some, missing_as)
        gains, n_left = gain_of_each_cut(values, Y, impurity, least)
        gains /= records.weight
        for column, row in enumerate(first_of_best(gains).tolist()):
            gain = gains.item(row, column)
            if gain == -np.inf:
                continue
            threshold = midpoint(values.item(row, column), values.item(row + 1, column))
            size_left = n_left.item(row, column)
            sizes = [size_left, n_left.item(-1, column) - size_left]
            split = Split(some[column], threshold)
            found.append(Candidate(split, gain, gain, sizes, gains[:, column]))
    return found


def first_of_best(gains: Floats) -> Ints:
    """The row of the highest gain in each column; of equals, the first."""
    is_best = gains >= gains.max(axis=0) - ROUNDING
    return is_best.argmax(axis=0)


def in_sorted_order(
    records: NodeRecords, attributes: list[int], missing_as: float | None
) -> tuple[Floats, Floats]:
    """The `values` and the Y that `gain_of_each_cut` takes."""
    if missing_as is not None:
        values = records.values(attributes)
        order, values = sort_columns(np.where(np.isnan(values), missing_as, values))
    elif len(records.rows) == len(records.table):  # boosting asks for this many times
        order, values = records.table.in_order(attributes)
    else:
        order, values = sort_columns(records.values(attributes))
    Y = take_rows(records.Y, order)
    if missing_as is None and not records.table.with_gaps.isdisjoint(attributes):
        Y[np.isnan(values)] = 0
    return values, Y
