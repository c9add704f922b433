"""The nodes of a tree, and how records travel down them.

Nothing here calls itself, so a tree may be deeper than Python's limit on recursion.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ..support.arrays import Floats, Ints, shares
from ..table import Records
from .splits import EVERY_BRANCH, Split


@dataclass(eq=False, repr=False)
class TreeNode:
    """One node. Unless it is a leaf, it has a `split` and a child for each branch."""

    counts: Floats  # the weight of each class among the training records that came here
    probabilities: Floats
    depth: int = 0
    split: Split | None = None
    children: list["TreeNode"] = field(default_factory=list)

    @classmethod
    def root_of(cls, records: Records) -> "TreeNode":
        counts = records.class_weights
        return cls(counts, shares(counts))

    def add_child(self, records: Records) -> "TreeNode":
        """A new leaf under this node. If it has no records, it answers as this does."""
        counts = records.class_weights
        probabilities = shares(counts) if len(records) > 0 else self.probabilities
        child = TreeNode(counts, probabilities, self.depth + 1)
        self.children.append(child)
        return child

    def make_leaf(self) -> None:
        self.split = None
        self.children = []

    @property
    def is_leaf(self) -> bool:
        return self.split is None

    @property
    def is_pure(self) -> bool:
        """Whether its records are all of one class."""
        return bool(np.count_nonzero(self.counts) <= 1)


def parents_first(root: TreeNode) -> list[TreeNode]:
    """All the nodes, in the order in which the tree is printed."""
    nodes = []
    waiting = [root]
    while waiting:
        node = waiting.pop()
        nodes.append(node)
        waiting.extend(reversed(node.children))  # so the first child is popped first
    return nodes


def children_first(root: TreeNode) -> list[TreeNode]:
    """All the nodes, each before its parent. The root comes last."""
    return parents_first(root)[::-1]


def divide(records: Records, split: Split) -> list[Records]:
    """The training records of each branch."""
    branch = split.branch(records.X[:, split.attribute])
    # EVERY_BRANCH is -1. Adding 1 counts those records first, where they are cut off.
    sizes = np.bincount(branch + 1, records.weights, split.n_branches + 1)[1:]
    parts = send_down(branch, records.weights, sizes.tolist())
    return [records.part(rows, weights) for rows, weights in parts]


def send_down(
    branch: Ints, weights: Floats, sizes: list[float]
) -> Iterator[tuple[Ints, Floats]]:
    """For each branch, the positions of the records that take it, and their weights.

    A record whose value is missing takes every branch. Its weight is divided among
    them in proportion to their `sizes`.
    """
    missing = (branch == EVERY_BRANCH).nonzero()[0]
    total_size = sum(sizes)
    for number, size in enumerate(sizes):
        rows = (branch == number).nonzero()[0]
        if len(missing) == 0 or size == 0:
            yield rows, weights[rows]
        else:
            divided_weights = weights[missing] * (size / total_size)
            yield np.append(rows, missing), np.append(weights[rows], divided_weights)


def reach(root: TreeNode, X: Floats) -> Iterator[tuple[TreeNode, Ints, Floats]]:
    """Each node that some new record reaches, from the top.

    With it come the rows that reach it, and the fraction of each that does.
    """
    waiting = [(root, np.arange(len(X)), np.ones(len(X)))]
    while waiting:
        node, rows, fractions = waiting.pop()
        yield node, rows, fractions
        if node.split is None:
            continue
        column = X[:, node.split.attribute]
        branch = node.split.branch(column[rows])
        sizes = [sum(child.counts.tolist()) for child in node.children]
        parts = send_down(branch, fractions, sizes)
        reached = []
        for child, (sent, sent_fractions) in zip(node.children, parts):
            if len(sent) > 0:
                reached.append((child, rows[sent], sent_fractions))
        waiting.extend(reversed(reached))
