"""What a notebook that was handed in is, and which exercises it was meant to have."""

import re
from collections import Counter

from nbformat import NotebookNode

from ...practice import bank
from ...syllabus.lectures import lectures
from ..editions import ids_in, recorded
from ..files import course_metadata
from ..students_copy import Item
from .assignments import Assignment, items_of

EXERCISE_ID = re.compile(r"""(?:## |\(["'])((?:\d\d|build_[a-z]+)\.\d+)""")
LESSON_TITLE = re.compile(r"^# (\d\d[a-z]?) · ", re.MULTILINE)


def text_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def file_of(sheet: str) -> str:
    return lectures()[sheet].file("exercises")


def ids_mentioned(notebook: NotebookNode) -> list[str]:
    return EXERCISE_ID.findall(text_of(notebook))


def sheet_in(notebook: NotebookNode) -> str:
    """The sheet that the notebook's metadata names; "" if it is none of the course's.

    If the metadata was lost, it is the first sheet of the lesson whose ids are the
    most common, of those sheets from which the notebook has an exercise.
    """
    ids = [id for id in ids_mentioned(notebook) if bank.sheet_with(id)]
    lessons = Counter(id.partition(".")[0] for id in ids)
    named = course_metadata(notebook).get("lesson")
    if named in bank.sheets() and (lectures()[named].lesson in lessons or not ids):
        return named
    if not ids:
        return ""
    lesson, _ = lessons.most_common(1)[0]
    return min(bank.sheet_with(id) for id in ids if id.startswith(f"{lesson}."))


def lesson_in(notebook: NotebookNode) -> str:
    """The name of the lecture, if this is a lecture with no exercises added to it."""
    title = LESSON_TITLE.search(text_of(notebook))
    if title is None or title[1] not in lectures():
        return ""
    examples = recorded(notebook, lectures()[title[1]].file("notebooks"), "exercises")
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
    # Before a lesson was divided, one sheet had all its exercises.
    had = own_ids & set(recorded(notebook, sheet and file_of(sheet), "exercises"))
    if sheet and sheet != wanted.name and not had & set(ids_mentioned(notebook)):
        return f"These are the exercises of {sheet}, but {wanted.name} was asked for."
    if homework and homework != wanted.name:
        return f"This is the homework {homework}, but {wanted.name} was asked for."
    return ""


def items_held(notebook: NotebookNode, assignment: Assignment) -> tuple[Item, ...]:
    """The exercises that a sheet had when this copy was made, wherever they are now."""
    beside = bank.exercises_beside(assignment.name)
    had = beside.keys() & recorded(notebook, file_of(assignment.name), "exercises")
    mentioned = beside.keys() & ids_mentioned(notebook)
    todays = [item.id for item in assignment.items]
    if not had or not mentioned <= had:
        had = mentioned | set(todays)
    by_number = sorted(had, key=lambda id: int(id.partition(".")[2]))
    ids = todays if had == set(todays) else by_number
    return items_of({id: beside[id] for id in ids})
