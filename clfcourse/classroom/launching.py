"""Opening JupyterLab on a copy of the course."""

import os
import sys
import sysconfig
from pathlib import Path

from ..practice.progress import progress

PROGRESS_PAGE = "your_progress.md"
FILES = "clfcourse.classroom.progress_page.WithProgressPage"
KERNELS = "clfcourse.classroom.kernels.WithImports"


def lab_command(folder: Path, options: list[str]) -> list[str]:
    """The command that opens JupyterLab, with its uses of the network switched off.

    A new student sees the plan's first lecture, and a returning one the progress page.
    """
    found = progress(folder)
    first_page = PROGRESS_PAGE if found.is_started else found.plan.lectures[0].files[0]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a container
    # Named outright, so that it is no login shell, which would set PATH anew.
    terminal = {"shell_command": [os.environ.get("SHELL") or "sh"]}
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{first_page}",
        f"--ServerApp.contents_manager_class={FILES}",
        f"--ServerApp.kernel_manager_class={KERNELS}",
        *([] if os.name == "nt" else [f"--ServerApp.terminado_settings={terminal}"]),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *(["--allow-root"] if is_root else []),
        *options,
    ]


def lab_environment() -> dict[str, str]:
    """This environment, with `clfcourse` and its Python first on the PATH."""
    folders = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    return os.environ | {"PATH": os.pathsep.join(folders)}
