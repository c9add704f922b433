"""The shipped notebooks, for the tests that read them."""

from functools import cache
from pathlib import Path

import nbformat
from IPython.core.formatters import DisplayFormatter

import clfcourse as cc
from clfcourse.syllabus.lectures import lectures, name_of

ROOT = Path(__file__).resolve().parent.parent


def notebooks_in(folder):
    paths = [*ROOT.glob(f"{folder}/*.ipynb"), *ROOT.glob(f"{folder}/deeper/*.ipynb")]
    return sorted(paths, key=lambda path: path.name)


LECTURES = notebooks_in("notebooks")
SOLUTIONS = notebooks_in("solutions")
EXERCISES = notebooks_in("exercises")


def file_of(name, folder="notebooks"):
    return ROOT / lectures()[name].file(folder)


def lecture_of(path):
    return lectures()[name_of(path.name)]


def read(path):
    return nbformat.read(path, as_version=4)


@cache
def sources(path, kind):
    return tuple(cell.source for cell in read(path).cells if cell.cell_type == kind)


def named(path):
    return path.relative_to(ROOT).with_suffix("").as_posix()


def caption(explorer, **settings):
    """What an explorer says once its controls are set so."""
    for name, value in settings.items():
        explorer.controls[name].value = value
    return explorer.caption


def save_checks(path, answers):
    """Add cells to a notebook, as if these answers had just been checked and saved."""
    notebook = read(path)
    for id, answer in answers.items():
        data, metadata = DisplayFormatter().format(cc.check(id, answer))
        output = nbformat.v4.new_output("display_data", data, metadata=metadata)
        count = len(notebook.cells)
        cell = nbformat.v4.new_code_cell(execution_count=count, outputs=[output])
        notebook.cells.append(cell)
    nbformat.write(notebook, path)
