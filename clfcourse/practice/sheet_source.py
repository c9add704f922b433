"""A sheet's source: a Python file that is divided into cells, as Jupytext does it.

A line such as `# %% [markdown] tags=["solution"]` starts a cell, and gives its type and
its metadata. The text of a Markdown cell is one string. These tags have a meaning:

answer        A worked answer. The students' notebook has a blank in its place.
exercise      The cases and helpers of one exercise, and last its ByHand, InCode or
              Question. The notebooks have its check in its place.
solution      It is shown only with the solutions.
imports       The notebook's first code cell.
introduction  It takes the place of the usual words under the title.

The checker runs only what stands before the first cell, the answers and the exercises.
"""

import ast
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ..syllabus.lectures import lectures

SHEETS = Path(__file__).parent.parent / "sheets"
MARKER = re.compile(r"^# %%( \[markdown\])?(.*)\n", re.MULTILINE)
SETTING = re.compile(r' +(\w+)=(\[(?:"[\w-]+",? *)*\]|"(?:[^"\\]|\\.)*")')


class Cell(NamedTuple):
    """`line` is the number of lines of the file that come before its code."""

    is_markdown: bool
    metadata: dict[str, Any]
    code: str
    line: int

    @property
    def tags(self) -> list[str]:
        return self.metadata.get("tags", [])

    @property
    def text(self) -> str:
        """What a notebook would show."""
        return (ast.literal_eval(self.code) if self.is_markdown else self.code).strip()


def source_file(sheet: str) -> Path:
    return SHEETS / (
        f"{sheet}.py" if lectures()[sheet].is_build else f"lesson{sheet}.py"
    )


def cells_of(path: Path) -> list[Cell]:
    """The first of them is what stands before any marker."""
    text = path.read_text(encoding="utf-8")
    markers = list(MARKER.finditer(text))
    ends = [marker.start() for marker in markers] + [len(text)]
    cells = [Cell(False, {}, text[: ends[0]], 0)]
    for marker, end in zip(markers, ends[1:]):
        line = text.count("\n", 0, marker.end())
        if SETTING.sub("", marker[2]).strip():
            raise ValueError(f"{path}, line {line}: {marker[0].strip()} is no marker.")
        metadata = {key: json.loads(own) for key, own in SETTING.findall(marker[2])}
        cells.append(Cell(bool(marker[1]), metadata, text[marker.end() : end], line))
    return cells
