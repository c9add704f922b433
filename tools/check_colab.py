"""Rehearse Colab: its versions of Jupyter, NumPy and the rest, in a new environment.

    python tools/check_colab.py

It installs the course as the README says, runs every lecture, one sheet of solutions
and every explorer, and uploads a file.
Colab's own page cannot be run here.
"""

import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from clfcourse.syllabus.lectures import lectures

ROOT = Path(__file__).resolve().parent.parent
# From pip-freeze.txt in github.com/googlecolab/backend-info
COLAB = [
    "anywidget==0.9.21",
    "ipywidgets==7.7.1",
    "ipykernel==6.17.1",
    "jupyter_client==7.4.9",
    "ipython==7.34.0",
    "matplotlib==3.10.0",
    "numpy==2.1.3",
    "pandas==2.2.3",
    "scikit-learn==1.6.1",
    "scipy==1.16.3",
]
SHEET = ROOT / "solutions" / "02_confusion_matrix.ipynb"

# This runs in a kernel of the new environment.
CHECKS = r"""
import ipywidgets
import clfcourse as cc
from clfcourse import explore

assert ipywidgets.__version__ == "7.7.1"
for name in explore.__all__:
    shown, _ = get_ipython().display_formatter.format(getattr(explore, name)())
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(shown), name

explorer = explore.new_penguin()
first = explorer.caption
press = {"action": "press", "tool": "", "place": [0.5, 0.2], "ticket": 1}
explorer._handle_custom_msg(press, [])
assert explorer.caption != first

form = cc.drill_form("roc", seed=1)
shown, _ = get_ipython().display_formatter.format(form)
assert {"text/html", "application/vnd.jupyter.widget-view+json"} <= set(shown)
form.boxes[0].value = str(form.problem.answers[0])
form.check()
assert "right" in form._verdicts[0].value

lab = cc.data_lab()
content = memoryview(b"x,y\nu,a\nv,b\n")
upload = {"name": "mine.csv", "size": len(content), "start": 0, "ticket": 1}
lab.controls["upload"]._handle_custom_msg(upload, [content])
assert "Read 2 records" in lab.panes["preview"].value
lab.controls["header"].value = False
assert "Read 3 records" in lab.panes["preview"].value
"""

RUN = """
import sys
import nbformat
from nbclient import NotebookClient

NotebookClient(nbformat.read(sys.argv[1], as_version=4), timeout=600).execute()
"""


def failure_of(notebook: Path, python: str) -> str:
    """Run a notebook alone in an empty folder, as Colab does. Returns its error."""
    with TemporaryDirectory() as folder:
        run = subprocess.run(
            [python, "-c", RUN, notebook],
            cwd=folder,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            capture_output=True,
            text=True,
        )
    return f"{notebook.name} failed:\n{run.stderr[-1500:]}" if run.returncode else ""


def main() -> int:
    with TemporaryDirectory() as scratch:
        venv.create(Path(scratch, "colab"), with_pip=True)
        scripts = "Scripts" if sys.platform == "win32" else "bin"
        python = str(Path(scratch, "colab", scripts, "python"))
        install = [python, "-m", "pip", "install", "--quiet"]
        subprocess.run([*install, *COLAB, "nbclient"], check=True)
        subprocess.run([*install, str(ROOT)], check=True)

        freeze = subprocess.check_output([python, "-m", "pip", "freeze"], text=True)
        replaced = [pin for pin in COLAB if pin not in freeze.split()]
        if replaced:
            sys.exit(f"Installing the course replaced {', '.join(replaced)}.")
        checks = Path(scratch, "widgets.ipynb")
        nbformat.write(new_notebook(cells=[new_code_cell(CHECKS)]), checks)
        taught = [lecture for lecture in lectures().values() if not lecture.is_build]
        notebooks = [checks, SHEET, *(ROOT / one.file("notebooks") for one in taught)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            failures = list(
                filter(None, pool.map(failure_of, notebooks, repeat(python)))
            )
    print("\n".join(failures) or "The course runs on Colab's versions.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
