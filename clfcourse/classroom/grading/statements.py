"""A cell as its statements, so that a failing one spoils only itself."""

import ast
import asyncio
import codeop
import inspect
import linecache
import re
from functools import cache
from typing import Any, NamedTuple

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...practice.exercise.running import MOST_GIGABYTES

# These commands only measure or hide what a cell does.
WRAPPER = re.compile(r"\A\s*(?:%%(?:time|capture)\b.*\n\s*?)+")


class NobodyToAsk(Exception):
    """What input() raises during the grading."""


class Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen, so %matplotlib has nothing to start."""


@cache
def shell() -> Any:
    """This process's IPython, which gives a notebook its %commands and display()."""
    return Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))


class Statement(NamedTuple):
    tree: ast.stmt
    label: str  # its cell's name in a traceback
    text: str
    is_last: bool  # of its cell

    @property
    def place(self) -> str:
        first_line = self.text.partition("\n")[0]
        return f"at: {first_line.strip()[:80]}"


def statements_of(source: str, label: str) -> list[Statement]:
    source = re.sub(r"\r\n?", "\n", source)
    python = shell().transform_cell(WRAPPER.sub("", source))  # %commands become Python
    lines = re.findall(r".*\n?", python)
    linecache.cache[label] = (len(python), None, lines, label)
    trees = ast.parse(python, label).body
    texts = ["".join(lines[tree.lineno - 1 : tree.end_lineno]) for tree in trees]
    return [
        Statement(tree, label, text, is_last=tree is trees[-1])
        for tree, text in zip(trees, texts)
    ]


class Session:
    """One notebook's names, and the __future__ imports that it has made so far."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self._compile: Any = codeop.Compile()
        self._compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def run(self, statement: Statement) -> BaseException | None:
        """Run a statement. Returns what it raised, if anything."""
        tree, label = statement.tree, statement.label
        try:
            if statement.is_last and isinstance(tree, ast.Expr):  # Jupyter shows it
                code = self._compile(ast.Interactive([tree]), label, "single")
            else:
                code = self._compile(ast.Module([tree], []), label, "exec")
            result = eval(code, self.namespace)
            if inspect.iscoroutine(result):
                asyncio.run(result)
        except BaseException as error:
            return error
        return None


def what_it_did(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "called exit(), which was ignored"
    if isinstance(error, NobodyToAsk):
        return "asked for input(), which nobody is there to give"
    if isinstance(error, MemoryError):
        return f"needed more than the {MOST_GIGABYTES} GB of memory that are allowed"
    return f"raised {type(error).__name__}: {str(error)[:300]}"
