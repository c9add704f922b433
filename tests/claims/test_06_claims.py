"""What lesson 06 says in words, and what its explorers are meant to show."""

import numpy as np
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.best_constant import STRENGTHS
from clfcourse.explore.helpers.scored import counts_at, credit_risks


@pytest.fixture(scope="module")
def loans():
    return credit_risks()


def cost(counts, ratio=5):
    return (ratio * counts.fn + counts.fp) / counts.total


def test_the_cheapest_point_is_on_the_hull_and_its_threshold_falls_as_misses_cost_more(
    loans,
):
    curve = cc.roc_curve(*loans, True)
    winners = [
        curve.thresholds[np.argmin(cost(curve.counts, ratio))]
        for ratio in np.geomspace(0.011, 99, 200)
    ]
    assert set(winners) <= set(curve.convex_hull.thresholds)
    assert winners == sorted(winners, reverse=True)


def test_the_explorer_finds_the_thresholds_that_the_lesson_quotes():
    explorer = explore.cost_ratio()
    for ratio, policy in (
        (1, "Threshold 0.57"),
        (5, "Threshold 0.18"),
        (0.1, "Lending to everyone"),
    ):
        explorer.controls["ratio"].value = ratio
        assert explorer.caption.startswith(policy)


def test_one_half_costs_more_than_refusing_everyone(loans):
    usual, closed, formula = (
        counts_at(threshold, *loans) for threshold in (0.5, 0, 1 / 6)
    )
    assert [cost(usual), cost(closed), cost(formula)] == pytest.approx(
        [0.895, 0.70, 0.545], abs=0.005
    )
    assert [cc.accuracy(usual), cc.accuracy(formula)] == pytest.approx(
        [0.745, 0.62], abs=0.005
    )


def test_a_validated_threshold_wanders_and_does_about_as_well_as_the_formula():
    X, y = cc.load("german_credit")
    trials = []
    for seed in range(10):
        X_train, X_test, y_train, y_test = cc.holdout(X, y == "bad", random_state=seed)
        validation = cc.cross_validate(
            cc.LogisticRegression(), X_train, y_train, folds=5
        ).scores_for(True)
        hull = cc.roc_curve(y_train, validation, True).convex_hull
        chosen = hull.thresholds[np.argmin(cost(hull.counts))]
        risk = cc.LogisticRegression().fit(X_train, y_train).scores_for(X_test, True)
        tested = [
            cost(counts_at(threshold, y_test, risk))
            for threshold in (chosen, 1 / 6, 0.5)
        ]
        trials.append([chosen, cost(hull.counts).min(), *tested])
    assert np.mean(trials, axis=0)[1:] == pytest.approx(
        [0.55, 0.57, 0.55, 0.84], abs=0.005
    )
    tuned = np.array(trials)[:, 0]
    assert [tuned.min(), tuned.max()] == pytest.approx([0.07, 0.19], abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_the_small_model_is_less_accurate_and_a_worse_ranker_yet_cheaper(seed):
    X, y = cc.load("german_credit")
    X_train, X_test, y_train, y_test = cc.holdout(X, y, random_state=seed)
    full = cc.LogisticRegression().fit(X_train, y_train)
    small = cc.LogisticRegression().fit(
        *cc.undersample(X_train[["checking_status"]], y_train)
    )
    a, b = (
        cc.confusion_matrix(y_test, model.predict(X_test)).counts("bad")
        for model in (full, small)
    )
    assert cc.accuracy(a) > cc.accuracy(b) and cost(a) > cost(b)
    areas = [
        cc.roc_curve(y_test, model.scores_for(X_test, "bad"), "bad").auc
        for model in (full, small)
    ]
    assert areas[0] > areas[1]


@pytest.mark.parametrize("seventh, median, mean", [(42, 35, 35), (140, 35, 49)])
def test_the_mean_follows_an_outlier_and_the_median_stays(seventh, median, mean):
    values = [*STRENGTHS, seventh]
    assert (
        min(range(141), key=lambda guess: cc.mean_absolute_error(values, [guess] * 7))
        == median
    )
    assert (
        min(range(141), key=lambda guess: cc.mean_squared_error(values, [guess] * 7))
        == mean
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_worst_tenth_of_the_mixes_makes_nearly_half_the_mse(seed):
    X_train, X_test, y_train, y_test = cc.holdout(
        *cc.load("concrete"), random_state=seed, stratify=False
    )
    residual = y_test - cc.LinearRegression().fit(X_train, y_train).predict(X_test)
    worst = residual[abs(residual) > abs(residual).quantile(0.9)]
    assert abs(residual).mean() < 0.7 * abs(y_test - y_train.median()).mean()
    assert (
        abs(worst).sum() / abs(residual).sum() < 0.3
        and 0.4 < (worst**2).sum() / (residual**2).sum() < 0.52
    )


def test_the_cost_is_a_linear_function_of_the_two_rates(loans):
    curve = cc.roc_curve(*loans, True)
    from_rates = 5 * 0.3 * (1 - curve.tpr) + 0.7 * curve.fpr
    assert from_rates == pytest.approx(cost(curve.counts))


def test_the_threshold_of_the_full_cost_matrix():
    p = np.linspace(0, 1, 1001)
    lending = 90 * p - 30 * (1 - p)
    refusing = 2
    assert np.array_equal(lending >= refusing, p >= 32 / 120)


def corrected(p, old_prior, new_prior):
    bad = p * new_prior / old_prior
    good = (1 - p) * (1 - new_prior) / (1 - old_prior)
    return bad / (bad + good)


@pytest.mark.parametrize("seed", range(3))
def test_the_correction_calibrates_scores_for_a_new_prior(seed):
    rng = np.random.default_rng(seed)

    def sample(prior):
        is_bad = rng.random(20_000) < prior
        return rng.normal(1.2 * is_bad)[:, None], is_bad

    model = cc.LogisticRegression().fit(*sample(0.3))
    X, is_bad = sample(0.05)
    scores = model.scores_for(X, True)
    for group in scores < 0.3, scores >= 0.3:
        share_bad = is_bad[group].mean()
        assert scores[group].mean() > 2 * share_bad
        after = corrected(scores[group], 0.3, 0.05).mean()
        assert after == pytest.approx(share_bad, rel=0.2)


@pytest.mark.parametrize("seed", range(3))
def test_at_the_real_bank_an_uncorrected_sixth_doubles_the_cost(seed):
    X, y = cc.load("german_credit")
    result = cc.cross_validate(cc.LogisticRegression(), X, y, random_state=seed)
    risk = result.scores_for("bad")
    is_bad = np.array(y == "bad")

    def at_bank(refused):
        return 0.25 * (~refused[is_bad]).mean() + 0.95 * refused[~is_bad].mean()

    assert 0.45 < (risk >= 1 / 6)[~is_bad].mean() < 0.5
    assert at_bank(risk >= 1 / 6) == pytest.approx(2 * 0.25, abs=0.03)
    assert 0.2 < at_bank(corrected(risk, 0.3, 0.05) >= 1 / 6) < 0.25
    assert corrected(0.62, 0.3, 0.05) == pytest.approx(1 / 6, abs=0.001)


def test_five_copies_of_each_bad_loan_act_roughly_like_a_threshold_of_a_sixth():
    X, y = cc.load("german_credit")
    rows = np.repeat(np.arange(len(y)), np.where(y == "bad", 5, 1))
    copied = cc.LogisticRegression().fit(X.iloc[rows], y.iloc[rows])
    scores = cc.LogisticRegression().fit(X, y).scores_for(X, "bad")
    assert np.mean((copied.predict(X) == "bad") == (scores >= 1 / 6)) > 0.95


def test_the_relative_errors_of_model_a():
    strength = np.array([20, 30, 35, 40, 50])
    model_a = np.array([23, 27, 38, 37, 53])
    mean = np.full(5, strength.mean())
    assert cc.mean_squared_error(strength, mean) == pytest.approx(100)
    assert cc.mean_squared_error(strength, model_a) == pytest.approx(9)
    assert cc.mean_absolute_error(strength, mean) == pytest.approx(8)
    assert cc.mean_absolute_error(strength, model_a) == pytest.approx(3)


@pytest.mark.parametrize(
    ("c_fn", "lowest", "highest"),
    [(2, -0.03, 0.02), (5, -0.03, 0.02), (20, 0.15, 0.25)],
)
def test_exercise_8_proves_a_saving_only_for_the_largest_cost(c_fn, lowest, highest):
    X_train, X_test, y_train, y_test = cc.holdout(*cc.load("poor_wine"))
    scores = cc.LogisticRegression().fit(X_train, y_train).scores_for(X_test, "poor")
    is_poor = np.array(y_test) == "poor"

    def costs(threshold):
        is_flagged = scores >= threshold
        return c_fn * (is_poor & ~is_flagged) + (~is_poor & is_flagged)

    low, high = cc.bootstrap_interval(np.mean, costs(0.5) - costs(1 / (1 + c_fn)))
    assert lowest < low < highest
    if c_fn == 20:
        assert round(high, 1) == 0.6
