"""Argument checks, made where the library is entered so that algorithms need none."""

import inspect
import warnings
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


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Give a warning that points at the user's own line, outside the library."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("clfcourse."):
        frame = frame.f_back
        level += 1
    warnings.warn(message, category, stacklevel=level)


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that it stands for; anything else as it is."""
    if isinstance(value, (np.generic, np.ndarray)) and value.ndim == 0:
        return value.item()
    return value


def listed(values: Iterable[Any], most: int = 12) -> str:
    """The first few values, for a message.

    >>> listed(["a", 1, "1"], most=2)
    "'a', 1, ..."
    """
    shown = [repr(plain(value)) for value in islice(values, most + 1)]
    if len(shown) > most:
        shown[-1] = "..."
    return ", ".join(shown)


def check_whole(name: str, value: Any, least: int = 1) -> None:
    """Require a whole number of at least `least`."""
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not is_whole or value < least:
        raise ValueError(
            f"{name} must be a whole number, at least {least}, not {value!r}."
        )


def check_number(
    name: str, value: Any, low: float = 0, high: float = inf, ends: str = "[]"
) -> None:
    """Require a finite number between `low` and `high`.

    As in mathematics, a round bracket in `ends` leaves that end out.
    """
    includes_low = ends[0] == "["
    includes_high = ends[1] == "]"
    if isinstance(value, Real) and isfinite(value):
        number = float(value)
        is_high_enough = number >= low if includes_low else number > low
        is_low_enough = number <= high if includes_high else number < high
        if is_high_enough and is_low_enough:
            return

    wanted = f"at least {low:g}" if includes_low else f"above {low:g}"
    if high < inf:
        wanted += f" and at most {high:g}" if includes_high else f" and below {high:g}"
    raise ValueError(f"{name} must be a number, {wanted}, not {value!r}.")


def check_choice(name: str, value: Any, choices: Iterable[Any]) -> None:
    """Require one of the choices."""
    choices = list(choices)
    if value not in choices:
        raise ValueError(f"{name} must be one of {listed(choices)}, not {value!r}.")


def check_function(name: str, value: Any, example: str) -> None:
    """Require something that can be called."""
    if isinstance(value, type):
        raise ValueError(
            f"{name} must be a function, not a class: add () after {value!r}."
        )
    if not callable(value):
        raise ValueError(f"{name} must be a function such as {example}, not {value!r}.")
