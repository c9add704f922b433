"""Set the course up in .venv, then open it, test it, or run one of its commands.

python start.py            open JupyterLab; options such as --no-browser are passed on
python start.py test       run all but the slow tests; options are passed on to pytest
python start.py COMMAND    run `clfcourse COMMAND`, such as progress, update or grade
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: object) -> int:
    return subprocess.call([str(word) for word in command], cwd=ROOT)


def install(name: str, *extras: str) -> None:
    """Install the requirements, unless the same ones were fully installed before."""
    wanted = b"".join(
        (ROOT / file).read_bytes() for file in ("requirements.txt", "pyproject.toml")
    ) + bytes(ROOT)
    receipt = VENV / f"installed-{name}"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}. This takes a few minutes, once.", flush=True)
    if run(sys.executable, "-m", "venv", VENV):
        sys.exit(
            "Could not make a virtual environment. On Debian or Ubuntu, install "
            "python3-venv and try again."
        )
    if run(
        PYTHON, "-m", "pip", "install", "--quiet", "-r", "requirements.txt", *extras
    ):
        sys.exit(
            "The installation failed; pip's reason is above. Check your connection, "
            "then try again."
        )
    # pip compiles all that it installs, but for the course itself.
    run(PYTHON, "-m", "compileall", "-q", "clfcourse")
    receipt.write_bytes(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "The course needs Python 3.11 or later, and this is "
            f"{sys.version.split()[0]}."
        )
    options = sys.argv[1:]
    if options[:1] == ["test"]:
        install("tests", "-e", ".[test]")
        return run(
            PYTHON,
            "-m",
            "pytest",
            "--numprocesses=auto",
            "--maxprocesses=4",
            "-m",
            "not slow",  # a later -m takes its place
            *options[1:],
        )
    if options[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    install("course")
    if not options or (options[0].startswith("-") and options[0] != "--version"):
        options = ["lab", str(ROOT), *options]
    # In the caller's own folder, so that the paths in a command mean what was typed.
    command = subprocess.Popen([PYTHON, "-m", "clfcourse", *options])
    # Ctrl+C reaches the command itself. JupyterLab, for one, asks before it stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: command.terminate())
    return command.wait()


if __name__ == "__main__":
    sys.exit(main())
