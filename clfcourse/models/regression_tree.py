"""A tree that predicts a number, after CART (Breiman and others, 1984).

It is grown by the same code as CART for classes, because Gini impurity is a variance.
If a share p of some labels are 1 and the rest are 0, their variance is p(1 - p), and
their Gini impurity is 2p(1 - p).

So we put the numbers on a scale from 0 to 1. A record at 0.7 counts as 0.7 of a record
of the class "high", and 0.3 of one of the class "low". The split with the highest Gini
gain is then the split that lowers the squared error most.
"""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from ..support.arrays import Data, Floats, Ints
from ..support.columns import as_numbers
from ..support.markup import number
from ..support.parameters import whole
from ..table import Table
from .cuts import Candidate
from .growing import TreeModel, grow
from .impurity import gini
from .nodes import NodeRecords, TreeNode, leaf_answers, reach
from .regressor import Regressor
from .split_search import Search, cart_candidates, least_weight, require_gain
from .tree_steps import Describe


def as_low_and_high(table: Table, rows: Ints, numbers: Floats) -> NodeRecords:
    """These rows as records of two classes, by where their numbers lie from 0 to 1."""
    own = numbers[rows]
    share_high = (own - own.min()) / (np.ptp(own) or 1)  # 1 if they are all the same
    return NodeRecords(table, rows, np.array([1 - share_high, share_high]).T)


def regression_candidates(
    records: NodeRecords, attributes: list[int], numbers: Floats, least: float
) -> list[Candidate]:
    """CART's candidates, whose gain is the fall in variance. They must gain something.

    Each node has a scale of its own, so that a far outlier cannot hide small gains.
    """
    rescaled = as_low_and_high(records.table, records.rows, numbers)
    candidates = cart_candidates(rescaled, attributes, gini, least)
    require_gain(candidates)
    span = np.ptp(numbers[records.rows])
    for candidate in candidates:
        candidate.gain *= span**2 / 2
    return candidates


def root_and_search(
    table: Table, numbers: Floats, min_samples_leaf: int
) -> tuple[NodeRecords, Search]:
    """What `grow` needs, to fit a tree to these numbers."""
    records = as_low_and_high(table, np.arange(len(table)), numbers)
    least = least_weight(min_samples_leaf)
    return records, partial(regression_candidates, numbers=numbers, least=least)


@dataclass(frozen=True, eq=False)
class NumberTree:
    """A tree with a number in each leaf."""

    root: TreeNode
    values: dict[TreeNode, float]

    def predict(self, X: Floats) -> Floats:
        """Each record's number. A divided record gets a mean of several leaves."""
        answers = leaf_answers(
            self.root, X, lambda leaves: np.array([[self.values[n]] for n in leaves])
        )
        return answers[:, 0]


@dataclass(kw_only=True, eq=False, repr=False)
class RegressionTree(TreeModel, Regressor):
    """Predict a number: the mean of the training records in the same leaf.

    Each split has two branches, as in CART, and lowers the squared error as far as it
    can.

    >>> print(RegressionTree(max_depth=1).fit([[1], [2], [8], [9]], [1, 3, 10, 14]))
    x0 <= 5: 2 (2)
    x0 > 5: 12 (2)
    """

    max_depth: int | None = whole(3, least=0, or_none=True)
    min_samples_leaf: int = whole(1)

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from the records X and their numbers y."""
        table, numbers = self._checked(X, y)
        records, search = root_and_search(table, numbers, self.min_samples_leaf)
        root = grow(records, search, self.max_depth)
        self._keep(root)
        self._means = {}
        for node, rows, _ in reach(root, table.X):
            self._means[node] = float(numbers[rows].mean())
        self.schema_ = table.schema
        self._fitted = True
        return self

    def predict(self, X: Data) -> Floats:
        """The predicted number for each record."""
        matrix = self._encode(X)
        return NumberTree(self._root, self._means).predict(matrix)

    def _prepare(self, X: Data, y: Data) -> tuple[NodeRecords, Search, Describe]:
        table, numbers = self._checked(X, y)

        def describe(_node: TreeNode, rows: Ints) -> tuple[str, float]:
            own = numbers[rows]
            return f"{len(own)} records; variance {number(own.var())}", own.mean()

        return *root_and_search(table, numbers, self.min_samples_leaf), describe

    def _as_targets(self, y: Data) -> Floats:
        return as_numbers(y, "y")

    def _errors_as_leaf(self, node: TreeNode, y: Floats) -> Floats:
        return (y - self._means[node]) ** 2

    def _leaf_text(self, leaf: TreeNode) -> str:
        n_records = round(leaf.counts.sum(), 2)
        return f"{number(self._means[leaf])} ({number(n_records)})"
