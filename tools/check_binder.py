"""Rehearse Binder without Docker.

    python tools/check_binder.py

It installs the Jupyter packages of repo2docker's image, at the versions frozen there,
replays the pip steps of its Dockerfile, runs a lecture, and ends with `pip check`.
"""

import re
import shlex
import shutil
import subprocess
import sys
import venv
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
LEFT_BEHIND = shutil.ignore_patterns(".*", "build", "dist", "__pycache__")
LECTURE = "notebooks/02_confusion_matrix.ipynb"

PIP_STEP = re.compile(r"^RUN \$\{KERNEL_PYTHON_PREFIX\}/bin/pip (.+)$", re.M)
# In conda's files: a package that the image asks for, and a frozen Python package.
ASKED_FOR = re.compile(r"^ *- *([\w-]+)==", re.M)
FROZEN = re.compile(r"/([\w.-]+)-([^-/]+)-py[^-/]+$", re.M)
NAMES_ON_PYPI = {
    "jupyterhub-singleuser": "jupyterhub",
    "python-fastjsonschema": "fastjsonschema",
}


def pip_steps(repository: Path, version: str) -> list[list[str]]:
    """The arguments of each call of pip in the Dockerfile."""
    dry_run = [sys.executable, "-m", "repo2docker", "--no-build", "--no-run"]
    said = subprocess.run(
        [*dry_run, str(repository)], capture_output=True, encoding="utf-8", check=True
    )
    steps = [shlex.split(step) for step in PIP_STEP.findall(said.stdout)]
    if not any("binder/requirements.txt" in step for step in steps):
        sys.exit("Binder would not install binder/requirements.txt.")
    if f"python={version}" not in said.stdout + said.stderr:
        sys.exit("Binder would not use the Python that binder/runtime.txt names.")
    return steps


def image_packages(version: str) -> tuple[list[str], list[str]]:
    """What the image for a Python asks for, and the pins of all its Python packages."""
    conda = files("repo2docker") / "buildpacks" / "conda"
    wishes = (conda / "environment.yml").read_text("utf-8")
    lock = (conda / f"environment.py-{version}-linux-64.lock").read_text("utf-8")
    names = [NAMES_ON_PYPI.get(name, name) for name in ASKED_FOR.findall(wishes)]
    frozen = {NAMES_ON_PYPI.get(name, name): at for name, at in FROZEN.findall(lock)}
    frozen.setdefault("jupyterhub", frozen["jupyterhub-base"])
    if "notebook" not in names or not frozen.keys() >= set(names):
        sys.exit(f"The files in {conda} have changed their form.")
    return ["pip", *names], [f"{name}=={at}" for name, at in frozen.items()]


def main() -> int:
    runtime = (ROOT / "binder" / "runtime.txt").read_text("utf-8")
    version = runtime.strip().removeprefix("python-")
    names, pins = image_packages(version)
    with TemporaryDirectory() as scratch:
        repository = Path(scratch, "repository")
        shutil.copytree(ROOT, repository, ignore=LEFT_BEHIND)
        steps = pip_steps(repository, version)
        (constraints := Path(scratch, "pins.txt")).write_text("\n".join(pins), "utf-8")
        venv.create(kernel := Path(scratch, "kernel"), with_pip=True)

        def run(module: str, *words: str | Path) -> None:
            command = [kernel / "bin" / "python", "-m", module, *words]
            if subprocess.call(command, cwd=repository):
                sys.exit(f"On Binder, this would fail: {module} {words[0]}")

        run("pip", "install", "--quiet", "--no-compile", "-c", constraints, *names)
        for step in steps:
            run("pip", *step, "--quiet", "--no-compile")
        nbval = ["--override-ini=addopts=", "--nbval", "--nbval-current-env"]
        run("pytest", LECTURE, "--quiet", *nbval)
        run("pip", "check")
    return 0


if __name__ == "__main__":
    sys.exit(main())
