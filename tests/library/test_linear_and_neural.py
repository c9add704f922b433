import pandas as pd
import pytest
from pytest import approx
from sklearn import linear_model
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import clfcourse as cc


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
