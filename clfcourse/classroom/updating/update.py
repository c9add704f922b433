"""Backing up a copy of the course, and making the changes that it needs."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePosixPath

from ...support.arguments import require
from ...syllabus.lectures import FOLDERS, home, lectures
from ...syllabus.plans import plan_of
from ..copying import GLOSSARY, installed_course
from ..files import read_notebook, write_whole
from . import clones
from .changes import ADDED, TAKEN_OUT, UNTOUCHED, Change, changes_for, is_by_1_1

REOPEN = " Close any notebook that is still open, without saving, and open it again."
JUST_SAVED = "left, because it has just been saved. Close it, and update again."
ORDINARY = {  # such changes are only counted, so that the others stand out
    ADDED: "New files: {}.",
    UNTOUCHED: "Notebooks replaced, in which you had not written: {}.",
    TAKEN_OUT: "Unused notebooks taken out, since the plan does not have them: {}.",
}


def update(folder: Path) -> Iterator[str]:
    """Bring a copy up to date, and say line by line what was done."""
    require(
        any((folder / name).is_dir() for name in FOLDERS),
        f"{folder} holds no copy of the course. To make one, use `clfcourse copy`.",
    )
    if clones.is_clone(folder):
        course, lines = clones.pull(folder)
        yield from lines
    else:
        require(
            folder.resolve() != home().resolve(),
            f"{folder} is the installed course itself, and no git clone. Download the "
            f"new version into another folder, and run its update on {folder}.",
        )
        course = installed_course()
    yield from plan_of(folder).gaps()
    changes = changes_for(folder, course)
    if any(change.old is not None for change in changes):
        yield f"Every file that changes is backed up in {back_up(folder, changes)}."
    done: dict[str, str] = {}
    for change in changes:
        if waiting := [own for own in change.gives_to if done.get(own) == JUST_SAVED]:
            done[change.name] = f"left, until {waiting[0]} has been updated."
        else:
            done[change.name] = carry_out(folder, change)
    for what, sentence in ORDINARY.items():
        if n_files := list(done.values()).count(what):
            yield sentence.format(n_files)
    for name, what in done.items():
        if what not in ORDINARY:
            yield f"{name}: {what}"
    yield f"{folder} is up to date.{REOPEN if changes else ''}"


def is_waiting(folder: Path) -> bool:
    """Whether an update would change a notebook that is in this copy."""
    if clones.is_clone(folder):
        sheets = [folder / own.file("exercises") for own in lectures().values()]
        return clones.is_behind(folder) or any(map(is_half_updated, sheets))
    changes = changes_for(folder, installed_course())
    return any(change.old and change.name != GLOSSARY for change in changes)


def is_half_updated(sheet: Path) -> bool:
    try:
        return is_by_1_1(read_notebook(sheet))
    except (OSError, ValueError):
        return False


def back_up(folder: Path, changes: list[Change]) -> Path:
    date = time.strftime("%Y-%m-%d")
    places = (folder / "backups" / f"{date}-{number}" for number in count(1))
    backup = next(place for place in places if not place.exists())
    for change in changes:
        if change.old is not None:
            write_whole(backup / change.name, change.old)
    return backup


def carry_out(folder: Path, change: Change) -> str:
    """Make one change, and say what it was. The student's version is saved first."""
    path = folder / change.name
    if change.old is not None and path.read_bytes() != change.old:
        return JUST_SAVED
    what = change.what
    if change.keeps_old and change.old is not None:
        beside = place_beside(path, change.old)
        write_whole(beside, change.old)
        kept_as = PurePosixPath(change.name).with_name(beside.name)
        what += f" Yours is kept as {kept_as}."
    if change.content is None:
        path.unlink()
    else:
        write_whole(path, change.content)
    return what


def place_beside(path: Path, content: bytes) -> Path:
    """A free name; or the name under which an interrupted update kept this content."""
    endings = ("_yours" if number == 1 else f"_yours_{number}" for number in count(1))
    places = (path.with_stem(path.stem + ending) for ending in endings)
    return next(p for p in places if not p.exists() or p.read_bytes() == content)
