"""Rehearse Colab: its versions of the Jupyter packages, in a new environment.

    python tools/check_colab.py

It installs the course as the README says, runs a lesson, an exercise notebook and
every explorer, and uploads a file. Colab's own page cannot be run here.
"""

import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
COLAB = [
    "ipywidgets==7.7.1",
    "ipykernel==6.17.1",
    "jupyter_client==7.4.9",
    "ipython==7.34.0",
]
NOTEBOOKS = ["notebooks/00_start_here.ipynb", "solutions/02_confusion_matrix.ipynb"]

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
form.boxes[0].value = str(form.problem.answers[0])
form.check()
assert "right" in form._verdicts[0].value

lab = cc.data_lab()
content = memoryview(b"x,y\n1,a\n2,b\n")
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

notebooks = [nbformat.read(path, as_version=4) for path in sys.argv[2:]]
notebooks[0].cells.append(nbformat.v4.new_code_cell(sys.argv[1]))
for notebook in notebooks:
    NotebookClient(notebook, timeout=600).execute()
"""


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
        paths = [str(ROOT / notebook) for notebook in NOTEBOOKS]
        status = subprocess.call([python, "-c", RUN, CHECKS, *paths], cwd=scratch)
    if status == 0:
        print("The course runs on Colab's versions.")
    return status


if __name__ == "__main__":
    sys.exit(main())
