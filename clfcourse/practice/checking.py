"""What a student calls: check, hint and quiz.

None of them raises, so Run All always finishes.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..syllabus.lectures import course_around, lectures
from ..syllabus.links import link
from . import bank
from .exercise import Exercise, Question
from .exercise.base import defined
from .feedback import NOT_ATTEMPTED, WRONG, Feedback, Note, code

# Each is told of every check: the id, the answer and the verdict. Grading adds one.
listeners: list[Callable[[str, Any, Feedback], None]] = []


def find(id: Any) -> Exercise | None:
    """The course's exercise with this id, or else one that a notebook has defined."""
    return find_in_bank(id) or defined.get(str(id).strip())


def find_in_bank(id: Any) -> Exercise | None:
    lesson, _, number = str(id).strip().partition(".")
    id = f"{lesson.zfill(2)}.{number}"
    sheet = bank.sheet_with(id)
    return bank.exercises_of(sheet)[id] if sheet else None


def no_such(id: Any) -> str:
    return (
        f'There is no exercise {code(str(id))}. An id looks like `"02.1"`: the '
        "lesson, then the exercise. In a homework, run the first cells first."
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
        feedback = Feedback("?", WRONG, no_such(id))
    else:
        feedback = judged(exercise, answer)
    for listener in listeners:
        listener(exercise.id if exercise else str(id), answer, feedback)
    return feedback


def judged(exercise: Exercise, answer: Any) -> Feedback:
    try:
        return exercise.judge(answer)
    except Exception as error:
        # An answer can be any object, and even looking at it can fail.
        return Feedback(
            exercise.id, WRONG, f"This answer cannot be read: {code(repr(error))}."
        )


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
    """One of an exercise's hints. Each level says more than the one before.

    The level after the last hint gives the solution's outline, with gaps, and a link
    to the section that teaches the topic.
    """
    exercise = find(id)
    if exercise is None:
        return Note(no_such(id))
    n_hints = len(exercise.hints)
    if n_hints == 0:
        return Note(f"Exercise {exercise.id} has no hints.")
    if level == n_hints + 1:
        return Note(last_help(exercise))
    if level not in range(1, n_hints + 1):
        return Note(
            f"Exercise {exercise.id} has hints 1 to {n_hints}, and "
            f'`cc.hint("{exercise.id}", {n_hints + 1})` gives the last help. The '
            "worked answer is in `solutions/`."
        )
    text = f"**Hint {level} of {n_hints}.** {exercise.hints[int(level) - 1]}"
    if level == n_hints and exercise.solution_outline():
        more = "For an outline of the solution"
    else:
        more = "For more"
    return Note(f'{text} {more}, run `cc.hint("{exercise.id}", {level + 1})`.')


def last_help(exercise: Exercise) -> str:
    paragraphs = []
    if outline := exercise.solution_outline():
        paragraphs += ["**An outline of the solution.** Fill in each `___`.", outline]
    if exercise.section:
        paragraphs.append(where_to_read(exercise.section))
    if exercise.drill:
        paragraphs.append(f'To practise it, run `cc.drill_form("{exercise.drill}")`.')
    return "\n\n".join(paragraphs) or "There are no more hints."


def where_to_read(section: str) -> str:
    """It is a link if the lecture is in the copy in which the student is working."""
    name, heading = section.split(" ", 1)
    file = lectures()[name].file("notebooks")
    course = course_around(Path.cwd())
    if course is None or not (course / file).exists():
        return f"Read “{heading}” in lecture {name} again."
    place = (Path.cwd() / "notebook").relative_to(course).as_posix()
    target = f"{file}#{heading.replace(' ', '-')}"
    return f"Read {link(heading, target, place)} in lecture {name} again."
