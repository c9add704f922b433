"""What lesson 07 says in words, and what its explorers are meant to show."""

from itertools import product
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.trees import DEPTHS, Growth, cut_back, wave_points, wave_test
from clfcourse.models.pruning import normal_deviate, pessimistic_error
from clfcourse.practice.cases import gain


class Wave:
    """The explorer's trees and errors at every depth, without pruning and with it."""

    def __init__(self, noise):
        points = wave_points(noise)
        growth = Growth(points.X, points.y, wave_test(noise))
        self.train = growth.train
        self.trees = {}
        self.errors = {}
        for pruned in False, True:
            self.trees[pruned] = [growth.tree(depth, pruned) for depth in DEPTHS]
            errors = [growth.errors(depth, pruned) for depth in DEPTHS]
            self.errors[pruned] = np.transpose(errors)


@pytest.fixture(scope="module")
def wave():
    return Wave(0.15)


def with_id(X, shared_by=1):
    return X.assign(ID=[f"#{i // shared_by}" for i in X.index])


def root(X, y, **settings):
    return cc.DecisionTree(confidence=None, **settings).fit(X, y).to_text().split()[0]


def test_only_the_outlook_leads_to_a_perfect_tree_of_two_levels():
    X, y = cc.load("weather")

    def settles(part, name):
        return (y[part.index].groupby(part[name]).nunique() == 1).all()

    perfect = [
        top
        for top in X
        if all(any(settles(part, name) for name in X) for _, part in X.groupby(top))
    ]
    assert perfect == ["outlook"]
    explorer = explore.choose_splits()
    for name, value in {
        "root": "outlook",
        "second": "windy",
        "third": "humidity",
    }.items():
        explorer.controls[name].value = value
    assert (
        "0.247 bits" in explorer.caption
        and "5 leaves and gets 0 of" in explorer.caption
    )


@pytest.mark.parametrize(
    ("name", "id_wins"),
    [("weather", True), ("house_votes", False), ("german_credit", True)],
)
def test_an_id_always_has_the_highest_gain_and_often_the_highest_gain_ratio(
    name, id_wins
):
    X, y = cc.load(name)
    X = with_id(X.select_dtypes(exclude="number")).fillna("?")
    gains = X.apply(lambda column: gain(pd.crosstab(column, y)))
    ratios = gains / X.apply(lambda column: cc.entropy(column.value_counts()))
    assert gains.idxmax() == "ID" and (ratios.idxmax() == "ID") == id_wins
    assert ratios["ID"] == pytest.approx(cc.entropy(y.value_counts()) / np.log2(len(y)))


def test_the_least_leaf_stops_a_unique_id_but_not_one_that_occurs_twice():
    X, y = cc.load("weather")
    for ratio, least in product([False, True], [1, 2]):
        assert root(with_id(X), y, gain_ratio=ratio, min_samples_leaf=least) == (
            "ID" if least == 1 else "outlook"
        )
    assert root(with_id(X, shared_by=2), y) == "ID"


def test_members_without_a_vote_are_shared_between_the_branches():
    stump = cc.DecisionTree(max_depth=1).fit(*cc.load("house_votes"))
    assert stump.nodes_[1].counts.sum() == pytest.approx(177 + 11 * 177 / 424)


@pytest.mark.parametrize(
    ("depth", "pruned"), [(2, False), (6, False), (6, True), (14, True)]
)
def test_cutting_a_tree_back_is_the_same_as_growing_it_short(wave, depth, pruned):
    settings = {
        "gain_ratio": False,
        "min_samples_leaf": 1,
        "confidence": 0.25 if pruned else None,
    }
    grown = cc.DecisionTree(max_depth=depth, **settings).fit(*wave.train)
    assert cut_back(wave.trees[False][-1], depth, pruned).to_text() == grown.to_text()


def test_depth_fits_the_noise_and_pruning_undoes_most_of_it(wave):
    training, test = wave.errors[False]
    assert (
        training[0] == training[1]
        and training[-1] == 0
        and (np.diff(training) <= 0).all()
    )
    assert (test[2], test[-1], wave.errors[True][1, -1]) == pytest.approx(
        (0.20, 0.30, 0.21), abs=0.005
    )
    assert [wave.trees[pruned][-1].n_leaves_ for pruned in (False, True)] == [73, 18]


def test_without_noise_depth_does_almost_no_harm():
    test = Wave(0.0).errors[False][1]
    assert test[-1] < test.min() + 0.005


def test_pessimism_prefers_one_imperfect_leaf_to_three_perfect_ones():
    twelve = pd.DataFrame({"answer": list("aaaaaaabbbbc")}), ["yes"] * 11 + ["no"]
    assert [
        cc.DecisionTree(confidence=c).fit(*twelve).n_leaves_ for c in (None, 0.25)
    ] == [3, 1]


def test_in_the_house_pruning_buys_size_and_one_question_does_the_work():
    X, y = cc.load("house_votes")
    trees = [
        cc.DecisionTree(max_depth=1),
        cc.DecisionTree(),
        cc.DecisionTree(confidence=None),
    ]
    right = [np.sum(cc.cross_validate(tree, X, y).predictions == y) for tree in trees]
    assert np.ptp(right) <= 2 and round(right[0] / len(y), 2) == 0.96
    assert [tree.fit(X, y).n_leaves_ for tree in trees] == [2, 6, 94]


def test_c45_interpolates_its_z_and_misses_the_exact_quantile():
    assert normal_deviate(0.25) == pytest.approx(0.6925)
    assert NormalDist().inv_cdf(0.75) == pytest.approx(0.6745, abs=5e-5)


def test_the_table_of_expected_errors():
    leaves = [(0, 7), (0, 4), (0, 1), (1, 12)]
    expected = [n * pessimistic_error(errors, n) for errors, n in leaves]
    assert expected == pytest.approx([1.26, 1.17, 0.75, 2.47], abs=0.005)


def test_classification_error_misses_a_useful_split():
    def error(counts):
        return 1 - np.max(counts, axis=-1) / np.sum(counts, axis=-1)

    gains = [gain([[4, 0], [2, 2]], f) for f in (cc.entropy, cc.gini, error)]
    assert gains == pytest.approx([0.311, 0.125, 0], abs=0.0005)


def test_the_wave_itself_has_the_bayes_error_on_the_test_labels():
    assert np.mean(wave_test(0.15)[1] != wave_test(0.0)[1]) == pytest.approx(0.15)


def errors_on_20_samples(noise, **settings):
    model = cc.DecisionTree(gain_ratio=False, min_samples_leaf=1, **settings)
    errors = []
    for seed in range(20):
        model.fit(*cc.simulate("wave", 300, noise, seed))
        errors.append(1 - model.score(*cc.simulate("wave", 3000, noise, 100 + seed)))
    return pd.Series(errors)


def test_over_many_samples_both_kinds_of_pruning_help_with_noise():
    unpruned = errors_on_20_samples(0.15, confidence=None)
    pruned = errors_on_20_samples(0.15)
    shallow = errors_on_20_samples(0.15, confidence=None, max_depth=3)
    assert (unpruned - pruned).mean() > 10 * (unpruned - pruned).sem()
    assert (pruned - shallow).mean() > 2 * (pruned - shallow).sem()
    assert shallow.min() > 0.15


def test_over_many_samples_depth_does_no_harm_without_noise():
    unpruned = errors_on_20_samples(0, confidence=None).mean()
    for depth in 3, 5, 7:
        limited = errors_on_20_samples(0, confidence=None, max_depth=depth).mean()
        assert unpruned < limited + 0.005


def fall_in(impurity, column, y):
    table = pd.crosstab(column, y)
    after = np.average(impurity(table), weights=table.sum(axis=1))
    return impurity(table.sum(axis=0)) - after


def test_the_gain_of_a_vote_with_missing_values():
    votes, party = cc.load("house_votes")
    known = votes["physician_fee_freeze"].dropna()
    on_known = fall_in(cc.entropy, known, party[known.index])
    assert round(on_known, 3) == 0.758
    assert round(on_known * len(known) / len(votes), 3) == 0.739


def test_the_best_two_groups_of_outlooks():
    days, play = cc.load("weather")
    gains = {}
    for value in "overcast", "rainy", "sunny":
        gains[value] = fall_in(cc.gini, days["outlook"] == value, play)
    assert max(gains, key=gains.get) == "overcast"
    assert round(gains["overcast"], 3) == 0.102


def test_the_means_over_ten_splits_that_exercise_8_quotes():
    loans = cc.load("german_credit")
    splits = [cc.holdout(*loans, random_state=seed) for seed in range(10)]

    def mean_accuracy(confidence):
        tree = cc.DecisionTree(confidence=confidence)
        accuracies = [
            tree.fit(X_train, y_train).score(X_test, y_test)
            for X_train, X_test, y_train, y_test in splits
        ]
        return round(np.mean(accuracies), 2)

    pruned = [mean_accuracy(confidence) for confidence in (0.25, 0.05, 0.01)]
    assert mean_accuracy(None) == 0.65
    assert (min(pruned), max(pruned)) == (0.70, 0.72)
