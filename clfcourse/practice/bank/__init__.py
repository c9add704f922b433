"""Every exercise: a module for each lesson, named lessonNN, with a list EXERCISES."""

import pkgutil
from functools import cache
from importlib import import_module

from ..exercise import Exercise


def lessons() -> list[str]:
    """The numbers of the lessons that have exercises."""
    return sorted(
        module.name.removeprefix("lesson") for module in pkgutil.iter_modules(__path__)
    )


@cache
def exercises_of(lesson: str) -> dict[str, Exercise]:
    """One lesson's exercises by id; none if there is no such lesson."""
    if lesson not in lessons():
        return {}
    return {
        exercise.id: exercise
        for exercise in import_module(f".lesson{lesson}", __name__).EXERCISES
    }
