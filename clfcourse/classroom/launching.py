"""Opening JupyterLab on a copy of the course."""

import os
import sys
from pathlib import Path

FIRST_LESSON = "notebooks/00_start_here.ipynb"


def lab_command(folder: Path, options: list[str]) -> list[str]:
    """The command that opens JupyterLab on the first lesson.

    JupyterLab's uses of the network are switched off.
    """
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a container
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *(["--allow-root"] if is_root else []),
        *options,
    ]
