"""Whether two classifiers really differ."""

import numpy as np

from ..table import Data, check_lengths, encode_labels, sorted_classes


def mcnemar(y_true: Data, predictions_a: Data, predictions_b: Data) -> float:
    """The exact two-sided p-value, after McNemar (1947). Only records that just one model gets right count.

    >>> mcnemar(list("aaaaaa"), list("aaaaaa"), list("bbbbba"))
    0.0625
    """
    given = {
        "y_true": y_true,
        "predictions_a": predictions_a,
        "predictions_b": predictions_b,
    }
    encoded = [encode_labels(labels, name) for name, labels in given.items()]
    sorted_classes(
        [label for classes, _ in encoded for label in classes],
        "y_true and the predictions",
    )
    truth, a, b = (classes[codes] for classes, codes in encoded)
    check_lengths(y_true=truth, predictions_a=a, predictions_b=b)
    return as_lopsided(
        int(np.sum((a == truth) & (b != truth))),
        int(np.sum((a != truth) & (b == truth))),
    )


def as_lopsided(only_a: int, only_b: int) -> float:
    """The chance that a fair coin would split so many records at least this unevenly."""
    n, k = only_a + only_b, np.arange(min(only_a, only_b))
    log_ways = np.append(
        0, np.log2((n - k) / (k + 1)).cumsum()
    )  # of choosing 0, 1, 2, ... among n
    return min(1.0, 2 * float(np.exp2(log_ways - n).sum()))
