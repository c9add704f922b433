"""Updating a git clone of the course, in which `git pull` would stop at a conflict.

No file that the student has changed is touched here, so this can be interrupted, and
run again, at any point.
"""

import io
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

from ...support.arguments import require
from ...syllabus.lectures import FOLDERS, lectures
from ..copying import GLOSSARY, Course
from ..files import write_whole

UPSTREAM = "@{upstream}"


def is_clone(folder: Path) -> bool:
    has_library = (folder / "clfcourse" / "__init__.py").is_file()
    return has_library and (folder / ".git").exists()


def git(folder: Path, *words: str, given: str = "") -> bytes:
    require(shutil.which("git"), f"{folder} is a git clone, but git is not installed.")
    command = ["git", "-c", "core.quotepath=off", *words]
    done = subprocess.run(
        command, cwd=folder, input=given.encode(), capture_output=True
    )
    reason = done.stderr.decode(errors="replace").strip()
    require(done.returncode == 0, f"git {words[0]} failed in {folder}: {reason}")
    return done.stdout


def lines_from_git(folder: Path, *words: str, given: str = "") -> list[str]:
    return git(folder, *words, given=given).decode().splitlines()


def count_commits(folder: Path, between: str) -> int:
    return int(git(folder, "rev-list", "--count", between))


def is_behind(folder: Path) -> bool:
    """Whether git already knows of newer commits. It does not use the network."""
    try:
        return count_commits(folder, f"HEAD..{UPSTREAM}") > 0
    except ValueError:  # there is no git, or the clone follows no branch
        return False


def is_in_course(name: str) -> bool:
    is_notebook = name.partition("/")[0] in FOLDERS and name.endswith(".ipynb")
    return is_notebook or name == GLOSSARY


def pull(folder: Path) -> tuple[Course, list[str]]:
    """Fetch the newest version, and bring in all of it but the course's notebooks.

    Returns those notebooks, and a line to say about each thing that was done.
    """
    git(folder, "fetch", "--quiet")
    with ZipFile(io.BytesIO(git(folder, "archive", "--format=zip", UPSTREAM))) as tree:
        names = [name for name in tree.namelist() if not name.endswith("/")]
        newest = {name: tree.read(name) for name in names}
    course = {name: newest[name] for name in newest if is_in_course(name)}
    if not is_behind(folder):
        return course, []

    ever_published = published_versions(folder)
    others = sorted({name for name, _ in ever_published if not is_in_course(name)})
    present = [name for name in others if (folder / name).is_file()]
    listing = "".join(f"{name}\n" for name in present)
    versions = lines_from_git(folder, "hash-object", "--stdin-paths", given=listing)
    edited = {name for name, _ in set(zip(present, versions)) - ever_published}

    for name in others:
        if name not in edited:
            bring_in(folder / name, newest.get(name))
    lectures.cache_clear()  # they may just have been replaced
    lines = ["The library and the manual are now the newest."]
    lines += [f"{name}: you have changed it, so it is left." for name in sorted(edited)]
    if count_commits(folder, f"{UPSTREAM}..HEAD") == 0:
        git(folder, "reset", "--quiet", "--mixed", UPSTREAM)  # this changes no file
    else:
        lines.append("Your own commits stay. The update is not committed.")
    return course, lines


def published_versions(folder: Path) -> set[tuple[str, str]]:
    """Each file's name, with git's hash of each content that it has ever had."""
    options = ["--format=", "--raw", "--no-abbrev", "--no-renames", "--root", "-m"]
    versions = set()
    for line in filter(None, lines_from_git(folder, "log", *options, UPSTREAM)):
        details, name = line.split("\t", maxsplit=1)
        versions.add((name, details.split()[3]))  # the hash after the change
    return versions


def bring_in(path: Path, content: bytes | None) -> None:
    """None means that the file is no longer a part of the project."""
    if content is None:
        if path.is_file():
            path.unlink()
    elif not path.is_file() or path.read_bytes() != content:
        write_whole(path, content)
