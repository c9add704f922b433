"""A small neural network: a black box to extract rules from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, softmax
from ..support.parameters import whole
from ..table import Floats, Records
from .linear import with_ones
from .vectors import Vectoriser

STEP, DECAY = 0.02, 0.1  # Adam's step size, and the penalty on squared weights


@dataclass(kw_only=True, eq=False, repr=False)
class NeuralNetwork(ProbabilisticClassifier):
    """One layer of tanh units under a softmax, trained on log loss by Adam, after Kingma and Ba (2015).

    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> NeuralNetwork().fit(corners, [0, 1, 1, 0]).predict(corners).tolist()
    [0, 1, 1, 0]
    """

    hidden: int = whole(16)
    epochs: int = whole(500)
    random_state: int | None = 0

    def _learn(self, records: Records) -> None:
        self.vectoriser_ = Vectoriser.of(records.schema, records.X, "standard")
        inputs, truth = (
            with_ones(self.vectoriser_(records.X)),
            np.eye(len(self.classes_))[records.y],
        )
        rng = np.random.default_rng(self.random_state)
        shapes = (inputs.shape[1], self.hidden), (self.hidden + 1, len(self.classes_))
        self.weights_ = [rng.normal(0, shape[0] ** -0.5, shape) for shape in shapes]
        moments = [np.zeros((2, *shape)) for shape in shapes]
        for epoch in range(1, self.epochs + 1):
            for weights, gradient, (mean, square) in zip(
                self.weights_, self._gradients(inputs, truth), moments
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient**2 - square)
                weights -= (
                    STEP
                    * mean
                    / (1 - 0.9**epoch)
                    / (np.sqrt(square / (1 - 0.999**epoch)) + 1e-8)
                )

    def _forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        """The hidden units' activities, and the class probabilities."""
        activity = np.tanh(inputs @ self.weights_[0])
        return activity, softmax(with_ones(activity) @ self.weights_[1])

    def _gradients(self, inputs: Floats, truth: Floats) -> list[Floats]:
        """Back-propagation: the output's error, and each hidden unit's share of the blame for it."""
        (first, second), (activity, probabilities) = (
            self.weights_,
            self._forward(inputs),
        )
        error = probabilities - truth
        blame = error @ second[:-1].T * (1 - activity**2)
        return [
            inputs.T @ blame + DECAY * first,
            with_ones(activity).T @ error + DECAY * second,
        ]

    def _scores(self, X: Floats) -> Floats:
        return self._forward(with_ones(self.vectoriser_(X)))[1]

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        activity, probabilities = self._forward(with_ones(self.vectoriser_(x)))
        terms = with_ones(activity).T * self.weights_[1]
        names = [
            *(f"unit {i + 1}" for i in range(activity.shape[1])),
            "bias",
            "score",
            "probability",
        ]
        table = pd.DataFrame(
            np.vstack([terms, terms.sum(axis=0), probabilities]), names, self.classes_
        )
        return (
            "Each row is what a hidden unit adds to each class's score. What the units mean, nobody chose.",
            table,
        )
