"""Newton's method, for finding the lowest point of a bowl-shaped loss.

The gradient and the curvature at some weights describe a parabola that is like the
loss nearby. The method goes to the bottom of that parabola, and repeats.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from ..support.arrays import Floats

MOST_STEPS = 200

# Multiplies a direction by the Hessian, the matrix of second derivatives. That says
# how the gradient changes along the direction.
Curvature = Callable[[Floats], Floats]


class Loss(Protocol):
    def value(self, W: Floats) -> float: ...

    def gradient(self, W: Floats) -> Floats: ...

    def curvature(self, W: Floats) -> Curvature: ...


def newton(loss: Loss, W: Floats, tolerance: float) -> Floats:
    """The weights with the least loss. Each step goes to the bottom of a parabola."""
    for _ in range(MOST_STEPS):
        gradient = loss.gradient(W)
        hessian = loss.curvature(W)
        step = solve(hessian, -gradient)  # hessian × step = -gradient
        promised_fall = -np.sum(gradient * step)
        if promised_fall <= tolerance:
            return W + step
        W = W + halved_until_downhill(step, loss, W)
    raise ValueError("Logistic regression did not converge. Use a larger l2.")


def halved_until_downhill(step: Floats, loss: Loss, W: Floats) -> Floats:
    """The step, halved for as long as it would raise the loss."""
    loss_now = loss.value(W)
    while loss.value(W + step) > loss_now:
        step = step / 2
    return step


def solve(multiply: Curvature, target: Floats) -> Floats:
    """Solve multiply(x) = target nearly enough, without ever building the matrix.

    This is the method of conjugate gradients, after Hestenes and Stiefel (1952). Each
    move goes as far as is best along one direction. The next direction is chosen so
    that it undoes none of the earlier moves.
    """
    x = np.zeros_like(target)
    residual = target  # what is left of the target: target - multiply(x)
    direction = residual
    squared_residual = np.vdot(residual, residual)
    # With a looser limit, a fit to separable classes would depend on the rows' order.
    small_enough = max(1e-7 * squared_residual, 1e-22)
    for _ in range(min(10 * target.size, 1000)):
        if squared_residual <= small_enough:
            break
        product = multiply(direction)
        curvature = np.vdot(direction, product)
        if curvature <= 0:  # the loss is flat along this direction
            break
        step_size = squared_residual / curvature
        x = x + step_size * direction
        residual = residual - step_size * product

        previous = squared_residual
        squared_residual = np.vdot(residual, residual)
        direction = residual + squared_residual / previous * direction
    return x
