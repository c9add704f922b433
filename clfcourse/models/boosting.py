"""AdaBoost, after Freund and Schapire (1997); for more than two classes, after Zhu and others (2009)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ..classifier import clone, shares
from ..members import ask, fit_member, fit_to_draw, takes_weights
from ..support.arguments import listed, require
from ..support.parameters import whole
from ..table import Data, Floats, Mask, Records, check_lengths, encode_labels, positions
from .ensemble import Ensemble
from .tree import Stump


@dataclass(frozen=True, eq=False, repr=False)
class Round:
    """One round: the learner that was fitted under `weights`, whom it got `wrong`, and what followed."""

    learner: Any
    error: float
    alpha: float
    weights: Floats
    wrong: Mask
    next_weights: Floats

    def __repr__(self) -> str:
        return f"Round(error {self.error:.4g}, alpha {self.alpha:.4g})"


def alpha(epsilon: float, K: int = 2) -> float:
    """The say of a learner whose weighted error is ε, among K classes. Guessing earns none."""
    return np.log((1 - epsilon) / epsilon) / 2 + np.log(K - 1) / 2


def boost(template: Any, records: Records, rng: np.random.Generator) -> Iterator[Round]:
    """Fit a learner, give it a say by its error, and raise the weights of the records that it got wrong.

    It ends when a learner is no better than guessing, or is perfect and so outvotes all before it.
    """
    K, weights, total_say = (
        int(np.count_nonzero(records.class_weights)),
        shares(records.weights),
        0.0,
    )
    while True:
        learner = fit_weighted(template, records, weights, rng)
        wrong = ask(learner, records.schema, records.classes, records.X) != records.y
        error = float(weights[wrong].sum())
        if not wrong.any():
            yield Round(learner, error, total_say + 1, weights, wrong, weights)
            return
        if error >= 1 - 1 / K - 1e-12:
            return
        say = float(alpha(error, K))
        next_weights = np.maximum(
            shares(weights * np.exp(np.where(wrong, say, -say))), 1e-200
        )  # never quite 0
        yield Round(learner, error, say, weights, wrong, next_weights)
        weights, total_say = next_weights, total_say + say


def fit_weighted(
    template: Any, records: Records, weights: Floats, rng: np.random.Generator
) -> Any:
    """Fit under the weights; or, for a learner that takes none, to a sample drawn by them."""
    N = len(records)
    if takes_weights(template):
        return fit_member(template, records.reweighted(N * weights), rng)
    return fit_to_draw(template, records, rng.choice(N, N, p=weights), rng)


@dataclass(kw_only=True, eq=False, repr=False)
class AdaBoost(Ensemble):
    """A weighted vote of learners, each fitted with more weight on its predecessors' mistakes.

    The default learner is a Stump. `errors_` and `alphas_` have an entry for each of `estimators_`, and
    `stop_reason_` says why there are no more. If even the first fails, the commonest class is predicted.

    >>> AdaBoost().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).stop_reason_
    'The learner of round 1 was no better than guessing.'
    """

    estimator: Any = None
    n_estimators: int = whole(50)
    random_state: int | None = 0

    def steps(self, X: Data, y: Data) -> Iterator[Round]:
        """The rounds that `fit` goes through on these records. The model itself is not changed."""
        self._check_parameters()
        return self._rounds(Records.of(X, y))

    def _rounds(self, records: Records) -> Iterator[Round]:
        template = Stump() if self.estimator is None else clone(self.estimator)
        if isinstance(template, Stump):
            _ = records.sorted_numbers  # sorted once here, for every round
        return islice(
            boost(template, records, np.random.default_rng(self.random_state)),
            self.n_estimators,
        )

    def _learn(self, records: Records) -> None:
        kept = [
            (step.learner, step.error, step.alpha) for step in self._rounds(records)
        ]
        self.estimators_, self._prior = (
            [learner for learner, _, _ in kept],
            shares(records.class_weights),
        )
        self.errors_, self.alphas_ = (
            np.array([step[1:] for step in kept]).reshape(-1, 2).T
        )
        if kept and self.errors_[-1] == 0:
            self.stop_reason_ = (
                f"The learner of round {len(kept)} was perfect, so it decides alone."
            )
        elif len(kept) < self.n_estimators:
            self.stop_reason_ = (
                f"The learner of round {len(kept) + 1} was no better than guessing."
            )
        else:
            self.stop_reason_ = f"All {len(kept)} rounds were run."

    def _say(self) -> Floats:
        return self.alphas_

    def _scores(self, X: Floats) -> Floats:
        return (
            super()._scores(X)
            if self.estimators_
            else np.tile(self._prior, (len(X), 1))
        )

    def margins(self, X: Data, y: Data) -> Floats:
        """Each record's share of the vote for its true class, less that of the best other: from -1 to 1."""
        return margins_of(self.class_scores(X), self._is_true_class(X, y))

    def staged_margins(self, X: Data, y: Data) -> Iterator[Floats]:
        """The margins after each round."""
        matrix, truth = self._encode(X), self._is_true_class(X, y)
        return (
            margins_of(shares(votes), truth) for votes in self._running_votes(matrix)
        )

    def _is_true_class(self, X: Data, y: Data) -> Mask:
        classes, codes = encode_labels(y)
        check_lengths(X=X, y=codes)
        known = positions(classes, self.classes_)
        require(
            known.min() >= 0,
            f"y has the class {listed(classes[known < 0])}, which the training data did not.",
        )
        return known[codes][:, None] == np.arange(len(self.classes_))


def margins_of(vote_shares: Floats, is_true: Mask) -> Floats:
    return vote_shares[is_true] - np.where(is_true, 0, vote_shares).max(axis=1)
