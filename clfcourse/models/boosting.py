"""AdaBoost, after Freund and Schapire (1997).

For more than two classes it is SAMME, after Zhu and others (2009).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ..fitting import Dataset, fit_copy, fit_takes
from ..support.arguments import listed, require
from ..support.arrays import Data, Floats, Mask, one_hot, shares
from ..support.columns import check_lengths, check_order, count_rows
from ..support.labels import encode_labels, positions
from ..support.parameters import whole
from .ensemble import Ensemble, encoded_once, fit_to_sample, with_own_seed
from .tree import Stump

LEAST_WEIGHT = 1e-200  # after thousands of rounds a weight could round to 0, and stay 0


def alpha(epsilon: float, K: int = 2) -> float:
    """The weight of a learner's vote, if its weighted error is ε, among K classes.

    A learner that is no better than guessing gets 0.
    """
    return np.log((1 - epsilon) / epsilon) / 2 + np.log(K - 1) / 2


def boost(
    weak_learner: Any, data: Dataset, rng: np.random.Generator
) -> Iterator[tuple[Any, float, Mask, Floats]]:
    """Round by round: a fitted learner, its α, its mistakes, and the new weights."""
    K = len(data.classes)  # the number of classes
    N = len(data)
    weights = np.full(N, 1 / N)
    while True:  # the caller stops asking when it has enough rounds
        learner = fit_weighted(weak_learner, data, weights, rng)
        is_wrong = learner.predict(data.X) != data.y
        epsilon = weights[is_wrong].sum()
        if epsilon == 0:  # perfect: α is infinite, so this learner decides alone
            yield learner, np.inf, is_wrong, weights
            return
        error_of_guessing = 1 - 1 / K
        if epsilon >= error_of_guessing - 1e-12:  # 1e-12 allows for rounding
            return
        its_alpha = alpha(epsilon, K)
        multipliers = np.where(is_wrong, np.exp(its_alpha), np.exp(-its_alpha))
        weights = normalized(weights * multipliers)  # divided by their sum, Z
        yield learner, its_alpha, is_wrong, weights


def normalized(weights: Floats) -> Floats:
    """The weights divided by their sum, but never below LEAST_WEIGHT."""
    return np.maximum(shares(weights), LEAST_WEIGHT)


def fit_weighted(
    weak_learner: Any, data: Dataset, weights: Floats, rng: np.random.Generator
) -> Any:
    """A copy of the learner, fitted under the weights.

    A learner that takes no weights is fitted to a sample that is drawn by them.
    """
    N = len(data)
    if fit_takes(weak_learner, "sample_weight"):
        learner = with_own_seed(weak_learner, rng)
        return fit_copy(learner, data, sample_weight=N * weights)
    sample = rng.choice(N, size=N, p=weights)
    return fit_to_sample(with_own_seed(weak_learner, rng), data, sample)


@dataclass(frozen=True, eq=False, repr=False)
class Round:
    """One round: the learner fitted under `weights`, and the records it got `wrong`."""

    learner: Any
    error: float
    alpha: float
    weights: Floats
    wrong: Mask
    next_weights: Floats

    def __repr__(self) -> str:
        return f"Round(error {self.error:.4g}, alpha {self.alpha:.4g})"


def rounds(
    weak_learner: Any, data: Dataset, rng: np.random.Generator
) -> Iterator[Round]:
    """The rounds of `boost`, each with all that there is to know about it."""
    weights = np.full(len(data), 1 / len(data))
    total_alpha = 0.0
    for learner, its_alpha, wrong, next_weights in boost(weak_learner, data, rng):
        if its_alpha == np.inf:  # to decide alone, it need only outvote all the others
            its_alpha = total_alpha + 1
        error = float(weights[wrong].sum())
        yield Round(learner, error, float(its_alpha), weights, wrong, next_weights)
        weights = next_weights
        total_alpha += its_alpha


@dataclass(kw_only=True, eq=False, repr=False)
class AdaBoost(Ensemble):
    """A weighted vote of weak learners. Each is fitted to reweighted records.

    The default learner is a Stump. `errors_` and `alphas_` have an entry for each of
    `estimators_`, and `stop_reason_` says why there are no more. If even the first
    learner fails, the commonest class is predicted.

    >>> AdaBoost().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).stop_reason_
    'The learner of round 1 was no better than guessing.'
    """

    estimator: Any = None
    n_estimators: int = whole(50)
    random_state: int | None = 0

    def steps(self, X: Data, y: Data) -> Iterator[Round]:
        """The rounds that `fit` goes through. The model itself is not changed."""
        data = Dataset.of(X, y)
        self._check_can_learn(len(data), len(data.classes))
        return self._rounds(encoded_once(data, self._learner()))

    def _learner(self) -> Any:
        return Stump() if self.estimator is None else self.estimator

    def _rounds(self, data: Dataset) -> Iterator[Round]:
        rng = np.random.default_rng(self.random_state)
        return islice(rounds(self._learner(), data, rng), self.n_estimators)

    def _combine(self, data: Dataset) -> None:
        data = encoded_once(data, self._learner())
        self._share_encoding(data)
        self._prior = shares(np.bincount(data.codes).astype(float))
        self.estimators_ = []
        errors = []
        alphas = []
        for finished in self._rounds(data):
            self.estimators_.append(finished.learner)
            errors.append(finished.error)
            alphas.append(finished.alpha)
        self.errors_ = np.array(errors)
        self.alphas_ = np.array(alphas)
        self.stop_reason_ = self._why_it_stopped()

    def _why_it_stopped(self) -> str:
        n_rounds = len(self.estimators_)
        if n_rounds > 0 and self.errors_[-1] == 0:
            return f"The learner of round {n_rounds} was perfect, so it decides alone."
        if n_rounds < self.n_estimators:
            return f"The learner of round {n_rounds + 1} was no better than guessing."
        return f"All {n_rounds} rounds were run."

    def _vote_weights(self) -> Floats:
        return self.alphas_

    def _scores(self, X: Data) -> Floats:
        if not self.estimators_:
            return np.tile(self._prior, (count_rows(X), 1))
        return super()._scores(X)

    def margins(self, X: Data, y: Data) -> Floats:
        """Each record's margin, from -1 to 1.

        That is its true class's share of the vote, minus that of the best other class.
        """
        return margins_of(self.class_scores(X), self._is_true_class(X, y))

    def staged_margins(self, X: Data, y: Data) -> Iterator[Floats]:
        """The margins after each round."""
        stages = self._running_votes(self._encode(X))
        is_true_class = self._is_true_class(X, y)
        return (margins_of(shares(votes), is_true_class) for votes in stages)

    def _is_true_class(self, X: Data, y: Data) -> Mask:
        """Records × classes."""
        classes, codes = encode_labels(y)
        check_lengths(X=X, y=codes)
        check_order(X=X, y=y)
        own_codes = positions(classes, self.classes_)
        unknown = classes[own_codes < 0]
        require(
            len(unknown) == 0,
            f"y has the class {listed(unknown)}, which the training data did not.",
        )
        return one_hot(own_codes[codes], len(self.classes_))


def margins_of(vote_shares: Floats, is_true_class: Mask) -> Floats:
    """Each record's margin. Both arguments are records × classes."""
    for_true_class = vote_shares[is_true_class]
    for_other_classes = np.where(is_true_class, 0, vote_shares)
    return for_true_class - for_other_classes.max(axis=1)
