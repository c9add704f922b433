"""What a student calls: check, hint and quiz.

None of them raises, so Run All always finishes.
"""

import json
from dataclasses import asdict
from typing import Any

from . import bank
from .exercise import ByHand, Exercise, InCode, Question
from .feedback import NOT_ATTEMPTED, WRONG, Feedback, Note, code

# The latest answer to each concept question in this kernel, for grading.
choices: dict[str, Any] = {}


def find(id: Any) -> Exercise | None:
    lesson, _, number = str(id).strip().partition(".")
    return bank.exercises_of(lesson.zfill(2)).get(f"{lesson.zfill(2)}.{number}")


def no_such(id: Any) -> str:
    return (
        f'There is no exercise {code(str(id))}. An id looks like `"02.1"`: the '
        "lesson, then the exercise."
    )


def check(id: str, answer: Any) -> Feedback:
    """Judge an answer.

    The result's `.status` is "correct", "wrong" or "not attempted", and its `.message`
    says why.

    >>> check("02.1", ...).status
    'not attempted'
    """
    exercise = find(id)
    if exercise is None:
        return Feedback("?", WRONG, no_such(id))
    try:
        feedback = exercise.judge(answer)
    except Exception as error:
        # An answer can be any object, and even looking at it can fail.
        return Feedback(
            exercise.id, WRONG, f"This answer cannot be read: {code(repr(error))}."
        )
    if isinstance(exercise, Question) and feedback.status != NOT_ATTEMPTED:
        choices[exercise.id] = answer
    return feedback


def quiz(id: str, answer: Any = None) -> Feedback:
    """Answer a concept question by its letter. Without an answer, show the question."""
    exercise = find(id)
    feedback = check(id, answer)
    if answer is None and isinstance(exercise, Question):
        return Feedback(
            exercise.id, NOT_ATTEMPTED, f"{exercise.markdown}\n\n{feedback.message}"
        )
    return feedback


def hint(id: str, level: int = 1) -> Note:
    """One of an exercise's hints. Each level says more than the one before."""
    exercise = find(id)
    if exercise is None:
        return Note(no_such(id))
    levels = range(1, len(exercise.hints) + 1)
    if level not in levels:
        return Note(
            f"Exercise {exercise.id} has hints 1 to {len(levels)}. The worked answer "
            "is in `solutions/`."
        )
    more = (
        f' For more, run `cc.hint("{exercise.id}", {level + 1})`.'
        if level + 1 in levels
        else ""
    )
    return Note(
        f"**Hint {level} of {len(levels)}.** {exercise.hints[int(level) - 1]}{more}"
    )


def verdict(id: str, namespace: dict[str, Any]) -> str:
    """Feedback as JSON.

    The grader calls this inside the student's kernel, where the answers are.
    """
    exercise = bank.exercises_of(id[:2])[id]
    answer = (
        namespace.get(exercise.variable)
        if isinstance(exercise, ByHand | InCode)
        else choices.get(id)
    )
    return json.dumps(asdict(check(id, answer)))
