"""What lesson 02 says in words, and what its explorers are meant to show."""

import numpy as np
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.confusion import with_rare_class
from clfcourse.explore.helpers.scored import counts_at, credit_risks


def test_three_in_four_hides_more_misses_than_catches():
    counts = counts_at(0.5, *credit_risks())
    assert counts == cc.Counts(tp=144, fp=94, fn=156, tn=606)


def test_a_falling_threshold_raises_recall_and_lowers_specificity():
    is_bad, risk = credit_risks()
    counts = [counts_at(threshold, is_bad, risk) for threshold in np.linspace(1, 0, 21)]
    assert (np.diff([cc.recall(c) for c in counts]) >= 0).all()
    assert (np.diff([cc.specificity(c) for c in counts]) <= 0).all()


def test_each_policy_wins_for_some_beta():
    explorer = explore.f_beta()
    for beta, winner in (0.1, "lenient"), (1, "middling"), (10, "strict"):
        explorer.controls["beta"].value = beta
        assert winner in explorer.caption


def test_micro_barely_notices_a_ruined_rare_class():
    ruined, equal = with_rare_class(20, 0), with_rare_class(500, 0)
    assert (ruined.macro(cc.recall), ruined.micro(cc.recall)) == pytest.approx(
        (0.60, 0.88), abs=0.005
    )
    assert equal.macro(cc.recall) == pytest.approx(equal.micro(cc.recall))


def test_macro_can_prefer_the_machine_with_nine_times_the_errors():
    steady = cc.ConfusionMatrix([[490, 10, 0], [10, 488, 0], [1, 1, 0]], "abc")
    sloppy = cc.ConfusionMatrix([[400, 100, 0], [100, 398, 0], [0, 0, 2]], "abc")
    assert sloppy.macro(cc.recall) > steady.macro(cc.recall)
    assert round((1 - sloppy.accuracy) / (1 - steady.accuracy)) == 9


def test_chinstraps_pass_for_adelies_and_the_two_macro_f1s_differ():
    X, y = cc.load("penguins")
    cm = cc.cross_validate(
        cc.LogisticRegression(), X[["flipper_length_mm", "bill_depth_mm"]], y
    ).confusion
    assert cm.matrix[1].tolist() == [49, 19, 0]
    P, R = cm.macro(cc.precision), cm.macro(cc.recall)
    assert cm.macro(cc.f_score) + 0.02 < 2 * P * R / (P + R)
