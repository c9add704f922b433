"""What lesson 09 says in words, and what its explorers are meant to show."""

import numpy as np
import pandas as pd
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.beam import first_beam
from clfcourse.explore.covering import covering_run, scattered
from clfcourse.explore.helpers.boxes import fresh_accuracy
from clfcourse.rules.search import Search
from clfcourse.rules.widening import describe, widen
from clfcourse.table import Records

TRIPS = """
dry heavy city weekday, dry heavy city weekend, dry heavy country weekday,
dry heavy country weekend, dry light city weekday, dry light city weekend,
dry light country weekday, dry light country weekend, rain heavy city weekend,
rain light city weekday, rain light city weekend, snow heavy city weekend,
snow heavy country weekday, snow light city weekday, snow light country weekday,
snow light country weekend
"""


@pytest.fixture(scope="module")
def trips():
    rows = [trip.split() for trip in TRIPS.split(",")]
    X = pd.DataFrame(rows, range(1, 17), ["weather", "traffic", "route", "day"])
    is_late = X.index.isin([1, 2, 9, 12, 13, 14, 15])
    return X, pd.Series(np.where(is_late, "late", "on time"), X.index)


def values_of(rule):
    return [condition.value for condition in rule.conditions]


def test_perfect_rules_are_far_from_perfect_on_new_loans():
    accuracies = []
    for seed in range(10):
        X, X_test, y, y_test = cc.holdout(*cc.load("german_credit"), random_state=seed)
        model = cc.SequentialCovering(quality=cc.precision, min_covered=1).fit(X, y)
        assert (y[model.predict(X) == "bad"] == "bad").all()
        accuracies.append(np.mean(y_test[model.predict(X_test) == "bad"] == "bad"))
    assert [min(accuracies), max(accuracies)] == pytest.approx([0.38, 0.49], abs=0.005)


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


def test_a_wider_beam_finds_a_larger_perfect_rule():
    explorer = explore.beam_width()
    assert "76 of 76" in explorer.caption
    explorer.controls["width"].value = 2
    assert "104 of 104" in explorer.caption


def test_on_the_trips_a_beam_of_two_finds_a_better_rule_than_a_beam_of_one(trips):
    search = Search(Records.of(*trips))
    greedy, wider = (first_beam(search, "late", width) for width in (1, 2))
    assert values_of(greedy[1][-1]) == ["snow", "weekday"]
    assert values_of(wider[1][-1]) == ["heavy", "city"]
    assert [values_of(rule) for rule in wider[0]] == [[], ["snow"], ["heavy"]]


@pytest.mark.parametrize(
    ("min_gain", "values"), [(1.9, ["heavy", "city"]), (2, ["heavy"])]
)
def test_foil_gain_begins_with_the_traffic_and_min_gain_stops_it(
    trips, min_gain, values
):
    model = cc.SequentialCovering(quality=cc.foil_gain, min_gain=min_gain)
    assert values_of(model.fit(*trips).rules_[0]) == values


def test_the_first_trip_as_a_seed_leads_to_the_second_rule(trips):
    search = Search(Records.of(*trips))
    start = cc.Rule(describe(search, 0), "late")
    *_, rule = widen(search, start, 0, search.rows, cc.precision, min_gain=0)
    assert values_of(rule) == ["heavy", "city"]


def test_nine_rules_reproduce_the_opticians_table_and_one_condition_is_needless():
    X, y = cc.load("contact_lenses")
    model = cc.SequentialCovering(quality=cc.precision, min_covered=1, ordered=False)
    assert model.fit(X, y).score(X, y) == 1 and len(model.rules_) == 9
    assert model.rules_[5].covers(X).sum() == 12
    seventh = model.rules_[6]
    shorter = seventh.without(cc.Condition("tears", "==", "normal"))
    assert len(shorter.conditions) == 3 and shorter.counts(X, y).fp == 0


def test_with_no_minimum_size_laplace_beats_accuracy_over_many_samples():
    test = cc.simulate("boxes", 2000, random_state=100)

    def score(quality, seed):
        model = cc.SequentialCovering(quality=quality, min_covered=1)
        return model.fit(*cc.simulate("boxes", 120, 0.05, seed)).score(*test)

    leads = [score(cc.laplace, seed) - score(cc.precision, seed) for seed in range(30)]
    assert np.mean(leads) > 3 * pd.Series(leads).sem()


@pytest.mark.parametrize(("min_covered", "quoted"), [(1, 0.66), (20, 0.72)])
def test_the_means_over_ten_splits_that_exercise_8_quotes(min_covered, quoted):
    loans = cc.load("german_credit")
    model = cc.SequentialCovering(quality=cc.precision, min_covered=min_covered)
    accuracies = []
    for seed in range(10):
        X_train, X_test, y_train, y_test = cc.holdout(*loans, random_state=seed)
        accuracies.append(model.fit(X_train, y_train).score(X_test, y_test))
    assert round(np.mean(accuracies), 2) == quoted
