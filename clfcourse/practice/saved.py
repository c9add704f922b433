"""Reading the verdicts that a saved notebook holds."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .feedback import CORRECT, NOT_ATTEMPTED, WRONG

# A verdict that was printed, or saved by 1.0 or 1.1, has no metadata. It reads so.
AS_TEXT = re.compile(r"(\w+\.\d+) (correct|wrong): ")
HEADING = re.compile(r"^## (\w+\.\d+) ", re.MULTILINE)


@dataclass
class Saved:
    """What one saved notebook says about the exercises in it."""

    path: Path
    statuses: dict[str, str]  # by id
    cell_ids: dict[str, str]  # by exercise's id: the id of the cell with its heading


def read_saved(path: Path) -> Saved:
    """Each exercise's verdict at its latest check, and the cell at which it starts."""
    notebook = json.loads(path.read_text(encoding="utf-8-sig"))
    cells = notebook["cells"]
    saved = Saved(path, remembered(notebook) | saved_statuses(cells), {})
    for cell in cells:
        if cell["cell_type"] == "markdown":
            for id in HEADING.findall("".join(cell["source"])):
                saved.cell_ids[id] = cell.get("id", "")
    return saved


def remembered(notebook: Any) -> dict[str, str]:
    """The statuses in a notebook's metadata, which outlive the outputs."""
    match notebook:
        case {"metadata": {"clfcourse": {"verdicts": dict(statuses)}}}:
            return {id: own for id, own in statuses.items() if own in (CORRECT, WRONG)}
    return {}


def remember(notebook: Any, statuses: dict[str, str]) -> None:
    if statuses:
        notebook["metadata"].setdefault("clfcourse", {})["verdicts"] = statuses


def saved_statuses(cells: list[Any]) -> dict[str, str]:
    """By id, the status that a notebook's outputs show for the latest check."""
    statuses = {}
    for cell in sorted(cells, key=lambda cell: cell.get("execution_count") or 0):
        for output in cell.get("outputs", []):
            id, status = verdict_in(output)
            # A forgotten copy of a blank cell must not undo an answer.
            if status in (CORRECT, WRONG):
                statuses[id] = status
    return statuses


def verdict_in(output: Any) -> tuple[str, str]:
    match output:
        case {"metadata": {"clfcourse": {"id": str(id), "status": str(status)}}}:
            return id, status
    text = output.get("data", {}).get("text/plain") or output.get("text", "")
    found = AS_TEXT.match("".join(text))
    return (found[1], found[2]) if found else ("", NOT_ATTEMPTED)
