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
NEARLY_ZERO = 1e-12  # the most that such errors leave in place of 0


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
    allowed = distance_allowed(right, tolerance)
    if tolerance is by_hand:
        allowed = max(allowed, lost_by_rounding([answer], abs(right)))
    return abs(answer - right) <= allowed + LAST_DIGITS * abs(right)


def lost_by_rounding(answers: Sequence[float], largest: float) -> float:
    """Answers may have three decimals or more, unless that makes the largest 0.

    >>> round(lost_by_rounding([0.005], 0.0046), 6), lost_by_rounding([0.0], 0.0004)
    (0.0005, 0)
    """
    for decimals in range(3, 16):
        if all(math.isnan(x) or x == round(x, decimals) for x in answers):
            half_a_step = 0.5001 * 10.0**-decimals
            return half_a_step if half_a_step < largest else 0
    return 0


def grown(allowed: float, right: float) -> float:
    """Rounding on the way grows with a number above 1. A count is never one out."""
    allowed *= max(1, abs(right))
    is_count = abs(right) < 1e12 and math.isclose(right, round(right), rel_tol=1e-14)
    return min(allowed, OF_A_COUNT) if is_count else allowed


def by_hand(right: float) -> float:
    """The default for a value: three decimals, and two digits of a small number.

    >>> [same_number(x, 1 / 12, by_hand) for x in (0.083, 0.08)]
    [True, False]
    >>> [same_number(x, 1 / 1200, by_hand) for x in (0.00083, 0.001, 0.0006, 0)]
    [True, True, False, False]
    >>> same_number(0, 0.1 + 0.2 - 0.3, by_hand)
    True
    """
    if abs(right) < NEARLY_ZERO:
        return NEARLY_ZERO
    return min(grown(THREE_DECIMALS, right), TWO_DIGITS * abs(right))


def in_a_drill(right: float) -> float:
    """A drill asks for three decimals, and its parts build on rounded ones."""
    return grown(ROUNDED_TWICE, right)


def in_code(rights: Sequence[float], answers: Sequence[float] = ()) -> Tolerance:
    """The default for a function, from the numbers that it returns on all the cases.

    Six significant digits must be right, unless the function rounds on every case.
    """
    largest = size_of(rights)
    # Errors of rounding are sometimes 0 or less. Products of probabilities are not.
    is_zero = largest < NEARLY_ZERO and min(rights, default=0) <= 0
    near_zero = 1e-9 * (1 if is_zero else min(1, largest))  # 0 may come out as 1e-17
    rounding = lost_by_rounding(answers, largest) if answers else 0
    return lambda right: max(1e-6 * abs(right), near_zero, rounding)


def size_of(numbers: Sequence[float]) -> float:
    return max((abs(x) for x in numbers if math.isfinite(x)), default=0)
