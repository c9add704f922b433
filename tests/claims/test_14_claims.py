"""What lesson 14 says in words, and what its explorers are meant to show."""

import numpy as np
import pandas as pd
from pytest import approx
from shipped import caption

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore import smoothing


def test_one_zero_overrules_twenty_words_until_it_is_mended():
    explorer = explore.zero_veto()
    assert (
        "other 20 attributes come to +19.4 bits, and the last value adds −∞"
        in explorer.caption
    )
    verdicts = [
        "says spam" in caption(explorer, strength=strength)
        for strength in (0, 0.0001, 1, 1000)
    ]
    assert verdicts == [False, True, True, False]


def test_smoothing_saves_the_scaly_mushroom_and_misleads_on_the_pungent():
    explorer = explore.zero_veto()

    def is_right(record, strength):
        *_, said, truth = (
            caption(explorer, record=record, strength=strength)
            .replace("; the truth is", "")
            .split()
        )
        return said == truth.rstrip(".")

    scaly, pungent = "a scaly mushroom, after 200", "a pungent mushroom, after 5,416"
    assert [
        is_right(record, strength) for record in (scaly, pungent) for strength in (0, 1)
    ] == [0, 1, 1, 0]


def test_smoothing_helps_with_little_data_and_hurts_with_plenty():
    explorer = explore.zero_counts()
    assert (
        "23 of 38 zeros are accidents. Accuracy is 0.769 unsmoothed and 0.905"
        in explorer.caption
    )
    assert (
        "0 of 45 zeros are accidents. Accuracy is 0.996 unsmoothed and 0.959"
        in caption(explorer, size=5416)
    )


def test_the_explorer_gives_what_fit_and_score_give():
    X_train, X_test, y_train, y_test = cc.holdout(*cc.load("mushroom"))
    samples = [smoothing.drawn(20, k) for k in range(smoothing.SAMPLES[20])]
    for strength in 0, 1:
        models = (
            cc.NaiveBayes(strength=strength).fit(X_train.iloc[rows], y_train.iloc[rows])
            for rows in samples
        )
        expected = np.mean([model.score(X_test, y_test) for model in models])
        assert smoothing.mushroom_trials()[1].loc[20, strength] == approx(expected)


def test_only_the_number_of_values_makes_the_estimates_sum_to_one():
    X, y = cc.load("weather")
    assert cc.NaiveBayes().fit(X, y).tables_["outlook"]["no"].sum() == approx(1)
    assert (
        (pd.crosstab(X["outlook"], y)["no"] + 1) / (5 + y.nunique())
    ).sum() == approx(1.14, abs=0.005)
