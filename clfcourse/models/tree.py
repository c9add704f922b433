"""Decision trees: ID3, C4.5, CART and the stump.

They are grown by the same function. They differ in the splits that they consider, in
how they score those, and in how they prune.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from ..classifier import WeightedClassifier
from ..support.arrays import Data, Floats, Ints, shares
from ..support.labels import among_known
from ..support.markup import number
from ..support.parameters import checked, function, one_of, real, whole
from ..table import Records
from .growing import TreeModel, grow
from .impurity import Impurity, entropy, gini
from .nodes import NodeRecords, TreeNode, leaf_answers, reach
from .pruning import pessimistic_error, prune
from .split_search import (
    Search,
    among_random_attributes,
    c45_candidates,
    cart_candidates,
    check_max_features,
    id3_candidates,
    least_weight,
    number_to_draw,
    stump_candidates,
)
from .tree_steps import Describe
from .tree_text import branch_tests


class Tree(TreeModel, WeightedClassifier):
    """A tree that predicts classes. A subclass writes `_search`, and may prune.

    Sample weights that average less than 1 are scaled up to that, since the size of a
    leaf counts them as records.
    """

    impurity: Impurity
    max_features: int | str | None = None
    random_state: int | None

    def _learn(self, records: Records) -> None:
        mean_weight = records.weights.mean()
        if mean_weight < 1:
            records = replace(records, weights=records.weights / mean_weight)
        search = self._search_among(records.X.shape[1])
        root = grow(NodeRecords.at_root(records), search, self.max_depth)
        self._prune(root)
        self._keep(root)

    def _search(self) -> Search:
        raise NotImplementedError

    def _prune(self, root: TreeNode) -> None:
        """By default a tree is not pruned."""

    def _search_among(self, n_attributes: int) -> Search:
        if self.max_features is None:
            return self._search()
        return partial(
            among_random_attributes,
            search=self._search(),
            m=number_to_draw(self.max_features, n_attributes),
            rng=np.random.default_rng(self.random_state),
        )

    @property
    def _uses_chance(self) -> bool:
        return self.max_features is not None

    def _prepare(self, X: Data, y: Data) -> tuple[NodeRecords, Search, Describe]:
        records = Records.of(X, y)
        self._check_can_learn(len(records), len(records.classes))

        def describe(node: TreeNode, _rows: Ints) -> tuple[str, object]:
            pairs = zip(node.counts, records.classes)
            tally = ", ".join(f"{number(n)} {label}" for n, label in pairs)
            impurity = number(self.impurity(node.counts))
            return f"{tally}; impurity {impurity}", records.classes[node.votes.argmax()]

        search = self._search_among(records.X.shape[1])
        return NodeRecords.at_root(records), search, describe

    def _as_targets(self, y: Data) -> Ints:
        return among_known(y, self.classes_)

    def _errors_as_leaf(self, node: TreeNode, y: Ints) -> Floats:
        return (y != node.votes.argmax()).astype(float)

    def _scores(self, X: Floats) -> Floats:
        return leaf_answers(
            self._root, X, lambda leaves: shares(np.array([n.votes for n in leaves]))
        )

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        tests = branch_tests(self._root, self.schema_)
        path = []
        counts = []
        fractions = []
        for node, _, fraction in reach(self._root, x):
            path.append(tests.get(node, "all records"))
            counts.append(node.counts)
            fractions.append(fraction[0])
        table = pd.DataFrame(counts, index=path, columns=self.classes_)

        if min(fractions) == 1:
            summary = (
                f"Its path is: {', then '.join(path)}. "
                "The table counts the training records on it."
            )
        else:
            table.insert(0, "share of this record", fractions, allow_duplicates=True)
            summary = (
                "A tested value is missing or unseen, so the record takes several "
                "branches, whose leaves vote."
            )
        return summary, table

    def _leaf_text(self, leaf: TreeNode) -> str:
        label = self.classes_[leaf.votes.argmax()]
        n = leaf.counts.sum()
        errors = n - leaf.counts.max()
        if errors > 0.005:
            return f"{label} ({number(round(n, 2))}/{number(round(errors, 2))})"
        return f"{label} ({number(round(n, 2))})"


@dataclass(kw_only=True, eq=False, repr=False)
class ID3(Tree):
    """Split by information gain until each leaf is pure, or no attribute can split it.

    After Quinlan (1986). A nominal attribute has a branch for each value. Numbers and
    missing values, which the textbook's ID3 does not take, are treated as in C4.5.

    >>> print(ID3().fit([["p"], ["p"], ["q"]], list("aab")))
    x0 = p: a (2)
    x0 = q: b (1)
    """

    impurity: Impurity = function(entropy)
    max_depth: int | None = whole(None, least=0)

    def _search(self) -> Search:
        return partial(id3_candidates, impurity=self.impurity, least=1 - 1e-9)


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTree(Tree):
    """C4.5: a branch for each nominal value, a threshold for each number, then pruning.

    After Quinlan (1993, 1996). A lower `confidence` prunes more. With None the tree is
    not pruned, and grows for as long as it can split. At least two branches of each
    split hold `min_samples_leaf` records.

    With `threshold_penalty`, a threshold's gain is reduced by the bits that it takes
    to name that threshold. By default it is on if `gain_ratio` is.

    With `max_features`, each split sees only so many random attributes, as in a random
    forest. It is a whole number or "sqrt". Without it, `random_state` is not used.

    >>> print(DecisionTree().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb")))
    x0 <= 5: a (3)
    x0 > 5: b (3)
    """

    impurity: Impurity = function(entropy)
    gain_ratio: bool = True
    max_depth: int | None = whole(None, least=0)
    min_samples_leaf: int = whole(2)
    confidence: float | None = real(0.25, 0, 1, "()", or_none=True)
    threshold_penalty: bool | None = one_of(None, True, False)
    max_features: int | str | None = checked(None, check_max_features)
    random_state: int | None = 0

    _columns = ["branches", "gain", "split entropy", "score"]

    def _search(self) -> Search:
        penalty = self.threshold_penalty
        return partial(
            c45_candidates,
            impurity=self.impurity,
            least=self.min_samples_leaf - 1e-9,  # sums of fractions may fall just short
            gain_ratio=self.gain_ratio,
            threshold_penalty=self.gain_ratio if penalty is None else penalty,
            even_without_gain=self.confidence is None,
        )

    def _prune(self, root: TreeNode) -> None:
        if self.confidence is not None:
            # If they are within 0.1 errors of each other, C4.5 prefers the leaf.
            cost = partial(expected_errors, confidence=self.confidence)
            prune(root, cost, margin=0.1)


def expected_errors(node: TreeNode, confidence: float) -> float:
    """What C4.5 takes a leaf to cost: its records times its pessimistic error."""
    n = node.counts.sum()  # `counts` has the node's records of each class
    errors = n - node.counts.max()
    return n * pessimistic_error(errors, n, confidence)


@dataclass(kw_only=True, eq=False, repr=False)
class CART(Tree):
    """Every split has two branches, and is chosen by the Gini index.

    After Breiman and others (1984). A nominal attribute's values are divided into two
    sets. Missing values all take the branch in which they gain more.

    With `ccp_alpha`, cost-complexity pruning keeps the smallest subtree with the least
    mean impurity of the records' leaves + `ccp_alpha` × the number of leaves.
    `max_features` and `random_state` are as in DecisionTree.

    >>> print(CART().fit([["p"], ["q"], ["r"]], list("aba")))
    x0 = p or r: a (2)
    x0 = q: b (1)
    """

    max_depth: int | None = whole(None, least=0)
    min_samples_leaf: int = whole(1)
    ccp_alpha: float = real(0.0)
    impurity: Impurity = function(gini)
    max_features: int | str | None = checked(None, check_max_features)
    random_state: int | None = 0

    def _search(self) -> Search:
        least = least_weight(self.min_samples_leaf)
        return partial(cart_candidates, impurity=self.impurity, least=least)

    def _prune(self, root: TreeNode) -> None:
        def cost_as_leaf(node: TreeNode) -> float:
            share_of_records = node.counts.sum() / root.counts.sum()
            return share_of_records * self.impurity(node.counts) + self.ccp_alpha

        if self.ccp_alpha > 0:
            prune(root, cost_as_leaf, margin=1e-12)


@dataclass(kw_only=True, eq=False, repr=False)
class Stump(Tree):
    """A tree of one test: the split with the highest gain.

    Missing values get a branch of their own.

    >>> print(Stump().fit([[1], [2], [3], [4]], list("abbb")))
    x0 <= 1.5: a (1)
    x0 > 1.5: b (3)
    """

    impurity: Impurity = function(gini)

    max_depth = 1

    def _search(self) -> Search:
        return partial(stump_candidates, impurity=self.impurity)
