"""Build the course into a static site that works offline.

    python tools/build_site.py [DIR]

The site holds the lectures, the exercises, the docs and the API reference. DIR is
build/site by default. The build needs the `site` extra, and npm to fetch MathJax. A
warning fails the build. Most of its time goes into drawing the explorers' frames.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from answers import detach_pictures
from site_frames import write_explorer

import clfcourse
from clfcourse import explore, plots
from clfcourse.classroom.copying import GLOSSARY, copy_course
from clfcourse.display.live import browser_file

ROOT = Path(__file__).resolve().parent.parent
SITE_FILES = ROOT / "tools" / "site_files"
MOST_MEGABYTES = 100
EXPLORER_CALL = re.compile(r"^explore\.(\w+)\(\)\Z", re.MULTILINE)
LINKED_HEADING = re.compile(r"(?:\.ipynb|\.md|\]\()#[\w-]+")
MATHJAX = "mathjax@3.2.2"
SECTIONS = {
    "The course": "notebooks/*",
    "Deeper lectures": "notebooks/deeper/*",
    "Manual": "docs/*\napi/*\nCHANGELOG",
    "Exercises": "exercises/*\nexercises/deeper/*",
    "Solutions": "solutions/*\nsolutions/deeper/*",
}


def fetch_mathjax(static: Path) -> None:
    """One script that draws formulas as SVG, with its fonts inside."""
    npm = shutil.which("npm") or sys.exit(
        "The site's formulas need MathJax, which npm fetches. Install Node.js."
    )
    static.mkdir()
    subprocess.run(
        [npm, "pack", "--silent", MATHJAX],
        cwd=static.parent,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    with tarfile.open(next(static.parent.glob("mathjax-*.tgz"))) as archive:
        for inside, name in {
            "es5/tex-svg-full.js": "mathjax.js",
            "LICENSE": "mathjax-licence.txt",
        }.items():
            (static / name).write_bytes(archive.extractfile(f"package/{inside}").read())  # type: ignore[union-attr]


def write_static_files(static: Path) -> None:
    """The script and the style sheet: the explorers' own, and then the site's."""
    for own, name in ("view.js", "site.js"), ("explorer.css", "site.css"):
        text = browser_file(own) + (SITE_FILES / name).read_text(encoding="utf-8")
        (static / name).write_text(text, encoding="utf-8")


def write_explorers(folder: Path) -> dict[str, str]:
    """Draw every explorer's frames, on all the cores. Returns the HTML of each."""
    shutil.rmtree(folder, ignore_errors=True)  # the frames of an earlier build
    with ProcessPoolExecutor() as pool:
        places = pool.map(write_explorer, explore.__all__, repeat(folder))
        return dict(zip(explore.__all__, places))


def with_sphinx_anchors(text: str) -> str:
    """JupyterLab's anchors keep a heading's capitals, and Sphinx's do not."""
    return LINKED_HEADING.sub(lambda link: link[0].lower(), text)


def prepare_notebook(path: Path, explorers: dict[str, str]) -> None:
    """Put each explorer in place of its still picture, and pass on the alt texts."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = with_sphinx_anchors(cell.source)
            detach_pictures(cell, path)
        call = EXPLORER_CALL.search(cell.source)
        if cell.cell_type == "code" and call:
            html = explorers[call[1]]
            if path.parent.name == "deeper":
                html = html.replace('"../explorers/', '"../../explorers/')
            data = {"text/html": html}
            cell.outputs = [nbformat.v4.new_output("display_data", data)]
        for output in cell.get("outputs", []):
            alt = output.get("metadata", {}).get("image/png", {}).get("alt")
            if alt:
                cell.metadata["mystnb"] = {"image": {"alt": alt}}
    nbformat.write(notebook, path)


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*")) / 1e6


def write_reference(folder: Path) -> None:
    folder.mkdir()
    for module in clfcourse, plots, explore:
        title = f"API: {module.__name__}"
        body = (
            f".. automodule:: {module.__name__}\n   :members:\n   :inherited-members: "
            "Exception, Warning\n"
        )
        for name in getattr(module, "PARTS", []):
            kind = "class" if name[0].isupper() else "function"
            body += f"\n.. auto{kind}:: {module.__name__}.{name}\n"
        (folder / f"{module.__name__}.rst").write_text(
            f"{title}\n{'=' * len(title)}\n\n{body}", encoding="utf-8"
        )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "site", nargs="?", type=Path, default=ROOT / "build" / "site", metavar="DIR"
    )
    site = parser.parse_args().site
    with TemporaryDirectory() as scratch:
        # The repository's own layout, so that its links hold.
        copy_course(source := Path(scratch, "source"))
        shutil.copytree(ROOT / "docs", source / "docs", dirs_exist_ok=True)
        glossary = with_sphinx_anchors((ROOT / GLOSSARY).read_text(encoding="utf-8"))
        (source / GLOSSARY).write_text(glossary, encoding="utf-8")
        shutil.copy(ROOT / "CHANGELOG.md", source)
        shutil.copy(ROOT / "tools" / "site_settings.py", source / "conf.py")
        trees = [
            f"```{{toctree}}\n:caption: {name}\n:glob:\n:hidden:\n{pages}\n```"
            for name, pages in SECTIONS.items()
        ]
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        (source / "index.md").write_text(
            "\n\n".join([readme, *trees]), encoding="utf-8"
        )
        write_reference(source / "api")
        fetch_mathjax(source / "_static")
        write_static_files(source / "_static")
        explorers = write_explorers(site / "explorers")
        for path in source.rglob("*.ipynb"):
            prepare_notebook(path, explorers)
        options = [
            "--fail-on-warning",
            "--quiet",
            "--doctree-dir",
            str(Path(scratch, "doctrees")),
        ]
        status = subprocess.call(
            [sys.executable, "-m", "sphinx", *options, str(source), str(site)],
            stdout=subprocess.DEVNULL,
        )
    if status:
        return status
    size = megabytes(site)
    if size > MOST_MEGABYTES:
        sys.exit(f"The site has {size:.0f} MB. Lower MOST_FRAMES in site_frames.py.")
    print(f"Open {site / 'index.html'} ({size:.0f} MB)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
