"""Turning any classifier's scores into probabilities that mean what they say."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier
from ..evaluation.validation import cross_validate
from ..fitting import Dataset, fit_copy, scores_by_class
from ..support.arrays import Data, Floats, Mask, shares
from ..support.parameters import inner_model, one_of, whole
from .linear import LogisticRegression
from .wrapper import Wrapper


def log_odds(p: Floats) -> Floats:
    """ln(p / (1 - p)). Adding 0.001 to both parts keeps it finite at 0 and at 1."""
    return np.log((p + 0.001) / (1 - p + 0.001))


class Platt:
    """A sigmoid from the score to the probability, after Platt (1999).

    It is logistic regression with one attribute: the score.
    """

    def __init__(self, scores: Floats, is_positive: Mask) -> None:
        self.model = LogisticRegression().fit(scores[:, None], is_positive)

    def __call__(self, scores: Floats) -> Floats:
        probabilities = self.model.predict_proba(scores[:, None])
        return probabilities @ self.model.classes_  # the column of the class True


class PlattOfLogOdds(Platt):
    """The same for probabilities, which it can then leave as they are."""

    def __init__(self, scores: Floats, is_positive: Mask) -> None:
        super().__init__(log_odds(scores), is_positive)

    def __call__(self, scores: Floats) -> Floats:
        return super().__call__(log_odds(scores))


class Isotonic:
    """The best map that never falls, after Zadrozny and Elkan (2002)."""

    def __init__(self, scores: Floats, is_positive: Mask) -> None:
        # Records with the same score are one block from the start.
        self.scores, block = np.unique(scores, return_inverse=True)
        positives = np.bincount(block, weights=is_positive)
        sizes = np.bincount(block)
        self.probabilities = pool_adjacent_violators(positives, sizes)

    def __call__(self, scores: Floats) -> Floats:
        """Between the scores that it has seen, the map is a straight line."""
        return np.interp(scores, self.scores, self.probabilities)


@dataclass
class Block:
    """Neighbouring scores that share one probability."""

    positives: float
    size: float  # the number of records
    n_scores: int = 1

    @property
    def rate(self) -> float:
        return self.positives / self.size

    def absorb(self, other: "Block") -> None:
        self.positives += other.positives
        self.size += other.size
        self.n_scores += other.n_scores


def pool_adjacent_violators(positives: Data, sizes: Data) -> Floats:
    """A rate of positives for each score, from the lowest score. The rates never fall.

    >>> pool_adjacent_violators([0, 1, 0, 1], sizes=[1, 1, 1, 1]).tolist()
    [0.0, 0.5, 0.5, 1.0]
    """
    blocks: list[Block] = []
    for n_positives, size in zip(positives, sizes):
        block = Block(n_positives, size)
        while blocks and blocks[-1].rate > block.rate:  # the rate would fall here
            block.absorb(blocks.pop())
        blocks.append(block)
    rates = [block.rate for block in blocks]
    lengths = [block.n_scores for block in blocks]
    return np.repeat(rates, lengths)


@dataclass(kw_only=True, eq=False, repr=False)
class Calibrated(Wrapper, ProbabilisticClassifier):
    """A classifier, and a calibration map that turns its scores into probabilities.

    The map is learned from held-out scores, which come from cross-validation.
    `estimator_` is then fitted to all the records. Each class has a map, and the
    results are divided by their sum.

    >>> from clfcourse import SVM
    >>> X = [[x] for x in range(20)]
    >>> model = Calibrated(estimator=SVM()).fit(X, [x >= 10 for x in range(20)])
    >>> model.predict_proba([[0], [19]]).round().tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """

    estimator: Any = inner_model()
    method: str = one_of("platt", "isotonic")
    folds: int = whole(5, least=2)
    random_state: int | None = 0

    def _combine(self, data: Dataset) -> None:
        """Fit a map to each class's held-out scores, and the model to all records."""
        held_out = cross_validate(
            self.estimator, data.X, data.y, self.folds, self.random_state, data.groups
        )
        fit_map = self._kind_of_map()  # such as Platt or Isotonic
        self._maps = []
        for label in self.classes_:
            scores = held_out.scores_for(label)
            self._maps.append(fit_map(scores, data.y == label))
        self.estimator_ = fit_copy(self.estimator, data)

    def _kind_of_map(self) -> type[Platt | Isotonic]:
        if self.method == "isotonic":
            return Isotonic
        return PlattOfLogOdds if hasattr(self.estimator, "predict_proba") else Platt

    def _reader(self) -> Any:
        return self.estimator_

    def _raw_scores(self, X: Data) -> Floats:
        return scores_by_class(self.estimator_, X, self.classes_)

    def _scores(self, X: Data) -> Floats:
        scores = self._raw_scores(X)
        probabilities = np.empty_like(scores)
        for k, calibration_map in enumerate(self._maps):
            probabilities[:, k] = calibration_map(scores[:, k])
        # If every map says 0, then adding a trace makes the classes equally likely.
        return shares(probabilities + 1e-100)

    def _explain(self, x: Data) -> tuple[str, pd.DataFrame]:
        rows = {"score": self._raw_scores(x)[0], "probability": self._scores(x)[0]}
        summary = (
            f"The scores come from {self.estimator_!r}. A map that was learned "
            "from held-out records turns them into probabilities."
        )
        return summary, pd.DataFrame(rows, index=self.classes_).T
