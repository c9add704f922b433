"""The training records, arranged for the questions that rule learners ask."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..evaluation.counts import Counts, RuleCounts
from ..support.arrays import Floats, Ints, Mask
from ..table import Records
from .bins import Bins
from .candidates import Candidates, Quality, qualities_of
from .rule import Condition, Rule, counts_of


def as_bits(mask: Mask) -> int:
    """A set of records as one long integer, with a bit for each record.

    Then `&` is the intersection of two sets, `|` their union, and `bit_count` a size.
    """
    return int.from_bytes(np.packbits(mask).tobytes())


class Search:
    """What any rule or condition does on any of the training records.

    `rows` always means positions among these records.
    """

    def __init__(self, records: Records) -> None:
        self.records = records
        self.y = records.y
        self.rows = np.arange(len(records))
        self.n_classes = len(records.classes)
        self.codes = {label: code for code, label in enumerate(records.classes)}
        # Many rules share a condition or a class, so their sets are remembered.
        self._passing = lru_cache(maxsize=2000)(self._set_passing)
        self._in_class = lru_cache(maxsize=200)(self._set_in_class)

    @cached_property
    def bins(self) -> Bins:
        return Bins(self.records)

    def sorted_by_values(self, rows: Ints) -> Ints:
        """The rows, sorted by the first attribute, then by the second, and so on."""
        columns = self.records.X[rows].T
        return rows[np.lexsort(columns[::-1])]  # lexsort sorts by its last key first

    # One rule

    def is_a(self, label: Any, rows: Ints) -> Mask:
        """Which of the rows are of this class."""
        return self.y[rows] == self.codes[label]

    def passes(self, condition: Condition, rows: Ints) -> Mask:
        """Which of the rows pass the condition."""
        return condition._holds(self.records.schema, self.records.X, rows)

    def covers(self, rule: Rule, rows: Ints) -> Mask:
        """Which of the rows pass all of the rule's conditions."""
        return rule._holds(self.records.schema, self.records.X, rows)

    def uncovered(self, rules: list[Rule], rows: Ints) -> Ints:
        """The rows that none of the rules covers."""
        for rule in rules:
            rows = rows[~self.covers(rule, rows)]
        return rows

    def commonest_class(self, rows: Ints) -> Any:
        class_counts = np.bincount(self.y[rows], minlength=1)
        return self.records.classes[class_counts.argmax()]

    def counts(self, rule: Rule, rows: Ints) -> Counts:
        """The rule's four counts among the rows."""
        return counts_of(self.covers(rule, rows), self.is_a(rule.label, rows))

    def quality_of(
        self, counts: Counts, quality: Quality, before: Counts | None = None
    ) -> float:
        """The quality of one rule's counts; -inf if it is undefined."""
        # A measure of quality always gets arrays, here of one entry each.
        tp, fp, fn, tn = [counts.tp], [counts.fp], [counts.fn], [counts.tn]
        one = RuleCounts(tp, fp, fn, tn, self.n_classes, parent=before)
        return float(qualities_of(one, quality)[0])

    def errors_and_covered(self, rule: Rule) -> tuple[int, int]:
        """How many of all the records the rule gets wrong, and how many it covers."""
        if not rule.conditions:
            covered = as_bits(np.ones(len(self.rows), dtype=bool))
        else:
            covered = self._passing(rule.conditions[0])
        for condition in rule.conditions[1:]:
            covered &= self._passing(condition)
        n_covered = covered.bit_count()
        n_right = (covered & self._in_class(rule.label)).bit_count()
        return n_covered - n_right, n_covered

    def _set_passing(self, condition: Condition) -> int:
        return as_bits(condition._holds(self.records.schema, self.records.X))

    def _set_in_class(self, label: Any) -> int:
        return as_bits(self.is_a(label, self.rows))

    # All the ways to add a condition

    def candidates(
        self, covered: Ints, rows: Ints, label: Any, before: Counts | None = None
    ) -> tuple[Candidates, RuleCounts]:
        """Each condition that could be added to a rule, and the new rules' counts.

        The rule covers `covered`, and the counts are taken among `rows`. If `label` is
        None, each new rule predicts the commonest class of the records that it covers.
        """
        if label is None:
            candidates = Candidates(self.bins, covered, self.y[covered], self.n_classes)
            tp = candidates.class_counts.max(axis=0)
            predicted = candidates.class_counts.argmax(axis=0)
            class_sizes = np.bincount(self.y[rows], minlength=self.n_classes)
            positives = class_sizes[predicted]
        else:  # two classes: 1 for the label, and 0 for all the others
            is_positive = self.is_a(label, covered).astype(np.intp)
            candidates = Candidates(self.bins, covered, is_positive, n_classes=2)
            tp = candidates.class_counts[1]
            positives = np.count_nonzero(self.is_a(label, rows))
        fp = candidates.n_covered - tp
        fn = positives - tp
        tn = len(rows) - positives - fp
        return candidates, RuleCounts(tp, fp, fn, tn, self.n_classes, parent=before)


def allowed_qualities(counts: Counts, quality: Quality, min_covered: int) -> Floats:
    """Each candidate's quality; -inf if it covers too few records, or no positive."""
    is_allowed = (counts.tp > 0) & (counts.tp + counts.fp >= min_covered)
    return np.where(is_allowed, qualities_of(counts, quality), -np.inf)
