"""Writing the students' copy and its files, in place of any that `assign` wrote before.

The copy's metadata holds a fingerprint of each, so a changed file is never replaced.
"""

from hashlib import sha256
from pathlib import Path

from nbformat import NotebookNode

from ..support.arguments import require
from .files import course_metadata, notebook_bytes, read_notebook, write_whole
from .grading.assignments import Assignment
from .paths_in_code import is_below


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def text_of(notebook: NotebookNode) -> bytes:
    """What stays the same if the copy is only opened, run and saved."""
    return ascii([cell.source for cell in notebook.cells if cell.source]).encode()


def write_handout(target: Path, assignment: Assignment) -> None:
    folder = target.parent
    copy = assignment.blank
    ours = unchanged_files(target, copy)
    files = {folder / name: content for name, content in assignment.public.items()}
    for path in [target, *files]:
        is_same = path in files and path.is_file() and path.read_bytes() == files[path]
        require(
            path in ours or is_same or not path.exists(),
            f"{path} exists, and may hold changes of yours. Delete it, or choose "
            "another folder.",
        )
    for path in (folder / name for name in assignment.private):
        require(
            path in ours or not path.exists(),
            f"{path} is private, and must not be handed out. Delete it, or choose "
            "another folder.",
        )

    stamps = {name: digest(content) for name, content in assignment.public.items()}
    copy.metadata["clfcourse"].update(text=digest(text_of(copy)), files=stamps)
    for path in ours - {target, *files}:
        path.unlink()
    for path, content in (files | {target: notebook_bytes(copy)}).items():
        write_whole(path, content)


def unchanged_files(target: Path, new: NotebookNode) -> set[Path]:
    """The files of an earlier handout that are as they were written."""
    if not target.is_file():
        return set()
    old = read_notebook(target)
    stamps = course_metadata(old)
    paths = set()
    if digest(text_of(old)) in (stamps.get("text"), digest(text_of(new))):
        paths.add(target)
    for name, stamp in stamps.get("files", {}).items():
        path = target.parent / name
        if is_below(name) and path.is_file() and digest(path.read_bytes()) == stamp:
            paths.add(path)
    return paths
