"""The SVM's dual problem, solved two multipliers at a time.

SMO is after Platt (1998), and the choice of the pair after Fan, Chen and Lin (2005).

Each record has a class y, which is +1 or -1, and a multiplier α from 0 to C. The
score of a record x is f(x) = Σ α y K(record, x) + b. A record's residual is its y
minus its score without b. That is the b which would put it on the margin's edge.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..support.arrays import Floats
from .kernel_matrix import KernelMatrix


class Dual:
    """The multipliers so far. Each array has an entry for each training record."""

    def __init__(self, K: KernelMatrix, y: Floats, C: float) -> None:
        self.K = K
        self.alpha_y = np.zeros(len(y))  # α · y, whose sum always stays 0
        self.residual = y.copy()  # while every α is 0, so is every score
        # α · y lies between 0 and C if y is +1, and between -C and 0 if y is -1.
        self.lowest = np.minimum(C * y, 0)
        self.highest = np.maximum(C * y, 0)
        self.can_rise = self.alpha_y < self.highest
        self.can_fall = self.alpha_y > self.lowest

    def add(self, i: int, change: float) -> None:
        """Change one α · y. If only rounding keeps it from a limit, it is put there."""
        value = self.alpha_y[i] + change
        rounding = 1e-12 * abs(change)
        if value <= self.lowest[i] + rounding:
            value = self.lowest[i]
        elif value >= self.highest[i] - rounding:
            value = self.highest[i]
        self.alpha_y[i] = value
        self.can_rise[i] = value < self.highest[i]
        self.can_fall[i] = value > self.lowest[i]

    @property
    def gap(self) -> float:
        """By how much the worst pair breaks the conditions for an optimum."""
        return float(self.least_bias - self.greatest_bias)

    @property
    def least_bias(self) -> float:
        """At the optimum, b is at least the residual of any record that can rise."""
        return self.residual[self.can_rise].max(initial=-np.inf)

    @property
    def greatest_bias(self) -> float:
        """At the optimum, b is at most the residual of any record that can fall."""
        return self.residual[self.can_fall].min(initial=np.inf)

    def bias(self, is_solved: bool) -> float:
        """b: from the records on the margin if possible, else between its limits."""
        is_on_margin = self.can_rise & self.can_fall
        if is_solved and is_on_margin.any():
            return float(self.residual[is_on_margin].mean())
        return float(self.least_bias + self.greatest_bias) / 2


def smo(dual: Dual, tolerance: float) -> Iterator[tuple[int, int]]:
    """Raise one record's α·y and lower another's, until no pair improves the dual."""
    while True:
        i = record_to_raise(dual)
        # For each record that can fall, its gap to record i; for any other, 0
        gap = np.where(dual.can_fall, dual.residual[i] - dual.residual, 0)
        if gap.max() < tolerance:
            return
        j, best_step = partner_to_lower(dual.K, i, np.maximum(gap, 0))
        yield i, j  # the caller may watch, or stop here
        move_pair(dual, i, j, best_step)


def record_to_raise(dual: Dual) -> int:
    """The record with the highest residual, among those that can rise."""
    # np.where(condition, a, b) takes a where the condition is True, and else b.
    residual = np.where(dual.can_rise, dual.residual, -np.inf)
    return int(residual.argmax())


def partner_to_lower(K: KernelMatrix, i: int, gap: Floats) -> tuple[int, float]:
    """The record that gains most in a pair with record i, and that pair's best step."""
    squared_distance = K.diagonal[i] + K.diagonal - 2 * K.row(i)
    best_step = gap / np.maximum(squared_distance, 1e-12)  # never divide by 0
    gain = best_step * gap / 2
    j = int(gain.argmax())
    return j, best_step[j]


def move_pair(dual: Dual, i: int, j: int, best_step: float) -> None:
    """Raise record i's α·y and lower record j's, as far as their limits allow."""
    room_to_rise = dual.highest[i] - dual.alpha_y[i]
    room_to_fall = dual.alpha_y[j] - dual.lowest[j]
    step = min(best_step, room_to_rise, room_to_fall)
    dual.add(i, step)  # adds the step to dual.alpha_y[i]
    dual.add(j, -step)
    change_in_scores = step * (dual.K.row(i) - dual.K.row(j))
    dual.residual -= change_in_scores


@dataclass(frozen=True, eq=False, repr=False)
class SMOStep:
    """The solution so far, for those who watch SMO work."""

    signed: Floats  # each row's multiplier, with the sign of its class: α · y
    bias: float
    gap: float  # by how much the worst pair breaks the conditions for an optimum
    pair: tuple[int, int] | None  # the rows that move next; None at the solution

    @property
    def alphas(self) -> Floats:
        """Each training row's multiplier."""
        return np.abs(self.signed)

    def __repr__(self) -> str:
        n_support = np.count_nonzero(self.signed)
        return (
            f"SMOStep(gap {self.gap:.4g}, {n_support} support vectors, "
            f"next pair {self.pair})"
        )


def states(dual: Dual, tolerance: float) -> Iterator[SMOStep]:
    """The state before each of SMO's steps, and then the solution."""
    for pair in smo(dual, tolerance):
        yield SMOStep(dual.alpha_y.copy(), dual.bias(is_solved=False), dual.gap, pair)
    yield SMOStep(dual.alpha_y, dual.bias(is_solved=True), dual.gap, pair=None)
