"""What lesson 23 says in words."""

import numpy as np
import pytest
from pytest import approx

import clfcourse as cc
from clfcourse.explore.calibration import SCORES, calibration_set, distance_from_truth
from clfcourse.models.calibration import Isotonic, Platt

seeds = pytest.mark.parametrize("seed", [1, 2, 3])


def split(name, positive, seed):
    """A holdout split, whose classes are True and False."""
    X, y = cc.load(name)
    return cc.holdout(X, (y == positive).to_numpy(), random_state=seed)


def brier(y, p):
    return cc.brier_score(y, p, True)


def auc(y, p):
    return cc.roc_curve(y, p, True).auc


def test_the_ten_forecasts():
    p = np.repeat([0.1, 0.5, 0.9], [4, 2, 4])
    q = np.repeat([0.25, 0.5, 0.75], [4, 2, 4])
    y = np.array([0, 0, 1, 0, 0, 1, 1, 0, 1, 1]) == 1
    assert cc.reliability_curve(y, p, True, bins=3).calibration_error == approx(0.12)
    assert brier(y, p) == approx(0.218)
    assert brier(y, q) == approx(0.2)


def test_the_brier_score_and_the_log_loss_are_proper():
    y = np.arange(10) < 7
    reports = np.arange(1, 20) / 20
    for loss in cc.brier_score, cc.log_loss:
        assert min(reports, key=lambda p: loss(y, [p] * 10, True)) == 0.7


def test_chance_gives_a_larger_ece_with_more_bins_or_fewer_records():
    rng = np.random.default_rng(0)

    def by_chance(n, bins):
        p = rng.random((20, n))
        curves = [cc.reliability_curve(rng.random(n) < q, q, True, bins) for q in p]
        return np.mean([curve.calibration_error for curve in curves])

    assert min(by_chance(200, 10), by_chance(2000, 50)) > 1.5 * by_chance(2000, 10)


@seeds
def test_a_high_auc_does_not_mean_good_probabilities_until_calibration(seed):
    X, X_test, y, y_test = split("census", "high", seed)

    def probabilities(model):
        return model.fit(X, y).scores_for(X_test, True)

    logistic = probabilities(cc.LogisticRegression())
    boosted = probabilities(cc.AdaBoost())
    assert auc(y_test, boosted) == approx(auc(y_test, logistic), abs=0.015)
    assert brier(y_test, boosted) > brier(y_test, logistic) + 0.04
    repaired = probabilities(cc.Calibrated(estimator=cc.AdaBoost(), folds=2))
    assert brier(y_test, repaired) == approx(brier(y_test, logistic), abs=0.006)

    bayes = cc.NaiveBayes()
    raw = probabilities(bayes)
    baseline = np.full(len(y_test), y.mean())
    assert cc.log_loss(y_test, raw, True) > cc.log_loss(y_test, baseline, True)
    platt = probabilities(cc.Calibrated(estimator=bayes))
    isotonic = probabilities(cc.Calibrated(estimator=bayes, method="isotonic"))
    scores = [brier(y_test, p) for p in (logistic, isotonic, platt, raw)]
    assert scores == sorted(scores)


@pytest.mark.parametrize(
    "truth, size, better, worse",
    [("a sigmoid", 50, Platt, Isotonic), ("two steps", 5000, Isotonic, Platt)],
)
def test_which_map_is_nearer_to_the_truth(truth, size, better, worse):
    gains = []
    for seed in range(20):
        records = calibration_set(truth, size, seed)
        errors = [
            distance_from_truth(truth, m(*records)(SCORES)) for m in (worse, better)
        ]
        gains.append(errors[0] - errors[1])
    assert np.mean(gains) > 3 * np.std(gains) / np.sqrt(20)


@seeds
def test_a_map_from_the_training_scores_repairs_nothing(seed):
    X, X_test, y, y_test = split("german_credit", "bad", seed)
    tree = cc.DecisionTree(confidence=None).fit(X, y)
    raw = tree.scores_for(X_test, True)
    from_training = Isotonic(tree.scores_for(X, True), y)(raw)
    held_out = cc.Calibrated(estimator=tree, method="isotonic").fit(X, y)
    assert brier(y_test, from_training) > brier(y_test, raw) - 0.005
    assert brier(y_test, held_out.scores_for(X_test, True)) < brier(y_test, raw) - 0.03


@seeds
@pytest.mark.parametrize("balance", [cc.undersample, cc.oversample, cc.smote])
def test_balancing_harms_the_probabilities_and_the_correction_undoes_it(balance, seed):
    X, X_test, y, y_test = split("poor_wine", "poor", seed)
    plain = cc.LogisticRegression().fit(X, y).scores_for(X_test, True)
    balanced = cc.LogisticRegression().fit(*balance(X, y)).scores_for(X_test, True)
    corrected = cc.shift_prior(balanced, old=0.5, new=y.mean())
    assert brier(y_test, balanced) > 3 * brier(y_test, plain)
    assert auc(y_test, balanced) == approx(auc(y_test, plain), abs=0.04)
    assert brier(y_test, corrected) == approx(brier(y_test, plain), abs=0.003)
    assert np.mean((balanced >= 0.5) == (plain >= y.mean())) > 0.85


@seeds
def test_the_correction_repairs_a_weighted_stump_but_not_a_deep_tree(seed):
    X, X_test, y, y_test = split("poor_wine", "poor", seed)
    prior = y.mean()
    weights = np.where(y, (1 - prior) / prior, 1)
    stump = cc.Stump().fit(X, y, sample_weight=weights).scores_for(X, True)
    assert cc.shift_prior(stump, old=0.5, new=prior).mean() == approx(prior)
    deep = cc.DecisionTree().fit(*cc.oversample(X, y)).scores_for(X_test, True)
    corrected = cc.shift_prior(deep, old=0.5, new=prior)
    assert brier(y_test, corrected) > 1.2 * prior * (1 - prior)
