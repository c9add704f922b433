"""A sheet's two notebooks, made from its source in sheets/."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..practice import bank
from ..practice.exercise import ByHand, Exercise, InCode, Question
from ..practice.exercise.solution_text import notebook_cell
from ..practice.sheet_source import cells_of, source_file
from ..syllabus.lectures import Lecture
from ..syllabus.links import link, links_text, needs_text
from ..syllabus.plans import whole_course
from .blanks import tagged, without_answers
from .editions import number_cells, stamp
from .files import plain_metadata


def solutions_of(lecture: Lecture) -> NotebookNode:
    """The notebook of solutions, before it is run."""
    return with_answers(lecture, "solutions")


def blank_sheet_of(lecture: Lecture) -> NotebookNode:
    """The same notebook without answers or explanations, ready to be handed out."""
    notebook = with_answers(lecture, "exercises")
    notebook.cells = without_answers(notebook.cells)
    for cell in notebook.cells:
        if tagged(cell, "answer") and "..." not in cell.source:
            raise ValueError(f"No line of this is marked # SOLUTION:\n{cell.source}")
    stamp(notebook)
    return notebook


def with_answers(lecture: Lecture, folder: str) -> NotebookNode:
    """The whole sheet, with the title and the links that it has in this folder."""
    place = lecture.file(folder)
    waiting = list(bank.exercises_of(lecture.name).values())
    opening = introduction(lecture, waiting[0].id)
    cells = []
    for cell in cells_of(source_file(lecture.name))[1:]:
        if "introduction" in cell.tags:
            opening = cell.text
        elif "exercise" in cell.tags:
            cells += check_of(waiting.pop(0))
        elif "answer" in cell.tags and isinstance(waiting[0], InCode):
            solution = notebook_cell(waiting[0].solution)
            cells.append(new_code_cell(solution, metadata=cell.metadata))
        else:
            new_cell = new_markdown_cell if cell.is_markdown else new_code_cell
            cells.append(new_cell(cell.text, metadata=cell.metadata))

    head = [new_markdown_cell(f"# {title_of(lecture, folder)}\n\n{opening}")]
    if lecture.is_build:
        head.append(prose(needs_text(lecture, place), "needs"))
    cells = [*head, *cells, prose(links_text(lecture, place, whole_course()), "links")]
    number_cells(cells)
    return new_notebook(cells=cells, metadata=plain_metadata(lesson=lecture.name))


def prose(text: str, tag: str) -> NotebookNode:
    return new_markdown_cell(text, metadata={"tags": [tag]})


def title_of(lecture: Lecture, folder: str) -> str:
    between = " · " if lecture.is_build else " "
    return f"{folder.title()}{between}{lecture.label}"


def introduction(lecture: Lecture, first_id: str) -> str:
    own = link(f"lecture {lecture.name}", lecture.files[0], lecture.file("exercises"))
    return (
        f"These go with {own}. Run the first cell. Then replace each `...` with your "
        "answer, run that cell,\nand run the check beneath it. If you need help, "
        f'`cc.hint("{first_id}", 1)` gives a first hint and `cc.hint("{first_id}", 2)` '
        "a second."
    )


def check_of(exercise: Exercise) -> list[NotebookNode]:
    if isinstance(exercise, Question):
        return [
            prose(exercise.markdown, "question"),
            new_code_cell(f'cc.quiz("{exercise.id}", answer="{exercise.solution}")'),
        ]
    assert isinstance(exercise, ByHand | InCode)
    return [new_code_cell(f'cc.check("{exercise.id}", {exercise.variable})')]
