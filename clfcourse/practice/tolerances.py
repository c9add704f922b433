"""How near a number must be to the right one.

A tolerance is the distance that is allowed, or a function that gives that distance
from the right number. The checker, the grader, the drills and the quizzes all ask here.
"""

import math
from collections.abc import Callable, Sequence

Tolerance = float | Callable[[float], float]

THREE_DECIMALS = 0.00101  # whether rounded or cut off
ROUNDED_TWICE = 0.002
TWO_DIGITS = 0.05  # the largest share of a number that two significant digits lose
OF_A_COUNT = 0.1
LAST_DIGITS = 1e-13  # the share of a number in which a computer's arithmetic errs


def distance_allowed(right: float, tolerance: Tolerance) -> float:
    return tolerance(right) if callable(tolerance) else tolerance


def same_number(answer: float, right: float, tolerance: Tolerance) -> bool:
    """
    >>> same_number(250, 250.5, 0.5), same_number(249.9, 250.5, 0.5)
    (True, False)
    """
    if answer == right:
        return True
    if not math.isfinite(right):
        return math.isnan(right) and math.isnan(answer)
    allowed = distance_allowed(right, tolerance) + LAST_DIGITS * abs(right)
    return abs(answer - right) <= allowed


def grown(allowed: float, right: float) -> float:
    """Rounding on the way grows with a number above 1. A count is never one out."""
    allowed *= max(1, abs(right))
    is_count = abs(right) < 1e12 and math.isclose(right, round(right), rel_tol=1e-14)
    return min(allowed, OF_A_COUNT) if is_count else allowed


def by_hand(right: float) -> float:
    """The default for a value: three decimals, and at least two significant digits.

    >>> [same_number(x, 1 / 12, by_hand) for x in (0.083, 0.08)]
    [True, False]
    >>> [same_number(x, 1 / 1200, by_hand) for x in (0.00083, 0.001, 0)]
    [True, False, False]
    """
    if right == 0:
        return LAST_DIGITS
    return min(grown(THREE_DECIMALS, right), TWO_DIGITS * abs(right))


def in_a_drill(right: float) -> float:
    """A drill asks for three decimals, and its parts build on rounded ones."""
    return grown(ROUNDED_TWICE, right)


def in_code(rights: Sequence[float], answers: Sequence[float] = ()) -> Tolerance:
    """The default for a function, from the numbers that it returns on all the cases.

    Six significant digits must be right. A function may instead round its results as
    one does by hand: to three decimals or more, which leave the largest two digits.
    """
    largest = size_of(rights) or 1
    near_zero = 1e-9 * min(1, largest)  # a result of 0 may come out as 1e-17
    rounding = 0.5001 * 10.0 ** -decimals_of(answers) if answers else 0
    if rounding > TWO_DIGITS * largest:
        rounding = 0
    return lambda right: max(1e-6 * abs(right), near_zero, rounding)


def size_of(numbers: Sequence[float]) -> float:
    return max((abs(x) for x in numbers if math.isfinite(x)), default=0)


def decimals_of(numbers: Sequence[float]) -> float:
    """The decimals, three or more, to which all the numbers are rounded."""
    for decimals in range(3, 16):
        if all(math.isnan(x) or x == round(x, decimals) for x in numbers):
            return decimals
    return math.inf


def may_be_zero(number: float) -> bool:
    """Whether it is of the size that arithmetic leaves in place of 0.

    >>> may_be_zero(0.1 + 0.2 - 0.3), may_be_zero(0.0), may_be_zero(0.1**12)
    (True, False, False)
    """
    return 1e-18 < abs(number) < 1e-14
