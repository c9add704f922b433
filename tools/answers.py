"""The answer to *Predict*, which a lecture folds away in one Markdown cell.

    <details><summary>Answer</summary>

    <!-- explore.roc_walk().still(flagged=10) -->

    Twenty pairs are in the right order.

    </details>

The comment asks for a picture. The build draws it, attaches it to the cell, and writes
the line that shows it beneath the comment.
"""

import base64
import re
from itertools import count
from pathlib import Path

import sklearn
from nbformat import NotebookNode

import clfcourse
from clfcourse import explore
from clfcourse.display.still import Still

PICTURE = re.compile(
    r"^<!-- (?P<code>explore\..*) -->$(\n!\[(?P<alt>.*)\]\(attachment:.*\)$)?",
    re.MULTILINE,
)
# For the slides, where the lecturer asks for the answer by turning to it
UNFOLDED = {
    "& details::details-content": {"content-visibility": "visible"},
    "& summary": {"list-style": "none", "font-weight": "bold"},
}


def still_of(code: str) -> Still:
    """The picture that a comment asks for. Its code may use three libraries."""
    still = eval(code, {"explore": explore, "cc": clfcourse, "sklearn": sklearn})
    if not isinstance(still, Still):
        raise ValueError(f"The picture of an answer must end in .still(...): {code}")
    return still


def alt_text(still: Still) -> str:
    """The picture's description, with nothing left that Markdown would act on."""
    return re.sub(r"[\\\[\]$*`]", r"\\\g<0>", still.description)


def draw_pictures(cell: NotebookNode) -> None:
    """Renew the pictures that a Markdown cell asks for."""
    attachments = {
        name: data
        for name, data in cell.pop("attachments", {}).items()
        if not name.startswith("answer-")
    }
    numbers = count(1)

    def drawn(comment: re.Match[str]) -> str:
        still = still_of(comment["code"])
        name = f"answer-{next(numbers)}.png"
        png, _ = still._repr_png_()
        attachments[name] = {"image/png": base64.b64encode(png).decode()}
        return f"<!-- {comment['code']} -->\n![{alt_text(still)}](attachment:{name})"

    cell.source = PICTURE.sub(drawn, cell.source)
    if attachments:
        cell.attachments = attachments


def detach_pictures(cell: NotebookNode, notebook: Path) -> None:
    """Move a cell's pictures into files beside the notebook, as Sphinx needs them."""
    for name, data in cell.pop("attachments", {}).items():
        file = notebook.with_name(f"{notebook.stem}-{cell.id}-{name}")
        file.write_bytes(base64.b64decode(data["image/png"]))
        cell.source = cell.source.replace(f"attachment:{name}", file.name)
