"""The test at a node of a tree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..schema import Schema
from ..support.arrays import Floats, Ints
from ..support.markup import exact

EVERY_BRANCH = -1  # the branch of a value that has none of its own


@dataclass(eq=False, slots=True)
class Split:
    """A test of one attribute. Its branches are numbered from 0.

    A number takes branch 0 up to the `threshold`, and branch 1 above it. Each nominal
    value in `codes` takes its own entry of `branches`.
    """

    attribute: int
    threshold: float | None = None
    codes: Sequence[int] = ()
    branches: Sequence[int] = ()
    other: int = EVERY_BRANCH  # the branch of any nominal value that is not in `codes`
    missing: int = EVERY_BRANCH  # the branch of a missing value

    @property
    def n_branches(self) -> int:
        return 1 + max(1, *self.branches, self.other, self.missing)

    def branch(self, column: Floats) -> Ints:
        """The number of the branch that each value takes, or EVERY_BRANCH."""
        if self.threshold is not None:
            branch = (column > self.threshold).astype(np.intp)
        else:
            codes = np.array(self.codes)
            place = codes[:-1].searchsorted(column)
            is_listed = codes[place] == column
            branch = np.where(is_listed, np.array(self.branches)[place], self.other)
        branch[np.isnan(column)] = self.missing
        return branch

    def codes_of(self, branch: int) -> list[int]:
        """The nominal values that take a branch."""
        return [code for code, own in zip(self.codes, self.branches) if own == branch]

    def is_only_for_missing(self, branch: int) -> bool:
        if self.threshold is None:
            return branch == self.missing and not self.codes_of(branch)
        return branch >= (1 if self.threshold == np.inf else 2)

    def branch_name(self, schema: Schema, branch: int) -> str:
        """A branch's test in words, without the attribute's name."""
        if self.is_only_for_missing(branch):
            return "is missing"
        if self.threshold == np.inf:
            return "is known"
        if branch == self.other:
            return "= any other"
        if self.threshold is not None:
            name = f"{'<=' if branch == 0 else '>'} {exact(self.threshold)}"
        else:
            values = map(schema.attributes[self.attribute].show, self.codes_of(branch))
            name = f"= {' or '.join(values)}"
        return f"{name} or missing" if branch == self.missing else name


def midpoint(low: float, high: float) -> float:
    """A threshold near the middle of two values, with low <= threshold < high.

    It has as few digits as possible, so that the printed threshold is the real one.

    >>> midpoint(1.9, 3.0), midpoint(0.3, 0.1 + 0.2)
    (2.45, 0.3)
    """
    middle = low / 2 + high / 2
    if high == np.inf or low == -np.inf:
        return middle
    for digits in range(6, 18):
        rounded = float(f"{middle:.{digits}g}")
        is_near = abs(rounded - middle) <= (high - low) / 10
        if low <= rounded < high and is_near:
            return rounded
    return float(low)
