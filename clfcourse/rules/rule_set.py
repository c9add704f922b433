"""Several rules and a default class: a decision list, or a weighted vote."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..evaluation.counts import Counts, Value
from ..evaluation.measures import laplace
from ..support.arguments import listed, plain, require
from ..support.markup import Preformatted
from ..table import (
    Data,
    Floats,
    Ints,
    Labels,
    Mask,
    Schema,
    check_lengths,
    encode_labels,
    positions,
)
from .rule import Rule, read_for


@dataclass(frozen=True, repr=False)
class RuleSet(Preformatted):
    """If `ordered`, the first rule that fires decides; otherwise all that fire vote with their weights.

    A tied vote goes to the earliest of the tied rules. Where no rule fires, the class is `default`.

    >>> from clfcourse import Condition
    >>> RuleSet([Rule([Condition("x0", ">", 5)], "big")], default="small").predict([[3], [8]]).tolist()
    ['small', 'big']
    """

    rules: Sequence[Rule]
    default: Any = None
    ordered: bool = True
    _tallies: Sequence[tuple[int, int]] = field(default=(), compare=False, kw_only=True)

    def __post_init__(self) -> None:
        vars(self).update(rules=tuple(self.rules), default=plain(self.default))
        require(
            all(isinstance(rule, Rule) for rule in self.rules),
            "A RuleSet takes a list of Rule objects.",
        )

    def fired(self, X: Data) -> Mask:
        """Records × rules: whether the rule covers the record, whatever the order."""
        return self._fired(*read_for(self.rules, X))

    def predict(self, X: Data) -> Labels:
        """The class of each record."""
        labels = [rule.label for rule in self.rules] + [self.default]
        return pd.Series(labels, dtype=object if None in labels else None).to_numpy()[
            self._decider(self.fired(X))
        ]

    def is_exclusive(self, X: Data) -> bool:
        """Whether none of these records fires two rules."""
        return bool((self.fired(X).sum(axis=1) <= 1).all())

    def is_exhaustive(self, X: Data) -> bool:
        """Whether each of these records fires some rule, without the help of the default."""
        return bool(self.fired(X).any(axis=1).all())

    def counted(self, X: Data, y: Data) -> "RuleSet":
        """The same rules, shown with how many of these records each decides, and how many rightly.

        In a vote a rule counts all that it covers; in a list, only those that reach it.
        """
        fired, (classes, codes) = self.fired(X), encode_labels(y)
        check_lengths(X=fired, y=codes)
        return self._counted(self._class_counts(fired, codes, len(classes)), classes)

    def reordered(self, order: Iterable[int]) -> "RuleSet":
        """The rules at these positions, counted from 0, in this order. Those not named are left out."""
        order = list(order)
        require(
            set(order) <= set(range(len(self))),
            f"Positions run from 0 to {len(self) - 1}, not {listed(order)}.",
        )
        return RuleSet([self.rules[i] for i in order], self.default, self.ordered)

    def by_quality(
        self, X: Data, y: Data, quality: Callable[[Counts], Value] = laplace
    ) -> "RuleSet":
        """Rule-based ordering: a decision list with the best rule on these records first."""
        merit = np.array(
            [quality(rule.counts(X, y)) for rule in self.rules], dtype=float
        )
        return RuleSet(
            [self.rules[i] for i in np.argsort(-merit, kind="stable")], self.default
        ).counted(X, y)

    def by_class(self, labels: Iterable[Any]) -> "RuleSet":
        """Class-based ordering: a decision list with each class's rules together, in the order of `labels`."""
        labels = list(labels)
        left_out = dict.fromkeys(
            rule.label for rule in self.rules if rule.label not in labels
        )
        require(
            not left_out,
            f"labels leaves out {listed(left_out)}, which some rule predicts.",
        )
        return RuleSet(
            sorted(self.rules, key=lambda rule: labels.index(rule.label)), self.default
        )

    def _fired(self, schema: Schema, X: Floats) -> Mask:
        return (
            np.array([rule._holds(schema, X) for rule in self.rules], dtype=bool)
            .reshape(len(self), len(X))
            .T
        )

    def _votes(self, fired: Mask, labels: Data) -> Floats:
        """Records × labels: the summed weights of the rules that fire."""
        votes = np.zeros((len(labels), len(fired)))
        for rule, k, covered in zip(
            self.rules, positions([rule.label for rule in self.rules], labels), fired.T
        ):
            votes[k] += rule.weight * covered
        return votes.T.round(9)

    def _decider(self, fired: Mask) -> Ints:
        """The position of the rule that gives each record its class; the default comes last."""
        if not self.ordered and self.rules:
            own, labels = pd.factorize(
                pd.Series([rule.label for rule in self.rules], dtype=object)
            )
            votes = self._votes(fired, labels)
            fired = fired & (votes == votes.max(axis=1, keepdims=True))[:, own]
        return np.column_stack([fired, np.ones(len(fired), dtype=bool)]).argmax(axis=1)

    def _class_counts(self, fired: Mask, y: Ints, n_classes: int) -> Ints:
        """Rules, and then the default, × classes: the records that each is answerable for."""
        cells = self._decider(fired) * n_classes + y
        table = np.bincount(cells, minlength=(len(self) + 1) * n_classes).reshape(
            -1, n_classes
        )
        for i in range(0 if self.ordered else len(self)):
            table[i] = np.bincount(y[fired[:, i]], minlength=n_classes)
        return table

    def _counted(self, table: Ints, classes: Labels) -> "RuleSet":
        own = positions([*(rule.label for rule in self.rules), self.default], classes)
        return replace(
            self,
            _tallies=[
                (int(row[k]) if k >= 0 else 0, int(row.sum()))
                for row, k in zip(table, own)
            ],
        )

    def __len__(self) -> int:
        return len(self.rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __getitem__(self, position: int) -> Rule:
        return self.rules[position]

    def __repr__(self) -> str:
        lines = [
            f"{i:>{len(str(len(self)))}}. {rule}"
            for i, rule in enumerate(self.rules, 1)
        ]
        if not self.ordered:
            lines = [
                f"{line}  [weight {rule.weight:.10g}]"
                for line, rule in zip(lines, self.rules)
            ]
        default = "no class" if self.default is None else self.default
        lines.append(f"{'OTHERWISE' if self.rules else 'ALWAYS'} {default}")
        if self._tallies:
            lines = [
                f"{line}  ({right} of {n} right)"
                for line, (right, n) in zip(lines, self._tallies)
            ]
        return "\n".join(
            lines
            if self.ordered or not self.rules
            else ["Every rule that fires votes:", *lines]
        )
