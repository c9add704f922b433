"""What lectures 16, 16b and 16c say in words."""

import numpy as np
import pytest
from pytest import approx
from shipped import LECTURES, sources

import clfcourse as cc
from clfcourse.explore.margins import HARD, two_species
from clfcourse.figures import margins

IMAGES, DIGIT = cc.load("digits")
PIXELS = IMAGES.to_numpy() / 16
PARITY = np.where(DIGIT % 2 == 1, 1, -1)
each_seed = pytest.mark.parametrize("seed", range(3))


def function_of_16c(name):
    (path,) = [path for path in LECTURES if path.name.startswith("16c")]
    (cell,) = [code for code in sources(path, "code") if f"def {name}(" in code]
    names = {"np": np}
    exec(cell, names)
    return names[name]


def noisy_diagonal(seed):
    X, labels = cc.simulate("diagonal", 60, noise=0.1, random_state=seed)
    return X.to_numpy(), np.where(labels == "positive", 1, -1)


def test_the_drawings_show_the_maximum_margin_line_of_their_records():
    model = cc.SVM(C=1000, scale=None).fit(margins.POINTS, margins.CLASSES)
    assert model.weights_.to_numpy() == approx(margins.W)
    assert model.bias_ == approx(margins.B)


@each_seed
def test_only_support_vectors_matter_and_a_lower_c_has_more(seed):
    X, y = noisy_diagonal(seed)
    low, high = (cc.SVM(C=C, scale=None, tol=1e-9).fit(X, y) for C in (1, 100))
    assert low.margin_ > high.margin_ and len(low.support_) > len(high.support_)
    kept = high.support_
    again = cc.SVM(C=100, scale=None, tol=1e-9).fit(X[kept], y[kept])
    assert again.decision_function(X) == approx(high.decision_function(X), abs=1e-5)


@each_seed
def test_a_large_gamma_separates_the_training_set_to_no_purpose(seed):
    X, y = cc.simulate("wave", 150, noise=0.1, random_state=seed)
    fresh = cc.simulate("wave", 2000, random_state=9)
    smooth, spiky = (cc.SVM(C=10, kernel=cc.RBF(g)).fit(X, y) for g in (10, 1000))
    assert spiky.score(X, y) > 0.98 > smooth.score(X, y)
    assert smooth.score(*fresh) > spiky.score(*fresh) + 0.05


@each_seed
def test_a_tuned_kernel_cures_the_digits_with_few_support_vectors(seed):
    train, test, y_train, y_test = cc.holdout(IMAGES, PARITY, random_state=seed)
    rbf = cc.SVM(C=10, kernel=cc.RBF(0.1))
    linear, logistic, knn, kernel = (
        1 - model.fit(train, y_train).score(test, y_test)
        for model in (cc.SVM(), cc.LogisticRegression(), cc.KNN(k=3), rbf)
    )
    assert min(linear, logistic) > 4 * kernel
    assert knn == approx(kernel, abs=0.01)
    assert len(rbf.support_) < len(train) / 5


@each_seed
def test_narrow_bumps_do_not_reach_a_new_image(seed):
    train, test, y_train, y_test = cc.holdout(IMAGES, PARITY, random_state=seed)
    model = cc.SVM(kernel=cc.RBF(10)).fit(train, y_train)
    assert np.median(np.abs(model.decision_function(test) - model.bias_)) < 0.001
    assert model.score(test, y_test) < 0.65


@each_seed
def test_a_kernel_does_not_always_help(seed):
    X, y = cc.load("house_votes")
    linear, *curved = (
        cc.cross_validate(cc.SVM(kernel=kernel), X, y, 5, seed).confusion.accuracy
        for kernel in (None, cc.RBF(0.01), cc.RBF(0.1), cc.RBF(1))
    )
    assert max(curved) < linear + 0.015


@each_seed
def test_the_kkt_table_and_the_equal_optima_of_primal_and_dual(seed):
    X, y = noisy_diagonal(seed)
    model = cc.SVM(C=5, scale=None, tol=1e-8).fit(X, y)
    products = y * model.decision_function(X)
    alphas = model.alphas_
    assert (alphas[products > 1 + 1e-6] == 0).all()
    assert (alphas[products < 1 - 1e-6] == 5).all() and (products < 0).any()
    w = model.weights_.to_numpy()
    primal = w @ w / 2 + 5 * np.maximum(0, 1 - products).sum()
    assert primal == approx(alphas.sum() - w @ w / 2)


def test_c_limits_the_harm_of_a_wrong_label_but_not_of_a_wrong_value():
    birds = two_species()
    clean = cc.SVM(C=10, scale=None).fit(birds.X, birds.y).weights_.to_numpy()

    def degrees_turned(length):
        X = np.vstack([birds.X, [length, 13.5]])
        w = cc.SVM(C=10, scale=None).fit(X, [*birds.y, "Adelie"]).weights_.to_numpy()
        return abs(np.degrees(np.arctan2(*w) - np.arctan2(*clean)) + 180) % 360 - 180

    assert abs(degrees_turned(48)) < 1 and abs(degrees_turned(480)) > 10


@each_seed
def test_products_of_two_pixels_bring_nearly_all_of_the_gain(seed):
    train, test, y_train, y_test = cc.holdout(PIXELS, PARITY, random_state=seed)
    one, two, four = (
        cc.SVM(kernel=cc.Polynomial(degree, offset=0), scale=None)
        .fit(train, y_train)
        .score(test, y_test)
        for degree in (1, 2, 4)
    )
    assert two > one + 0.05 and four == approx(two, abs=0.01)


@each_seed
def test_gradient_descent_needs_a_good_learning_rate(seed):
    descend = function_of_16c("descend")
    X, _, y, _ = cc.holdout(PIXELS, PARITY, random_state=seed)

    def loss(w, b):
        return w @ w / 2 + np.maximum(0, 1 - y * (X @ w + b)).sum()

    best = cc.SVM(scale=None).fit(X, y)
    least = loss(best.weights_.to_numpy(), best.bias_)
    small, middle, large = (
        loss(*descend(X, y, 1, rate, 3000)) / least for rate in (1e-5, 1e-4, 1e-2)
    )
    assert 1 < middle < 1.05 and small > 1.1 and large > 2


@each_seed
def test_the_lectures_smo_trains_the_librarys_svm(seed):
    X, y = noisy_diagonal(seed)
    kernel = cc.RBF(3)
    signed, b = function_of_16c("smo")(kernel(X, X), y, 10)
    model = cc.SVM(C=10, kernel=kernel, scale=None).fit(X, y)
    assert kernel(X, X) @ signed + b == approx(model.decision_function(X), abs=0.01)


def test_the_dual_rises_at_every_step_and_the_first_pair_does_not_last():
    birds = two_species()
    states = list(cc.SVM(C=HARD, scale=None).steps(birds.X, birds.y))
    duals = [s.alphas.sum() - np.sum((s.signed @ birds.X) ** 2) / 2 for s in states]
    assert (np.diff(duals) > 0).all()
    assert not states[-1].alphas[list(states[0].pair)].any()
