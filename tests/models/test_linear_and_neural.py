import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import linear_model
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import clfcourse as cc
from clfcourse.models import neural
from clfcourse.models.linear import LogLoss, with_ones
from clfcourse.support import progress


@pytest.mark.parametrize("l2", [0.1, 1, 30])
@pytest.mark.parametrize("name", ["wine", "poor_wine"])
def test_logistic_regression_agrees_with_scikit_learn(name, l2):
    X, y = cc.load(name)
    exact = linear_model.LogisticRegression(C=1 / l2, solver="newton-cg", tol=1e-10)
    theirs = make_pipeline(StandardScaler(), exact).fit(X, y).predict_proba(X)
    assert cc.LogisticRegression(l2=l2).fit(X, y).predict_proba(X) == approx(
        theirs, abs=1e-5
    )


def test_unscaled_logistic_regression_has_scikit_learns_weights():
    X, y = cc.simulate("diagonal", noise=0.1)
    ours = cc.LogisticRegression(scale=None).fit(X, y)
    theirs = linear_model.LogisticRegression(tol=1e-10).fit(X, y)
    assert [*ours.weights_["positive"], ours.bias_[1]] == approx(
        [*theirs.coef_[0], *theirs.intercept_], abs=1e-5
    )


def test_linear_regression_agrees_with_scikit_learn():
    X, y = cc.load("concrete")
    ours = cc.LinearRegression().fit(X, y)
    theirs = linear_model.LinearRegression().fit(X, y)
    assert [*ours.weights_, ours.bias_] == approx([*theirs.coef_, theirs.intercept_])
    assert ours.score(X, y) == approx(theirs.score(X, y))


@pytest.mark.parametrize("seed", range(5))
def test_the_network_learns_xor(seed):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert cc.NeuralNetwork(random_state=seed).fit(X, y).score(X, y) == 1


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", ["wine", "penguins"])
def test_the_network_comes_within_two_points_of_scikit_learns(name):
    X, y = cc.load(name)
    peer = make_pipeline(
        SimpleImputer(), StandardScaler(), MLPClassifier(random_state=0)
    )
    theirs = cc.cross_validate(
        peer, pd.get_dummies(X, dtype=float), y, folds=5
    ).confusion.accuracy
    assert (
        cc.cross_validate(cc.NeuralNetwork(), X, y, folds=5).confusion.accuracy
        >= theirs - 0.02
    )


def finite_differences(loss, W, epsilon=1e-6):
    estimates = np.zeros(W.shape)
    for place in np.ndindex(W.shape):
        nudge = np.zeros(W.shape)
        nudge[place] = epsilon
        estimates[place] = (loss(W + nudge) - loss(W - nudge)) / (2 * epsilon)
    return estimates


@pytest.mark.parametrize("n_classes", [2, 4])
def test_the_log_loss_has_the_derivatives_of_its_value(n_classes):
    rng = np.random.default_rng(n_classes)
    X = with_ones(rng.normal(size=(20, 3)))
    loss = LogLoss(X, rng.integers(n_classes, size=20), n_classes, l2=0.7)
    may_change = [0, 1] if n_classes == 2 else 1
    W, direction = rng.normal(size=(2, 4, n_classes)) * may_change
    expected = finite_differences(loss.value, W) * may_change
    assert loss.gradient(W) == approx(expected, abs=1e-6)
    change = loss.gradient(W + 1e-6 * direction) - loss.gradient(W - 1e-6 * direction)
    assert loss.curvature(W)(direction) == approx(change / 2e-6, abs=1e-6)


@pytest.mark.parametrize("l2", [0, 0.7])
def test_backpropagation_agrees_with_finite_differences(l2):
    rng = np.random.default_rng(0)
    inputs = with_ones(rng.normal(size=(20, 3)))
    is_true_class = rng.integers(3, size=(20, 1)) == np.arange(3)
    first, second = rng.normal(size=(4, 5)), rng.normal(size=(6, 3))

    def loss(*weights):
        _, p = neural.forward(inputs, weights)
        penalty = l2 / 2 * sum((W**2).sum() for W in weights)
        return penalty - np.log(p[is_true_class]).sum()

    hidden, output = neural.backpropagate(inputs, is_true_class, [first, second], l2)
    expected_hidden = finite_differences(lambda W: loss(W, second), first)
    expected_output = finite_differences(lambda W: loss(first, W), second)
    assert hidden == approx(expected_hidden, abs=1e-6)
    assert output == approx(expected_output, abs=1e-6)


def test_adam_takes_scikit_learns_steps():
    gradients = np.random.default_rng(0).normal(size=(30, 4))
    ours = neural.Adam(learning_rate=0.05)
    weights = np.zeros(4)
    theirs = AdamOptimizer([weights], learning_rate_init=0.05, epsilon=1e-12)
    for gradient in gradients:
        theirs.update_params([weights], [gradient])
    assert -sum(map(ours.step, gradients)) == approx(weights, abs=1e-6)


def test_each_step_is_the_network_that_so_many_epochs_give():
    X, y = cc.load("penguins")
    settings = {"hidden": 3, "learning_rate": 0.1, "l2": 2, "random_state": 5}
    model = cc.NeuralNetwork(epochs=6, **settings)
    steps = list(model.steps(X, y))
    assert [step.n_epochs_ for step in steps] == [1, 2, 3, 4, 5, 6]
    assert not hasattr(model, "classes_")
    for step in steps:
        fitted = cc.NeuralNetwork(epochs=step.n_epochs_, **settings).fit(X, y)
        assert np.array_equal(step.predict_proba(X), fitted.predict_proba(X))
        assert fitted.n_epochs_ == step.n_epochs_


def test_the_learning_rate_and_the_penalty_are_used():
    X, y = cc.load("wine")

    def weights(**settings):
        return cc.NeuralNetwork(**settings).fit(X, y).weights_[0]

    further = weights(epochs=1, learning_rate=0.3) - weights(epochs=1)
    assert abs(further) == approx(0.3 - 0.02, abs=1e-4)
    assert np.linalg.norm(weights(l2=10)) < np.linalg.norm(weights(l2=0)) / 2


def test_the_activations_are_what_the_output_layer_reads():
    X, y = cc.load("penguins")
    model = cc.NeuralNetwork(hidden=5, epochs=20).fit(X, y)
    exponentials = np.exp(with_ones(model.activations(X)) @ model.weights_[1])
    p = exponentials / exponentials.sum(axis=1, keepdims=True)
    assert p == approx(model.predict_proba(X))
    with pytest.raises(ValueError, match="not fitted"):
        cc.NeuralNetwork().activations(X)


@pytest.mark.parametrize("patience, kept, n_seen", [(1, 2, 3), (2, 2, 4), (3, 5, 6)])
def test_early_stopping_waits_and_then_keeps_the_best(patience, kept, n_seen):
    losses = [0.7, 0.5, 0.5, 0.6, 0.3, 0.4]
    epochs = iter(losses)
    assert neural.stop_early(epochs, float, patience) == (kept, losses[kept - 1])
    assert list(epochs) == losses[n_seen:]


@pytest.mark.parametrize("seed", range(3))
def test_early_stopping_keeps_one_of_the_steps_and_lowers_the_test_loss(seed):
    X, X_test, y, y_test = cc.holdout(*cc.load("german_credit"), random_state=seed)
    early = cc.NeuralNetwork(epochs=150, patience=10, random_state=seed).fit(X, y)
    steps = list(early.steps(X, y))
    kept = steps[early.n_epochs_ - 1]
    assert np.array_equal(kept.predict_proba(X), early.predict_proba(X))
    last_loss = cc.log_loss(y_test, steps[-1].predict_proba(X_test))
    assert cc.log_loss(y_test, early.predict_proba(X_test)) < last_loss - 0.2


def test_the_validation_records_are_not_trained_on():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 60)), rng.integers(2, size=100)
    *_, last = cc.NeuralNetwork(epochs=100, patience=5, validation_size=0.5).steps(X, y)
    assert 0.6 < last.score(X, y) < 0.9  # half memorised, and half guessed


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"learning_rate": 0}, "learning_rate must be"),
        ({"l2": -1}, "l2 must be"),
        ({"patience": 0}, "patience must be"),
        ({"validation_size": 1}, "validation_size must be"),
        ({"patience": 5, "validation_size": 0.1}, "leaves one part empty"),
    ],
)
@pytest.mark.parametrize("method", ["fit", "steps"])
def test_a_network_refuses_impossible_settings(settings, message, method):
    with pytest.raises(ValueError, match=message):
        getattr(cc.NeuralNetwork(**settings), method)([[0], [1], [2]], [0, 1, 1])


@pytest.mark.parametrize("patience", [None, 1])
def test_the_epochs_pass_through_the_progress_bar_which_is_closed(
    monkeypatch, patience
):
    events = []

    def bar(items, title, unit):
        try:
            events.append((len(items), unit))
            yield from items
        finally:
            events.append("closed")

    monkeypatch.setattr(progress, "bar", bar)
    cc.NeuralNetwork(epochs=40, patience=patience).fit(*cc.load("german_credit"))
    assert events == [(40, "epoch"), "closed"]


def test_a_fit_without_a_penalty_to_separable_digits_ignores_the_order_of_the_rows():
    X, X_test, y, _ = cc.holdout(*cc.load("digits"))
    forwards, backwards = (
        cc.LogisticRegression(l2=0).fit(X[::step], y[::step]).predict_proba(X_test)
        for step in (1, -1)
    )
    assert np.abs(forwards - backwards).max() < 0.05
