"""Rehearse Binder without Docker.

Replay the pip steps of repo2docker's Dockerfile, and run a lesson there.

python tools/check_binder.py
"""

import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PIP_STEP = re.compile(r"^RUN \$\{KERNEL_PYTHON_PREFIX\}/bin/pip (.+)$", re.M)
LEFT_BEHIND = shutil.ignore_patterns(".*", "build", "dist", "__pycache__")


def main() -> int:
    with TemporaryDirectory() as scratch:
        repository = Path(scratch, "repository")
        python = Path(scratch, "kernel", "bin", "python")
        shutil.copytree(ROOT, repository, ignore=LEFT_BEHIND)
        dry_run = [
            sys.executable,
            "-m",
            "repo2docker",
            "--no-build",
            "--no-run",
            str(repository),
        ]
        said = subprocess.run(dry_run, capture_output=True, text=True, check=True)
        steps = PIP_STEP.findall(said.stdout)
        if not any("requirements.txt" in step for step in steps):
            sys.exit("Binder would not install requirements.txt.")
        if (ROOT / "runtime.txt").read_text().strip().replace(
            "-", "="
        ) not in said.stdout + said.stderr:
            sys.exit("Binder would not use the Python that runtime.txt names.")
        venv.create(python.parents[1], with_pip=True)
        for step in steps:
            subprocess.run(
                [python, "-m", "pip", "--quiet", *shlex.split(step)],
                cwd=repository,
                check=True,
            )
        lesson = [
            "--override-ini=addopts=",
            "--nbval",
            "--nbval-current-env",
            "notebooks/02_confusion_matrix.ipynb",
        ]
        return subprocess.call(
            [python, "-m", "pytest", "--quiet", *lesson], cwd=repository
        )


if __name__ == "__main__":
    sys.exit(main())
