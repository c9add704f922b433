"""Four counts, and what makes a function of them a measure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from ..support.arguments import plain, require

Value = Any  # a float, an array of floats, or a term of a worked formula
Function = TypeVar("Function", bound=Callable[..., Value])


@dataclass(frozen=True, repr=False)
class Counts:
    """True positives, false positives, false negatives and true negatives.

    The fields may be arrays, so one function scores one classifier, every threshold of a curve, or
    every candidate condition of a rule. They are kept as floats, so no product of them overflows.

    >>> Counts(tp=6, fp=9, fn=4, tn=81).positives
    10.0
    """

    tp: Value
    fp: Value
    fn: Value
    tn: Value

    def __post_init__(self) -> None:
        for name, given in vars(self).items():
            count = np.asarray(given, dtype=float)
            if not count.min(initial=0) >= 0:
                raise ValueError(
                    f"{name} is a count, so it cannot be negative or missing: {given!r}."
                )
            object.__setattr__(self, name, plain(count))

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

    def __getitem__(self, index: Any) -> "Counts":
        return Counts(
            *(count[index] for count in np.broadcast_arrays(*vars(self).values()))
        )

    def __repr__(self) -> str:
        shown = (
            f"{k}={v:.10g}" if isinstance(v, float) else f"{k}={v}"
            for k, v in vars(self).items()
        )
        return f"Counts({', '.join(shown)})"


def measure(undefined_if: str) -> Callable[[Function], Function]:
    """Mark a function of Counts as a measure, and record when it comes to 0/0."""

    def decorate(formula: Function) -> Function:
        @wraps(formula)
        def checked(counts: Counts, *args: Any, **kwargs: Any) -> Value:
            advice = "From labels, get them with confusion_matrix(y_true, y_pred).counts(positive)."
            require(
                isinstance(counts, Counts), f"{formula.__name__} takes Counts. {advice}"
            )
            with np.errstate(divide="ignore", invalid="ignore"):
                return plain(formula(counts, *args, **kwargs))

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
