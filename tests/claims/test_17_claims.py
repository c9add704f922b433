"""What lesson 17 says in words, and what its explorers are meant to show."""

import numpy as np
from shipped import caption

import clfcourse as cc
from clfcourse import explore


def accuracy(model, X, y, folds=10, seed=0):
    return cc.cross_validate(model, X, y, folds, seed).confusion.accuracy


def test_a_jury_needs_independent_members_who_beat_a_coin():
    explorer = explore.jury()
    assert "25 errs 6.0%" in explorer.caption and "25 errs 20.4%" in caption(
        explorer, correlation=0.1
    )
    assert "101 errs 18.0%" in caption(explorer, voters=101)
    assert "errs 84.4%" in caption(explorer, correlation=0, error=0.55)


def test_a_vote_mends_trees_and_not_straight_lines():
    explorer = explore.bagged_boundary()
    assert "average 84.2% on new points, and their vote gets 91.4%" in caption(
        explorer, count=51
    )
    baseline = np.mean(cc.simulate("disc", 2000, random_state=1)[1] == "negative")
    assert f"their vote gets {baseline:.1%}" in caption(
        explorer, members="logistic regressions"
    )


def test_bagging_does_not_help_every_learner():
    X, y = cc.load("german_credit")
    learners = cc.DecisionTree(confidence=None), cc.NaiveBayes()
    tree, bayes = (
        accuracy(cc.Bagging(estimator=m), X, y, 3) - accuracy(m, X, y, 3)
        for m in learners
    )
    assert tree > 0.05 and abs(bayes) < 0.01
