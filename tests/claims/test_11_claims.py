"""What lesson 11 says in words, and what its explorers are meant to show."""

import numpy as np

import clfcourse as cc
from clfcourse import explore


def test_c45rules_is_far_smaller_than_the_pruned_tree_and_about_as_accurate():
    X, y = cc.load("german_credit")
    tree, rules = cc.DecisionTree(), cc.C45Rules()
    accuracies = [
        cc.cross_validate(model, X, y, folds=5).confusion.accuracy
        for model in (tree, rules)
    ]
    assert abs(accuracies[0] - accuracies[1]) < 0.02
    assert len(rules.fit(X, y).rules_) < tree.fit(X, y).n_leaves_ / 5


def test_the_rules_of_a_misled_network_are_faithful_and_wrong():
    X, y = cc.load("penguins")
    network = cc.NeuralNetwork().fit(
        X, y.replace({"Adelie": "Gentoo", "Gentoo": "Adelie"})
    )
    rules = cc.extract_rules(network, X)
    assert rules.fidelity_ > 0.9 and np.mean(rules.predict(X) == y) < 0.25


def test_faithful_rules_lean_on_the_island_more_than_their_network_does():
    X, y = cc.load("penguins")
    X_train, _, y_train, _ = cc.holdout(X, y)
    network = cc.NeuralNetwork().fit(X_train, y_train)
    rules, moved = cc.extract_rules(network, X), X.assign(island="Torgersen")
    by_network, by_rules = (
        np.mean(model.predict(moved) != model.predict(X)) for model in (network, rules)
    )
    assert rules.fidelity_ > 0.95 and by_rules > 3 * by_network


def test_more_rules_buy_fidelity_but_never_all_of_it():
    explorer = explore.rule_fidelity()
    assert "7 rules: fidelity 0.94" in explorer.caption
    size = next(
        control
        for control in explorer.controls.values()
        if "rule" in control.description
    )
    size.value = size.options[-1][1] if hasattr(size, "options") else size.max
    assert "32 rules: fidelity 0.98" in explorer.caption
