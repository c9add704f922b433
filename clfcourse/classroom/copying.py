"""The course as a class is to have it, and copying it into a student's folder."""

import os
from pathlib import Path

from ..support.arguments import require
from ..syllabus.lectures import home, lectures, name_of
from ..syllabus.links import links_text, without_links
from ..syllabus.plans import PLAN, Plan, plan_of, read_plan, whole_course
from .blanks import tagged
from .editions import is_as_shipped, stamp
from .files import notebook_bytes, parse_notebook, write_whole
from .sheet_notebooks import blank_sheet_of

GLOSSARY = "docs/glossary.md"  # the lectures link to it
NO_SOLUTIONS = ".clfcourse-for-students"  # in a copy that is to stay without them

Course = dict[str, bytes]  # each file's content, by its place in the course


def installed_course() -> Course:
    return {name: as_handed_out(name) for name in installed_files()}


def installed_files() -> list[str]:
    """A clone is the installed course, and its owner may have deleted a file."""
    names = [file for lecture in lectures().values() for file in lecture.files]
    return [name for name in sorted([*names, GLOSSARY]) if (home() / name).exists()]


def as_handed_out(name: str) -> bytes:
    """An installed file. A sheet that a clone's owner has worked in is made anew."""
    content = (home() / name).read_bytes()
    if name.startswith("exercises/") and not is_untouched(content):
        return notebook_bytes(blank_sheet_of(lectures()[name_of(name)]))
    return content


def is_untouched(sheet: bytes) -> bool:
    try:
        notebook = parse_notebook(sheet)
    except ValueError:
        return False
    has_run = any(cell.get("outputs") for cell in notebook.cells)
    return is_as_shipped(notebook) and not has_run


def left_out_of(folder: Path, plan: Plan) -> set[str]:
    """The course's files that do not belong in this copy."""
    names = plan.leaves_out()
    if (folder / NO_SOLUTIONS).exists():
        names |= {lecture.file("solutions") for lecture in lectures().values()}
    return names


def as_planned(name: str, content: bytes, plan: Plan) -> bytes:
    """A shipped file, with links that keep to the plan and follow its order."""
    if plan == whole_course():
        return content
    absent = plan.leaves_out()
    if name == GLOSSARY:
        return without_links(content.decode(), name, absent).encode()
    notebook = parse_notebook(content)
    for cell in notebook.cells:
        if tagged(cell, "links") and name_of(name) in lectures():
            cell.source = links_text(lectures()[name_of(name)], name, plan)
        if cell.cell_type == "markdown":
            cell.source = without_links(cell.source, name, absent)
    stamp(notebook)
    return notebook_bytes(notebook)


def copy_course(
    folder: Path, solutions: bool = True, plan_file: Path | None = None
) -> tuple[int, int]:
    """Copy the course into a folder, and never overwrite a file.

    Returns how many files were new, and how many were kept.
    """
    require(
        folder.is_dir() or not folder.exists(),
        f"{folder} is a file. Name a folder for the course.",
    )
    require(
        solutions or not any(folder.glob("solutions/**/*.ipynb")),
        f"{folder} has the solutions already. Name a new folder.",
    )
    if plan_file:
        adopt(plan_file, folder)
    plan = plan_of(folder)
    if not solutions:
        reason = b"While this file is here, copy and update leave the solutions out.\n"
        write_whole(folder / NO_SOLUTIONS, reason)
    wanted = sorted(set(installed_files()) - left_out_of(folder, plan))
    new = [name for name in wanted if not os.path.lexists(folder / name)]
    for name in new:
        write_whole(folder / name, as_planned(name, as_handed_out(name), plan))
    return len(new), len(wanted) - len(new)


def adopt(plan_file: Path, folder: Path) -> None:
    """Leave a plan in a copy, unless it has a gap or the copy has another."""
    plan = read_plan(plan_file)
    require(
        not plan.gaps(),
        f"The plan {plan_file} cannot be used. {' '.join(plan.gaps())} List each "
        "lecture after those that it needs. If your class has met one elsewhere, name "
        'it in a line such as known = ["01"].',
    )
    if not (folder / PLAN).exists():
        write_whole(folder / PLAN, plan_file.read_bytes())
    require(
        plan_of(folder) == plan,
        f"{folder} has another plan. Edit or replace {folder / PLAN}, and then run "
        "`clfcourse update`.",
    )
