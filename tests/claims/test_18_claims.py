"""What lesson 18 says in words, and what its explorers are meant to show."""

import numpy as np
from pytest import approx
from shipped import caption

import clfcourse as cc
from clfcourse import explore


def test_the_rounds_by_hand():
    rounds = list(
        cc.AdaBoost(n_estimators=3).steps([[x] for x in range(1, 9)], list("+++--++-"))
    )
    assert [step.error for step in rounds] == approx([1 / 4, 1 / 6, 1 / 5])
    assert [list(np.flatnonzero(step.wrong) + 1) for step in rounds] == [
        [6, 7],
        [4, 5],
        [1, 2, 3, 8],
    ]
    assert rounds[2].weights == approx([0.05, 0.05, 0.05, 0.25, 0.25, 0.15, 0.15, 0.05])
    assert [step.next_weights[step.wrong].sum() for step in rounds] == approx([0.5] * 3)


def test_nine_rounds_box_in_the_disc_and_the_weight_gathers_at_its_border():
    X, y = cc.simulate("disc", 50)
    model = cc.AdaBoost(n_estimators=40).fit(X, y)
    assert [bool((said == y).all()) for said in model.staged_predict(X)].index(
        True
    ) + 1 == 9
    assert f"ε = {model.errors_[8]:.3f}" in caption(explore.boosting_rounds(), number=9)
    from_border = np.abs(np.hypot(*(X.to_numpy().T - 0.5)) - 0.34)
    assert (
        list(model.steps(X, y))[-1].weights[from_border < np.median(from_border)].sum()
        > 0.7
    )


def test_things_improve_after_the_training_error_is_zero():
    X, y = cc.load("wine")
    X, y, stages = X[y != "cultivar_1"], y[y != "cultivar_1"], []
    for X_train, X_test, y_train, y_test in (
        cc.holdout(X, y, random_state=seed) for seed in range(30, 50)
    ):
        model = cc.AdaBoost().fit(X_train, y_train)
        train, test = (
            np.array(list(model.staged_margins(*part)))
            for part in [(X_train, y_train), (X_test, y_test)]
        )
        rounds = [(train.min(axis=1) > 0).argmax(), -1]
        stages.append([train[rounds].min(axis=1), np.mean(test[rounds] <= 0, axis=1)])
    (narrow, wide), (early, late) = np.mean(stages, axis=0)
    assert wide > 1.5 * narrow and late < 0.7 * early


def test_the_weights_chase_the_noise():
    explorer = explore.label_noise()
    assert "hold 31% of the weight" in caption(explorer, percent=5)
    assert "hold 22% of the weight" in caption(explorer, percent=2)


def test_wrong_labels_cost_boosting_more_than_bagging():
    X, y = cc.load("wine")
    names, losses = np.unique(y), []
    for seed in range(10, 70):  # the gap varies by 0.06 from split to split
        X_train, X_test, y_train, y_test = cc.holdout(X, y, random_state=seed)
        rng = np.random.default_rng(seed)
        noisy = [
            rng.choice(names[names != label]) if rng.random() < 0.1 else label
            for label in y_train
        ]
        models = cc.AdaBoost(), cc.Bagging()
        scores = [
            [model.fit(X_train, labels).score(X_test, y_test) for model in models]
            for labels in (y_train, noisy)
        ]
        losses.append(np.subtract(*scores))
    boosting, bagging = np.mean(losses, axis=0)
    assert boosting > bagging + 0.02


def test_the_bound_promises_little_where_stumps_are_coins():
    model = cc.AdaBoost(n_estimators=100).fit(*cc.simulate("xor", 400, noise=0.05))
    assert np.prod(2 * np.sqrt(model.errors_ * (1 - model.errors_))) > 0.9
