"""Run the lectures, and write the solutions and the exercises from the sheets' sources.

    python tools/build_notebooks.py [LECTURE ...] [--refresh] [--text]

LECTURE is a name such as 02, 07b or build_tree; the default is all. A second run
changes only the folded pictures that show measured times. Cells that show them are
tagged nbval-ignore-output, and keep their saved output unless --refresh is given.
"""

import argparse
import base64
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from itertools import repeat
from pathlib import Path

import nbformat
from answers import UNFOLDED, draw_pictures
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from lecture_text import write_cells, write_title, written_files
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from clfcourse.classroom.blanks import tagged, with_questions
from clfcourse.classroom.editions import number_cells, stamp
from clfcourse.classroom.files import plain_metadata
from clfcourse.classroom.server_extension import WIDGET_VIEW
from clfcourse.classroom.sheet_notebooks import blank_sheet_of, solutions_of
from clfcourse.practice.checking import find
from clfcourse.practice.exercise import Question
from clfcourse.syllabus.lectures import lectures, name_of

ROOT = Path(__file__).resolve().parent.parent

# Type for a hall. jupyterlab-slideshow applies it while a lecture is being presented.
SLIDE_STYLE = {
    "--jp-content-font-size1": "24px",
    "--jp-content-font-size2": "26px",
    "--jp-content-font-size3": "30px",
    "--jp-content-font-size4": "34px",
    "--jp-content-font-size5": "38px",
    "--jp-content-line-height": "1.35",
    "--jp-content-heading-margin-top": "0.3em",
    "--jp-content-heading-margin-bottom": "0.4em",
    "--jp-code-font-size": "19px",
    "--jp-code-line-height": "1.2",
    "background": "transparent !important",
    "& mjx-container": {"font-size": "105% !important"},
    "& mjx-container[display]": {"margin": "0.5em 0 !important"},
    "& .cm-scroller": {"line-height": "1.2"},
    "& .jp-RenderedHTMLCommon table": {"font-size": "20px", "table-layout": "auto"},
    "& .jp-RenderedHTMLCommon :is(td, th)": {"padding": "0.25em 0.5em"},
    "& .jp-RenderedHTMLCommon :is(p, ul, ol, table)": {"margin-bottom": "0.5em"},
    "& .jp-RenderedHTMLCommon pre": {"margin": "0", "line-height": "26px"},
    "& .jp-RenderedHTMLCommon pre code": {"font-size": "19px"},
    "& .jp-RenderedHTMLCommon :not(pre) > code": {"font-size": "0.9em"},
    **UNFOLDED,
}
WHILE_PRESENTING = "body[data-jp-deck-mode='presenting'] & .jp-Cell"


def question_text(id: str) -> str | None:
    exercise = find(id)
    return exercise.markdown if isinstance(exercise, Question) else None


def execute(notebook: NotebookNode, folder: Path, refresh: bool) -> None:
    saved = {
        i: cell.outputs
        for i, cell in enumerate(notebook.cells)
        if tagged(cell, "nbval-ignore-output")
    }
    this_python = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )
    client = NotebookClient(
        notebook, this_python, record_timing=False, coalesce_streams=True, timeout=600
    )
    client.extra_arguments = ["--log-level=ERROR"]
    no_bars = os.environ | {"TQDM_DISABLE": "1"}  # a bar depends on the machine's speed
    client.execute(cwd=folder, cleanup_kc=True, env=no_bars)
    for i, outputs in saved.items():
        if outputs and not refresh:
            notebook.cells[i].outputs = outputs


def with_palette(png: str) -> str:
    """The same picture in 256 colours, which is about a third of the size."""
    picture = Image.open(BytesIO(base64.b64decode(png)))
    if picture.mode == "P":
        return png
    smaller = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    smaller.save(file := BytesIO(), "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def normalise(notebook: NotebookNode, lesson: str) -> None:
    """Keep only what is the same on every run; give pictures their cell's alt text."""
    notebook.metadata = plain_metadata(lesson=lesson)
    if any("slideshow" in cell.metadata for cell in notebook.cells):
        styles = {":root": {WHILE_PRESENTING: SLIDE_STYLE}}
        notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": styles}
    for i, cell in enumerate(notebook.cells):
        cell.id = f"cell-{i:03}"
        cell.metadata = {
            key: cell.metadata[key]
            for key in ("alt", "slideshow", "tags")
            if cell.metadata.get(key)
        }
        for data in cell.get("attachments", {}).values():
            data["image/png"] = with_palette(data["image/png"])
        for output in cell.get("outputs", []):
            if output.get("data", {}).pop(WIDGET_VIEW, None):
                output.data.pop("text/html", None)  # a drill's problem is random
            if "execution_count" in output:
                output.execution_count = cell.execution_count
            if "image/png" not in output.get("data", {}):
                continue
            output.data["image/png"] = with_palette(output.data["image/png"])
            if "alt" in cell.metadata:
                png_metadata = output.metadata.setdefault("image/png", {})
                png_metadata["alt"] = cell.metadata["alt"]


def write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def take_outputs(notebook: NotebookNode, path: Path) -> None:
    """Give each code cell the output that the same code has in the saved notebook."""
    saved = nbformat.read(path, as_version=4).cells if path.exists() else []
    code = [cell for cell in saved if cell.cell_type == "code"]
    for cell in notebook.cells:
        same = next((own for own in code if own.source == cell.source), None)
        if same and cell.cell_type == "code":
            cell.update(outputs=same.outputs, execution_count=same.execution_count)
            code.remove(same)


def build(place: str, refresh: bool, text_only: bool) -> str:
    lecture = lectures()[name_of(place)]
    path = ROOT / place
    is_sheet = place == lecture.file("solutions")
    if is_sheet:
        notebook = solutions_of(lecture)
        take_outputs(notebook, path)
    else:
        notebook = nbformat.read(path, as_version=4)
        notebook.cells = with_questions(notebook.cells, question_text)
        write_title(notebook, lecture.label)
        write_cells(notebook, lecture, place)
    path.parent.mkdir(exist_ok=True)
    if not text_only:
        execute(notebook, path.parent, refresh)
        for cell in notebook.cells:
            draw_pictures(cell)
    normalise(notebook, lecture.name)
    if is_sheet:
        number_cells(notebook.cells)
        write(blank_sheet_of(lecture), ROOT / lecture.file("exercises"))
    stamp(notebook)
    write(notebook, path)
    return f"{place}: {path.stat().st_size // 1000} kB"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="LECTURE")
    parser.add_argument(
        "--refresh",
        action="store_true",
        help="also renew the outputs that show measured times",
    )
    parser.add_argument(
        "--text", action="store_true", help="run nothing: write only the text"
    )
    args = parser.parse_args()
    if unknown := set(args.names) - set(lectures()):
        parser.error(f"there is no lecture {', '.join(sorted(unknown))}")
    for path, text in written_files():
        path.write_text(text, encoding="utf-8", newline="\n")
    places = [
        place
        for name in args.names or lectures()
        for place in lectures()[name].files
        if not place.startswith("exercises/")
    ]
    with ProcessPoolExecutor(1 if args.refresh else 2) as pool:
        for line in pool.map(build, places, repeat(args.refresh), repeat(args.text)):
            print(line)
    return 0


if __name__ == "__main__":
    sys.exit(main())
