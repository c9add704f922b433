"""The settings of an explorer that the lectures discuss, read from the lectures."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
from answers import PICTURE

from clfcourse.display import controls
from clfcourse.display.explorer import Explorer
from clfcourse.syllabus.lectures import lectures

ROOT = Path(__file__).resolve().parent.parent
NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?")

Positions = dict[str, int]  # for each control, the position of one of its settings


@dataclass
class Discussed:
    settings: list[Positions]  # of the still pictures
    stops: dict[str, set[int]]  # for each control, the positions that are mentioned


def discussed(name: str, explorer: Explorer) -> Discussed:
    """The still pictures of `explore.NAME()`, and the numbers in its *Predict*."""
    settings = []
    for values in stills_of(name):
        explorer.still(**values)
        named = explorer.controls.items()
        settings.append({key: controls.position_of(control) for key, control in named})
        explorer.reset()
    numbers = set(numbers_in(" ".join(questions_about(name))))
    stops = {}
    for key, control in explorer.controls.items():
        stops[key] = {positions[key] for positions in settings}
        for position, (text, _) in enumerate(controls.settings(control)):
            if numbers.intersection(numbers_in(text)):
                stops[key].add(position)
    return Discussed(settings, stops)


def numbers_in(text: str) -> list[float]:
    found = NUMBER.findall(text.replace("−", "-"))
    return [float(number.replace(",", "")) for number in found]


@cache
def cells() -> list[nbformat.NotebookNode]:
    taught = [lecture for lecture in lectures().values() if not lecture.is_build]
    paths = [ROOT / lecture.file("notebooks") for lecture in taught]
    return [cell for path in paths for cell in nbformat.read(path, as_version=4).cells]


def questions_about(name: str) -> Iterator[str]:
    for before, cell in pairwise(cells()):
        if cell.source.endswith(f"explore.{name}()"):
            yield before.source.partition("**Predict:**")[2]


def stills_of(name: str) -> Iterator[dict[str, Any]]:
    """The arguments of each `explore.NAME().still(...)`, in code or in an answer."""
    function = f"explore.{name}().still"
    for cell in cells():
        code = cell.source
        if cell.cell_type == "markdown":
            code = "\n".join(picture["code"] for picture in PICTURE.finditer(code))
        if function not in code:
            continue
        nodes = list(ast.walk(ast.parse(code)))
        # A long value may have been given a name, on a line above.
        named = {
            ast.unparse(node.targets[0]): node.value
            for node in nodes
            if isinstance(node, ast.Assign)
        }
        for node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func) == function:
                values = {}
                for keyword in node.keywords:
                    value = named.get(ast.unparse(keyword.value), keyword.value)
                    values[str(keyword.arg)] = ast.literal_eval(value)
                yield values
