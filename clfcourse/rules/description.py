"""Description length: the bits that it takes to send a class's rules, and then their mistakes."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from math import log2
from operator import or_
from typing import Any

import numpy as np

from ..table import Ints, Mask
from .rule import Rule
from .search import Search


def subset_bits(n: float, k: float) -> float:
    """The bits that single out k things among n.

    >>> subset_bits(8, 4), subset_bits(8, 0)
    (8.0, 0.0)
    """
    return k * log2(n / k) + (n - k) * log2(n / (n - k)) if 0 < k < n else 0.0


def rule_bits(k: int, n_conditions: int) -> float:
    """The bits for a rule of k conditions: k itself, then which they are. Halved, as many mean much the same."""
    return (log2(k + 1) + subset_bits(n_conditions, k)) / 2


def exception_bits(covered: int, fp: int, uncovered: int, fn: int) -> float:
    """The bits that point out the false positives among the covered, and the false negatives among the rest."""
    return subset_bits(covered, fp) + subset_bits(uncovered, fn)


def as_bits(mask: Mask) -> int:
    """A set of records as the bits of one integer, so that a union is `|` and a size is `bit_count`."""
    return int.from_bytes(np.packbits(mask).tobytes())


class Description:
    """The description length of any set of rules for one class, on given rows."""

    def __init__(self, search: Search, label: Any, rows: Ints) -> None:
        self.search, self.rows, self.positives = (
            search,
            rows,
            as_bits(search.is_a(label, rows)),
        )
        self._covers: dict[Rule, int] = {}

    def cover(self, rule: Rule) -> int:
        if (covered := self._covers.get(rule)) is None:
            covered = self._covers[rule] = as_bits(self.search.covers(rule, self.rows))
        return covered

    def cost(self, rule: Rule) -> float:
        return rule_bits(len(rule.conditions), self.search.n_conditions)

    def exceptions(self, covered: int) -> float:
        n, tp = covered.bit_count(), (covered & self.positives).bit_count()
        return exception_bits(
            n, n - tp, len(self.rows) - n, self.positives.bit_count() - tp
        )

    def length(self, rules: Sequence[Rule]) -> float:
        """The bits for the rules, plus the bits for their mistakes."""
        return sum(map(self.cost, rules)) + self.exceptions(
            reduce(or_, map(self.cover, rules), 0)
        )

    def shortened(self, rules: Sequence[Rule]) -> list[Rule]:
        """From the last rule to the first, leave out each one that costs more bits than it saves."""
        covers = [self.cover(rule) for rule in rules]
        earlier, later, kept = [0, *accumulate(covers, or_)], 0, []
        for i in reversed(range(len(rules))):
            others = earlier[i] | later
            if self.exceptions(others) - self.exceptions(
                others | covers[i]
            ) > self.cost(rules[i]):
                kept.append(rules[i])
                later |= covers[i]
        return kept[::-1]
