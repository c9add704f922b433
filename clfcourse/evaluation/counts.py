"""Four counts, and what makes a function of them a measure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from ..support.arguments import plain
from ..support.arrays import Value
from ..support.formulas import evaluate

Function = TypeVar("Function", bound=Callable[..., Value])

NAMES = ("tp", "fp", "fn", "tn")


@dataclass(frozen=True, repr=False)
class Counts:
    """True positives, false positives, false negatives and true negatives.

    The fields may be arrays. So one function can score one classifier, every
    threshold of a curve, or every candidate condition of a rule. They are kept as
    floats, so that no product of them overflows.

    >>> Counts(tp=6, fp=9, fn=4, tn=81).positives
    10.0
    """

    tp: Value
    fp: Value
    fn: Value
    tn: Value

    n_classes = 2  # positive and negative

    def __post_init__(self) -> None:
        for name in NAMES:
            vars(self)[name] = as_count(name, getattr(self, name))

    @property
    def positives(self) -> Value:
        """The records that really are positive."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Value:
        """The records that really are negative."""
        return self.fp + self.tn

    @property
    def total(self) -> Value:
        """All the records."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def before(self) -> "Counts":
        """The counts of the rule with no conditions, which covers every record."""
        return Counts(tp=self.positives, fp=self.negatives, fn=0, tn=0)

    def __getitem__(self, index: Any) -> "Counts":
        tp, fp, fn, tn = np.broadcast_arrays(self.tp, self.fp, self.fn, self.tn)
        return Counts(tp[index], fp[index], fn[index], tn[index])

    def __repr__(self) -> str:
        shown = []
        for name in NAMES:
            count = getattr(self, name)
            text = f"{count:.10g}" if isinstance(count, float) else str(count)
            shown.append(f"{name}={text}")
        return f"Counts({', '.join(shown)})"


@dataclass(frozen=True, repr=False)
class RuleCounts(Counts):
    """A rule's counts, as a rule learner passes them to its measure of quality.

    The negatives may be of several classes, so `n_classes` may be more than 2.
    `parent` has the counts of the rule that this one was grown from, if there is one.
    """

    n_classes: int = 2
    parent: Counts | None = None

    @property
    def before(self) -> Counts:
        """The counts of the same rule before its newest condition was added."""
        if self.parent is None:
            return super().before
        return self.parent


def as_count(name: str, given: Any) -> Value:
    """A count as a float, or as an array of floats."""
    if isinstance(given, float):
        count = plain(given)
        least = count
    else:
        count = plain(np.asarray(given, dtype=float))
        least = count if isinstance(count, float) else count.min(initial=0)
    if not least >= 0:  # NaN fails this test too
        raise ValueError(
            f"{name} is a count, so it cannot be negative or missing: {given!r}."
        )
    return count


def measure(undefined_if: str) -> Callable[[Function], Function]:
    """Mark a function of Counts as a measure, and record when it comes to 0/0."""

    def decorate(body: Function) -> Function:
        @wraps(body)
        def checked(counts: Counts, *args: Any, **kwargs: Any) -> Value:
            if not isinstance(counts, Counts):
                raise ValueError(
                    f"{body.__name__} takes Counts. From labels, get them with "
                    "confusion_matrix(y_true, y_pred).counts(positive)."
                )
            with np.errstate(divide="ignore", invalid="ignore"):
                return evaluate(body, counts, *args, **kwargs)

        vars(checked)["undefined_if"] = undefined_if
        return cast(Function, checked)

    return decorate


def ratio(numerator: Value, denominator: Value) -> Value:
    """The quotient, where 0/0 is NaN: undefined, but not an error."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(numerator, denominator)


def zero_if_none(count: Value, value: Value) -> Value:
    """The value, but 0 wherever the count is 0. This is how 0 · log 0 comes to 0."""
    return np.where(count == 0, 0.0, value)
