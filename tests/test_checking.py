"""What a student is told, whatever form the answer takes."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import clfcourse as cc
from clfcourse.practice.exercise import ByHand, InCode, Mistake

COMMON = {"id": "99.1", "hints": [], "variable": "answer", "takeaway": "Yes."}
NUMBER = ByHand(solution=0.8, mistakes=[Mistake(0.2, "The complement.")], **COMMON)
LIST = ByHand(solution=[0.5, 2], mistakes=[], **COMMON)
MEAN = InCode(
    solution=np.mean,
    cases=[([2],), ([1, 2, 6],)],
    mistakes=[Mistake(sum, "Divide.")],
    **COMMON,
)


@pytest.mark.parametrize(
    "answer",
    [np.float64(0.8), np.float32(0.8), Fraction(4, 5), Decimal("0.8"), 0.8000000001],
)
def test_a_number_may_take_any_form(answer):
    assert NUMBER.judge(answer).status == "correct"


@pytest.mark.parametrize(
    "answer",
    [[], None, np.nan, [0.8, 0.8], np.array([]), True, "0.8", 0.81, {}, print],
    ids=repr,
)
def test_what_only_resembles_it_is_not_correct(answer):
    assert NUMBER.judge(answer).status != "correct"


@pytest.mark.parametrize("form", [list, tuple, np.array, pd.Series, iter])
def test_a_list_may_take_any_form(form):
    assert LIST.judge(form([0.5, 2])).status == "correct"
    assert LIST.judge(form([2, 0.5])).status == "wrong"


def test_a_wrong_value_is_told_its_slip_but_not_the_answer():
    assert (
        "percentage" in NUMBER.judge(80).message
        and NUMBER.judge(0.2).mistake == "The complement."
    )
    assert "0.8" not in NUMBER.judge(0.3).message


def test_a_near_miss_by_hand_is_told_about_rounding():
    crowd = {"majority of three errs": 0.104, "left out of one sample": 0.316}
    assert (
        "round along the way"
        in cc.check("17.1", crowd | {"expected distinct": 2.74}).message
    )
    assert "round" not in cc.check("17.1", crowd | {"expected distinct": 2.8}).message


def test_comparing_a_whole_list_is_pointed_out():
    assert (
        "np.array"
        in cc.check(
            "01.2", lambda train, test: np.mean(test == max(train, key=train.count))
        ).message
    )


def test_a_wrong_function_gets_its_smallest_failing_input():
    assert (
        "`answer([2])` returned `3`"
        in MEAN.judge(lambda values: max(values) + 1).message
    )
    assert "`answer([1, 2, 6])`" in MEAN.judge(max).message
    assert MEAN.judge(lambda values: np.sum(values)).mistake == "Divide."
    assert "ZeroDivisionError" in MEAN.judge(lambda values: 1 / 0).message
    assert (
        "`return` missing" in MEAN.judge(lambda values: print(np.mean(values))).message
    )


def test_a_function_cannot_spoil_the_cases():
    MEAN.judge(lambda values: values.clear())
    assert MEAN.judge(
        lambda values: sum(values) / len(values)
    ).status == "correct" and MEAN.cases[0] == ([2],)


def test_check_never_raises():
    class Hostile:
        def __repr__(self):
            raise RuntimeError

    assert cc.check("00.1", Hostile()).status == "wrong"
    assert "no exercise" in cc.check("77.7", 1).message and "no exercise" in repr(
        cc.hint(None)
    )
    assert "hints 1 to" in repr(cc.hint("00.1", 99))
    assert (
        cc.quiz("00.3", answer=" C ").status == "correct"
        and cc.quiz("00.3").status == "not attempted"
    )
