"""Whether models really differ, by their scores on several folds or data sets."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
import pandas as pd

from ..support.arguments import check_whole, require
from ..support.arrays import Data
from ..support.columns import as_numbers, check_lengths, check_order
from ..support.markup import Shown, number

DIGITS = 12  # scores that agree to so many decimals are equal


@dataclass(frozen=True)
class TTest:
    """The mean of a - b, that mean in standard errors, and its two-sided p-value."""

    difference: float
    statistic: float
    degrees_of_freedom: int
    p_value: float

    def __repr__(self) -> str:
        return (
            f"TTest(mean difference {number(self.difference)}, "
            f"t {number(self.statistic)}, {self.degrees_of_freedom} degrees of "
            f"freedom, p {number(self.p_value)})"
        )


def paired_t_test(
    a: Data, b: Data, corrected: bool = False, folds: int | None = None
) -> TTest:
    """Student's t-test of two models' scores on the same folds.

    The folds' training sets overlap, so the plain test finds a difference too often.
    `corrected` allows for that, after Nadeau and Bengio (2003). If the scores come from
    several runs of cross-validation, it needs the `folds` of one run.

    >>> paired_t_test([0.9, 0.8, 0.9], [0.8, 0.6, 0.6])
    TTest(mean difference 0.2, t 3.464, 2 degrees of freedom, p 0.07418)
    """
    from scipy import stats  # only now, since it is slow to load

    differences = checked_differences(a, b, corrected, folds)
    n = len(differences)
    mean = float(differences.mean())
    variance = float(differences.var(ddof=1))
    overlap = 1 / ((folds or n) - 1) if corrected else 0  # test rows / training rows
    standard_error = sqrt(variance * (1 / n + overlap))
    t = in_standard_errors(mean, standard_error)
    p_value = 2 * float(stats.t.sf(abs(t), df=n - 1))  # both tails
    return TTest(mean, t, n - 1, p_value)


def in_standard_errors(mean: float, standard_error: float) -> float:
    """If all the differences are equal, that is infinite, unless they are all 0."""
    if round(standard_error, DIGITS) > 0:
        return mean / standard_error
    return mean * np.inf if round(mean, DIGITS) else 0.0


def checked_differences(a: Data, b: Data, corrected: bool, folds: int | None) -> Data:
    first = as_numbers(a, "a")
    second = as_numbers(b, "b")
    check_lengths(a=first, b=second)
    check_order(a=a, b=b)
    require(len(first) >= 2, "The t-test needs the scores of at least two folds.")
    if folds is not None:
        check_whole("folds", folds, least=2)
        require(corrected, "folds is used only with corrected=True.")
    return first - second


@dataclass(frozen=True, eq=False, repr=False)
class Friedman(Shown):
    """Friedman's statistic and its p-value. In `mean_ranks`, 1 is the best.

    By Nemenyi's test at the 5% level, two models differ if their mean ranks are
    further apart than `critical_difference`.
    """

    statistic: float
    p_value: float
    mean_ranks: pd.Series
    critical_difference: float

    def _parts(self) -> list[object]:
        summary = (
            f"Friedman's χ² is {number(self.statistic)}, and p is "
            f"{number(self.p_value)}. The critical difference is "
            f"{number(self.critical_difference)}."
        )
        return [summary, self.mean_ranks.to_frame()]


def friedman(table: Data) -> Friedman:
    """Whether any of the models ranks better than others, after Friedman (1937).

    `table` is data sets × models, and a higher score is better. Tied models share the
    mean of their ranks, and the statistic is corrected for that.

    >>> friedman([[0.9, 0.8, 0.7], [0.6, 0.5, 0.4]]).statistic
    4.0
    """
    from scipy import stats  # only now, since it is slow to load

    ranks = checked_table(table).rank(axis=1, ascending=False)
    N, k = ranks.shape
    mean_ranks = ranks.mean().rename("mean rank")
    middle = (k + 1) / 2  # each model's expected rank, if none is better
    between_models = N * ((mean_ranks - middle) ** 2).sum()
    # With no ties, the variance of one data set's ranks is k(k + 1)/12.
    variance = ((ranks - middle) ** 2).to_numpy().sum() / (N * (k - 1))
    statistic = float(between_models / variance) if variance > 0 else 0.0
    p_value = float(stats.chi2.sf(statistic, df=k - 1))

    q = stats.studentized_range.ppf(0.95, k, np.inf) / sqrt(2)
    critical_difference = float(q * sqrt(k * (k + 1) / (6 * N)))
    return Friedman(statistic, p_value, mean_ranks, critical_difference)


def checked_table(table: Data) -> pd.DataFrame:
    frame = pd.DataFrame(table)
    require(
        min(frame.shape) >= 2,
        "table needs a row for each of two or more data sets, and a column for each of "
        f"two or more models, but has shape {frame.shape}.",
    )
    columns = [as_numbers(column, f"Column {name!r}") for name, column in frame.items()]
    return pd.DataFrame(np.transpose(columns), columns=frame.columns).round(DIGITS)
