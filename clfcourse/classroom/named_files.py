"""Which of the files beside a notebook it names, and which it may need in order to run.

A file that is named is handed out, so nothing is guessed there. What may be needed
only has to include all that is.
"""

import os
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from .paths_in_code import UNKNOWN, is_below, modules_in, strings_in

Files = dict[str, bytes]  # by their paths, from the notebook's folder

END_OF_A_NAME = re.compile(r"(?a)\.\w+(?![\w/-]|\.\w)")
START_OF_A_NAME = re.compile(rf"(?a)(?<![\w./{UNKNOWN}-])(?=\S)")
LONGEST_NAME = 150
# With a gap in it, a string is taken for a path only if it has a folder or an ending.
PATH = re.compile(r"^[^*]*\w[^*]*(/|$)|\.[A-Za-z]\w*$")


def files_named(cells: Sequence[NotebookNode], folder: Path) -> Files:
    """The files that the cells name, in prose or in code, and the modules imported.

    A notebook is never one of them, since it may be another master.
    """
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    prose = [unquote(cell.source) for cell in cells if cell.cell_type != "code"]
    comments = re.findall(r"(?m)(?:^|\s)#(.*)", "\n".join(code))
    names = [
        name
        for text in [*prose, *comments, *strings_in(code)]
        for name in names_in(text, folder)
        if not name.endswith(".ipynb")
    ]
    for module in modules_in(code):
        names += [f"{module}.py", f"{module}/__init__.py"]
    return read_files(folder, names)


def names_in(text: str, folder: Path) -> Iterator[str]:
    """A name may hold spaces, so each is the longest that a file of the folder has."""
    for end in END_OF_A_NAME.finditer(text):
        first = max(0, end.end() - LONGEST_NAME)
        starts = START_OF_A_NAME.finditer(text, first, end.start())
        names = (text[start.start() : end.end()] for start in starts)
        if name := next((name for name in names if is_file_in(folder, name)), None):
            yield name


def is_file_in(folder: Path, name: str) -> bool:
    return is_below(name) and os.path.isfile(folder / name)


def read_files(folder: Path, names: Sequence[str]) -> Files:
    found = [posixpath.normpath(name) for name in names if is_file_in(folder, name)]
    return {name: (folder / name).read_bytes() for name in found}


def files_needed(code: Sequence[str], find: Callable[[str], Files]) -> Files:
    """All that the code may open or import. `find` gives the files that fit a glob."""
    files: Files = {}
    waiting = [code]
    while waiting:
        for pattern in set(patterns_in(waiting.pop())):
            for name, content in find(pattern).items():
                if name not in files and name.endswith(".py"):
                    waiting.append([content.decode("utf-8-sig", "replace")])
                files[name] = content
    return files


def patterns_in(code: Sequence[str]) -> Iterator[str]:
    for module in modules_in(code):
        yield from [f"{module}.py", f"{module}/**/*.py"]
    for text in strings_in(code):
        words = [word for word in re.split(r"""[\s"']+""", text) if "." in word]
        for name in text, *words:
            name = posixpath.normpath(name.replace(UNKNOWN, "*"))
            if is_below(name) and len(name) < LONGEST_NAME and PATH.search(name):
                yield from [name, f"{name}/**/*"]


def fitting_files(folder: Path, pattern: str) -> Files:
    names = [pattern]  # a name with [ or ? in it does not fit itself as a glob
    with suppress(ValueError, OSError):  # most strings are no paths
        names += [path.relative_to(folder).as_posix() for path in folder.glob(pattern)]
    return read_files(folder, names)
