"""List every slide of the lectures that does not fit.

The lectures are run in JupyterLab, and presented at 1280 × 720.

    python tools/check_slides.py [LECTURE ...] [--screenshots DIR]

LECTURE is a name such as 02 or 07b; the default is all. It needs Chromium.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from browser import CHROMIUM, Lab, jupyterlab

from clfcourse.syllabus.lectures import lectures, name_of

HEIGHT = 700  # of the 720 pixels, since fonts differ a little between machines
READY = """(slide) => {
    const cells = slide.map(
        i => jupyterapp.shell.currentWidget.content.widgets[i].node);
    const drawn = view => view.querySelector('.widget-vbox, .explorer img')
        || !view.querySelector('.jupyter-widgets');
    return cells.every(node => node.offsetHeight
        && node.classList.contains('jp-deck-mod-onscreen') && drawn(node)
        && [...node.querySelectorAll('img')].every(image => image.complete));
}"""
MEASURE = """async () => {
    // Mathematics is typeset a moment later.
    await new Promise(done => setTimeout(done, 150));
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-onscreen')];
    const parts = cells.flatMap(cell => [...cell.querySelectorAll(
        '.cm-scroller, .jp-OutputArea-output, '
        + '.jp-RenderedMarkdown, .jp-RenderedMarkdown pre, mjx-container[display]')]);
    return [cells.reduce((sum, cell) => sum + cell.scrollHeight, 0),
            Math.max(0, ...parts.map(part => part.scrollWidth - part.clientWidth)),
            cells.some(cell => cell.querySelector(
                '[data-mime-type$="stderr"], mjx-merror, '
                + '.jupyter-widgets-error-widget'))];
}"""


def slides_of(cells: list[nbformat.NotebookNode]) -> list[list[int]]:
    """For each slide, the positions of its cells."""
    slides: list[list[int]] = []
    for i, cell in enumerate(cells):
        slide_type = cell.metadata.slideshow.slide_type
        if slide_type == "slide":
            slides.append([])
        if slide_type != "skip":
            slides[-1].append(i)
    return slides


def faults(lab: Lab, path: Path, screenshots: Path | None) -> Iterator[str]:
    """What is wrong with each of one lecture's slides."""
    cells = nbformat.read(path, as_version=4).cells
    lab.open(path.relative_to(lab.folder).as_posix())
    lab.command("notebook:run-all-cells")
    lab.command("deck:start")
    for number, slide in enumerate(slides_of(cells), 1):
        lab.go_to(slide[-1])  # its last step, at which all of it shows
        lab.page.wait_for_function(READY, arg=slide)
        height, too_wide, has_error = lab.page.evaluate(MEASURE)
        where = f"{path.stem}, slide {number} ({cells[slide[0]].source[:40]!r})"
        if height > HEIGHT:
            yield f"{where}: {height - HEIGHT} px too tall"
        if too_wide > 2:
            yield f"{where}: {too_wide} px too wide"
        if has_error:
            yield f"{where}: shows an error"
        if screenshots:
            lab.page.screenshot(
                path=screenshots / f"{name_of(path.name)}-{number:02}.png"
            )
    lab.command("deck:stop")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="LECTURE")
    parser.add_argument(
        "--screenshots", type=Path, metavar="DIR", help="save a picture of every slide"
    )
    args = parser.parse_args()
    if not CHROMIUM:
        parser.error("Chromium is not on the PATH")
    found = 0
    with jupyterlab() as lab:
        paths = {
            name: lab.folder / lecture.file("notebooks")
            for name, lecture in lectures().items()
            if not lecture.is_build
        }
        if unknown := set(args.names) - set(paths):
            parser.error(f"there is no lecture {', '.join(sorted(unknown))}")
        for name in args.names or paths:
            lines = list(faults(lab, paths[name], args.screenshots))
            print(
                "\n".join(lines) or f"{paths[name].stem}: every slide fits",
                flush=True,
            )
            found += len(lines)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
