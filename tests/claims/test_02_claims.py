"""What lesson 02 says in words, and what its explorers are meant to show."""

import numpy as np
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.confusion import with_rare_class
from clfcourse.explore.helpers.scored import counts_at, credit_risks


def test_three_in_four_hides_more_misses_than_catches():
    counts = counts_at(0.5, *credit_risks())
    assert counts == cc.Counts(tp=140, fp=95, fn=160, tn=605)


def test_a_falling_threshold_raises_recall_and_lowers_specificity():
    is_bad, risk = credit_risks()
    counts = [counts_at(threshold, is_bad, risk) for threshold in np.linspace(1, 0, 21)]
    assert (np.diff([cc.recall(c) for c in counts]) >= 0).all()
    assert (np.diff([cc.specificity(c) for c in counts]) <= 0).all()


def test_each_policy_wins_for_some_beta():
    explorer = explore.f_beta()
    for beta, winner in (0.1, "lenient"), (1, "moderate"), (10, "strict"):
        explorer.controls["beta"].value = beta
        assert winner in explorer.caption


def test_micro_barely_notices_a_ruined_rare_class():
    ruined, equal = with_rare_class(20, 0), with_rare_class(500, 0)
    assert (ruined.macro(cc.recall), ruined.micro(cc.recall)) == pytest.approx(
        (0.60, 0.88), abs=0.005
    )
    assert equal.macro(cc.recall) == pytest.approx(equal.micro(cc.recall))


def test_macro_can_prefer_the_machine_with_nine_times_the_errors():
    machine_a = cc.ConfusionMatrix([[490, 10, 0], [10, 488, 0], [1, 1, 0]], "abc")
    machine_b = cc.ConfusionMatrix([[400, 100, 0], [100, 398, 0], [0, 0, 2]], "abc")
    assert machine_b.macro(cc.recall) > machine_a.macro(cc.recall)
    assert round((1 - machine_b.accuracy) / (1 - machine_a.accuracy)) == 9


def test_chinstraps_pass_for_adelies_and_the_two_macro_f1s_differ():
    X, y = cc.load("penguins")
    cm = cc.cross_validate(
        cc.LogisticRegression(), X[["flipper_length_mm", "bill_depth_mm"]], y
    ).confusion
    assert cm.matrix[1].tolist() == [49, 19, 0]
    P, R = cm.macro(cc.precision), cm.macro(cc.recall)
    assert cm.macro(cc.f_score) + 0.02 < 2 * P * R / (P + R)


def test_at_the_real_share_of_bad_loans_precision_falls_and_the_baseline_leads():
    c = counts_at(0.5, *credit_risks())
    bad = 50 / c.positives
    good = 950 / c.negatives
    typical = cc.Counts(tp=bad * c.tp, fn=bad * c.fn, fp=good * c.fp, tn=good * c.tn)
    assert cc.precision(typical) == pytest.approx(0.15, abs=0.005)
    assert cc.accuracy(typical) == pytest.approx(0.84, abs=0.005)


def test_the_f_score_is_a_weighted_harmonic_mean():
    ten = cc.Counts(tp=2, fp=1, fn=3, tn=4)
    P, R = cc.precision(ten), cc.recall(ten)
    for beta in 0.5, 1, 2:
        mean = (1 + beta**2) / (1 / P + beta**2 / R)
        assert cc.f_score(ten, beta) == pytest.approx(mean)


def test_the_f1_of_the_means_is_never_the_lower():
    rng = np.random.default_rng(0)
    for _ in range(50):
        cm = cc.ConfusionMatrix(rng.integers(1, 50, size=(3, 3)), "abc")
        P, R = cm.macro(cc.precision), cm.macro(cc.recall)
        assert cm.macro(cc.f_score) <= 2 * P * R / (P + R)


@pytest.mark.parametrize("threshold", [0, 0.05, 0.95, 1])
def test_the_thresholds_line_never_crosses_a_count(threshold):
    explorer = explore.threshold()
    cells = explorer._painter.figure.axes[0]
    explorer._draw(threshold=threshold)
    assert len(cells.texts) >= 4
    for segment in cells.collections[-1].get_segments():
        bottom, top = cells.transData.transform(segment)[:, 1]
        for text in cells.texts:
            box = text.get_window_extent()
            assert box.y0 > top or box.y1 < bottom
