"""What lesson 19 says in words, and what its explorers are meant to show."""

import numpy as np
from pytest import approx
from shipped import caption

import clfcourse as cc
from clfcourse import explore


def accuracy(model, X, y, folds=10, seed=0):
    return cc.cross_validate(model, X, y, folds, seed).confusion.accuracy


def test_the_top_row_changes_with_the_shuffle():
    X, y = cc.load("german_credit")
    models = cc.AdaBoost(), cc.LogisticRegression(), cc.NaiveBayes()
    assert (
        len(
            {
                np.argmax([accuracy(model, X, y, 5, seed) for model in models])
                for seed in range(8)
            }
        )
        == 3
    )


def test_the_lead_over_ripper_is_real_and_that_over_logistic_regression_is_not():
    X, y = cc.load("german_credit")
    best, *rivals = (
        cc.cross_validate(m, X, y, 5).predictions
        for m in (cc.AdaBoost(), cc.LogisticRegression(), cc.RIPPER())
    )
    assert [cc.mcnemar(y, best, rival) for rival in rivals] == approx(
        [0.555, 0.009], abs=5e-4
    )


def test_the_winner_follows_the_weights():
    explorer = explore.weigh_criteria()
    assert "winner is logistic" in explorer.caption and "winner is RIPPER" in caption(
        explorer, small_size=10
    )


def test_the_tree_could_draw_xor_but_finds_no_first_question():
    X, y = cc.simulate("xor", 400, noise=0.05)
    assert cc.DecisionTree().fit(X, y).n_leaves_ == 1
    assert (
        cc.cross_validate(
            cc.DecisionTree(confidence=None), X, y, folds=5
        ).confusion.accuracy
        > 0.8
    )
