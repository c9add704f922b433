"""What lesson 15 says in words, and what its explorers are meant to show."""

import numpy as np
from pytest import approx
from shipped import caption

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.networks import car, odds_with_copies


def test_copies_raise_accuracy_and_double_the_loss_but_not_for_el_salvador():
    explorer = explore.copied_attribute()
    assert "Accuracy 0.899, log loss 0.91. Of the 44 mistakes, 23" in caption(
        explorer, copies=0
    )
    assert "Accuracy 0.954, log loss 2.05" in caption(explorer, copies=10)
    words = caption(explorer, attribute="el_salvador_aid").split()
    assert float(words[1][:-1]) < 0.899 and float(words[4][:-1]) > 0.91


def test_the_explorers_short_cut_gives_what_real_copies_give():
    X, y = cc.load("house_votes")
    copied = X.assign(**{f"copy {i}": X["immigration"] for i in range(3)})
    scores = cc.cross_validate(cc.NaiveBayes(), copied, y).class_scores
    assert odds_with_copies("immigration")[3] == approx(
        np.log2(scores[:, 1] / scores[:, 0])
    )


def test_one_cause_explains_the_other_away():
    explorer = explore.explaining_away()
    assert "P(flat battery) = 0.100" in caption(explorer, fuel_lamp="yes")
    for lamp, belief in ("unknown", 0.602), ("yes", 0.182), ("no", 0.799):
        assert f"P(flat battery) = {belief}" in caption(
            explorer, will_not_start="yes", fuel_lamp=lamp
        )


def test_independent_causes_do_not_stay_independent():
    def belief(**seen):
        return [
            car().query("flat battery", {"no fuel": fuel} | seen)["yes"]
            for fuel in ("yes", "no")
        ]

    assert belief() == approx([0.1, 0.1]) and belief(
        **{"will not start": "yes"}
    ) == approx([0.104, 0.833], abs=1e-3)
