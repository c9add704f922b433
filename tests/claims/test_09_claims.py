"""What lesson 09 says in words, and what its explorers are meant to show."""

import numpy as np
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.covering import covering_run, scattered
from clfcourse.explore.helpers.boxes import fresh_accuracy


def test_flawless_rules_are_mostly_wrong_on_new_loans():
    X, X_test, y, y_test = cc.holdout(*cc.load("german_credit"))
    model = cc.SequentialCovering(quality=cc.precision, min_covered=1).fit(X, y)
    assert (y[model.predict(X) == "bad"] == "bad").all()
    assert np.mean(y_test[model.predict(X_test) == "bad"] == "bad") < 0.5


def test_with_n_as_the_whole_data_set_no_condition_is_ever_worth_adding():
    model = cc.SequentialCovering(
        quality=lambda c: (c.tp + 1) / (c.total + 2), min_gain=1e-9
    )
    assert len(model.fit(*cc.load("house_votes")).rules_) == 0


def test_accuracy_opens_more_narrowly_than_foil_gain_and_ends_worse():
    runs = [
        covering_run(quality, "specialize", "covered")
        for quality in ("FOIL gain", "accuracy")
    ]
    foil, accuracy = (run[1].rule.covers(scattered()[0]).sum() for run in runs)
    assert accuracy < foil == 23
    assert [fresh_accuracy(run[-1].rules) for run in runs] == pytest.approx(
        [0.93, 0.84], abs=0.006
    )


def test_without_removal_the_same_rule_comes_again():
    last = covering_run("FOIL gain", "specialize", "none")[-1]
    assert last.action == "stop" and last.rules == (last.rule,)


def test_a_wider_beam_finds_a_larger_flawless_rule():
    explorer = explore.beam_width()
    assert "76 of 76" in explorer.caption
    explorer.controls["width"].value = 3
    assert "104 of 104" in explorer.caption
