"""How far predicted numbers are from the true ones."""

import numpy as np

from ..support.arrays import Data, Floats
from ..support.columns import as_numbers, check_lengths, check_order
from ..support.formulas import formula


def as_two_columns(y_true: Data, y_pred: Data) -> tuple[Floats, Floats]:
    truth = as_numbers(y_true, "y_true")
    prediction = as_numbers(y_pred, "y_pred")
    check_lengths(y_true=truth, y_pred=prediction)
    check_order(y_true=y_true, y_pred=y_pred)
    return truth, prediction


@formula(as_two_columns)
def mean_absolute_error(y_true: Floats, y_pred: Floats) -> float:
    """The mean size of the errors, in the target's own unit.

    >>> mean_absolute_error([10, 20], [11, 17])
    2.0
    """
    residuals = y_true - y_pred
    return np.abs(residuals).sum() / len(residuals)


@formula(as_two_columns)
def mean_squared_error(y_true: Floats, y_pred: Floats) -> float:
    """The mean squared error, in which one large error outweighs many small ones.

    >>> mean_squared_error([10, 20], [11, 17])
    5.0
    """
    residuals = y_true - y_pred
    return (residuals**2).sum() / len(residuals)
