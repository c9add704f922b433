"""Argument checks, made once at the library's boundary so that the algorithms need none."""

from collections.abc import Iterable
from itertools import islice
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np


def require(condition: Any, message: str) -> None:
    """Raise ValueError(message) unless the condition holds."""
    if not condition:
        raise ValueError(message)


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that it stands for; anything else as it is."""
    return (
        value.item()
        if isinstance(value, np.generic | np.ndarray) and value.ndim == 0
        else value
    )


def listed(values: Iterable[Any], most: int = 12) -> str:
    """The first few values, for a message.

    >>> listed(["a", 1, "1"], most=2)
    "'a', 1, ..."
    """
    shown = [repr(plain(value)) for value in islice(values, most + 1)]
    return ", ".join(shown if len(shown) <= most else [*shown[:most], "..."])


def check_whole(name: str, value: Any, least: int = 1) -> None:
    """Require a whole number of at least `least`."""
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    require(
        is_whole and value >= least,
        f"{name} must be a whole number, at least {least}, not {value!r}.",
    )


def check_number(
    name: str, value: Any, low: float = 0, high: float = inf, ends: str = "[]"
) -> None:
    """Require a finite number in an interval; a round bracket in `ends` leaves that end out."""
    inside = isinstance(value, Real) and isfinite(value) and low <= float(value) <= high
    excluded = inside and (
        (ends[0] == "(" and value == low) or (ends[1] == ")" and value == high)
    )
    lower = f"above {low:g}" if ends[0] == "(" else f"at least {low:g}"
    upper = (
        ""
        if high == inf
        else f" and below {high:g}"
        if ends[1] == ")"
        else f" and at most {high:g}"
    )
    require(
        inside and not excluded,
        f"{name} must be a number, {lower}{upper}, not {value!r}.",
    )


def check_choice(name: str, value: Any, choices: Iterable[Any]) -> None:
    """Require one of the choices."""
    choices = list(choices)
    require(
        value in choices, f"{name} must be one of {listed(choices)}, not {value!r}."
    )


def check_function(name: str, value: Any, example: str) -> None:
    """Require something that can be called."""
    require(
        not isinstance(value, type),
        f"{name} must be a function, not a class: add () after {value!r}.",
    )
    require(
        callable(value), f"{name} must be a function such as {example}, not {value!r}."
    )
