"""Keeping a master's files and modules out of the folder in which a notebook runs."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from ...practice.exercise import Exercise, InCode
from ..paths_in_code import is_below

Modules = dict[str, tuple[Path, bytes | None]]


def files_in_cases(exercise: Exercise) -> dict[str, bytes]:
    """The files of this folder that the cases name, or whose folder they name."""
    cases = exercise.all_cases if isinstance(exercise, InCode) else []
    names = {own.replace(os.sep, "/") for own in texts_in(cases) if os.path.exists(own)}
    paths = [Path(name) for name in names if Path(name).name and is_below(name)]
    paths += [inner for path in paths for inner in path.glob("**/*")]
    return {str(path): path.read_bytes() for path in paths if path.is_file()}


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str | Path):
        yield str(value)
    elif isinstance(value, dict):
        yield from texts_in(list(value.items()))
    elif isinstance(value, list | tuple | set):
        for member in value:
            yield from texts_in(member)


@contextmanager
def lending(files: dict[str, bytes]) -> Iterator[None]:
    """For a moment, put these files in this folder."""
    paths = {Path(name).absolute(): content for name, content in files.items()}
    own = {path: path.read_bytes() for path in paths if path.is_file()}
    for path, content in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    try:
        yield
    finally:
        for path in paths:
            path.unlink(missing_ok=True)
        for path, content in own.items():
            path.write_bytes(content)


def modules_here() -> Modules:
    """The modules that came from this folder: each one's path in it, and its code."""
    here = os.getcwd() + os.sep
    found: Modules = {}
    for name, module in list(sys.modules.items()):
        about = vars(module) if isinstance(module, ModuleType) else {}
        # A package with no __init__.py has only its folder.
        place = about.get("__file__") or next(iter(about.get("__path__", [])), None)
        if isinstance(place, str) and place.startswith(here):
            path = Path(place.removeprefix(here))
            found[name] = path, content_of(path)
    return found


def content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def forget_modules(of_master: Modules, keep_shared: bool) -> None:
    """Take the master's modules out of a student's reach.

    One that this folder has too may stay, so that the cases and the student's function
    mean the same class by a name.
    """
    for name, (path, content) in of_master.items():
        if not (keep_shared and path.exists() and content_of(path) == content):
            del sys.modules[name]
            package, _, own_name = name.rpartition(".")
            if package in sys.modules:
                vars(sys.modules[package]).pop(own_name, None)
        elif hasattr(sys.modules[name], "__path__"):  # the master's folder is gone
            sys.modules[name].__path__ = [os.path.abspath(name.replace(".", os.sep))]
