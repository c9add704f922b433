"""Every condition that could be added to a rule, all counted and scored at once."""

from collections.abc import Callable

import numpy as np

from ..evaluation.counts import Counts
from ..support.arguments import require
from ..support.arrays import Floats, Ints, Value
from .bins import Bins
from .rule import Condition

Quality = Callable[[Counts], Value]

ROUNDING = 1e-12  # qualities that differ by less than this are equal


def qualities_of(counts: Counts, quality: Quality) -> Floats:
    """Call a measure of quality, which may be a student's, on arrays of counts.

    Where it is undefined, the result is -inf.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        values = np.asarray(quality(counts), dtype=float)
    require(
        values.shape == counts.tp.shape,
        "quality(counts) must work on arrays, and give one value for each.",
    )
    return np.fmax(values, -np.inf)  # fmax turns NaN into the other argument


class Candidates:
    """The conditions that some of a rule's covered records pass.

    They are numbered in three groups: each `= value` and `is missing`, then each
    `<= threshold`, then each `> threshold`. `class_counts` is classes × candidates:
    the records that the rule would still cover with that condition added.
    """

    def __init__(self, bins: Bins, covered: Ints, y: Ints, n_classes: int) -> None:
        """`y` holds the class of each of the `covered` rows."""
        self.bins = bins
        self.occupied, table = bins.count(covered, y, n_classes)
        attribute = bins.attribute[self.occupied]
        is_number = bins.is_number[self.occupied]

        # Both of these hold positions among the occupied bins.
        self.equals = np.flatnonzero(~is_number)
        next_is_same_attribute = attribute[1:] == attribute[:-1]
        self.cuts = np.flatnonzero(next_is_same_attribute & is_number[1:])
        self.cut_attribute = attribute[self.cuts]

        # One running total passes through all the attributes, and each attribute
        # counts every record once. So take off what the earlier attributes added.
        in_all = np.bincount(y, minlength=n_classes)[:, None]
        running_total = table.cumsum(axis=1).take(self.cuts, axis=1)
        below = running_total - in_all * self.cut_attribute

        # A numeric attribute's only bin that is not a number holds its missing values.
        equal = table[:, self.equals]
        missing = np.zeros((n_classes, len(bins.n_in_attribute)), dtype=int)
        missing[:, attribute[self.equals]] = equal
        known = in_all - missing  # classes × attributes, right for the numeric ones
        above = known.take(self.cut_attribute, axis=1) - below

        self.class_counts = np.hstack([equal, below, above])
        self.n_covered = self.class_counts.sum(axis=0)
        self.narrows = self.n_covered < len(covered)  # it leaves out some record

    def condition(self, i: int) -> Condition:
        """Candidate number i."""
        if i < len(self.equals):
            return self.bins.equal_to(self.occupied[self.equals[i]])
        side, number = divmod(i - len(self.equals), len(self.cuts))
        cut = self.cuts[number]
        op = "<=" if side == 0 else ">"
        return self.bins.cut(op, self.occupied[cut], self.occupied[cut + 1])

    def n_variants(self, i: int) -> int:
        """How many thresholds candidate i could have had; 1 if it has no threshold."""
        if i < len(self.equals):
            return 1
        number = (i - len(self.equals)) % len(self.cuts)
        is_same_attribute = self.cut_attribute == self.cut_attribute[number]
        return int(np.count_nonzero(is_same_attribute))

    def best(self, qualities: Floats, most: int = 1) -> Ints:
        """The numbers of the best candidates, best first, without any of quality -inf.

        Ties go to the larger cover, then to the first column, then to the first value.
        """
        if len(qualities) == 0:
            return np.arange(0)
        # Sorting is slow, so first drop all that cannot be among the best.
        rank = min(most, len(qualities))
        if rank == 1:
            least_needed = qualities.max()
        else:
            least_needed = np.partition(qualities, -rank)[-rank]
        is_near_top = (qualities >= least_needed - ROUNDING) & (qualities > -np.inf)
        top = np.flatnonzero(is_near_top)

        bin_order = np.concatenate([self.equals, self.cuts, self.cuts])
        # lexsort sorts by its last key first.
        keys = (bin_order[top], -self.n_covered[top], -qualities[top].round(12))
        return top[np.lexsort(keys)[:most]]
