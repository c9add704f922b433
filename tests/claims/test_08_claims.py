"""What lesson 08 says in words, and what its explorers are meant to show."""

from dataclasses import replace
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import clfcourse as cc
from clfcourse import explore
from clfcourse.explore.one_rule import numeric_scale
from clfcourse.explore.rule_sets import RULES, measured_penguins
from clfcourse.sheets.lesson08 import greedy_order, judge_rules

X, y = measured_penguins()
LABELS = [rule.label for rule in RULES.values()]


def as_list(order, default="Adelie"):
    return cc.RuleSet([RULES[name] for name in order], default)


def right(rules):
    return np.sum(rules.predict(X) == y)


def test_the_default_changes_the_gaps_and_none_of_the_conflicts():
    fired = as_list("ABCD").fired(X)
    conflict = np.array([len(set(np.array(LABELS)[row])) > 1 for row in fired])
    changed = as_list("ABCD").predict(X) != as_list("ABCD", "Gentoo").predict(X)
    assert np.array_equal(changed, ~fired.any(axis=1)) and changed.sum() == 8
    assert (
        conflict.sum() == 134
        and np.sum(y[conflict] == "Adelie") == 2
        and not changed[conflict].any()
    )


def test_order_matters_only_between_a_and_b_and_between_a_and_d():
    scores = {
        (True, True): 299,
        (True, False): 325,
        (False, False): 231,
        (False, True): 205,
    }
    for order in permutations("ABCD"):
        above_a = order[: order.index("A")]
        assert right(as_list(order)) == scores["B" in above_a, "D" in above_a]


def test_the_explorer_shows_a_poor_rule_made_good_by_its_place():
    explorer = explore.rule_order()
    assert "classifies 224 of" in explorer.caption
    explorer.controls["order"].value = "BACD"
    assert "classifies 318 of" in explorer.caption
    assert cc.precision(RULES["A"].counts(X, y)) == pytest.approx(0.38, abs=0.005)
    assert "Chinstrap  (57 of 61 right)" in repr(as_list("BACD").counted(X, y))


def test_ranking_by_accuracy_misses_the_best_order_and_the_vote_agrees_with_it():
    ranked = as_list("ABCD").by_quality(X, y, cc.precision)
    weighted = [
        replace(rule, weight=cc.precision(rule.counts(X, y))) for rule in RULES.values()
    ]
    assert right(ranked) == 299
    assert np.array_equal(
        cc.RuleSet(weighted, "Adelie", ordered=False).predict(X), ranked.predict(X)
    )
    assert greedy_order(as_list("ABCD").fired(X), LABELS, y.to_numpy()) == [2, 1, 0, 3]


def test_dropping_a_condition_breaks_exclusion_and_dropping_a_rule_exhaustion():
    leaves = cc.tree_rules(cc.DecisionTree(max_depth=2).fit(X[["bill", "flipper"]], y))
    adelie, chinstrap, gentoo = leaves
    shorter = cc.Rule(chinstrap.conditions[1:], "Chinstrap")
    sets = [
        leaves,
        cc.RuleSet([gentoo, shorter, adelie]),
        cc.RuleSet([gentoo, shorter], "Adelie"),
    ]
    assert [(s.is_exclusive(X), s.is_exhaustive(X)) for s in sets] == [
        (True, True),
        (False, True),
        (False, False),
    ]
    assert [right(s) for s in sets] == [325] * 3


def test_tiny_buckets_make_1r_memorise_the_bill():
    explorer = explore.one_attribute()
    explorer.controls["attribute"].value = "flipper"
    assert all(
        part in explorer.caption
        for part in ("19% of the training", "20% of the test", "picks flipper")
    )
    explorer.controls["attribute"].value, explorer.controls["bucket"].value = "bill", 1
    assert all(
        part in explorer.caption
        for part in ("29 rules", "11% of the training", "27% of the test", "picks bill")
    )
    assert X["bill"].nunique() > 2 * X["flipper"].nunique()


def test_one_attribute_nearly_matches_a_tree_except_on_penguins():
    def behind(*data):
        tree, one = (
            cc.cross_validate(m, *data).confusion.accuracy
            for m in (cc.DecisionTree(), cc.OneR())
        )
        return tree - one

    assert behind(*cc.load("house_votes")) < 0.02 and behind(
        *cc.load("mushroom")
    ) < 0.02 < 0.15 < behind(X, y)


@pytest.mark.parametrize("seed", range(5))
def test_tiny_buckets_do_harm_on_other_splits_too(seed):
    X_train, X_test, y_train, y_test = cc.holdout(X, y, random_state=seed)
    tiny = cc.OneR(min_bucket=1).fit(X_train, y_train)
    usual = cc.OneR(min_bucket=6).fit(X_train, y_train)
    assert tiny.attribute_ == "bill"
    assert tiny.score(X_test, y_test) < usual.score(X_test, y_test)


def test_whole_numbers_get_whole_ticks_and_others_need_not():
    years = numeric_scale(np.array([2007, 2008, np.nan, 2009]), [])
    assert list(years.ticks.values()) == ["2007", "2008", "2009"]
    assert "0.5" in numeric_scale(np.array([0.1, 2.1]), []).ticks.values()


def test_twelve_records_are_cut_once_with_three_errors():
    values = pd.DataFrame({"value": np.arange(1.0, 13)})
    model = cc.OneR(min_bucket=3).fit(values, list("abaaabbababb"))
    assert model.errors_["value"] == 3
    assert len(model.rules_) == 2
    near_the_cut = pd.DataFrame({"value": [5.5, 5.51]})
    assert list(model.predict(near_the_cut)) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "quoted"), [("penguins", [0.94, 0.60, 0.92]), ("wine", [0.91, 0.55, 0.71])]
)
def test_the_means_over_ten_splits_that_exercise_8_quotes(name, quoted, monkeypatch):
    holdout = cc.holdout
    results = []
    for seed in range(10):
        monkeypatch.setattr(cc, "holdout", partial(holdout, random_state=seed))
        results.append(judge_rules(name, 2, cc.precision))
    assert pd.DataFrame(results).mean().round(2).tolist() == quoted
