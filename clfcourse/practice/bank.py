"""Every exercise of the course. A sheet is loaded when it is first needed.

A sheet has its lecture's name, such as "07b". An exercise's id begins with its lesson,
as in "07.2", whichever of that lesson's sheets has it.
"""

import ast
import sys
from functools import cache
from types import ModuleType
from typing import Any

from ..support.arguments import require
from ..syllabus.lectures import lectures, lectures_of
from .exercise import Exercise, in_stages
from .sheet_source import Cell, cells_of, source_file


def sheets() -> list[str]:
    return list(lectures())


@cache
def exercises_of(sheet: str) -> dict[str, Exercise]:
    """One sheet's exercises by id, in the order of their cells."""
    path = source_file(sheet)
    # In a module, since that is where Python looks for the source of a class
    module = ModuleType(f"clfcourse.sheets.{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    header, *cells = cells_of(path)
    run(header, module)
    exercises: list[Any] = []
    for cell in cells:
        if "answer" in cell.tags:
            run(cell, module)
        elif "exercise" in cell.tags:
            exercise = run(cell, module)
            place = f"{path}, line {cell.line}"
            if not isinstance(exercise, Exercise):
                raise ValueError(f"{place}: the cell must end with an exercise.")
            is_new = exercise.id not in [earlier.id for earlier in exercises]
            require(is_new, f"{place}: the id {exercise.id} is taken.")
            exercises.append(exercise)
    if lectures()[sheet].is_build:
        exercises = in_stages(*exercises)
    return {exercise.id: exercise for exercise in exercises}


def run(cell: Cell, module: ModuleType) -> object:
    """Run a cell as a notebook would, and return its last expression's value."""
    file = str(module.__file__)
    code = ast.parse("\n" * cell.line + cell.code, file)
    last = None
    if code.body and isinstance(code.body[-1], ast.Expr):
        last = ast.Expression(code.body[-1].value)
        code.body.pop()
    exec(compile(code, file, "exec"), vars(module))
    return eval(compile(last, file, "eval"), vars(module)) if last else None


def sheet_with(id: str) -> str:
    """The sheet that has this exercise; "" if none has."""
    names = [lecture.name for lecture in lectures_of(id.partition(".")[0])]
    return next((name for name in names if id in exercises_of(name)), "")


def exercises_beside(sheet: str) -> dict[str, Exercise]:
    """The exercises on all the sheets of this sheet's lesson."""
    found: dict[str, Exercise] = {}
    for lecture in lectures_of(lectures()[sheet].lesson):
        found |= exercises_of(lecture.name)
    return found
