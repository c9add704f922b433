"""What lesson 10 says in words, and what its explorers are meant to show."""

import numpy as np
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.helpers.boxes import fresh_accuracy
from clfcourse.explore.ripper import NOISES, decisions, grown, learned
from clfcourse.rules.description import subset_bits
from clfcourse.rules.growing import pruned
from clfcourse.rules.search import Search
from clfcourse.table import Records


def cut(rule, split):
    search = Search(Records.of(*grown(split)[1]["pruning"]))
    return pruned(search, rule, search.rows)


def test_pruning_cuts_the_condition_that_fits_noise_and_leaves_a_sound_rule_whole():
    _, sound, overgrown = grown(0)[0]
    assert cut(overgrown, 0) == cut(sound, 0) == sound
    assert [fresh_accuracy((rule,)) for rule in (overgrown, sound)] == pytest.approx(
        [0.75, 0.86], abs=0.006
    )
    whole = grown(3)[0][-1]
    assert cut(whole, 3) == whole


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


def test_the_pruning_explorer_shows_only_the_versions_that_were_reached():
    explorer = explore.rule_pruning()
    curve = explorer._painter.figure.axes[-1]
    assert explorer.controls["kept"].value == 3 and "keeps" not in curve.get_title()
    explorer.still(kept=1)
    assert curve.get_title() == "pruning keeps 2 of 3"


def test_in_split_3_two_conditions_would_be_better_than_the_four_that_are_kept():
    accuracies = [fresh_accuracy((rule,)) for rule in grown(3)[0]]
    assert len(accuracies) == 4 and accuracies[1] > accuracies[3] + 0.1


def test_two_more_rules_lengthen_the_description_and_revisions_shorten_rules():
    steps, _, bits = zip(*decisions(15))
    assert (round(bits[4]), round(bits[6])) == (261, 269)
    for step in steps[8:10]:
        assert len(step.rule.conditions) == len(step.old.conditions) - 1


def test_pruning_helps_and_ripper_helps_further_on_other_samples():
    test = cc.simulate("boxes", 2000, random_state=98)
    learners = [
        cc.SequentialCovering(quality=cc.foil_gain),
        cc.SequentialCovering(quality=cc.foil_gain, prune_size=1 / 3),
        cc.RIPPER(),
    ]
    accuracies = []
    for seed in range(20, 40):
        sample = cc.simulate("boxes", 300, 0.2, seed)
        accuracies.append([learner.fit(*sample).score(*test) for learner in learners])
    gains = np.diff(accuracies, axis=1)
    standard_errors = gains.std(axis=0, ddof=1) / np.sqrt(len(gains))
    assert (gains.mean(axis=0) > 2 * standard_errors).all()


def test_ripper_usually_finds_no_rule_in_shuffled_labels():
    X, y = cc.simulate("boxes", 300, 0.1)
    shuffles = [np.random.default_rng(seed).permutation(y) for seed in range(20)]
    assert sum(len(cc.RIPPER().fit(X, labels).rules_) == 0 for labels in shuffles) > 15


def test_a_rare_exception_among_the_mushrooms_costs_about_ten_bits():
    assert subset_bits(4208 + 8, 8) / 8 == pytest.approx(10, abs=0.6)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_ripper_learns_a_short_list_from_noisy_mushrooms(seed):
    X_train, X_test, y_train, y_test = cc.holdout(*cc.load("mushroom"))
    opposite = y_train.map({"edible": "poisonous", "poisonous": "edible"})
    is_flipped = np.random.default_rng(seed).random(len(y_train)) < 0.1
    model = cc.RIPPER().fit(X_train, y_train.mask(is_flipped, opposite))
    assert len(model.rules_) < 12 and model.score(X_test, y_test) > 0.99
