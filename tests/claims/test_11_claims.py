"""What lesson 11 says in words, and what its explorers are meant to show."""

import numpy as np
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.extraction import LOAN_RULE
from clfcourse.models.pruning import pessimistic_error
from clfcourse.rules.c45rules import rules_of_unpruned_tree
from clfcourse.rules.description import exception_bits
from clfcourse.table import Records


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


@pytest.mark.parametrize("seed", range(5))
def test_faithful_rules_depend_on_the_island_more_than_their_network_does(seed):
    X, y = cc.load("penguins")
    X_train, _, y_train, _ = cc.holdout(X, y, random_state=seed)
    network = cc.NeuralNetwork(random_state=seed).fit(X_train, y_train)
    rules = cc.extract_rules(network, X, random_state=seed)
    moved = X.assign(island="Torgersen")
    by_network, by_rules = (
        np.mean(model.predict(moved) != model.predict(X)) for model in (network, rules)
    )
    assert rules.fidelity_ > 0.95 and by_rules > 3 * by_network


def test_more_rules_buy_fidelity_but_never_all_of_it():
    explorer = explore.rule_fidelity()
    assert "7 rules: fidelity 0.94" in explorer.caption
    assert "32 rules: fidelity 0.98" in explorer.still(depth=8).caption
    assert "fidelity 0.995, accuracy 0.78" in explorer.still(left_only=True).caption


def test_which_conditions_could_be_dropped_in_each_round():
    X_train, _, y_train, _ = cc.holdout(*cc.load("german_credit"))

    def estimate(rule):
        counts = rule.counts(X_train, y_train)
        return pessimistic_error(counts.fp, counts.tp + counts.fp)

    def droppable(rule):
        return [
            condition.feature
            for condition in rule.conditions
            if estimate(rule.without(condition)) <= estimate(rule)
        ]

    tree = cc.DecisionTree(confidence=None).fit(X_train, y_train)
    assert LOAN_RULE in cc.tree_rules(tree)
    second = LOAN_RULE.without(LOAN_RULE.conditions[1])
    third = second.without(LOAN_RULE.conditions[3])
    assert droppable(LOAN_RULE) == ["job"]
    assert droppable(second) == ["employment", "credit_history"]
    assert droppable(third) == []

    kept = cc.C45Rules().fit(X_train, y_train).rules_
    fired = kept.fired(X_train[third.covers(X_train)])
    assert third not in kept and fired[:, [1, 2]].any(axis=1).mean() > 0.5


def test_the_last_rule_refuses_the_young_who_are_not_foreign_workers():
    X, y = cc.load("german_credit")
    X_train, _, y_train, _ = cc.holdout(X, y)
    rule = cc.C45Rules().fit(X_train, y_train).rules_[7]
    assert rule.label == "bad"
    assert cc.Condition("foreign_worker", "==", "no") in rule.conditions
    assert cc.Condition("age", "<=", 38.5) in rule.conditions
    assert (y[X["foreign_worker"] == "yes"] == "bad").sum() == 4


@pytest.mark.parametrize("seed", range(3))
def test_the_other_attributes_are_proxies_for_foreign_worker(seed):
    X, _ = cc.load("german_credit")
    is_foreign = X["foreign_worker"] == "yes"
    others = X.drop(columns="foreign_worker")
    result = cc.cross_validate(cc.LogisticRegression(), others, is_foreign, 5, seed)
    assert is_foreign.sum() == 37
    assert cc.roc_curve(is_foreign, result.scores_for(True), True).auc > 0.7


def test_the_network_has_227_weights_and_fidelity_has_a_baseline():
    X, y = cc.load("penguins")
    X_train, _, y_train, _ = cc.holdout(X, y)
    network = cc.NeuralNetwork().fit(X_train, y_train)
    assert [weights.shape for weights in network.weights_] == [(11, 16), (17, 3)]
    assert np.mean(network.predict(X) == "Adelie") == pytest.approx(0.44, abs=0.005)


def test_the_librarys_own_tree_and_the_example_of_choosing_rules():
    X_train, _, y_train, _ = cc.holdout(*cc.load("german_credit"))
    assert len(rules_of_unpruned_tree(Records.of(X_train, y_train))) == 192
    covered = [(0, 0), (16, 2), (16, 3), (17, 2)]
    bits = [exception_bits(p + n, n, 100 - p - n, 20 - p) for p, n in covered]
    assert [round(value, 1) for value in bits] == [72.2, 32.1, 34.9, 27.7]
