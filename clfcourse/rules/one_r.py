"""1R: the best rules that test only one attribute, after Holte (1993)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..models.splits import midpoint
from ..schema import Attribute
from ..support.arrays import Floats, Ints, count_pairs
from ..support.parameters import whole
from ..table import Records
from .learner import RuleLearner
from .rule import Condition, Rule


class Group(NamedTuple):
    """The records that have one value of an attribute, or lie in one interval."""

    conditions: list[Condition]
    class_counts: Ints

    @property
    def errors(self) -> int:
        """The records that are not of the group's commonest class."""
        return self.class_counts.sum() - self.class_counts.max()


@dataclass(kw_only=True, eq=False, repr=False)
class OneR(RuleLearner):
    """Give each value its commonest class, and keep the attribute with fewest errors.

    Missing is a value like any other. Numbers are cut into intervals, each with at
    least `min_bucket` records of its commonest class. `errors_` has the training
    errors of every attribute.

    >>> from clfcourse import load
    >>> OneR().fit(*load("weather")).attribute_
    'outlook'
    """

    min_bucket: int = whole(6)

    def _learn(self, records: Records) -> None:
        names = records.schema.names
        groups_by_attribute = []
        errors = []
        for j in range(len(names)):
            groups = groups_of(records, j, self.min_bucket)
            groups_by_attribute.append(groups)
            errors.append(sum(group.errors for group in groups))
        best = int(np.argmin(errors))
        self.errors_ = pd.Series(errors, names, name="errors")
        self.attribute_ = names[best]

        rules = []
        for group in groups_by_attribute[best]:
            label = records.classes[group.class_counts.argmax()]
            rules.append(Rule(group.conditions, label))
        if len(rules) == 1:  # it covers everything, and the default says the same
            rules = []
        self._adopt(rules, records)


def groups_of(records: Records, j: int, min_bucket: int) -> list[Group]:
    """The groups into which attribute j divides the records."""
    attribute = records.schema.attributes[j]
    column = records.X[:, j]
    n_classes = len(records.classes)
    is_known = ~np.isnan(column)

    groups = []
    if not is_known.all():  # first, because a single interval would cover them too
        counts = np.bincount(records.y[~is_known], minlength=n_classes)
        groups.append(Group([Condition(attribute.name, "is missing")], counts))
    if not is_known.any():
        return groups

    values, which = np.unique(column[is_known], return_inverse=True)
    table = count_pairs(which, records.y[is_known], (len(values), n_classes))
    if attribute.values is None:
        return groups + intervals(attribute, values, table, min_bucket)
    for value, counts in zip(attribute.decode(values), table):
        groups.append(Group([Condition(attribute.name, "==", value)], counts))
    return groups


def intervals(
    attribute: Attribute, values: Floats, table: Ints, min_bucket: int
) -> list[Group]:
    """A group for each interval. `table` is the rising `values` × classes."""
    starts = interval_starts(table.tolist(), min_bucket)
    ends = [*starts[1:], len(values)]
    groups = []
    for start, end in zip(starts, ends):
        conditions = []
        if start > 0:
            lower_bound = midpoint(values[start - 1], values[start])
            conditions.append(Condition(attribute.name, ">", lower_bound))
        if end < len(values):
            upper_bound = midpoint(values[end - 1], values[end])
            conditions.append(Condition(attribute.name, "<=", upper_bound))
        groups.append(Group(conditions, table[start:end].sum(axis=0)))
    return groups


def interval_starts(table: list[list[int]], min_bucket: int) -> list[int]:
    """Where each interval begins. `table` has the class counts of each rising value.

    A bucket joins the interval before it, if that interval's class is as common in
    the bucket as any other.
    """
    starts = []
    current_class = None
    start = 0
    while start < len(table):
        bucket, end = fill_bucket(table, start, min_bucket)
        if current_class is None or bucket[current_class] < max(bucket):
            starts.append(start)
            current_class = bucket.index(max(bucket))
        start = end
    return starts


def fill_bucket(
    table: list[list[int]], start: int, min_bucket: int
) -> tuple[list[int], int]:
    """The class counts of the bucket that begins at `start`, and where it ends.

    It takes values until some class has `min_bucket` records, and then goes on for as
    long as the values have only that class.
    """
    bucket = [0] * len(table[start])
    for position in range(start, len(table)):
        counts = table[position]
        most = max(bucket)
        has_other_classes = counts[bucket.index(most)] < sum(counts)
        if most >= min_bucket and has_other_classes:
            return bucket, position
        bucket = [so_far + more for so_far, more in zip(bucket, counts)]
    return bucket, len(table)
