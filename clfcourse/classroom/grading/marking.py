"""Grading notebooks, several at a time, and putting what was found into words."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import get_ident

from nbformat import NotebookNode

from ...display.progress_bar import progress_bar
from ...practice.feedback import (
    CORRECT,
    NOT_ATTEMPTED,
    Feedback,
    code,
    feedback_from,
)
from ..blanks import ANY_MARKER
from ..students_copy import Item
from .assignments import Assignment, code_cells, of_sheet
from .jobs import Job
from .marks import Marks
from .recognising import items_held, sheet_in, why_not_graded
from .runner import Runner, stop
from .submissions import Submission

REACHES_THE_BANK = re.compile(
    r"\.practice\b|\.classroom\b|clfcourse(\.| import .*)(practice|sheets)"
)


def grade_all(
    submissions: Sequence[Submission],
    wanted: Assignment | None,
    seconds: float,
    jobs: int,
) -> list[Marks]:
    """Grade `jobs` notebooks at a time, with a progress bar.

    With no assignment `wanted`, each is judged on the exercises that it holds.
    """
    runners: dict[int, Runner] = {}  # by thread

    def runner_for(assignment: Assignment) -> Runner:
        runner = runners.get(get_ident())
        if runner is None or runner.key != assignment.key:
            if runner:
                runner.close()
            runner = runners[get_ident()] = assignment.runner()
        return runner

    def work(submission: Submission) -> Marks:
        notebook = submission.notebook
        if notebook is None:
            return Marks(submission, notes=(submission.fault,))
        try:
            if reason := why_not_graded(notebook, wanted):
                return Marks(submission, notes=(reason,))
            assignment = wanted or of_sheet(sheet_in(notebook))
            items = wanted.items if wanted else items_held(notebook, assignment)
            return grade(submission, assignment, items, runner_for(assignment), seconds)
        except Exception as error:  # one submission never stops the others
            return Marks(submission, notes=(f"It could not be run: {error!r}",))

    def sheet(position: int) -> str:
        notebook = submissions[position].notebook
        return sheet_in(notebook) if notebook and not wanted else ""

    pool = ThreadPoolExecutor(jobs)
    try:
        order = sorted(range(len(submissions)), key=sheet)  # a runner serves one sheet
        started = {i: pool.submit(work, submissions[i]) for i in order}
        for one in progress_bar(list(started.values()), "Grading", "file"):
            one.result()
        return [started[i].result() for i in sorted(started)]
    finally:
        stop.set()  # after Ctrl+C, some notebooks are still running
        pool.shutdown(cancel_futures=True)
        stop.clear()
        for runner in runners.values():
            runner.close()


def grade(
    submission: Submission,
    assignment: Assignment,
    items: tuple[Item, ...],
    runner: Runner,
    seconds: float,
    shares_modules: bool = True,
) -> Marks:
    """`seconds` is the time limit for each statement, and for each answer's check."""
    notebook = submission.notebook
    assert notebook is not None
    ids = [item.id for item in items]
    cells = code_cells(notebook.cells)
    job = Job(
        cells, ids, assignment.imports, assignment.blanks, seconds, {}, shares_modules
    )
    own_files = {name: read() for name, read in submission.files.items()}
    found = runner.run(job, assignment.public | own_files)

    notes = found["notes"]
    verdicts = list(map(feedback_from, found["verdicts"]))
    for position, item in enumerate(items):
        if verdicts[position].status == NOT_ATTEMPTED:
            misplaced = answer_in_prose(item, notebook, assignment.blank)
            notes += [misplaced] if misplaced else []
            message = misplaced or no_answer(item)
            verdicts[position] = replace(verdicts[position], message=message)
    if own_files:
        notes.append(f"It ran with its own {', '.join(own_files)}.")
    if items != assignment.items:
        notes.append(
            "This copy is from an earlier version of the course, in which the sheet "
            f"had other exercises. It is graded on the {len(items)} that it holds."
        )
    absent = [name for name in assignment.private if name not in own_files]
    warnings = [
        *signs_of_cheating(cells, found["changes"]),
        *private_files_missed(absent, found["notes"], verdicts),
        *verdicts_not_repeated(submission, verdicts),
    ]
    return Marks(
        submission,
        assignment.name,
        items,
        tuple(verdicts),
        tuple(notes),
        tuple(warnings),
    )


def no_answer(item: Item) -> str:
    if item.variable:
        return f"{code(item.variable)} was left blank, or unfinished."
    return "No option was chosen."


def answer_in_prose(item: Item, notebook: NotebookNode, blank: NotebookNode) -> str:
    """What to say if the answer seems to be in a cell that is not code."""
    name = re.escape(item.variable)
    answer = rf"\b{name} *=|\bdef {name}\(|\bclass {name}\b"
    if not item.variable:
        answer = rf"""quiz\(\s*["']{re.escape(item.id)}["']"""
    given = {
        line.strip()
        for cell in blank.cells
        for line in cell.source.splitlines()
        if cell.cell_type != "code"
    }
    for number, cell in enumerate(notebook.cells, start=1):
        lines = {line.strip() for line in cell.source.splitlines()} - given
        if cell.cell_type != "code" and any(re.search(answer, own) for own in lines):
            return (
                f"Cell {number} seems to answer {item.id}, but it is not a code cell, "
                "so it does not run."
            )
    return ""


# Things for the lecturer to look at. They change no mark.


def signs_of_cheating(cells: dict[int, str], changes: list[str]) -> Iterator[str]:
    for number, source in cells.items():
        if REACHES_THE_BANK.search(source):
            yield f"Cell {number} reaches into the checker or its bank of answers."
    if any(ANY_MARKER.search(source) for source in cells.values()):
        yield "It holds the markers of a notebook of solutions."
    if changes:
        yield f"It changes the checker: {', '.join(changes[:5])}."


def private_files_missed(
    names: Sequence[str], notes: Sequence[str], verdicts: Sequence[Feedback]
) -> Iterator[str]:
    said = " ".join([*notes, *(verdict.message for verdict in verdicts)])
    for name in names:
        if (
            f"{name}'" in said
            or f"No module named '{name.removesuffix('.py')}'" in said
        ):
            yield f"It needs {name}, which the students' copy does not name."


def verdicts_not_repeated(
    submission: Submission, verdicts: Sequence[Feedback]
) -> Iterator[str]:
    for verdict in verdicts:
        if verdict.status != CORRECT and verdict.id in submission.shown_correct:
            yield (
                f"The saved notebook shows {verdict.id} as correct, but its cells do "
                "not give that when they are run from the top."
            )
