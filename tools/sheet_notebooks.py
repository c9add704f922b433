"""A sheet's two notebooks, made from its source in clfcourse/sheets/."""

from copy import deepcopy

from lecture_text import write_cells, write_title
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from clfcourse.classroom.blanks import tagged, without_answers
from clfcourse.classroom.editions import stamp
from clfcourse.practice import bank
from clfcourse.practice.exercise import ByHand, Exercise, InCode, Question
from clfcourse.practice.exercise.solution_text import notebook_cell
from clfcourse.practice.sheet_source import cells_of, source_file
from clfcourse.syllabus.lectures import Lecture
from clfcourse.syllabus.links import link


def solutions_of(lecture: Lecture) -> NotebookNode:
    """The notebook of solutions, before it is run."""
    place = lecture.file("solutions")
    waiting = list(bank.exercises_of(lecture.name).values())
    title = new_markdown_cell(introduction(lecture, waiting[0].id))
    cells = [title]
    if lecture.is_build:
        cells.append(new_markdown_cell(metadata={"tags": ["needs"]}))
    for cell in cells_of(source_file(lecture.name))[1:]:
        if "introduction" in cell.tags:
            title.source = cell.text
        elif "exercise" in cell.tags:
            cells += check_of(waiting.pop(0))
        elif "answer" in cell.tags and isinstance(waiting[0], InCode):
            solution = notebook_cell(waiting[0].solution)
            cells.append(new_code_cell(solution, metadata=cell.metadata))
        else:
            new_cell = new_markdown_cell if cell.is_markdown else new_code_cell
            cells.append(new_cell(cell.text, metadata=cell.metadata))
    cells.append(new_markdown_cell(metadata={"tags": ["links"]}))
    notebook = new_notebook(cells=cells)
    write_cells(notebook, lecture, place)
    write_title(notebook, title_of("Solutions", lecture))
    return notebook


def title_of(kind: str, lecture: Lecture) -> str:
    return (
        f"{kind} · {lecture.label}" if lecture.is_build else f"{kind} {lecture.label}"
    )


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
            new_markdown_cell(exercise.markdown, metadata={"tags": ["question"]}),
            new_code_cell(f'cc.quiz("{exercise.id}", answer="{exercise.solution}")'),
        ]
    assert isinstance(exercise, ByHand | InCode)
    return [new_code_cell(f'cc.check("{exercise.id}", {exercise.variable})')]


def exercises_from(solutions: NotebookNode, lecture: Lecture) -> NotebookNode:
    """The same notebook without answers, explanations or outputs."""
    notebook = deepcopy(solutions)
    notebook.cells = without_answers(notebook.cells)
    write_title(notebook, title_of("Exercises", lecture))
    write_cells(notebook, lecture, lecture.file("exercises"))
    for cell in notebook.cells:
        if tagged(cell, "answer") and "..." not in cell.source:
            raise ValueError(f"No line of this is marked # SOLUTION:\n{cell.source}")
    stamp(notebook)
    return notebook
