"""Random forests, after Breiman (2001)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..support.arrays import Data, Floats, shares
from ..support.parameters import checked, whole
from .ensemble import BootstrapEnsemble
from .impurity import gini
from .split_search import check_max_features
from .tree import CART


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForest(BootstrapEnsemble):
    """Bagged, unpruned CART trees, in which each split sees some random attributes.

    `max_features` is how many: a whole number, "sqrt" for the square root of the number
    of attributes, or None for all. The forest averages its trees' probabilities.
    `oob_score_` is the out-of-bag accuracy.

    >>> X = [[x, x % 3] for x in range(20)]
    >>> model = RandomForest(n_estimators=10).fit(X, [x >= 10 for x in range(20)])
    >>> model.predict([[2, 2], [17, 2]]).tolist()
    [False, True]
    """

    n_estimators: int = whole(100)
    max_features: int | str | None = checked("sqrt", check_max_features)
    min_samples_leaf: int = whole(1)
    random_state: int | None = 0

    def _learner(self) -> CART:
        return CART(
            min_samples_leaf=self.min_samples_leaf, max_features=self.max_features
        )

    def _vote(self, member: CART, X: Data) -> Floats:
        return member.predict_proba(X)

    def _explain(self, x: Data) -> tuple[str, pd.DataFrame]:
        rows = [tree.predict_proba(x)[0] for tree in self.estimators_]
        names = [f"tree {i + 1}" for i in range(len(rows))]
        table = pd.DataFrame(
            [self._scores(x)[0], *rows], ["mean", *names], self.classes_
        )
        return "The forest takes the mean of its trees' probabilities.", table

    @property
    def feature_importances_(self) -> pd.Series:
        """Each attribute's share of the impurity that the splits remove.

        It is measured on the training records, and favours attributes with many
        values. `permutation_importance` on other records has neither fault.
        """
        self._require_fitted()
        names = self.estimators_[0].schema_.names
        of_each_tree = [shares(impurity_removed(tree)) for tree in self.estimators_]
        totals = np.sum(of_each_tree, axis=0)
        return pd.Series(shares(totals), index=names)


def impurity_removed(tree: CART) -> Floats:
    """For each attribute, the sum over its splits of records × Gini gain."""
    removed = np.zeros(tree.n_features_in_)
    for node in tree.nodes_:
        if node.split is None:
            continue
        before = node.counts.sum() * gini(node.counts)
        after = sum(child.counts.sum() * gini(child.counts) for child in node.children)
        removed[node.split.attribute] += before - after
    return removed
