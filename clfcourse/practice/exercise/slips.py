"""Faults that an answer can have in any exercise, in words."""

from typing import Any

from ..feedback import code
from ..matching import form, leaves, same
from ..tolerances import Tolerance, distance_allowed


def slip(answer: Any, expected: Any, tolerance: Tolerance) -> str | None:
    """A fault that can happen in any exercise, if the answer has one."""
    if form(answer) != form(expected):
        return (
            f"The answer should be {code(form(expected))}, but yours is "
            f"{code(form(answer))}."
        )
    ours = leaves(expected)
    theirs = leaves(answer)
    if isinstance(expected, dict):
        theirs = leaves([answer[key] for key in expected])
    if len(ours) != len(theirs):
        return (
            f"Your answer has too {'few' if len(theirs) < len(ours) else 'many'} "
            "entries."
        )
    wrong = [(a, e) for a, e in zip(theirs, ours) if not same(a, e, tolerance)]
    if not wrong:
        return (
            "The values are right, but they are nested differently from what the "
            "exercise asks for."
        )
    if all(isinstance(a, str) and isinstance(e, float) for a, e in wrong):
        return (
            "Write numbers without quotation marks. Python will work out a fraction "
            "such as `3 / 7` for you."
        )
    if not all(isinstance(a, float) and isinstance(e, float) for a, e in wrong):
        return None
    if all(0 < abs(e) <= 1 and same(a / 100, e, tolerance) for a, e in wrong):
        return "That is a percentage. Give it as a share between 0 and 1."
    if all(
        a != 0 and a in (round(e, digits) for digits in range(1, 6)) for a, e in wrong
    ):
        return (
            "That looks rounded too far. Keep more decimals, or let Python do the "
            "arithmetic."
        )
    if all(is_near_miss(a, e, tolerance) for a, e in wrong):
        return (
            "That is very close. Did you round along the way? Round only at the end, "
            "or let Python do the arithmetic."
        )
    return None


def is_near_miss(answer: float, right: float, tolerance: Tolerance) -> bool:
    allowed = distance_allowed(right, tolerance)
    is_worked_by_hand = allowed > abs(right) / 10_000 > 0  # the tolerance is loose
    return is_worked_by_hand and abs(answer - right) <= 2 * allowed + abs(right) / 200
