"""Learn-One-Rule from the specific to the general.

It starts with a rule that describes one record, the seed, and widens that rule.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ..support.arrays import Ints
from .candidates import Quality
from .rule import Condition, Rule
from .search import Search


def widen(
    search: Search, rule: Rule, seed: int, rows: Ints, quality: Quality, min_gain: float
) -> Iterator[Rule]:
    """Stretch a seed's rule over more positives, then drop the needless conditions.

    Yields the rule after each change.
    """

    @cache
    def quality_of(rule: Rule) -> float:
        return search.quality_of(search.counts(rule, rows), quality)

    positives = rows[search.is_a(rule.label, rows)]
    positives = most_alike_first(search, positives, seed)
    while True:
        outside = search.uncovered([rule], positives)
        if len(outside) == 0:
            break
        wider_rules = [stretched(search, rule, row) for row in near_and_far(outside)]
        best = max(wider_rules, key=quality_of)
        if quality_of(best) - quality_of(rule) < min_gain or not best.conditions:
            break
        rule = best
        yield rule

    for condition in reversed(rule.conditions):
        shorter = rule.without(condition)
        if shorter.conditions and quality_of(shorter) >= quality_of(rule):
            rule = shorter
            yield rule


def near_and_far(rows: Ints) -> list[int]:
    """The 1st, 2nd, 4th, 8th, ... of the rows. To try them all would be slow."""
    chosen = []
    place = 1
    while place <= len(rows):
        chosen.append(rows[place - 1])
        place *= 2
    return chosen


def most_alike_first(search: Search, rows: Ints, seed: int) -> Ints:
    """The rows, from the one whose values are most like the seed's to the least like.

    Two numbers differ by the share of the attribute's distinct values that lie between
    them. Two nominal values differ by 0 or 1.
    """
    rows = search.sorted_by_values(rows)  # this decides ties
    bins = search.bins
    offsets = bins.of_record[rows] - bins.of_record[seed]  # rows × attributes
    bins_apart = np.abs(offsets)
    as_numbers = bins_apart / bins.n_in_attribute
    as_nominal = bins_apart > 0
    differences = np.where(search.records.schema.numeric, as_numbers, as_nominal)
    return rows[np.argsort(differences.sum(axis=1), kind="stable")]


def describe(search: Search, row: int) -> list[Condition]:
    """The tightest conditions that a record passes."""
    bins = search.bins
    conditions = []
    for bin in bins.of_record[row]:
        if not bins.is_number[bin]:
            conditions.append(bins.equal_to(bin))
            continue
        if bins.can_cut_after(bin - 1):
            conditions.append(bins.cut(">", bin - 1, bin))
        if bins.can_cut_after(bin):
            conditions.append(bins.cut("<=", bin, bin + 1))
    return conditions


def stretched(search: Search, rule: Rule, row: int) -> Rule:
    """The rule, changed as little as possible so that it covers one more record.

    A bound that the record fails is moved. Any other failed condition is dropped.
    """
    own_bounds = {}
    for condition in describe(search, row):
        if condition._is_bound:
            own_bounds[condition.feature, condition.op] = condition

    conditions = []
    for condition in rule.conditions:
        side = (condition.feature, condition.op)
        if search.passes(condition, np.array([row]))[0]:
            conditions.append(condition)
        elif side in own_bounds:
            conditions.append(own_bounds[side])
    return Rule(conditions, rule.label)
