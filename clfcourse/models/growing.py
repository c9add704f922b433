"""Growing a tree, and what the trees for classes and for numbers share."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, ClassVar, Self

from ..classifier import Model
from ..support.arrays import Data, Floats
from ..support.columns import check_lengths, check_order
from ..support.markup import Preformatted
from .cuts import Candidate
from .nodes import NodeRecords, TreeNode, children_first, divide, parents_first, reach
from .pruning import prune
from .split_search import Search, best_split
from .tree_steps import Describe, TreeStep, tree_steps
from .tree_text import tree_text


def grow(records: NodeRecords, search: Search, max_depth: int | None) -> TreeNode:
    """Split the records, then split each part, and so on. Returns the tree's root.

    `search` gives a candidate split for each attribute that can divide some records.
    A node's depth is the number of splits above it. max_depth=None sets no limit.
    """
    attributes = list(range(records.table.shape[1]))  # their column numbers
    root = TreeNode(records.counts, records.counts)  # one leaf, at depth 0
    waiting = [(root, records)]  # the leaves that may still be split
    while waiting:
        node, its_records = waiting.pop()
        if node.is_pure or node.depth == max_depth:
            continue  # it stays a leaf
        candidates = search(its_records, attributes)
        node.split = best_split(candidates)
        if node.split is None:
            continue
        parts = divide(its_records, node.split)  # the records of each branch
        node.children = [node.child_for(part) for part in parts]
        branches = list(zip(node.children, parts))
        waiting.extend(reversed(branches))  # so that the first is popped first
    return root


class TreeModel(Model, Preformatted):
    """A model that is one tree."""

    max_depth: int | None
    _columns: ClassVar[list[str]] = ["branches", "gain"]  # of the tables in `steps`

    @property
    def nodes_(self) -> list[TreeNode]:
        """All the nodes, starting with the root."""
        return parents_first(self._root)

    @property
    def n_leaves_(self) -> int:
        """The number of leaves."""
        return sum(node.is_leaf for node in self.nodes_)

    @property
    def depth_(self) -> int:
        """The number of tests on the longest path."""
        return max(node.depth for node in self.nodes_)

    def steps(self, X: Data, y: Data) -> Iterator[TreeStep]:
        """The working of each node, in the order in which the tree is printed.

        This is the growth that `fit` goes through, before any pruning. The model itself
        is not changed.
        """
        self._check_parameters()
        records, search, describe = self._prepare(X, y)
        searched = []

        def watched(records: NodeRecords, attributes: list[int]) -> list[Candidate]:
            searched.append((records, search(records, attributes)))
            return searched[-1][1]

        root = grow(records, watched, self.max_depth)
        return tree_steps(
            root, records.table, searched, describe, self.max_depth, self._columns
        )

    def pruned(self, X_validation: Data, y_validation: Data) -> Self:
        """A copy of the tree after reduced-error pruning, after Quinlan (1987).

        From the bottom up, a subtree becomes a leaf, unless it does better than that
        leaf on the validation records. The leaves answer as the training records say.
        """
        X = self._encode(X_validation)
        y = self._as_targets(y_validation)
        check_lengths(X_validation=X, y_validation=y)
        check_order(X_validation=X_validation, y_validation=y_validation)
        tree = deepcopy(self)
        errors = dict.fromkeys(tree.nodes_, 0.0)
        for node, rows, fractions in reach(tree._root, X):
            errors[node] = float(fractions @ tree._errors_as_leaf(node, y[rows]))
        prune(tree._root, errors.__getitem__, margin=1e-12 * errors[tree._root])
        tree._keep(tree._root)
        return tree

    def to_text(self) -> str:
        """The tree, with a line for each branch.

        A leaf shows its answer, and then (its training records/its errors among them).
        """
        return tree_text(self._root, self._schema(), self._leaf_text)

    def __str__(self) -> str:
        return self.to_text() if self._fitted else repr(self)

    def _keep(self, root: TreeNode) -> None:
        # In this order, copying or pickling a deep tree needs no deep recursion.
        self._children_first = children_first(root)

    @property
    def _root(self) -> TreeNode:
        self._require_fitted()
        return self._children_first[-1]

    def _prepare(self, X: Data, y: Data) -> tuple[NodeRecords, Search, Describe]:
        """For `steps`: the root's records, the search, and how to describe a node."""
        raise NotImplementedError

    def _as_targets(self, y: Data) -> Any:
        """A checked y, in the form that `_errors_as_leaf` takes."""
        raise NotImplementedError

    def _errors_as_leaf(self, node: TreeNode, y: Any) -> Floats:
        """The error that the node, as a leaf, would make on each of these targets."""
        raise NotImplementedError

    def _leaf_text(self, leaf: TreeNode) -> str:
        raise NotImplementedError
