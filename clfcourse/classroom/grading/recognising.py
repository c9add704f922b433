"""What a notebook that was handed in is, and which exercises it was meant to have."""

import re
from collections import Counter

from nbformat import NotebookNode

from ...practice import bank
from ..editions import ids_in, recorded
from ..files import course_metadata
from ..students_copy import Item
from .assignments import Assignment

EXERCISE_ID = re.compile(r"""(?:## |\(["'])((?:\d\d|build_[a-z]+)\.\d+)""")
LESSON_TITLE = re.compile(r"^# (\d\d) · ", re.MULTILINE)


def text_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def sheet_in(notebook: NotebookNode) -> str:
    """The sheet that the notebook's metadata names; "" if it is none of the course's.

    If the metadata was lost, it is the sheet whose ids are the most common.
    """
    sheets = [id.partition(".")[0] for id in EXERCISE_ID.findall(text_of(notebook))]
    mentioned = Counter(sheet for sheet in sheets if sheet in bank.sheets())
    named = course_metadata(notebook).get("lesson")
    if named in bank.sheets() and (named in mentioned or not mentioned):
        return named
    return mentioned.most_common(1)[0][0] if mentioned else ""


def lesson_in(notebook: NotebookNode) -> str:
    """The number of the lesson, if this is a lesson with no exercises added to it."""
    title = LESSON_TITLE.search(text_of(notebook))
    if title is None or title[1] not in bank.NOTEBOOKS:
        return ""
    examples = recorded(notebook, f"notebooks/{bank.NOTEBOOKS[title[1]]}", "exercises")
    return title[1] if set(ids_in(notebook)) <= set(examples) else ""


def why_not_graded(notebook: NotebookNode, wanted: Assignment | None) -> str:
    """What the notebook is, if it is not what was asked for. Otherwise it is ""."""
    if lesson := lesson_in(notebook):
        return f"This is lesson {lesson} itself, and not a notebook of exercises."
    own_ids = {item.id for item in wanted.items} if wanted else set()
    if wanted and not wanted.is_built_in and own_ids & set(ids_in(notebook)):
        return ""
    homework = course_metadata(notebook).get("homework")
    if homework and wanted is None:
        return (
            f"This is the homework {homework}. To grade it, name its master with --key."
        )
    sheet = sheet_in(notebook)
    if wanted is None:
        return "" if sheet else "The notebook holds none of the course's exercises."
    if sheet and sheet != wanted.name:
        return f"These are the exercises of {sheet}, but {wanted.name} was asked for."
    if homework and homework != wanted.name:
        return f"This is the homework {homework}, but {wanted.name} was asked for."
    return ""


def items_held(notebook: NotebookNode, assignment: Assignment) -> tuple[Item, ...]:
    """A sheet's exercises, without any that were added after this copy was made."""
    name = f"exercises/{bank.NOTEBOOKS[assignment.name]}"
    had = set(recorded(notebook, name, "exercises"))
    everything = {item.id for item in assignment.items}
    mentioned = everything & set(EXERCISE_ID.findall(text_of(notebook)))
    if not had or not mentioned <= had:
        return assignment.items
    return tuple(item for item in assignment.items if item.id in had)
