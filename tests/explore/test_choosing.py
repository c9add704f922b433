"""The explorer that weighs the criteria for choosing a model."""

from clfcourse import explore


def test_weigh_criteria_names_no_single_winner_of_a_tie():
    # Both are right on 175 of the 178 wines.
    caption = explore.weigh_criteria().still(stability=0).caption
    assert caption == "By these weights logistic and SVM are tied."
