"""Tests of every exercise.

Its saved solution is current, its blank is not attempted, and each known mistake
is named.
"""

import ast
import random
import re
import sys
from contextlib import redirect_stdout
from copy import copy
from functools import cache
from io import StringIO

import nbformat
import numpy as np
import pandas as pd
import pytest
import scipy.stats  # noqa: F401  (its import draws numbers, so it must come before a test)
from IPython.core.formatters import DisplayFormatter
from shipped import EXERCISES, ROOT, SOLUTIONS, lecture_of, named, read, sources

import clfcourse as cc
from clfcourse.classroom.blanks import tagged
from clfcourse.classroom.sheet_notebooks import blank_sheet_of, solutions_of
from clfcourse.practice import bank, sheet_source
from clfcourse.practice.drills import KINDS
from clfcourse.practice.exercise import ByHand, InCode, Question
from clfcourse.practice.exercise.solution_text import source_of
from clfcourse.syllabus.lectures import lectures

ALL = [
    exercise
    for lesson in bank.sheets()
    for exercise in bank.exercises_of(lesson).values()
]
QUESTIONS = [exercise for exercise in ALL if isinstance(exercise, Question)]
BY_HAND = [exercise for exercise in ALL if isinstance(exercise, ByHand)]
IN_CODE = [exercise for exercise in ALL if isinstance(exercise, InCode)]


def each(exercises):
    return pytest.mark.parametrize(
        "exercise", exercises, ids=lambda exercise: exercise.id
    )


def run(path):
    """Run a sheet here, where the checker's cases serve the other tests too.

    Yields each cell of code, with what it printed and the values that it showed.
    """
    names = {"__name__": "__main__"}
    for cell in read(path).cells:
        if cell.cell_type == "code":
            code = ast.parse(cell.source)
            is_shown = code.body and isinstance(code.body[-1], ast.Expr)
            last = ast.unparse(code.body.pop()) if is_shown else "None"
            with redirect_stdout(StringIO()) as printed:
                shown = []
                names["display"] = shown.append
                exec(compile(code, "<cell>", "exec"), names)
                value = eval(last, names)
            if value is not None and not cell.source.endswith(";"):
                shown.append(value)
            yield cell, printed.getvalue(), shown


def is_check(cell):
    return cell.source.startswith(("cc.check(", "cc.quiz("))


def texts_in(data):
    return {kind: data[kind] for kind in data if kind.startswith("text/")}


def is_figure(data):
    """pyplot shows its figures only in a kernel."""
    return data.get("text/plain", "").startswith("<Figure ")


@pytest.mark.parametrize("path", SOLUTIONS, ids=named)
def test_a_solution_runs_is_correct_and_shows_what_is_saved(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    formatter, verdicts = DisplayFormatter(), {}
    with pd.option_context("display.max_columns", 20):  # as in a kernel
        for cell, printed, shown in run(path):
            if is_check(cell):
                verdicts[shown[-1].id] = shown[-1].status
            if not tagged(cell, "nbval-ignore-output"):
                assert printed == "".join(own.get("text", "") for own in cell.outputs)
                saved = [own.data for own in cell.outputs if "data" in own]
                assert [texts_in(formatter.format(own)[0]) for own in shown] == [
                    texts_in(data) for data in saved if not is_figure(data)
                ]
    ids = bank.exercises_of(lecture_of(path).name)
    assert verdicts == dict.fromkeys(ids, "correct")


@pytest.mark.parametrize("path", EXERCISES, ids=named)
def test_a_blank_notebook_runs_is_not_attempted_and_shows_no_ellipsis(path):
    verdicts = {}
    for cell, printed, shown in run(path):
        assert "Ellipsis" not in printed + repr(shown)
        if is_check(cell):
            verdicts[shown[-1].id] = shown[-1].status
    ids = bank.exercises_of(lecture_of(path).name)
    assert verdicts == dict.fromkeys(ids, "not attempted")


@pytest.mark.parametrize("path", SOLUTIONS, ids=named)
def test_both_notebooks_are_current_and_each_answer_is_explained(path):
    lecture, cells = lecture_of(path), read(path).cells
    made = solutions_of(lecture).cells
    assert [cell.source for cell in cells] == [cell.source for cell in made]
    n_explanations = sum(tagged(cell, "solution") for cell in cells)
    assert n_explanations == len(bank.exercises_of(lecture.name))
    blank = (ROOT / lecture.file("exercises")).read_text(encoding="utf-8")
    assert blank == nbformat.writes(blank_sheet_of(lecture)) + "\n"
    assert "SOLUTION" not in blank and "**Why.**" not in blank


def test_an_id_is_on_one_sheet_only():
    assert len({exercise.id for exercise in ALL}) == len(ALL)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("# %% tags=[answer]\nx = 1\n", "line 1: .* is no marker"),
        ("# %% answer\nx = 1\n", "line 1: .* is no marker"),
        (
            '\n# %% tags=["exercise"]\nx = 1\n',
            "line 2: the cell must end with an exerc",
        ),
    ],
)
def test_a_slip_in_a_sheets_source_is_named(text, cause, tmp_path, monkeypatch):
    (tmp_path / "lesson00.py").write_text(text)
    monkeypatch.setattr(sheet_source, "SHEETS", tmp_path)
    monkeypatch.setitem(sys.modules, "clfcourse.sheets.lesson00", None)
    with pytest.raises(ValueError, match=cause):
        bank.exercises_of.__wrapped__("00")


@pytest.mark.parametrize("lesson", [own for own in bank.sheets() if own.isdigit()])
def test_the_exercises_of_a_lesson_have_its_number_and_their_own_variables(lesson):
    exercises = bank.exercises_beside(lesson).values()
    variables = [own.variable for own in exercises if not isinstance(own, Question)]
    assert len(set(variables)) == len(variables)
    assert all(re.fullmatch(rf"{lesson}\.\d+", exercise.id) for exercise in exercises)


@each(BY_HAND)
def test_each_known_mistake_by_hand_gets_its_own_message(exercise):
    assert exercise.mistakes
    for answer, message in exercise.mistakes:
        if isinstance(answer, dict):
            answer = exercise.solution | answer
        feedback = cc.check(exercise.id, answer)
        assert (feedback.status, feedback.mistake) == ("wrong", message)
        assert feedback.other_mistakes == ()


@pytest.fixture
def without_chance(monkeypatch):
    """The test fails if anything draws random numbers without a seed."""
    default_rng, unseeded = np.random.default_rng, np.random.default_rng()

    def states():
        return random.getstate(), np.random.get_state(), unseeded.bit_generator.state

    def watched(seed=None):
        return unseeded if seed is None else default_rng(seed)

    monkeypatch.setattr(np.random, "default_rng", watched)
    before = states()
    yield
    np.testing.assert_equal(states(), before)


@each(IN_CODE)
def test_each_known_mistake_in_code_gets_its_own_message(exercise, without_chance):
    """A mistake is both the answer and the checker's suspect, but runs only once."""
    own = copy(exercise)
    vars(own).pop("_suspects", None)
    vars(own)["_trial"] = cache(own._trial)
    singles, _ = own._suspects
    assert singles
    for suspect in singles:
        feedback = own.judge(suspect.function)
        assert (feedback.status, [feedback.mistake]) == ("wrong", suspect.messages)
        assert feedback.other_mistakes == ()


@each(IN_CODE)
def test_a_coding_exercise_has_random_cases_that_its_solution_can_answer(exercise):
    assert exercise.random_case or "cc.load(" in source_of(exercise.solution)
    assert [own.error for own in exercise._expected if own.error] == []


@each(ALL)
def test_after_the_last_hint_come_an_outline_and_the_section_that_teaches_it(
    exercise, monkeypatch
):
    monkeypatch.chdir(ROOT / "exercises")
    assert exercise.hints[-1] in repr(cc.hint(exercise.id, len(exercise.hints)))
    help = repr(cc.hint(exercise.id, len(exercise.hints) + 1))
    assert isinstance(exercise, Question) or "___" in help
    lesson, heading = exercise.section.split(" ", 1)
    own = lectures()[bank.sheet_with(exercise.id)]
    assert lesson in [own.name, *own.needs, *own.recalls]
    file = lectures()[lesson].file("notebooks")
    assert f"(../{file}#" in help
    prose = "\n".join(sources(ROOT / file, "markdown"))
    # A link in JupyterLab finds only a heading of plain characters.
    assert heading in re.findall(r"^#+ ([A-Za-z0-9 ,.:'?-]*)$", prose, re.MULTILINE)
    assert exercise.drill in ["", *KINDS]


@each(QUESTIONS)
def test_each_wrong_option_is_explained(exercise):
    for letter, option in exercise.lettered.items():
        feedback = cc.quiz(exercise.id, answer=letter)
        assert feedback.status == (
            "correct" if letter == exercise.solution else "wrong"
        )
        assert feedback.message == option.why
        assert (
            feedback.mistake is None
            if letter == exercise.solution
            else option.text in feedback.mistake
        )
