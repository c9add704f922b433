"""What a student is told, whatever form the answer takes."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array, csr_array

import clfcourse as cc
from clfcourse.classroom.blanks import blanked
from clfcourse.practice.exercise import (
    ByHand,
    Edit,
    InCode,
    Mistake,
    in_stages,
    running,
)
from clfcourse.practice.exercise.solution_text import notebook_cell, outline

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


def test_rounding_to_three_decimals_on_the_way_is_accepted():
    answer = {"majority of three errs": 0.104, "left out of one sample": 0.316}
    distinct = 4 * (1 - 0.316)
    assert (
        cc.check("17.1", answer | {"expected distinct": distinct}).status == "correct"
    )


def test_a_near_miss_by_hand_is_told_about_rounding():
    right = {"majority of three errs": 0.104, "left out of one sample": 0.316}
    assert (
        "round along the way"
        in cc.check("17.1", right | {"expected distinct": 2.74}).message
    )
    assert "round" not in cc.check("17.1", right | {"expected distinct": 2.8}).message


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


# Several parts


PARTS = ByHand(
    solution={"a": 1.5, "b": 2.5, "c": 3.5},
    mistakes=[
        Mistake({"a": 2.5, "b": 1.5}, "Swapped."),
        Mistake({"a": 2.5}, "One too many."),
        Mistake({"c": 7}, "Doubled."),
        Mistake({"c": 0}, "Left out."),
        Mistake({"c": 0}, "Subtracted."),
    ],
    **COMMON,
)


def test_each_part_gets_a_verdict():
    feedback = PARTS.judge({"a": 1.5, "b": ..., "c": 9})
    statuses = [part.status for part in feedback.parts]
    assert statuses == ["correct", "not attempted", "wrong"]
    assert feedback.status == "wrong" and "Partly right" in feedback._repr_markdown_()
    assert PARTS.judge({"a": 1.5, "b": 2.5, "c": ...}).is_partly_right
    assert not PARTS.judge({"a": 0, "b": 0, "c": 9}).is_partly_right
    assert PARTS.judge(dict.fromkeys("abc", ...)).status == "not attempted"
    assert [part.status for part in LIST.judge([0.5, 3]).parts] == ["correct", "wrong"]


def test_two_mistakes_by_hand_are_both_named_and_a_doubtful_one_is_not():
    feedback = PARTS.judge({"a": 2.5, "b": 1.5, "c": 7})
    assert (feedback.mistake, *feedback.other_mistakes) == ("Swapped.", "Doubled.")
    assert "One too many." not in feedback.message
    doubtful = PARTS.judge({"a": 1.5, "b": 2.5, "c": 0})
    assert doubtful.mistake is None
    assert "may be one of these. (1) Left out. (2) Subtracted." in doubtful.message


# Random cases, and mistakes that are edits


def variance(values: list[float]) -> float:
    """The mean squared distance from the mean."""
    mean: float = sum(values) / len(values)
    # One for each value
    squares = [(value - mean) ** 2 for value in values]
    return sum(squares) / len(squares)


def random_values(rng, size):
    return (rng.integers(-9, 10, size + 1).tolist(),)


VARIANCE = InCode(
    solution=variance,
    cases=[([1, 2, 3, 4, 5, 6, 7, 8, 9],)],
    random_case=random_values,
    mistakes=[
        Mistake(Edit(" / len(squares)", ""), "Divide."),
        Mistake(Edit("(value - mean) ** 2", "abs(value - mean)"), "Square."),
        Mistake(Edit("sum(values) / len(values)", "0"), "Centre."),
    ],
    **COMMON,
)


def test_a_function_that_fits_only_the_fixed_case_gets_the_smallest_random_one():
    feedback = VARIANCE.judge(lambda values: (len(values) ** 2 - 1) / 12)
    assert feedback.status == "wrong" and feedback.mistake is None
    assert re.search(r"`answer\(\[\d, \d\]\)` returned", feedback.message)


def test_two_mistakes_in_code_are_both_named():
    feedback = VARIANCE.judge(lambda v: np.sum(np.abs(v - np.mean(v))))
    assert (feedback.mistake, *feedback.other_mistakes) == ("Divide.", "Square.")


def test_a_mistake_that_fits_nearly_every_case_only_may_be_the_one():
    def nearly(values):
        return 0 if len(values) == 9 and values[0] == 1 else np.mean(np.square(values))

    feedback = VARIANCE.judge(nearly)
    assert feedback.mistake is None and "may be this one: Centre." in feedback.message


def test_a_rounded_result_is_accepted_and_close_numbers_are_printed_apart():
    assert VARIANCE.judge(lambda v: round(np.var(v), 3)).status == "correct"
    assert VARIANCE.judge(lambda v: round(np.var(v), 1)).status == "wrong"
    message = VARIANCE.judge(lambda v: np.var(v) * (1 + 3e-6)).message
    got, wanted = re.search(
        "returned `(.*)`, but should return `(.*?)`", message
    ).groups()
    assert got != wanted


def test_an_exception_points_to_the_students_own_line():
    def spread(values):
        column = np.array(values)
        return np.var(column, axis=3)

    message = VARIANCE.judge(spread).message
    assert "AxisError" in message
    assert "in `spread`: `return np.var(column, axis=3)`" in message


def test_an_endless_loop_is_stopped_even_inside_try(monkeypatch):
    def spread(values):
        while values:
            with suppress(Exception):
                values[0] += 1

    monkeypatch.setattr(running, "MOST_SECONDS", 0.2)
    assert "did not finish, so it was stopped" in VARIANCE.judge(spread).message


def test_a_tuple_is_shown_as_one_and_each_of_its_values_gets_a_verdict():
    ends = replace(VARIANCE, solution=lambda v: (min(v), max(v)), mistakes=[])
    feedback = ends.judge(lambda v: (min(v), v[-1]))
    assert [part.status for part in feedback.parts] == ["correct", "wrong"]
    assert "should return `(" in feedback.message


def test_the_notebooks_cell_and_the_outline_come_from_the_solution():
    assert notebook_cell(variance).splitlines() == [
        "def variance(values):",
        '    """The mean squared distance from the mean."""',
        "    ### BEGIN SOLUTION",
        "    mean = sum(values) / len(values)",
        "    # One for each value",
        "    squares = [(value - mean) ** 2 for value in values]",
        "    return sum(squares) / len(squares)",
        "    ### END SOLUTION",
    ]
    assert outline(variance) == (
        "def variance(values):\n    mean = ___\n    squares = ___\n    return ___"
    )


# The stages of a build


class Scaler:
    def fit(self, values):
        self.deviation = variance(values) ** 0.5
        return self


SCALER = replace(
    VARIANCE,
    variable="Scaler",
    solution=Scaler,
    call="Scaler().fit({0}).deviation",
    mistakes=[Mistake(Edit(" ** 0.5", ""), "Root.")],
)


def test_an_early_slip_does_not_spoil_a_later_stage():
    _, stage = in_stages(VARIANCE, SCALER)
    student = {}
    exec("def variance(values): return 1\n" + notebook_cell(Scaler), student)
    assert stage.judge(student["Scaler"]).status == "correct"
    assert student["variance"]([0, 8]) == 1
    assert "`Scaler().fit([" in SCALER.judge(student["Scaler"]).message
    exec(notebook_cell(Scaler).replace(" ** 0.5", ""), student)
    assert stage.judge(student["Scaler"]).mistake == "Root."
    exec(notebook_cell(Scaler).replace("return self", ""), student)
    assert "`return self`" in stage.judge(student["Scaler"]).message
    exec(blanked(notebook_cell(Scaler)), student)
    assert "body of `fit`" in stage.judge(student["Scaler"]).message


def test_a_sparse_result_is_compared_by_its_values_and_is_not_a_dense_one():
    exercise = InCode(id="s.1", variable="f", solution=csr_array, cases=[([[0, 2]],)])
    answers = [coo_array, np.array, lambda rows: 2 * csr_array(rows)]
    assert [exercise.accepts(answer) for answer in answers] == [True, False, False]
