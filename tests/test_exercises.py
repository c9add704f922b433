"""Tests of every exercise.

Its solution passes, its blank is not attempted, and each known mistake is named.
"""

import re
from collections import Counter

import nbformat
import pytest
from shipped import EXERCISES, ROOT, SOLUTIONS, named, read, sources

import clfcourse as cc
from clfcourse.practice import bank
from clfcourse.practice.exercise import ByHand, InCode, Question
from tools.build_notebooks import exercises_from

ALL = [
    exercise
    for lesson in bank.lessons()
    for exercise in bank.exercises_of(lesson).values()
]
QUESTIONS = [exercise for exercise in ALL if isinstance(exercise, Question)]
OTHERS = [exercise for exercise in ALL if not isinstance(exercise, Question)]


def each(exercises):
    return pytest.mark.parametrize(
        "exercise", exercises, ids=lambda exercise: exercise.id
    )


def verdicts(path):
    """Run a notebook's cells here, and collect what its check and quiz cells say."""
    namespace, found = {}, {}
    for source in sources(path, "code"):
        if source.startswith(("cc.check(", "cc.quiz(")):
            feedback = eval(source, namespace)
            found[feedback.id] = feedback.status
        else:
            exec(source, namespace)
    return found


@pytest.mark.parametrize("path", SOLUTIONS, ids=named)
def test_every_worked_solution_is_correct(path):
    assert verdicts(path) == dict.fromkeys(bank.exercises_of(path.name[:2]), "correct")


@pytest.mark.parametrize("path", EXERCISES, ids=named)
def test_a_blank_notebook_runs_to_the_end_and_is_not_attempted(path):
    assert verdicts(path) == dict.fromkeys(
        bank.exercises_of(path.name[:2]), "not attempted"
    )


@pytest.mark.parametrize("path", SOLUTIONS, ids=named)
def test_the_generated_exercises_are_current(path):
    generated = (ROOT / "exercises" / path.name).read_text(encoding="utf-8")
    assert generated == nbformat.writes(exercises_from(read(path))) + "\n"
    assert "SOLUTION" not in generated and "**Why.**" not in generated


@pytest.mark.parametrize("path", SOLUTIONS, ids=named)
def test_the_notebook_agrees_with_the_bank_and_explains_each_answer(path):
    exercises = bank.exercises_of(path.name[:2]).values()
    code, prose = sources(path, "code"), sources(path, "markdown")
    for exercise in exercises:
        if isinstance(exercise, Question):
            assert exercise.markdown in prose
        else:
            assert f'cc.check("{exercise.id}", {exercise.variable})' in code
    assert sum(text.startswith("**Why.**") for text in prose) == len(exercises)


@pytest.mark.parametrize(
    "lesson", [lesson for lesson in bank.lessons() if lesson != "00"]
)
def test_a_lesson_has_exercises_of_every_kind(lesson):
    exercises = bank.exercises_of(lesson).values()
    kinds = Counter(map(type, exercises))
    assert kinds[ByHand] >= 1 and kinds[InCode] >= 3 and kinds[Question] >= 3
    variables = [
        exercise.variable
        for exercise in exercises
        if not isinstance(exercise, Question)
    ]
    assert len(set(variables)) == len(variables)
    assert all(re.fullmatch(rf"{lesson}\.\d+", exercise.id) for exercise in exercises)


@each(ALL)
def test_the_banks_own_solution_passes_and_there_are_staged_hints(exercise):
    assert cc.check(exercise.id, exercise.solution).status == "correct"
    assert len(exercise.hints) >= 2
    assert exercise.hints[1] in repr(cc.hint(exercise.id, 2))


@each(OTHERS)
def test_each_known_mistake_gets_its_own_message(exercise):
    assert len({mistake.message for mistake in exercise.mistakes}) >= 2
    for answer, message in exercise.mistakes:
        if isinstance(answer, dict):
            answer = exercise.solution | answer
        feedback = cc.check(exercise.id, answer)
        assert (feedback.status, feedback.mistake) == ("wrong", message)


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


@each(QUESTIONS)
def test_the_right_option_does_not_stand_out_by_its_length(exercise):
    lengths = {letter: len(option.text) for letter, option in exercise.lettered.items()}
    assert lengths.pop(exercise.solution) <= 1.15 * max(lengths.values())
