"""The explorers of scores, curves and costs: the pointer, and the user's own scores."""

import re

import numpy as np
import pandas as pd
import pytest
from exploring import numbers_in, press, sweep

import clfcourse as cc
from clfcourse import explore
from clfcourse.display.controls import is_stepped, settings
from clfcourse.explore.helpers.scored import credit_risks, shortened
from clfcourse.explore.precision_recall import among_top, bank_rankers

TAKE_SCORES = [explore.threshold, explore.roc_walk, explore.cost_ratio]
PRICE = "$5-$10"


def marks():
    """Twelve marks out of 100, unsorted and with ties."""
    y = pd.Series(
        ["及格", PRICE, PRICE, "及格"] * 3, index=list("甲乙丙丁戊己庚辛壬癸子丑")
    )
    return y, [55, 100, 72, 0, 72, 64, 88, 31, 40, 35, 91, 64], PRICE


def margins(n_records=2000):
    """Scores like an SVM's, for one of three classes."""
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=n_records)
    return y, rng.normal(size=n_records) + 1.5 * (y == 0), 0


# The pointer


@pytest.mark.parametrize(
    ("name", "gesture", "start", "end", "control", "expected"),
    [
        ("threshold", 0, (0.5, 1), (0.2, 0.4), "threshold", 0.2),
        ("roc_separation", 0, (0, 0.2), (-1.5, 0.2), "threshold", -1.5),
        ("roc_walk", 0, (0.5, 5), (0.5, 7.2), "flagged", 7),
        ("mean_and_median", 0, (42, -3), (120, -3), "seventh", 120),
        ("mean_and_median", 1, (42, -150), (5, 900), "seventh", 5),
        ("more_negatives", 0, (0.1, 0.5), (0.4, 0.8), "found", 80),
        ("more_negatives", 1, (0.5, 0.2), (0.2, 0.4), "found", 20),
        ("learning_curve", 0, (8, 0.8), (120, 0.8), "size", 128),
        ("rare_class", 0, (0.9, 2), (0.3, 2.8), "found", 30),
        ("rare_class", 0, (0.9, 0), (0.3, 0), "found", 90),
        ("class_balance", 0, (25, 20), (25, 4), "prevalence", 0.1),
    ],
)
def test_a_drag_moves_the_thing(name, gesture, start, end, control, expected):
    explorer = getattr(explore, name)()
    press(explorer, *start, then_drag_to=end, gesture=gesture)
    assert explorer.controls[control].value == expected


def test_either_rankers_dot_can_be_dragged_on_either_curve():
    explorer = explore.two_rankers()
    subscribed, rankers = bank_rankers()
    for scores in rankers.values():
        roc = cc.roc_curve(subscribed, scores, True)
        c = among_top(2000, roc)
        press(explorer, c.fp / c.negatives, c.tp / c.positives)
        assert explorer.controls["calls"].value == 2000
        c = among_top(300, roc)
        press(explorer, c.tp / c.positives, c.tp / 300, gesture=1)
        assert explorer.controls["calls"].value == 300


def test_dragging_the_cheapest_point_finds_costs_that_make_it_so():
    explorer = explore.cost_ratio()
    curve = cc.roc_curve(*credit_risks(), True)
    best = np.argmin(5 * curve.counts.fn + curve.counts.fp)
    assert "Threshold 0.18 is" in press(explorer, curve.fpr[best], curve.tpr[best])
    assert "Threshold 0.57 is" in press(explorer, 0.57, 0.8, gesture=1)


def test_walks_and_shuffles_are_stepped():
    assert is_stepped(explore.roc_walk().controls["flagged"])
    assert is_stepped(explore.reshuffle().controls["shuffle"])


def test_the_numbers_add_up_however_many_negatives_there_are():
    explorer = explore.more_negatives()
    for _, factor in settings(explorer.controls["factor"]):
        for _, found in settings(explorer.controls["found"]):
            caption = explorer._draw(factor=factor, found=found)  # without painting
            tp, fp, negatives, fpr, precision = numbers_in(caption)
            assert fpr == pytest.approx(fp / negatives, abs=0.000501)
            assert precision == pytest.approx(tp / (tp + fp), abs=0.000501)
            assert " 1 false positives" not in caption


# The user's own scores


@pytest.mark.parametrize("build", TAKE_SCORES)
def test_a_small_table_and_a_large_one(build):
    for explorer, most in (build(*marks()), 4), (build(*margins()), 2):
        sweep(explorer, most)
        words = explorer.caption + explorer.alt
        assert not re.search("wine|applicant|bank|lend|refus", words, re.IGNORECASE)


@pytest.mark.parametrize("build", TAKE_SCORES)
@pytest.mark.parametrize(
    "scores",
    [[7, 7, 7], [0, 0, 0], [1, 0, 0], [1e-9, 3e-9, 2e-9], [-4e8, 5e9, 0]],
    ids=str,
)
def test_scores_of_any_range(build, scores):
    explorer = build([True, False, False], scores, True)
    control = next(iter(explorer.controls.values()))
    for _, value in settings(control)[:: len(settings(control)) - 1]:
        control.value = value
        assert not re.search(r"\b(nan|inf)\b", explorer.caption)


def test_the_threshold_counts_the_users_records():
    explorer = explore.threshold(*marks())
    assert press(explorer, 64, 1) == (
        f"The threshold flags 7 records: 5 of the 6 “{PRICE}”, 2 of the 6 “及格”. "
        "Accuracy 0.75, precision 0.71, recall 0.83, specificity 0.67."
    )
    assert "flags 1 record:" in press(explorer, 100, 1)
    assert "flags 0 records:" in press(explorer, 50, 1, then_drag_to=(999, 1))
    assert "flags 12 records:" in press(explorer, 50, 1, then_drag_to=(-999, 1))


@pytest.mark.parametrize("table", [marks, margins])
def test_the_walk_ends_at_the_librarys_auc(table):
    y, scores, positive = table()
    explorer = explore.roc_walk(y, scores, positive)
    press(explorer, 0.5, 0, then_drag_to=(0.5, len(y)))
    auc = cc.roc_curve(y, scores, positive).auc
    _, plane, grid = explorer._painter.figure.axes
    assert plane.get_title().endswith(f"{auc:.3f}")
    assert grid.get_title().endswith(f"{auc:.3f}")


def test_the_walk_ranks_and_names_the_users_records():
    explorer = explore.roc_walk(*marks())
    ranking = explorer._painter.figure.axes[0]
    names = [label.get_text()[0] for label in ranking.get_yticklabels()]
    assert names[:3] == ["乙", "子", "庚"]
    assert press(explorer, 0.5, 4) == (
        f"Flagged: 4 of the 6 “{PRICE}” records and 1 of the 6 “及格” records. "
        "No threshold can stop inside a tie. So far, 3 of the 36 pairs are in the "
        "right order, 1 is tied, and the area is 0.097."
    )


@pytest.mark.parametrize(
    ("scores", "order"),
    [
        ("exact", "20 of the 24 pairs are in the right order, and"),
        ("rounded to one decimal", "20 of the 24 pairs are in the right order, 1 is"),
        ("all the same", "0 of the 24 pairs are in the right order, 24 are tied"),
    ],
)
def test_a_tied_pair_is_not_said_to_be_in_the_right_order(scores, order):
    caption = explore.roc_walk().still(flagged=10, scores=scores).caption
    assert f"So far, {order}" in caption


def test_the_cheapest_threshold_costs_what_the_caption_says():
    y, scores, positive = margins()
    explorer = explore.cost_ratio(y, scores, positive)
    counts = cc.roc_curve(y, scores, positive).counts
    for ratio in 0.2, 1, 3, 10:
        explorer.controls["ratio"].value = ratio
        cut = float(explorer.caption.split()[1])
        c = cc.confusion_matrix(y == positive, scores >= cut).counts(True)
        least = np.min(ratio * counts.fn + counts.fp)
        assert ratio * c.fn + c.fp == pytest.approx(least)
        assert f"at {least / len(y):.2f} for each record" in explorer.caption
        assert "Threshold 0.5 costs" not in explorer.caption


def test_long_names_keep_both_ends():
    assert shortened("customers who left in 2023", 140) == "customer…in 2023"
    assert shortened("一二三四五六七八九十", 140) == "一二三四…八九十"


@pytest.mark.parametrize("build", TAKE_SCORES)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a", "b"],), "Also pass scores"),
        ((None, None, "a"), "Also pass y and scores"),
        ((["a", "b"], [1, 2]), "Pass positive="),
        ((["a", "b"], [1, 2], "c"), "'c'"),
        ((["a", "a"], [1, 2], "a"), "two classes"),
        ((["a", "b"], [1, np.nan], "a"), "missing"),
        ((["a", "b"], [1, np.inf], "a"), "infinite"),
        ((["a", "b"], ["high", "low"], "a"), "must hold numbers"),
        ((["a", "b"], [1, 2, 3], "a"), "3"),
        (margins(20_001), "at most 20,000 rows"),
    ],
)
def test_what_cannot_be_drawn_is_refused(build, arguments, message):
    with pytest.raises(ValueError, match=message):
        build(*arguments)
