"""Build the course into a static site that works offline.

    python tools/build_site.py [DIR]

The site holds the lessons, the exercises, the docs and the API reference. DIR is
build/site by default. The build needs the `site` extra, and npm to fetch MathJax. A
warning fails the build.
"""

import argparse
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import clfcourse
from clfcourse import explore, plots
from clfcourse.classroom.copying import copy_course

ROOT = Path(__file__).resolve().parent.parent
MATHJAX = "mathjax@3.2.2"
SECTIONS = {
    "Lessons": "notebooks/*",
    "Manual": "docs/*\napi/*",
    "Exercises": "exercises/*",
    "Solutions": "solutions/*",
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


def write_reference(folder: Path) -> None:
    folder.mkdir()
    for module in clfcourse, plots, explore:
        title = f"API: {module.__name__}"
        body = (
            f".. automodule:: {module.__name__}\n   :members:\n   :inherited-members: "
            "Exception, Warning\n"
        )
        (folder / f"{module.__name__}.rst").write_text(
            f"{title}\n{'=' * len(title)}\n\n{body}"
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
        shutil.copytree(ROOT / "docs", source / "docs")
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
    if not status:
        print(f"Open {site / 'index.html'}")
    return status


if __name__ == "__main__":
    sys.exit(main())
