"""The training records, arranged so that every candidate condition can be scored at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..evaluation.counts import Counts, Value
from ..models.splits import midpoint
from ..support.arguments import require
from ..table import Floats, Ints, Mask, Records, positions
from .rule import Condition, Rule, counts_of

Quality = Callable[[Counts], Value]


class Search:
    """Each distinct value of each attribute is numbered once, as a bin: in rising order, missing last.

    `rows` always means positions among these records.
    """

    def __init__(self, records: Records) -> None:
        self.records, self.y, self.rows = records, records.y, np.arange(len(records))
        values, bins = zip(
            *(np.unique(column, return_inverse=True) for column in records.X.T)
        )
        sizes = np.array([len(distinct) for distinct in values])
        self.value, self.attribute = (
            np.concatenate(values),
            np.repeat(np.arange(len(sizes)), sizes),
        )
        self.bins = (
            np.column_stack(bins) + np.cumsum(sizes) - sizes
        )  # records × attributes
        self.is_number = records.schema.numeric[self.attribute] & ~np.isnan(self.value)
        self.n_conditions = len(self.value) + int(
            self.is_number.sum()
        )  # a number has two: <= and >
        self.codes: dict[Any, int] = dict(
            zip(records.classes, positions(records.classes, records.classes))
        )

    def covers(self, rule: Rule, rows: Ints) -> Mask:
        covered = np.ones(len(rows), dtype=bool)
        for condition in rule.conditions:
            covered &= self.passes(condition, rows)
        return covered

    def passes(self, condition: Condition, rows: Ints) -> Mask:
        return condition._holds(self.records.schema, self.records.X, rows)

    def is_a(self, label: Any, rows: Ints) -> Mask:
        return self.y[rows] == self.codes[label]

    def counts(self, rule: Rule, rows: Ints) -> Counts:
        return counts_of(self.covers(rule, rows), self.is_a(rule.label, rows))

    def condition(self, bin: int, op: str = "==", next_bin: int = 0) -> Condition:
        """The test that picks out a bin or, for a number, that cuts between it and `next_bin`."""
        attribute, value = (
            self.records.schema.attributes[self.attribute[bin]],
            self.value[bin],
        )
        if np.isnan(value):
            return Condition(attribute.name, "is missing")
        if attribute.values is not None:
            return Condition(attribute.name, "==", attribute.values[int(value)])
        return Condition(attribute.name, op, midpoint(value, self.value[next_bin]))

    def candidates(self, covered: Ints, among: Ints, label: Any = None) -> "Candidates":
        """Every condition that some of the `covered` rows pass, with the counts of the rule that it would make.

        The counts are taken `among` those rows. With no label, each rule predicts its commonest class.
        """
        n_classes = len(self.codes) if label is None else 2
        y, y_among = (
            self.y[rows] if label is None else self.is_a(label, rows)
            for rows in (covered, among)
        )
        bins, table = tally(self.bins[covered], y, len(self.value), n_classes)
        attribute, is_number = self.attribute[bins], self.is_number[bins]
        equal = np.flatnonzero(~is_number)
        cuts = np.flatnonzero(is_number[1:] & (attribute[1:] == attribute[:-1]))
        # Every attribute counts each record once, so each running total starts from a multiple of `everyone`.
        everyone = np.bincount(y, minlength=n_classes)[:, None]
        below = table.cumsum(axis=1).take(cuts, axis=1) - everyone * attribute[cuts]
        missing = np.zeros((n_classes, self.bins.shape[1]), dtype=int)
        missing[:, attribute[equal]] = table[
            :, equal
        ]  # for a number, the only such bin is the missing one
        above = (everyone - missing).take(attribute[cuts], axis=1) - below
        classes = np.hstack([table[:, equal], below, above])
        target = classes.argmax(axis=0) if label is None else 1
        tp, n = (
            classes.max(axis=0) if label is None else classes[1],
            classes.sum(axis=0),
        )
        positives = np.bincount(y_among, minlength=n_classes)[target]
        counts = Counts(
            tp=tp, fp=n - tp, fn=positives - tp, tn=len(among) - positives - n + tp
        )
        return Candidates(self, counts, n < len(covered), bins, equal, cuts)


def tally(bins: Ints, y: Any, n_bins: int, n_classes: int) -> tuple[Ints, Ints]:
    """The bins that these records occupy, and classes × those bins: how many records are in each."""
    if (
        4 * bins.size < n_bins * n_classes
    ):  # few records: number afresh only the bins that they occupy
        occupied, place = np.unique(bins, return_inverse=True)
        return occupied, count(place.reshape(bins.shape), y, len(occupied), n_classes)
    table = count(bins, y, n_bins, n_classes)
    occupied = np.flatnonzero(table.any(axis=0))
    return occupied, table.take(occupied, axis=1)


def count(bins: Ints, y: Any, n_bins: int, n_classes: int) -> Ints:
    return np.bincount(
        (bins + n_bins * y[:, None]).ravel(), minlength=n_classes * n_bins
    ).reshape(n_classes, -1)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Conditions, one entry of `counts` for each: first `= value`, then `<= cut`, then `> cut`."""

    search: Search
    counts: Counts
    narrows: Mask  # whether it leaves out some record
    bins: Ints
    equal: Ints
    cuts: Ints

    def merits(
        self, quality: Quality, min_covered: int = 1, rule: Rule | None = None
    ) -> Floats:
        """Each candidate's quality, or -inf if it keeps too few records, none of the class, or all of them.

        Given the `rule`, a new condition that keeps them all may still tie for best, as in PRISM.
        """
        with np.errstate(divide="ignore", invalid="ignore"):
            merits = np.asarray(quality(self.counts), dtype=float)
        require(
            merits.shape == self.narrows.shape,
            "quality(counts) must work on arrays, and give one value for each.",
        )
        allowed = (
            (self.counts.tp > 0)
            & (self.counts.tp + self.counts.fp >= min_covered)
            & (merits == merits)
        )
        useful = np.where(allowed & self.narrows, merits, -np.inf)
        if rule is not None:
            for i in np.flatnonzero(
                allowed & ~self.narrows & (merits == useful.max(initial=-np.inf))
            ):
                condition = self.condition(int(i))
                if (
                    condition not in rule.conditions
                    and not self.search.passes(condition, self.search.rows).all()
                ):
                    useful[i] = merits[i]
        return useful

    def best(self, merits: Floats, most: int = 1) -> Ints:
        """The best candidates. Ties go to the larger cover, then the first column, then the first value."""
        if not len(merits):
            return np.arange(0)
        bar = (
            merits.max()
            if most == 1
            else np.partition(merits, -min(most, len(merits)))[-min(most, len(merits))]
        )
        top = np.flatnonzero((merits >= bar - 1e-12) & (merits > -np.inf))
        place = np.concatenate([self.equal, self.cuts, self.cuts])[top]
        return top[
            np.lexsort(
                (
                    place,
                    -(self.counts.tp[top] + self.counts.fp[top]),
                    -merits[top].round(12),
                )
            )[:most]
        ]

    def condition(self, i: int) -> Condition:
        if i < len(self.equal):
            return self.search.condition(self.bins[self.equal[i]])
        side, cut = divmod(i - len(self.equal), len(self.cuts))
        return self.search.condition(
            self.bins[self.cuts[cut]], ("<=", ">")[side], self.bins[self.cuts[cut] + 1]
        )
