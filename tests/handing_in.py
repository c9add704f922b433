"""Notebooks, zips and gradebooks, for the tests of a class."""

import csv
import io
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from shipped import ROOT, read

from clfcourse.classroom.files import notebook_bytes, parse_notebook
from clfcourse.cli import main
from clfcourse.syllabus.lectures import lectures

MASTER = ROOT / "examples" / "homework_1.ipynb"
# The notebooks of version 1.0. The lessons are without their outputs.
with ZipFile(ROOT / "tests" / "saved_by_1_0" / "course.zip") as archive:
    COURSE_1_0 = {name: archive.read(name) for name in archive.namelist()}


def code(source):
    return nbformat.v4.new_code_cell(source)


def sheet(folder, lesson):
    return read(ROOT / lectures()[lesson].file(folder))


def old(name):
    return parse_notebook(COURSE_1_0[name])


def worked(name):
    """A sheet of 1.0, with that version's own solutions typed into its blanks."""
    notebook = old(name)
    solved = {
        cell.id: cell for cell in old(name.replace("exercises", "solutions")).cells
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = solved[cell.id].source
    return notebook


def statuses(content):
    """What the checks say. Cells that only use the answers on data are not run."""
    names, found = {}, {}
    for cell in parse_notebook(content).cells:
        if cell.source.startswith(("cc.check(", "cc.quiz(")):
            feedback = eval(cell.source, names)
            found[feedback.id] = feedback.status
        elif cell.cell_type == "code" and "cc.results_table(" not in cell.source:
            exec(cell.source, names)
    return found


def written(lesson, *sources):
    """A lesson's blank exercise notebook, with these cells at its end."""
    notebook = sheet("exercises", lesson)
    notebook.cells += map(code, sources)
    return notebook_bytes(notebook)


def edit(notebook, old, new):
    """Replace some text in the one cell that holds it."""
    (cell,) = [cell for cell in notebook.cells if old in cell.source]
    cell.source = cell.source.replace(old, new)
    return notebook


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, own in files.items():
            archive.writestr(name, own)
    return content.getvalue()


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def rows_of(gradebook):
    with open(gradebook, encoding="utf-8-sig", newline="") as file:
        return {row["file"].replace("\\", "/"): row for row in csv.DictReader(file)}


def assert_survives_interruption(course, n_writes, monkeypatch):
    """An update that is stopped after so many writes, and run again, ends as usual."""
    allowed = [None] * n_writes

    def fsync(_):
        if not allowed:
            raise KeyboardInterrupt
        allowed.pop()

    with TemporaryDirectory() as scratch:
        undisturbed = shutil.copytree(course, Path(scratch, "course"))
        main(["update", str(undisturbed)])
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            assert main(["update", str(course)]) == 130
        assert main(["update", str(course)]) == 0
        for folder in course, undisturbed:
            shutil.rmtree(folder / "backups")
        assert contents(course) == contents(undisturbed)
