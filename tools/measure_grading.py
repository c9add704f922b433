"""Time the grading of two made-up classes, from the submissions to the feedback.

    python tools/measure_grading.py [--students N] [--nbgrader PROGRAM]

One class does a sheet of the course, and the other examples/homework_1.ipynb. Every
answer is right, has a known mistake, or is blank, by chance. nbgrader grades the
homework too, and must give the same marks.
The CPU time includes every process that a grader starts, except on Windows.
"""

import argparse
import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from clfcourse.classroom.blanks import blanked
from clfcourse.classroom.files import (
    notebook_bytes,
    plain_metadata,
    read_notebook,
    write_whole,
)
from clfcourse.classroom.grading.assignments import of_master
from clfcourse.practice import bank
from clfcourse.practice.exercise import InCode
from clfcourse.practice.exercise.naming import edits_of
from clfcourse.syllabus.lectures import lectures

ROOT = Path(__file__).resolve().parent.parent
MASTER = ROOT / "examples" / "homework_1.ipynb"
FATES = {"right": 7, "mistaken": 2, "blank": 1}
SETTINGS = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}

# For each exercise of the homework: how its cell starts, an answer, and a mistake
ANSWERS = {
    "measures =": ('measures = {"precision": 0.85, "recall": 0.68}', ("68", "85")),
    "def total_cost": (
        "def total_cost(is_spam, scores, threshold):\n"
        "    is_blocked = scores >= threshold\n"
        "    return 10 * np.sum(is_blocked & ~is_spam) + np.sum(~is_blocked & is_spam)",
        (">=", ">"),
    ),
    "cc.quiz": ('cc.quiz("hw1.3", answer="b")', ('"b"', '"a"')),
}
# The same checks as nbgrader's hidden tests, with their points
TESTS = [
    (1, 'assert abs(measures["precision"] - 0.85) <= 0.001'),
    (1, 'assert abs(measures["recall"] - 0.68) <= 0.001'),
    (
        3,
        """rng = np.random.default_rng(0)
for size in np.repeat(range(1, 11), 10):
    is_spam, scores = rng.random(size) < 0.4, rng.integers(10, size=size) / 10
    cost = np.where(scores >= 0.5, 10 * ~is_spam, is_spam).sum()
    assert total_cost(is_spam, scores, 0.5) == cost""",
    ),
    (1, 'assert answer == "b"'),
]


class Run(NamedTuple):
    clock: float
    cpu: float
    points: list[float]  # of each student


def fate(rng: Random) -> str:
    return rng.choices(list(FATES), list(FATES.values()))[0]


def worked_sheet(lesson: str, rng: Random) -> NotebookNode:
    notebook = read_notebook(ROOT / lectures()[lesson].file("solutions"))
    coding = [e for e in bank.exercises_of(lesson).values() if isinstance(e, InCode)]
    for cell in notebook.cells:
        own = fate(rng)
        if own == "blank" and cell.cell_type == "code":
            cell.source = blanked(cell.source)
        for exercise in coding if own == "mistaken" else []:
            if cell.source.startswith(f"def {exercise.variable}("):
                for old, new in edits_of(rng.choice(exercise.mistakes)):
                    cell.source = cell.source.replace(old, new)
    return notebook


def homework_answers(rng: Random) -> dict[str, str]:
    """One student's answers, by the start of the cell. A blank one is left out."""
    answers = {}
    for start, (answer, mistake) in ANSWERS.items():
        if (own := fate(rng)) != "blank":
            answers[start] = answer.replace(*mistake) if own == "mistaken" else answer
    return answers


def filled_in(blank: NotebookNode, answers: dict[str, str]) -> NotebookNode:
    notebook = deepcopy(blank)
    for cell in notebook.cells:
        for start, answer in answers.items():
            if cell.source.startswith(start):
                cell.source = answer
    return notebook


def timed(commands: list[list[str]], folder: str, **env: str) -> tuple[float, float]:
    """Seconds by the clock, and of CPU time."""
    before = os.times()
    for command in commands:
        environment = os.environ | SETTINGS | env
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        if done.returncode and done.stderr:  # wrong answers alone say nothing there
            sys.exit(done.stderr.decode(errors="replace"))
    after = os.times()
    return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])


def column(path: Path, name: str) -> list[float]:
    with path.open(encoding="utf-8-sig") as file:
        return [float(row[name]) for row in csv.DictReader(file)]


def by_clfcourse(notebooks: list[NotebookNode], *options: str) -> Run:
    with TemporaryDirectory() as folder:
        rows = ["Identifier,Full name,Grade,Maximum Grade,Last modified (grade)"]
        with ZipFile(Path(folder, "class.zip"), "w") as archive:
            for id, notebook in enumerate(notebooks, start=10_000):
                name = f"Student_{id}_assignsubmission_file/work.ipynb"
                archive.writestr(name, notebook_bytes(notebook))
                rows.append(f"Participant {id},Student,,100,-")
        Path(folder, "roster.csv").write_text("\n".join(rows))
        command = [sys.executable, "-m", "clfcourse", "grade", "class.zip", *options]
        command += ["--roster", "roster.csv"]
        times = timed([command], folder, PYTHONPATH=str(ROOT))
        return Run(*times, column(Path(folder, "marks.csv"), "points"))


def for_nbgrader(answers: dict[str, str]) -> bytes:
    """The homework in nbgrader's form. It does not import the course."""
    cells = [new_code_cell("import numpy as np")]
    sources = [(0, answers.get(start, "pass")) for start in ANSWERS]
    for number, (points, source) in enumerate(sources + TESTS):
        about = {"grade_id": f"cell-{number}", "schema_version": 3, "task": False}
        about |= {"solution": not points, "grade": bool(points), "locked": bool(points)}
        about |= {"points": points} if points else {}
        source = source.replace('cc.quiz("hw1.3", ', "(").replace("answer=", "answer:=")
        cells.append(new_code_cell(source, metadata={"nbgrader": about}))
    return notebook_bytes(new_notebook(cells=cells, metadata=plain_metadata()))


def by_nbgrader(program: Path, students: list[dict[str, str]]) -> Run:
    nbgrader = str(program.absolute())
    path = os.pathsep.join([str(program.absolute().parent), os.environ["PATH"]])
    right = {start: answer for start, (answer, _) in ANSWERS.items()}
    with TemporaryDirectory() as folder:
        write_whole(Path(folder, "source/hw/hw.ipynb"), for_nbgrader(right))
        for id, answers in enumerate(students, start=10_000):
            file = Path(folder, f"submitted/{id}/hw/hw.ipynb")
            write_whole(file, for_nbgrader(answers))
        timed([[nbgrader, "generate_assignment", "hw"]], folder, PATH=path)
        steps = [["autograde", "hw"], ["generate_feedback", "hw"], ["export"]]
        times = timed([[nbgrader, *step] for step in steps], folder, PATH=path)
        return Run(*times, column(Path(folder, "grades.csv"), "score"))


def runs(args: argparse.Namespace) -> Iterator[tuple[str, str, Run]]:
    """The work, the grader, and its run. Ours comes first for each work."""
    rng = Random(0)
    sheets = [worked_sheet(args.lesson, rng) for _ in range(args.students)]
    run = by_clfcourse(sheets, "--lesson", args.lesson)
    yield f"Sheet {args.lesson}", "clfcourse", run

    students = [homework_answers(rng) for _ in range(args.students)]
    blank = of_master(MASTER).blank
    copies = [filled_in(blank, answers) for answers in students]
    yield "Homework", "clfcourse", by_clfcourse(copies, "--key", str(MASTER))
    if args.nbgrader:
        yield "Homework", "nbgrader", by_nbgrader(args.nbgrader, students)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--lesson", default="02", metavar="NN")
    parser.add_argument("--students", type=int, default=200, metavar="N")
    parser.add_argument("--nbgrader", type=Path, metavar="PROGRAM")
    print("| Work | Grader | Clock, s | CPU, s | Ratio, clock | Ratio, CPU |")
    print("|:--|:--|--:|--:|--:|--:|")
    ours: dict[str, Run] = {}
    for work, grader, run in runs(parser.parse_args()):
        own = ours.setdefault(work, run)
        ratios = [own.clock / run.clock, own.cpu / run.cpu if run.cpu else 0]
        cells = [work, grader, f"{run.clock:.1f}", f"{run.cpu:.1f}"]
        cells += ["" if run is own else f"{ratio:.2f}" for ratio in ratios]
        print(f"| {' | '.join(cells)} |", flush=True)
        pairs = zip(own.points, run.points, strict=True)
        if n_different := sum(mine != theirs for mine, theirs in pairs):
            print(f"{grader} gives {n_different} students other marks.", flush=True)


if __name__ == "__main__":
    main()
