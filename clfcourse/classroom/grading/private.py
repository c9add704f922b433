"""Keeping a master's files and modules out of the folder in which a notebook runs."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from ...practice.exercise import Exercise, InCode


def files_in_cases(exercise: Exercise) -> dict[str, bytes]:
    """The files of this folder whose names the cases pass to a function."""
    cases = exercise.all_cases if isinstance(exercise, InCode) else []
    texts = {str(own) for case in cases for own in case if isinstance(own, str | Path)}
    names = [text for text in texts if os.path.isfile(text) and not os.path.isabs(text)]
    return {name: Path(name).read_bytes() for name in names}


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


def modules_here() -> dict[str, tuple[Path, bytes]]:
    """The modules that came from this folder: each one's path in it, and its code."""
    here = os.getcwd() + os.sep
    files = {name: vars(own).get("__file__") for name, own in modules().items()}
    return {
        name: (Path(file.removeprefix(here)), Path(file).read_bytes())
        for name, file in files.items()
        if isinstance(file, str) and file.startswith(here)
    }


def modules() -> dict[str, ModuleType]:
    loaded = list(sys.modules.items())
    return {name: own for name, own in loaded if isinstance(own, ModuleType)}


def forget_other_modules(of_master: dict[str, tuple[Path, bytes]]) -> None:
    """A student can import a master's module only if this folder has the same one."""
    for name, (path, content) in of_master.items():
        if not path.is_file() or path.read_bytes() != content:
            del sys.modules[name]
