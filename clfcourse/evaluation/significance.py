"""Whether two classifiers really differ."""

from math import exp, lgamma, log

import numpy as np

from ..support.arrays import Data, Labels
from ..support.columns import check_lengths, check_order
from ..support.labels import encode_labels, sorted_classes


def mcnemar(y_true: Data, predictions_a: Data, predictions_b: Data) -> float:
    """The exact two-sided p-value of McNemar's test, after McNemar (1947).

    Only the records that one model gets right and the other gets wrong count.

    >>> mcnemar(list("aaaaaa"), list("aaaaaa"), list("bbbbba"))
    0.0625
    """
    truth, a, b = as_matching_labels(
        y_true=y_true, predictions_a=predictions_a, predictions_b=predictions_b
    )
    a_is_right = a == truth
    b_is_right = b == truth
    only_a = int(np.count_nonzero(a_is_right & ~b_is_right))
    only_b = int(np.count_nonzero(b_is_right & ~a_is_right))
    return as_lopsided(only_a, only_b)


def as_lopsided(only_a: int, only_b: int) -> float:
    """The p-value: the chance that fair coin tosses split at least this unevenly."""
    n = only_a + only_b
    smaller = min(only_a, only_b)
    one_tail = 0.0
    for heads in range(smaller + 1):
        one_tail += chance_of_heads(heads, n)
    both_tails = 2 * one_tail  # either model could have had the smaller count
    return min(both_tails, 1.0)  # with equal counts, the two tails overlap


def chance_of_heads(heads: int, n: int) -> float:
    """The chance of exactly this many heads in n tosses: (n choose heads) / 2ⁿ.

    Both parts are huge for large n, so it works in logarithms: lgamma(n + 1) = ln n!.

    >>> chance_of_heads(1, 3)
    0.375
    """
    log_ways = lgamma(n + 1) - lgamma(heads + 1) - lgamma(n - heads + 1)
    return exp(log_ways - n * log(2))


def as_matching_labels(**given: Data) -> list[Labels]:
    """Each argument as an array of labels. They must agree in length and in type."""
    columns = {}
    occurring: list[object] = []
    for name, labels in given.items():
        classes, codes = encode_labels(labels, name)
        columns[name] = classes[codes]
        occurring.extend(classes)
    sorted_classes(occurring, "y_true and the predictions")
    check_lengths(**columns)
    check_order(**given)
    return list(columns.values())
