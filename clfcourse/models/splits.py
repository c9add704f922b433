"""Scoring every split of a set of records at once, and choosing one as C4.5 does."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..table import Floats, Ints, Mask, Records
from .impurity import Impurity, times_size

MISSING = -1  # the branch of a record that goes down every branch
NOISE = 1e-12  # gains that differ by less than this are equal
BLOCK = 20_000  # numbers scored in one go: few enough to stay in the processor's cache


class Scores(NamedTuple):
    """The best split on each attribute. The gain is -inf where the attribute cannot split the records."""

    gain: Floats
    split_entropy: (
        Floats  # of the branches' sizes, the missing values making one more branch
    )
    n_cuts: Floats  # how many thresholds there were to choose from
    below: Floats  # the values on either side of the best threshold
    above: Floats


def score_splits(records: Records, impurity: Impurity, least: float) -> Scores:
    """Score each attribute. At least two branches of a split must weigh `least` or more."""
    table = np.zeros((len(Scores._fields), records.X.shape[1]))
    table[0] = -np.inf
    numeric, nominal = (
        records.schema.numeric.nonzero()[0],
        records.schema.sizes.nonzero()[0],
    )
    if len(nominal):
        table[:2, nominal] = score_values(records, nominal, impurity, least)
    counts, (order, values) = records.class_weights, records.sorted_numbers
    weights = np.zeros(
        (np.count_nonzero(counts), len(records) + 1)
    )  # the spare column is for missing values
    np.multiply(
        records.y == counts.nonzero()[0][:, None], records.weights, out=weights[:, :-1]
    )
    total, step = counts.sum(), max(1, BLOCK // weights.size)
    for start in range(0, len(numeric), step):
        block = slice(start, start + step)
        table[:, numeric[block]] = score_cuts(
            weights.take(order[block], 1), values[block], total, impurity, least
        )
    return Scores(*table)


def score_cuts(
    weights: Floats, values: Floats, total: float, impurity: Impurity, least: float
) -> list[Floats]:
    """The best threshold of each numeric attribute. `weights` is classes × attributes × sorted records."""
    sides = np.empty(
        (2, *weights.shape)
    )  # the class weights on the left and right of a cut after each record
    left = weights.cumsum(axis=2, out=sides[0])
    np.subtract(left[..., -1:], left, out=sides[1])
    each, n = np.arange(len(values)), sides.sum(axis=1)
    mixed = np.add(*times_size(impurity, sides.swapaxes(0, 1), n))
    allowed = np.minimum(*n) >= least
    allowed[:, :-1] &= values[:, :-1] < values[:, 1:]
    after = np.where(allowed, mixed, np.inf)
    best = after[each, after.argmin(axis=1)]
    cut = (after <= best[:, None] + NOISE * total).argmax(
        axis=1
    )  # the lowest of the best
    gain = (mixed[:, -1] - best) / total  # to cut after the last value is not to cut
    share = np.array([*n[:, each, cut], np.abs(total - n[0, :, -1])]) / total
    split_entropy = -(share * np.log2(share + 1e-300)).sum(axis=0)
    return [
        gain,
        split_entropy,
        allowed.sum(axis=1),
        values[each, cut],
        values[each, cut + 1],
    ]


def score_values(
    records: Records, nominal: Ints, impurity: Impurity, least: float
) -> list[Floats]:
    """The gain and the split entropy of giving each value of a nominal attribute its own branch."""
    sizes, n_classes, total = (
        records.schema.sizes[nominal],
        len(records.classes),
        records.weights.sum(),
    )
    missing = (
        np.cumsum(sizes + 1) - 1
    )  # one table for all: each attribute's values, then its missing
    first = missing - sizes
    row = np.fmin(records.X.T[nominal] + first[:, None], missing[:, None]).astype(
        np.intp
    )
    cells = (row * n_classes + records.y).ravel()
    sums = np.bincount(
        cells, np.tile(records.weights, len(nominal)), (missing[-1] + 1) * n_classes
    )
    table = sums.reshape(-1, n_classes).astype(float)
    share = table.sum(axis=1) / total
    split_entropy = -np.add.reduceat(share * np.log2(share + 1e-300), first)
    table[missing] = 0
    known, size = np.add.reduceat(table, first), table.sum(axis=1)
    gain = (
        known.sum(axis=1) * impurity(known)
        - np.add.reduceat(size * impurity(table), first)
    ) / total
    return [
        np.where(np.add.reduceat(size >= least, first, dtype=int) >= 2, gain, -np.inf),
        split_entropy,
    ]


def choose(gain: Floats, split_entropy: Floats, gain_ratio: bool) -> int | None:
    """The attribute with the best gain; or with the best gain ratio, among those of at least average gain."""
    if gain[gain.argmax()] == -np.inf:
        return None
    if gain_ratio:
        good = gain >= gain[gain > -np.inf].mean() - NOISE
        gain = np.where(good, gain / np.maximum(split_entropy, NOISE), -np.inf)
    return int((gain >= gain[gain.argmax()] - NOISE).argmax())


def midpoint(low: float, high: float) -> float:
    """A threshold halfway between two values, in few digits, that `low` passes and `high` does not.

    >>> midpoint(1.9, 3.0), midpoint(0.3, 0.1 + 0.2)
    (2.45, 0.3)
    """
    middle = low / 2 + high / 2
    for digits in range(6, 18):
        rounded = float(f"{middle:.{digits}g}")
        if low <= rounded < high and abs(rounded - middle) <= (high - low) / 10:
            return rounded
    return float(low)


@dataclass(frozen=True, eq=False)
class Split:
    """A test of one attribute: against a threshold, or with a branch for each of `codes`.

    Values that no training record brought to this test share one more branch, if `has_other`.
    Missing values have the last, if `has_missing`.
    """

    attribute: int
    threshold: float | None = None
    codes: tuple[int, ...] = ()
    has_other: bool = False
    has_missing: bool = False

    @classmethod
    def on(cls, j: int, records: Records, scores: Scores) -> "Split":
        if records.schema.numeric[j]:
            return cls(j, midpoint(float(scores.below[j]), float(scores.above[j])))
        column = records.X[:, j]
        codes = tuple(np.unique(column[column >= 0]).astype(int).tolist())
        return cls(j, None, codes, len(codes) < records.schema.sizes[j])

    @property
    def n_branches(self) -> int:
        return (
            (2 if self.threshold is not None else len(self.codes))
            + self.has_other
            + self.has_missing
        )

    def branch(self, column: Floats) -> Ints:
        """The branch that each value takes."""
        if self.threshold is not None:
            known: Ints | Mask = column > self.threshold
        else:
            place = np.searchsorted(self.codes, column)
            listed = np.append(self.codes, -2)[place] == column
            known = np.where(
                listed, place, len(self.codes) if self.has_other else MISSING
            )
        return np.where(
            np.isnan(column),
            self.n_branches - 1 if self.has_missing else MISSING,
            known,
        )
