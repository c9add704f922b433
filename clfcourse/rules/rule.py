"""Conditions, and rules made of them."""

import operator
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..evaluation.counts import Counts
from ..schema import Attribute, Schema, as_frame, check_types
from ..support.arguments import check_choice, check_number, listed, plain
from ..support.arrays import Data, Floats, Mask
from ..support.columns import check_lengths, check_order
from ..support.labels import encode_labels, positions
from ..support.markup import exact

COMPARISONS: dict[str, Any] = {
    "==": operator.eq,
    "!=": operator.ne,
    "in": np.isin,
    "<=": operator.le,
    ">": operator.gt,
}
ALL_ROWS = slice(None)


@dataclass(frozen=True, repr=False)
class Condition:
    """A test of one attribute. A missing value fails every test but "is missing".

    >>> Condition("humidity", "<=", 75.0)
    humidity <= 75
    >>> Condition("outlook", "in", ["sunny", "rainy"])
    outlook in {sunny, rainy}
    """

    feature: Hashable
    op: str
    value: Any = None

    def __post_init__(self) -> None:
        check_choice("op", self.op, [*COMPARISONS, "is missing"])
        vars(self)["value"] = plain(self.value)  # through vars, as the class is frozen
        if self.op == "in":
            if not isinstance(self.value, (list, tuple)) or not self.value:
                raise ValueError(f"in needs a list of values, not {self.value!r}.")
            vars(self)["value"] = tuple(map(plain, self.value))
        if self._is_bound and not isinstance(self.value, (int, float)):
            raise ValueError(f"{self.op} needs a number, not {self.value!r}.")
        if self.op != "is missing" and self.value is None:
            raise ValueError(f"{self.op} needs a value to compare with.")

    def covers(self, X: Data) -> Mask:
        """Which records pass the test."""
        return Rule([self], None).covers(X)

    @property
    def _is_bound(self) -> bool:
        """Whether it is an upper or a lower bound on a number."""
        return self.op in ("<=", ">")

    def _is_tighter_than(self, other: "Condition") -> bool:
        """Of two bounds on the same side of one attribute, whether this covers less."""
        if self.op == "<=":
            return self.value < other.value
        return self.value > other.value

    def _holds(self, schema: Schema, X: Floats, rows: Any = ALL_ROWS) -> Mask:
        """Which of these rows of an encoded matrix pass the test."""
        j = schema.position[self.feature]
        column = X[:, j][rows]
        if self.op == "is missing":
            return np.isnan(column)
        compare = COMPARISONS[self.op]
        encoded = [self._encoded(value, schema.attributes[j]) for value in self._values]
        passes = compare(column, encoded if self.op == "in" else encoded[0])
        if self.op == "!=":  # NaN differs from everything, but must still fail
            passes &= ~np.isnan(column)
        return passes

    @property
    def _values(self) -> tuple[Any, ...]:
        return self.value if self.op == "in" else (self.value,)

    def _encoded(self, value: Any, attribute: Attribute) -> float:
        """The number to compare an encoded column with."""
        if attribute.values is None:
            suits = not isinstance(value, str)
            encoded = value
        else:
            # A column with no values at all could be of either kind.
            suits = not self._is_bound or not attribute.values
            encoded = attribute.codes.get(value, np.inf)  # no code equals inf
        if not suits:
            kind = "numbers" if attribute.values is None else "categories"
            raise ValueError(
                f"The condition {self} does not suit column {self.feature!r}, "
                f"which holds {kind}."
            )
        return encoded

    def __repr__(self) -> str:
        if self.op == "is missing":
            return f"{self.feature} is missing"
        if self.op == "in":
            return f"{self.feature} in {{{', '.join(map(str, self.value))}}}"
        op = "=" if self.op == "==" else self.op
        value = exact(self.value) if isinstance(self.value, float) else self.value
        return f"{self.feature} {op} {value}"


@dataclass(frozen=True, repr=False)
class Rule:
    """IF every condition holds THEN the class is `label`.

    `weight` is how much the rule counts when rules vote.

    >>> Rule([Condition("outlook", "==", "sunny"), Condition("wind", ">", 7)], "no")
    IF outlook = sunny AND wind > 7 THEN no
    """

    conditions: Sequence[Condition]
    label: Any
    weight: float = field(default=1.0, compare=False)

    def __post_init__(self) -> None:
        given = self.conditions
        conditions = (given,) if isinstance(given, Condition) else tuple(given)
        if not all(isinstance(condition, Condition) for condition in conditions):
            raise ValueError(
                f"A rule takes a list of Condition(feature, op, value), not {given!r}."
            )
        check_number("weight", self.weight, ends="(]")
        vars(self).update(conditions=conditions, label=plain(self.label))

    def covers(self, X: Data) -> Mask:
        """Which records pass every condition."""
        schema, matrix = encode_for([self], X)
        return self._holds(schema, matrix)

    def counts(self, X: Data, y: Data) -> Counts:
        """The rule as a binary classifier, which predicts positive where it covers."""
        is_covered = self.covers(X)
        classes, codes = encode_labels(y)
        check_lengths(X=is_covered, y=codes)
        check_order(X=X, y=y)
        own_code = positions([self.label], classes)[0]
        return counts_of(is_covered, is_positive=codes == own_code)

    def with_condition(self, condition: Condition) -> "Rule":
        """A new rule that has one more condition, at the end."""
        return self._with([*self.conditions, condition])

    def without(self, condition: Condition) -> "Rule":
        """A new rule that lacks this condition."""
        conditions = list(self.conditions)
        conditions.remove(condition)
        return self._with(conditions)

    def simplified(self) -> "Rule":
        """The same rule, less repeats and any bound that a tighter one implies."""
        kept: dict[Any, Condition] = {}
        for condition in self.conditions:
            if not condition._is_bound:
                kept[condition] = condition
                continue
            side = (condition.feature, condition.op)
            if side not in kept or condition._is_tighter_than(kept[side]):
                kept[side] = condition
        return self._with(kept.values())

    def _with(self, conditions: Iterable[Condition]) -> "Rule":
        """The same label and weight, under other conditions."""
        return Rule(tuple(conditions), self.label, self.weight)

    def _holds(self, schema: Schema, X: Floats, rows: Any = ALL_ROWS) -> Mask:
        """Which of these rows of an encoded matrix pass every condition."""
        n_rows = len(X) if rows is ALL_ROWS else len(rows)
        is_covered = np.ones(n_rows, dtype=bool)
        for condition in self.conditions:
            is_covered &= condition._holds(schema, X, rows)
        return is_covered

    def __repr__(self) -> str:
        conditions = " AND ".join(map(repr, self.conditions)) or "true"
        return f"IF {conditions} THEN {self.label}"


def counts_of(is_covered: Mask, is_positive: Mask) -> Counts:
    """The four counts of a rule."""
    tp = np.count_nonzero(is_covered & is_positive)
    fp = np.count_nonzero(is_covered) - tp
    fn = np.count_nonzero(is_positive) - tp
    tn = len(is_covered) - tp - fp - fn
    return Counts(tp=float(tp), fp=float(fp), fn=float(fn), tn=float(tn))


def encode_for(rules: Iterable[Rule], X: Data) -> tuple[Schema, Floats]:
    """The columns of X that the rules test: their schema, and their matrix."""
    frame = as_frame(X)
    compared_with: dict[Hashable, list[Any]] = {}  # by feature, the values of = and !=
    for rule in rules:
        for condition in rule.conditions:
            values = compared_with.setdefault(condition.feature, [])
            if condition.op in ("==", "!=", "in"):
                values += condition._values

    features = list(compared_with)
    absent = [feature for feature in features if feature not in frame.columns]
    if absent:
        raise ValueError(
            f"X has no column {listed(absent)}. "
            f"Its columns are {listed(frame.columns)}."
        )
    schema = Schema.of(frame[features]) if features else Schema(())
    for attribute in schema.attributes:
        known = compared_with[attribute.name]
        check_types(attribute.name, known, attribute.values or ())
    return schema, schema.encode(frame[features])
