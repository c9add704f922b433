"""Pruning a tree. The methods differ only in what they take a leaf to cost."""

from collections.abc import Callable
from functools import cache
from math import sqrt
from statistics import NormalDist

import numpy as np

from .nodes import TreeNode, children_first


def prune(
    root: TreeNode, cost_as_leaf: Callable[[TreeNode], float], margin: float
) -> None:
    """Make a leaf of every node, unless its subtree costs less by over `margin`."""
    cost: dict[TreeNode, float] = {}  # of each node, after it is pruned or kept
    for node in children_first(root):
        as_leaf = cost_as_leaf(node)
        as_subtree = sum(cost[child] for child in node.children)
        if not node.is_leaf and as_subtree < as_leaf - margin:
            cost[node] = as_subtree
        else:
            node.make_leaf()
            cost[node] = as_leaf


def pessimistic_error(errors: float, n: float, confidence: float = 0.25) -> float:
    """A cautious estimate of the true error rate, from `errors` among `n` records.

    It is the rate so high that it would give this few errors only with probability
    `confidence`.

    >>> pessimistic_error(0, 6), pessimistic_error(1, 16)
    (0.206, 0.157)
    """
    if errors + 0.5 >= n:
        return 1.0
    if errors == 0:
        return 1 - confidence ** (1 / n)
    if errors < 1:  # parts of records, from missing values: use a straight line
        with_none = pessimistic_error(0, n, confidence)
        with_one = pessimistic_error(1, n, confidence)
        return with_none + errors * (with_one - with_none)

    # The upper end of the Wilson interval, after adding half an error
    E = errors + 0.5
    z = normal_deviate(confidence)
    half_width = z * sqrt(E * (1 - E / n) + z**2 / 4)
    return float((E + z**2 / 2 + half_width) / (n + z**2))


@cache
def normal_deviate(confidence: float) -> float:
    """C4.5's z: roughly, a standard normal exceeds it with probability `confidence`.

    C4.5 interpolates in a short table. So 0.25 gives 0.6925, where the exact quantile
    is 0.6745.
    """
    confidences = [0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 1]
    deviates = [3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0]
    if confidence < confidences[0]:
        return NormalDist().inv_cdf(1 - confidence)
    return float(np.interp(confidence, confidences, deviates))
