"""What lesson 04 says in words, and what its explorers are meant to show."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.roc import IS_POOR, WINES, roundings

ROUNDINGS = roundings(WINES)


@pytest.fixture(scope="module")
def wines():
    X, y = cc.load("poor_wine")
    return (
        X,
        y.to_numpy(),
        cc.cross_validate(cc.LogisticRegression(), X, y).scores_for("poor"),
    )


def test_bad_predictions_hide_a_good_ranking(wines):
    _, y, risk = wines
    assert np.sum(y[risk >= 0.5] == "poor") == 9
    assert np.sum(y[np.argsort(-risk)[:500]] == "poor") > 173 / 2
    assert cc.roc_curve(y, risk, "poor").auc == pytest.approx(0.78, abs=0.005)


@pytest.mark.parametrize(("name", "pairs"), list(zip(ROUNDINGS, [20, 20.5, 19, 12])))
def test_the_area_counts_pairs_and_a_tie_counts_half(name, pairs):
    score = ROUNDINGS[name]
    lead = score[IS_POOR, None] - score[~IS_POOR]
    assert np.sum(lead > 0) + np.sum(lead == 0) / 2 == pairs
    assert cc.roc_curve(IS_POOR, score, True).auc == pytest.approx(pairs / 24)


def test_the_walk_cannot_stop_inside_a_tie():
    explorer = explore.roc_walk()
    explorer.controls["flagged"].value = 6
    assert "3 of the 4" in explorer.caption
    explorer.controls["scores"].value = "rounded to one decimal"
    assert "4 of the 4" in explorer.caption and "tie" in explorer.caption


def test_the_gap_changes_the_auc_and_the_threshold_does_not():
    explorer = explore.roc_separation()

    def title():
        return (
            Image.open(BytesIO(explorer.image.value)).crop((0, 0, 1000, 25)).tobytes()
        )

    before = title()
    explorer.controls["threshold"].value = 2
    assert title() == before
    explorer.controls["gap"].value = 0
    assert (
        title() != before
        and "2% of the positives and 2% of the negatives" in explorer.caption
    )


def test_copies_leave_auc_alone_but_easy_negatives_raise_it(wines):
    _, y, risk = wines
    auc, copies = cc.roc_curve(y, risk, "poor").auc, np.where(y == "poor", 22, 1)
    assert cc.roc_curve(
        y.repeat(copies), risk.repeat(copies), "poor"
    ).auc == pytest.approx(auc)
    assert (
        cc.roc_curve([*y, *["ok"] * 1000], [*risk, *[0] * 1000], "poor").auc
        > auc + 0.04
    )


def test_auc_can_be_far_below_a_half(wines):
    X, y, _ = wines
    up, down = (
        cc.roc_curve(y, sign * X["free_sulfur_dioxide"], "poor").auc for sign in (1, -1)
    )
    assert up < 0.3 and up + down == pytest.approx(1)


@pytest.mark.parametrize("seed", range(3))
def test_the_better_ranker_can_be_the_less_accurate(seed):
    X, y = cc.load("german_credit")
    small_weights = cc.cross_validate(
        cc.LogisticRegression(l2=1000), X, y, random_state=seed
    )
    duration = cc.cross_validate(
        cc.LogisticRegression(), X[["duration"]], y, random_state=seed
    )
    high, low = (
        cc.roc_curve(y, cv.scores_for("bad"), "bad").auc
        for cv in (small_weights, duration)
    )
    assert (
        high > low + 0.1
        and small_weights.confusion.accuracy < duration.confusion.accuracy
    )


def test_it_can_be_less_accurate_even_at_its_best_threshold():
    a, b = (
        cc.roc_curve(list(ranking), -np.arange(10), "P")
        for ranking in ("PPooPPoooo", "PPPooooooP")
    )
    assert a.auc > b.auc and cc.accuracy(a.counts).max() < cc.accuracy(b.counts).max()


def test_auc_one_can_miss_nearly_every_positive():
    X, y = cc.load("penguins")
    cv = cc.cross_validate(cc.LogisticRegression(l2=1000), X, y == "Gentoo")
    assert cc.roc_curve(cv.actual, cv.scores_for(True), True).auc == pytest.approx(1)
    assert cv.confusion.counts(True).fn == 119


def test_each_strip_counts_the_positives_above_its_negative():
    above = np.cumsum(IS_POOR)[~IS_POOR]
    assert above.tolist() == [2, 3, 3, 4, 4, 4]
    curve = cc.roc_curve(IS_POOR, ROUNDINGS["exact"], True)
    assert curve.tpr[1:][~IS_POOR] == pytest.approx(above / 4)


def test_the_lead_in_auc_of_the_model_with_small_weights_is_not_chance():
    X, y = cc.load("german_credit")
    first = cc.cross_validate(cc.LogisticRegression(l2=1000), X, y)
    second = cc.cross_validate(cc.LogisticRegression(), X[["duration"]], y)

    def lead(is_bad, a, b):
        return cc.roc_curve(is_bad, a, True).auc - cc.roc_curve(is_bad, b, True).auc

    columns = y == "bad", first.scores_for("bad"), second.scores_for("bad")
    assert cc.bootstrap_interval(lead, *columns, n_samples=200)[0] > 0.05


def test_each_of_two_crossing_curves_is_better_in_one_part():
    scores = np.arange(10, 0, -1)
    first = cc.roc_curve(list("PPooPPoooo"), scores, "P")
    second = cc.roc_curve(list("PPPooooooP"), scores, "P")
    assert first.tpr[first.fpr < 0.33].max() == 0.5
    assert second.tpr[second.fpr < 0.33].max() == 0.75
    assert first.fpr[first.tpr == 1].min() == pytest.approx(1 / 3)
    assert second.fpr[second.tpr == 1].min() == 1
