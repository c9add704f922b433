"""Several rules and a default class: a decision list, or a weighted vote."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..evaluation.counts import Counts
from ..evaluation.measures import laplace
from ..schema import Schema
from ..support.arguments import listed, plain, require
from ..support.arrays import Data, Floats, Ints, Labels, Mask, Value, count_pairs
from ..support.columns import check_lengths, check_order
from ..support.labels import UNSEEN, encode_labels, positions
from ..support.markup import Preformatted
from .rule import Rule, encode_for


@dataclass(frozen=True, repr=False)
class RuleSet(Preformatted):
    """If `ordered`, the first rule that fires decides. Otherwise all that fire vote.

    Each votes with its weight, and a tied vote goes to the earliest of the tied
    rules. Where no rule fires, the class is `default`.

    >>> from clfcourse import Condition
    >>> rules = RuleSet([Rule([Condition("x0", ">", 5)], "big")], default="small")
    >>> rules.predict([[3], [8]]).tolist()
    ['small', 'big']
    """

    rules: Sequence[Rule]
    default: Any = None
    ordered: bool = True
    # For showing each rule, and then the default: (records right, records in all)
    _tallies: Sequence[tuple[int, int]] = field(default=(), compare=False, kw_only=True)

    def __post_init__(self) -> None:
        # Through vars, because the class is frozen
        vars(self).update(rules=tuple(self.rules), default=plain(self.default))
        require(
            all(isinstance(rule, Rule) for rule in self.rules),
            "A RuleSet takes a list of Rule objects.",
        )

    def fired(self, X: Data) -> Mask:
        """Records × rules: whether the rule covers the record, whatever the order."""
        schema, matrix = encode_for(self.rules, X)
        return self._fired(schema, matrix)

    def predict(self, X: Data) -> Labels:
        """The class of each record."""
        labels = self._labels()
        dtype = object if None in labels else None  # or None would become NaN
        deciders = self._decider(self.fired(X))
        return pd.Series(labels, dtype=dtype).to_numpy()[deciders]

    def is_exclusive(self, X: Data) -> bool:
        """Whether none of these records fires two rules."""
        n_fired = self.fired(X).sum(axis=1)
        return bool((n_fired <= 1).all())

    def is_exhaustive(self, X: Data) -> bool:
        """Whether each of these records fires some rule, not counting the default."""
        n_fired = self.fired(X).sum(axis=1)
        return bool((n_fired >= 1).all())

    def counted(self, X: Data, y: Data) -> "RuleSet":
        """The same rules, each shown with how many of these records it gets right.

        In a vote, a rule counts all the records that it covers. In a list, it counts
        only those that reach it.
        """
        fired = self.fired(X)
        classes, codes = encode_labels(y)
        check_lengths(X=fired, y=codes)
        check_order(X=X, y=y)
        class_counts = self._class_counts(fired, codes, len(classes))
        return self._counted(class_counts, classes)

    def reordered(self, order: Iterable[int]) -> "RuleSet":
        """The rules at these positions, counted from 0. The others are left out."""
        order = list(order)
        require(
            all(position in range(len(self)) for position in order),
            f"Positions run from 0 to {len(self) - 1}, not {listed(order)}.",
        )
        rules = [self.rules[position] for position in order]
        return RuleSet(rules, self.default, self.ordered)

    def by_quality(
        self, X: Data, y: Data, quality: Callable[[Counts], Value] = laplace
    ) -> "RuleSet":
        """Rule-based ordering: a list with the best rule on these records first."""
        qualities = [float(quality(rule.counts(X, y))) for rule in self.rules]
        best_first = np.argsort(-np.array(qualities), kind="stable")
        rules = [self.rules[position] for position in best_first]
        return RuleSet(rules, self.default).counted(X, y)

    def by_class(self, labels: Iterable[Any]) -> "RuleSet":
        """Class-based ordering: a list with the classes in the order of `labels`."""
        labels = list(labels)
        left_out = [rule.label for rule in self.rules if rule.label not in labels]
        require(
            not left_out,
            f"labels leaves out {listed(dict.fromkeys(left_out))}, "
            "which some rule predicts.",
        )
        rules = sorted(self.rules, key=lambda rule: labels.index(rule.label))
        return RuleSet(rules, self.default)

    def _labels(self) -> list[Any]:
        """The class of each rule, and then the default."""
        return [rule.label for rule in self.rules] + [self.default]

    def _fired(self, schema: Schema, X: Floats) -> Mask:
        fired = np.empty((len(X), len(self.rules)), dtype=bool, order="F")
        for position, rule in enumerate(self.rules):
            fired[:, position] = rule._holds(schema, X)
        return fired

    def _decider(self, fired: Mask) -> Ints:
        """For each record, the position of the rule that decides its class.

        `fired` is records × rules: True where the rule covers the record.
        """
        if not self.ordered:  # only a rule whose class wins the vote may decide
            fired = fired & self._is_for_winning_class(fired)

        default = len(self.rules)  # its position is after the last rule
        decider = np.full(len(fired), default)
        for position in range(len(self.rules)):
            is_undecided = decider == default
            decider[is_undecided & fired[:, position]] = position
        return decider

    def _is_for_winning_class(self, fired: Mask) -> Mask:
        """Records × rules: whether no class has more votes than the rule's own."""
        rule_labels = [rule.label for rule in self.rules]
        labels = list(dict.fromkeys(rule_labels))
        votes = self._votes(fired, labels)
        is_winner = votes == votes.max(axis=1, keepdims=True, initial=0)
        return is_winner[:, positions(rule_labels, labels)]

    def _votes(self, fired: Mask, labels: Data) -> Floats:
        """Records × labels: the total weight of the rules that fire for each."""
        votes = np.zeros((len(fired), len(labels)), order="F")
        columns = positions([rule.label for rule in self.rules], labels)
        for position, rule in enumerate(self.rules):
            votes[:, columns[position]] += rule.weight * fired[:, position]
        return votes.round(9)  # so that 0.1 + 0.2 ties with 0.3

    def _class_counts(self, fired: Mask, y: Ints, n_classes: int) -> Ints:
        """(The rules, then the default) × classes: the records that each counts."""
        table = count_pairs(self._decider(fired), y, (len(self) + 1, n_classes))
        if not self.ordered:
            for position in range(len(self)):
                covered_classes = y[fired[:, position]]
                table[position] = np.bincount(covered_classes, minlength=n_classes)
        return table

    def _counted(self, class_counts: Ints, classes: Labels) -> "RuleSet":
        tallies = []
        for counts, own_class in zip(class_counts, positions(self._labels(), classes)):
            right = 0 if own_class == UNSEEN else int(counts[own_class])
            tallies.append((right, int(counts.sum())))
        return replace(self, _tallies=tallies)

    def __len__(self) -> int:
        return len(self.rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __getitem__(self, position: int) -> Rule:
        return self.rules[position]

    def __repr__(self) -> str:
        width = len(str(len(self)))
        lines = []
        for number, rule in enumerate(self.rules, start=1):
            weight = "" if self.ordered else f"  [weight {rule.weight:.10g}]"
            lines.append(f"{number:>{width}}. {rule}{weight}")
        default = "no class" if self.default is None else self.default
        lines.append(f"OTHERWISE {default}" if self.rules else f"ALWAYS {default}")

        for position, (right, n) in enumerate(self._tallies):
            lines[position] += f"  ({right} of {n} right)"
        if self.rules and not self.ordered:
            lines.insert(0, "Every rule that fires votes:")
        return "\n".join(lines)
