"""Telling the course's own cells from a student's, in a notebook of any age.

A shipped notebook's metadata holds a fingerprint of each of its cells. Notebooks from
before that have theirs in earlier_editions.json.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from .blanks import ID_IN_A_CALL
from .files import course_metadata

CELL_ID = "sheet-"  # how the ids of a sheet's cells begin; in 1.0 and 1.1, "cell-"


def fingerprint(text: str) -> str:
    """A short name for a text. Spaces at the ends of its lines make no difference."""
    lines = [line.rstrip() for line in text.strip().splitlines()]
    return sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest()[:10]


def stamp(notebook: NotebookNode) -> None:
    """Record in a notebook that is to be shipped what it holds."""
    notebook.metadata["clfcourse"].update(
        cells=" ".join(fingerprint(cell.source) for cell in notebook.cells),
        edition=edition_of(notebook),
        exercises=" ".join(ids_in(notebook)),
    )


def edition_of(notebook: NotebookNode) -> str:
    contents = [[cell.source, cell.metadata] for cell in notebook.cells]
    return fingerprint(json.dumps(contents, sort_keys=True))


def is_as_shipped(notebook: NotebookNode) -> bool:
    """Whether no cell has been changed, added or deleted since it was stamped."""
    return course_metadata(notebook).get("edition") == edition_of(notebook)


def number_cells(cells: list[NotebookNode]) -> None:
    for number, cell in enumerate(cells):
        cell.id = f"{CELL_ID}{number:03}"


def ids_in(notebook: NotebookNode) -> list[str]:
    """The exercises that a notebook checks."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return list(dict.fromkeys(ID_IN_A_CALL.findall("\n".join(code))))


@cache
def earlier_editions() -> dict[str, Any]:
    path = Path(__file__).with_name("earlier_editions.json")
    return json.loads(path.read_text(encoding="utf-8"))


def recorded(notebook: NotebookNode, name: str, what: str) -> list[str]:
    """The "cells" or the "exercises" that a notebook had when it was shipped.

    `name` is its place in the course, such as "exercises/00_start_here.ipynb".
    """
    own = course_metadata(notebook).get(what)
    if not isinstance(own, str):
        own = earlier_editions().get(name, {}).get(what, "")
    return own.split()


def is_same_edition(notebook: NotebookNode, shipped: NotebookNode) -> bool:
    edition = course_metadata(notebook).get("edition")
    return edition == course_metadata(shipped).get("edition")
