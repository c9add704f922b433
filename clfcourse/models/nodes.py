"""The nodes of a tree, and how records travel down them.

Nothing here calls itself, so a tree may be deeper than Python's limit on recursion.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..support.arrays import Floats, Ints, one_hot, shares
from ..table import Records, Table, take_rows
from .splits import EVERY_BRANCH, Split


class NodeRecords:
    """The training records that reach one node: some `rows` of the `table`.

    Y is records × classes. Each record has its weight in its own class, and 0 in the
    others. So the sum of some rows of Y is the class counts of those records.
    """

    def __init__(self, table: Table, rows: Ints, Y: Floats) -> None:
        self.table = table
        self.rows = rows
        self.Y = Y
        self.counts = Y.sum(axis=0)
        self.weight = sum(self.counts.tolist())

    @classmethod
    def at_root(cls, records: Records) -> "NodeRecords":
        Y = one_hot(records.y, len(records.classes)) * records.weights[:, None]
        return cls(records.table, np.arange(len(records)), Y)

    def with_gaps(self, attributes: list[int]) -> list[int]:
        """Those of the attributes that are missing in any of these records."""
        suspects = [j for j in attributes if j in self.table.with_gaps]
        return [j for j in suspects if np.isnan(self.table.X[self.rows, j]).any()]

    def values(self, attributes: list[int]) -> Floats:
        """Records × these attributes."""
        columns = np.array(attributes)[:, None]
        return self.table.X.T[columns, self.rows].T


@dataclass(eq=False, repr=False, slots=True)
class TreeNode:
    """One node. Unless it is a leaf, it has a `split` and a child for each branch."""

    counts: Floats  # the weight of each class among the training records that came here
    votes: Floats  # the counts that it predicts by: if it has no records, its parent's
    depth: int = 0
    split: Split | None = None
    children: Sequence["TreeNode"] = ()

    def child_for(self, records: NodeRecords) -> "TreeNode":
        """A new leaf, one level below this node."""
        votes = records.counts if records.weight > 0 else self.votes
        return TreeNode(records.counts, votes, self.depth + 1)

    def make_leaf(self) -> None:
        self.split = None
        self.children = ()

    @property
    def probabilities(self) -> Floats:
        return shares(self.votes)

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


def divide(records: NodeRecords, split: Split) -> list[NodeRecords]:
    """The training records of each branch."""
    column = records.table.X[:, split.attribute]
    branch = split.branch(column[records.rows])

    def sizes() -> Floats:
        # EVERY_BRANCH is -1. Adding 1 counts those first, where they are cut off.
        weights = records.Y.sum(axis=1)
        return np.bincount(branch + 1, weights, split.n_branches + 1)[1:].astype(float)

    parts = []
    for sent, fractions in send_down(branch, split.n_branches, sizes):
        Y = take_rows(records.Y, sent)
        if fractions is not None:
            Y *= fractions[:, None]
        parts.append(NodeRecords(records.table, records.rows[sent], Y))
    return parts


def send_down(
    branch: Ints, n_branches: int, sizes: Callable[[], Floats]
) -> Iterator[tuple[Ints, Floats | None]]:
    """For each branch, the positions of the records that take it, and their fractions.

    A record that takes every branch is divided among them in proportion to their
    `sizes`. The fractions are None if all the records are whole.
    """
    is_divided = branch == EVERY_BRANCH
    if np.count_nonzero(is_divided) == 0:
        for number in range(n_branches):
            yield (branch == number).nonzero()[0], None
        return
    for number, share in enumerate(shares(sizes())):
        fractions = np.where(is_divided, share, branch == number)
        sent = fractions.nonzero()[0]
        yield sent, fractions[sent]


def reach(root: TreeNode, X: Floats) -> Iterator[tuple[TreeNode, Ints, Floats]]:
    """Each node that some record reaches, in the order in which the tree is printed.

    With it come the rows of X that reach it, and the fraction of each that does.
    """
    waiting = [(root, np.arange(len(X)), np.ones(len(X)))]
    while waiting:
        node, rows, fractions = waiting.pop()
        yield node, rows, fractions
        if node.split is not None:
            branch = node.split.branch(X[:, node.split.attribute][rows])
            waiting.extend(reversed(onward(node, branch, rows, fractions)))


def onward(
    node: TreeNode, branch: Ints, rows: Ints, fractions: Floats
) -> list[tuple[TreeNode, Ints, Floats]]:
    """The children that some of these rows go on to, with the rows and fractions."""

    def sizes() -> Floats:
        return np.array([child.counts.sum() for child in node.children])

    reached = []
    parts = send_down(branch, len(node.children), sizes)
    for child, (sent, share) in zip(node.children, parts):
        if len(sent) > 0:
            sent_fractions = (
                fractions[sent] if share is None else fractions[sent] * share
            )
            reached.append((child, rows[sent], sent_fractions))
    return reached


def leaves_reached(root: TreeNode, X: Floats) -> list[tuple[TreeNode, Ints, Floats]]:
    """The same as `reach`, for the leaves alone."""
    return [visit for visit in reach(root, X) if visit[0].split is None]


def leaf_answers(
    root: TreeNode, X: Floats, answers_of: Callable[[Sequence[TreeNode]], Floats]
) -> Floats:
    """Each record's row of numbers, from the leaf that it reaches.

    `answers_of` gives leaves × numbers. A divided record reaches several leaves, and
    gets their answers in proportion.
    """
    if len(X) == 0:
        return answers_of(children_first(root)[:1])[:0]  # no rows, but a leaf's columns
    leaves, rows, fractions = zip(*leaves_reached(root, X))
    # These three have an entry for each arrival of a record at a leaf.
    row = np.concatenate(rows)
    fraction = np.concatenate(fractions)
    answer = np.repeat(answers_of(leaves), [len(own) for own in rows], axis=0)
    totals = [np.bincount(row, fraction * column, len(X)) for column in answer.T]
    return np.array(totals, dtype=float).T
