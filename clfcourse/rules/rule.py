"""Conditions, and rules made of them."""

import operator
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..evaluation.counts import Counts
from ..support.arguments import check_choice, check_number, listed, plain, require
from ..support.markup import exact
from ..table import (
    Data,
    Floats,
    Mask,
    Schema,
    as_frame,
    check_lengths,
    encode_labels,
    positions,
)

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">": operator.gt,
}


@dataclass(frozen=True, repr=False)
class Condition:
    """A test of one attribute. A missing value fails every test but "is missing".

    >>> Condition("humidity", "<=", 75.0)
    humidity <= 75
    """

    feature: Hashable
    op: str
    value: Any = None

    def __post_init__(self) -> None:
        check_choice("op", self.op, [*COMPARISONS, "is missing"])
        object.__setattr__(self, "value", plain(self.value))
        if self.op in ("<=", ">"):
            require(
                isinstance(self.value, int | float),
                f"{self.op} needs a number, not {self.value!r}.",
            )
        require(
            self.op == "is missing" or self.value is not None,
            f"{self.op} needs a value to compare with.",
        )

    def covers(self, X: Data) -> Mask:
        """Which records pass the test."""
        return Rule([self], None).covers(X)

    def _holds(self, schema: Schema, X: Floats, rows: Any = slice(None)) -> Mask:
        j = schema.position[self.feature]
        attribute, column = schema.attributes[j], X[:, j][rows]
        if self.op == "is missing":
            return np.isnan(column)
        value = (
            self.value
            if attribute.values is None
            else attribute.codes.get(self.value, np.inf)
        )
        if isinstance(value, str) or (attribute.values and self.op in ("<=", ">")):
            kind = "numbers" if attribute.values is None else "categories"
            raise ValueError(
                f"The condition {self} does not suit column {self.feature!r}, which holds {kind}."
            )
        passed = COMPARISONS[self.op](column, value)
        return passed & ~np.isnan(column) if self.op == "!=" else passed

    def __repr__(self) -> str:
        if self.op == "is missing":
            return f"{self.feature} is missing"
        value = exact(self.value) if isinstance(self.value, float) else self.value
        return f"{self.feature} {'=' if self.op == '==' else self.op} {value}"


@dataclass(frozen=True, repr=False)
class Rule:
    """IF every condition holds THEN the class is `label`. `weight` is its say in a vote.

    >>> Rule([Condition("outlook", "==", "sunny"), Condition("humidity", ">", 75)], "no")
    IF outlook = sunny AND humidity > 75 THEN no
    """

    conditions: Sequence[Condition]
    label: Any
    weight: float = field(default=1.0, compare=False)

    def __post_init__(self) -> None:
        conditions = (
            (self.conditions,)
            if isinstance(self.conditions, Condition)
            else tuple(self.conditions)
        )
        if not all(isinstance(condition, Condition) for condition in conditions):
            raise ValueError(
                f"A rule takes a list of Condition(feature, op, value), not {self.conditions!r}."
            )
        check_number("weight", self.weight, ends="(]")
        vars(self).update(conditions=conditions, label=plain(self.label))

    def covers(self, X: Data) -> Mask:
        """Which records pass every condition."""
        return self._holds(*read_for([self], X))

    def counts(self, X: Data, y: Data) -> Counts:
        """The rule as a binary classifier: it calls the records that it covers positive."""
        covered, (classes, codes) = self.covers(X), encode_labels(y)
        check_lengths(X=covered, y=codes)
        return counts_of(covered, codes == positions([self.label], classes)[0])

    def simplified(self) -> "Rule":
        """The same rule, keeping only the tightest of several bounds on one side of an attribute."""
        kept: dict[Any, Condition] = {}
        for new in self.conditions:
            key = (new.feature, new.op) if new.op in ("<=", ">") else new
            old = kept.setdefault(key, new)
            if new != old and (new.value < old.value) == (new.op == "<="):
                kept[key] = new
        return self._with(kept.values())

    def _with(self, conditions: Iterable[Condition]) -> "Rule":
        return replace(self, conditions=tuple(conditions))

    def _holds(self, schema: Schema, X: Floats) -> Mask:
        covered = np.ones(len(X), dtype=bool)
        for condition in self.conditions:
            covered &= condition._holds(schema, X)
        return covered

    def __repr__(self) -> str:
        return (
            f"IF {' AND '.join(map(repr, self.conditions)) or 'true'} THEN {self.label}"
        )


def counts_of(covered: Mask, positive: Mask) -> Counts:
    tp, n, positives = map(np.count_nonzero, (covered & positive, covered, positive))
    return Counts(
        tp=tp, fp=n - tp, fn=positives - tp, tn=len(covered) - n - positives + tp
    )


def read_for(rules: Iterable[Rule], X: Data) -> tuple[Schema, Floats]:
    """The columns of X that the rules test, encoded."""
    frame = as_frame(X)
    features = list(
        dict.fromkeys(
            condition.feature for rule in rules for condition in rule.conditions
        )
    )
    absent = [feature for feature in features if feature not in frame.columns]
    require(
        not absent,
        f"X has no column {listed(absent)}. Its columns are {listed(frame.columns)}.",
    )
    schema = Schema.of(frame[features]) if features else Schema(())
    return schema, schema.encode(frame)
