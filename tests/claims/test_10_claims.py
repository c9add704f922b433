"""What lesson 10 says in words, and what its explorers are meant to show."""

import numpy as np
import pytest

import clfcourse as cc
from clfcourse.explore.helpers.boxes import fresh_accuracy
from clfcourse.explore.ripper import NOISES, decisions, grown, learned
from clfcourse.rules.growing import prune
from clfcourse.rules.search import Search
from clfcourse.table import Records


def cuts(rule, split):
    search = Search(Records.of(*grown(split)[1]["pruning"]))
    return [step.rule for step in prune(search, rule, search.rows)]


def test_pruning_cuts_the_condition_that_fits_noise_and_leaves_a_sound_rule_whole():
    _, sound, overgrown = grown(0)[0]
    assert cuts(overgrown, 0) == [sound] and cuts(sound, 0) == []
    assert [fresh_accuracy((rule,)) for rule in (overgrown, sound)] == pytest.approx(
        [0.75, 0.86], abs=0.006
    )
    assert cuts(grown(3)[0][-1], 3) == []


def test_revisions_make_four_of_six_rules_redundant():
    steps, _, bits = zip(*decisions(15))
    assert np.argmin(bits[:7]) == 4 and len(steps[6].rules) == 6
    assert [step.action for step in steps].count("revise") == 2
    assert (round(bits[0]), round(bits[-1]), len(steps[-1].rules)) == (289, 219, 2)


def test_noise_multiplies_the_rules_of_plain_covering_only():
    assert [len(learned("no pruning", noise)) for noise in (0, 20)] == [3, 25]
    assert {len(learned("RIPPER", noise)) for noise in NOISES} == {2}


def test_eight_rules_sort_every_mushroom():
    X, y = cc.load("mushroom")
    model = cc.RIPPER().fit(X, y)
    assert (
        len(model.rules_),
        sum(len(rule.conditions) for rule in model.rules_),
        model.score(X, y),
    ) == (8, 12, 1)
