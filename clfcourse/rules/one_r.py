"""1R: the best rules that test one attribute, after Holte (1993)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..models.splits import midpoint
from ..support.parameters import whole
from ..table import Ints, Records
from .learner import RuleLearner
from .rule import Condition, Rule


@dataclass(kw_only=True, eq=False, repr=False)
class OneR(RuleLearner):
    """Give each value of an attribute its commonest class, and keep the attribute that errs least.

    Missing is a value like any other. Numbers are cut into intervals, each with at least `min_bucket`
    records of its commonest class. `errors_` has every attribute's training errors.

    >>> from clfcourse import load
    >>> OneR().fit(*load("weather")).attribute_
    'outlook'
    """

    min_bucket: int = whole(6)

    def _learn(self, records: Records) -> None:
        tables = [
            value_table(records, j, self.min_bucket)
            for j in range(len(records.schema.names))
        ]
        errors = [
            sum(counts.sum() - counts.max() for _, counts in table) for table in tables
        ]
        best = int(np.argmin(errors))
        self.errors_ = pd.Series(errors, records.schema.names, name="errors")
        self.attribute_ = records.schema.names[best]
        rules = [
            Rule(conditions, self.classes_[counts.argmax()])
            for conditions, counts in tables[best]
        ]
        self._adopt(rules if len(rules) > 1 else [], records)


def value_table(
    records: Records, j: int, min_bucket: int
) -> list[tuple[list[Condition], Ints]]:
    """For each value or interval of one attribute: the conditions that pick it out, and its class counts."""
    attribute, column, n_classes = (
        records.schema.attributes[j],
        records.X[:, j],
        len(records.classes),
    )
    known = ~np.isnan(column)
    values, which = np.unique(column[known], return_inverse=True)
    counts = np.bincount(
        which * n_classes + records.y[known], minlength=len(values) * n_classes
    ).reshape(-1, n_classes)
    if attribute.values is not None or not known.any():
        table = [
            ([Condition(attribute.name, "==", v)], row)
            for v, row in zip(attribute.decode(values), counts)
        ]
    else:
        starts = interval_starts(counts, min_bucket)
        cuts = [midpoint(values[start - 1], values[start]) for start in starts[1:]]
        lower = [[], *([Condition(attribute.name, ">", cut)] for cut in cuts)]
        upper = [*([Condition(attribute.name, "<=", cut)] for cut in cuts), []]
        table = [
            (low + high, row)
            for low, high, row in zip(lower, upper, np.add.reduceat(counts, starts))
        ]
    if not known.all():  # first, since a lone interval has no conditions
        missing = np.bincount(records.y[~known], minlength=n_classes)
        table.insert(0, ([Condition(attribute.name, "is missing")], missing))
    return table


def interval_starts(counts: Ints, min_bucket: int) -> list[int]:
    """Where each interval begins, given the class counts of each distinct value in rising order.

    An interval grows until some class has `min_bucket` records, and on while that class continues.
    Neighbours with the same commonest class are merged.
    """
    starts: list[int] = []
    rows, end, previous = counts.tolist(), 0, None
    while end < len(rows):
        start, bucket = end, [0] * counts.shape[1]
        while end < len(rows) and (
            max(bucket) < min_bucket
            or rows[end][bucket.index(max(bucket))] == sum(rows[end])
        ):
            bucket = [so_far + more for so_far, more in zip(bucket, rows[end])]
            end += 1
        if previous is None or bucket[previous] < max(bucket):
            starts.append(start)
            previous = bucket.index(max(bucket))
    return starts
