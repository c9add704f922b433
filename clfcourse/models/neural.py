"""A small neural network: one layer of hidden units between inputs and classes."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

import numpy as np
import pandas as pd

from ..classifier import (
    ProbabilisticClassifier,
    clone,
    softmax,
    strongest_first,
    table_of,
)
from ..evaluation.validation import choose_folds, pick_evenly, shuffled_by_class
from ..fitting import Dataset
from ..support.arguments import require
from ..support.arrays import TINY, Data, Floats, Mask, one_hot
from ..support.parameters import real, whole
from ..support.progress import tracked
from ..table import Records
from .linear import with_ones
from .vectors import Vectoriser

# Two matrices: inputs × hidden units, and hidden units × classes. Each has one more
# row, the last, for the biases.
Weights = list[Floats]


def forward(inputs: Floats, weights: Weights) -> tuple[Floats, Floats]:
    """The activations (records × hidden units) and probabilities (records × classes).

    `inputs` is records × inputs, and its last column is ones.
    """
    hidden_weights, output_weights = weights
    activations = np.tanh(inputs @ hidden_weights)
    scores = with_ones(activations) @ output_weights
    return activations, softmax(scores)


def backpropagate(
    inputs: Floats, is_true_class: Mask, weights: Weights, l2: float
) -> Weights:
    """The gradient of the loss for each layer's weights, from the output backwards."""
    hidden_weights, output_weights = weights
    activations, probabilities = forward(inputs, weights)

    output_errors = probabilities - is_true_class  # records × classes
    output_gradient = with_ones(activations).T @ output_errors + l2 * output_weights

    # The last row of weights is the bias, which leads back to no hidden unit.
    passed_back = output_errors @ output_weights[:-1].T  # records × hidden units
    slope_of_tanh = 1 - activations**2
    hidden_errors = passed_back * slope_of_tanh
    hidden_gradient = inputs.T @ hidden_errors + l2 * hidden_weights
    return [hidden_gradient, output_gradient]


class Adam:
    """Gradient descent in which each weight has a step size of its own.

    After Kingma and Ba (2015). A step follows the recent mean of the gradient,
    divided by the gradient's recent size.
    """

    def __init__(self, learning_rate: float) -> None:
        self.learning_rate = learning_rate
        # After the first step, these two have an entry for each weight.
        self.mean = np.zeros(1)
        self.mean_square = np.zeros(1)
        self.n_steps = 0

    def step(self, gradient: Floats) -> Floats:
        """What to subtract from the weights."""
        self.n_steps += 1
        self.mean = self.mean + 0.1 * (gradient - self.mean)
        self.mean_square = self.mean_square + 0.001 * (gradient**2 - self.mean_square)
        # Both means began at 0, so at first they are too small, by these factors.
        mean = self.mean / (1 - 0.9**self.n_steps)
        mean_square = self.mean_square / (1 - 0.999**self.n_steps)
        return self.learning_rate * mean / (np.sqrt(mean_square) + 1e-8)


def train(
    inputs: Floats, is_true_class: Mask, start: Weights, learning_rate: float, l2: float
) -> Iterator[Weights]:
    """The weights after each epoch, which is one step on all the records."""
    hidden_weights, output_weights = start
    hidden_adam = Adam(learning_rate)
    output_adam = Adam(learning_rate)
    while True:  # the caller stops asking when it has enough epochs
        hidden_gradient, output_gradient = backpropagate(
            inputs, is_true_class, [hidden_weights, output_weights], l2
        )
        hidden_weights = hidden_weights - hidden_adam.step(hidden_gradient)
        output_weights = output_weights - output_adam.step(output_gradient)
        yield [hidden_weights, output_weights]


def stop_early(
    by_epoch: Iterable[Weights], loss_of: Callable[[Weights], float], patience: int
) -> tuple[int, Weights]:
    """The epoch with the least validation loss, and its weights."""
    least_loss = np.inf
    for epoch, weights in enumerate(by_epoch, start=1):
        loss = loss_of(weights)
        if loss < least_loss:
            least_loss = loss
            best_epoch = epoch
            best_weights = weights
        if epoch - best_epoch >= patience:
            break
    return best_epoch, best_weights


@dataclass(kw_only=True, eq=False, repr=False)
class NeuralNetwork(ProbabilisticClassifier):
    """One layer of `hidden` tanh units under a softmax, trained on log loss by Adam.

    The loss is the total log loss + ½ · l2 · (the sum of the squared weights and
    biases). Numbers are standardised first.

    `patience` turns on early stopping. The share `validation_size` of the records is
    set aside. Training stops when their log loss has not reached a new low for that
    many epochs, and the best weights are kept. `n_epochs_` is the epoch that gave
    `weights_`.

    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> NeuralNetwork().fit(corners, [0, 1, 1, 0]).predict(corners).tolist()
    [0, 1, 1, 0]
    """

    hidden: int = whole(16)
    epochs: int = whole(500)
    random_state: int | None = 0
    learning_rate: float = real(0.02, high=1000, ends="(]")
    l2: float = real(0.1, high=1e6)
    patience: int | None = whole(None)
    validation_size: float = real(0.2, high=1, ends="()")

    def fit(self, X: Data, y: Data, groups: Data = None) -> Self:
        """Learn from the records X and their classes y.

        With `groups`, each record's group, early stopping sets whole groups aside.
        """
        records = Records.of(X, y)
        return self._fit(replace(records, groups=Dataset.of(X, y, groups).groups))

    def steps(self, X: Data, y: Data) -> Iterator[Self]:
        """A fitted network after each epoch. The model itself is not changed.

        These are the epochs that `fit` goes through, but they never stop early.
        """
        records = Records.of(X, y)
        self._check_can_learn(len(records), len(records.classes))
        network = clone(self)
        network.classes_ = records.classes
        network.schema_ = records.schema
        network._fitted = True
        epochs, _ = network._prepare(records)
        numbered = enumerate(islice(epochs, self.epochs), start=1)
        return (network._after(epoch, weights) for epoch, weights in numbered)

    def activations(self, X: Data) -> Floats:
        """Records × hidden units: the features that the network has learned."""
        matrix = self._encode(X)
        return self.vectoriser_.apply(lambda v: self._forward(v)[0], matrix)

    def _learn(self, records: Records) -> None:
        endless, validation = self._prepare(records)
        numbers = tracked(range(self.epochs), "Training", "epoch")
        epochs = (next(endless) for _ in numbers)
        if self.patience is None:
            for weights in epochs:
                self.weights_ = weights
            self.n_epochs_ = self.epochs
        else:
            loss_of = self._log_loss_on(validation)
            self.n_epochs_, self.weights_ = stop_early(epochs, loss_of, self.patience)

    def _prepare(self, records: Records) -> tuple[Iterator[Weights], Records]:
        """Learn the scaling. Returns the epochs to come, and the validation records."""
        rng = np.random.default_rng(self.random_state)
        validation = records[np.arange(0)]  # none, unless training is to stop early
        if self.patience is not None:
            records, validation = set_aside(records, self.validation_size, rng)
        self.vectoriser_ = Vectoriser.of(records.schema, records.X, "standard")
        inputs = self._inputs(records.X)
        n_classes = len(records.classes)
        is_true_class = one_hot(records.y, n_classes)
        start = [
            random_weights(inputs.shape[1], self.hidden, rng),
            random_weights(self.hidden + 1, n_classes, rng),  # one more for the bias
        ]
        epochs = train(inputs, is_true_class, start, self.learning_rate, self.l2)
        return epochs, validation

    def _log_loss_on(self, records: Records) -> Callable[[Weights], float]:
        """The mean log loss of these records, as a function of the weights."""
        inputs = self._inputs(records.X)
        is_true_class = one_hot(records.y, len(records.classes))

        def log_loss(weights: Weights) -> float:
            _, probabilities = forward(inputs, weights)
            return -np.log(probabilities[is_true_class] + TINY).mean()

        return log_loss

    def _after(self, epoch: int, weights: Weights) -> Self:
        """A copy of the network, as it is after this epoch."""
        network = copy(self)
        network.n_epochs_ = epoch
        network.weights_ = weights
        return network

    def _inputs(self, X: Floats) -> Floats:
        return with_ones(self.vectoriser_(X))

    def _forward(self, vectors: Floats) -> tuple[Floats, Floats]:
        return forward(with_ones(vectors), self.weights_)

    def _scores(self, X: Floats) -> Floats:
        return self.vectoriser_.apply(lambda v: self._forward(v)[1], X)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        activations, probabilities = forward(self._inputs(x), self.weights_)
        output_weights = self.weights_[1]
        terms = with_ones(activations).T * output_weights  # units and bias × classes
        units = [f"unit {i + 1}" for i in range(activations.shape[1])]
        rows = strongest_first(zip(units, terms))
        rows.append(("bias", terms[-1]))
        rows.append(("score", terms.sum(axis=0)))
        rows.append(("probability", probabilities[0]))
        summary = (
            "Each row is what a hidden unit adds to each class's score. "
            "The units were learned, and have no given meaning."
        )
        return summary, table_of(rows, self.classes_)


def random_weights(n_inputs: int, n_outputs: int, rng: np.random.Generator) -> Floats:
    """Starting weights, small enough that each weighted sum is of size about 1."""
    return rng.normal(0, n_inputs**-0.5, size=(n_inputs, n_outputs))


def set_aside(
    records: Records, share: float, rng: np.random.Generator
) -> tuple[Records, Records]:
    """A stratified split, into records for training and for validation."""
    n_validation = round(share * len(records))
    require(
        0 < n_validation < len(records),
        f"validation_size={share:g} of {len(records)} rows leaves one part empty.",
    )
    if records.groups is not None:
        data = Dataset(records.table, records.y, records.classes, records.groups)
        fold = choose_folds(data, max(2, round(1 / share)), rng)
        return records[np.flatnonzero(fold != 0)], records[np.flatnonzero(fold == 0)]
    order = shuffled_by_class(records.y, rng)
    training, validation = pick_evenly(order, n_validation)
    return records[training], records[validation]
