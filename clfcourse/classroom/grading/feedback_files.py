"""The files of feedback: two for each submission, and a zip for Moodle."""

import io
import re
from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

from .feedback_text import HEAD, MARKDOWN_TITLE, SIGNATURE, as_markdown, as_page
from .marks import Marks
from .results import Results
from .rosters import MOODLE

ENDINGS = (".md", ".html")
MOST_FOLDERS = 3
DEVICE_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def safe_name(name: str) -> str:
    """A name from a zip, made harmless as one part of a path on any system."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name).rstrip(". ")
    name = normalize("NFC", name)  # on macOS, both spellings of é name the same file
    if DEVICE_ON_WINDOWS.match(name):
        name = f"_{name}"
    return encoded(name)[:200].decode("utf-8", "ignore") or "_"


def safe_path(places: Sequence[str]) -> PurePosixPath:
    """Of folders that are nested very deeply, only the outer ones are kept."""
    kept = [*places[:-1][:MOST_FOLDERS], places[-1]]
    return PurePosixPath(*map(safe_name, kept))


def feedback_files(marks: Sequence[Marks]) -> dict[PurePosixPath, bytes]:
    """Two files for each submission, in folders that mirror those that it was in."""
    folders = [one.submission.places[:-1] for one in marks]
    shared = takewhile(lambda level: len(set(level)) == 1, zip(*folders))
    n_shared = len(list(shared))
    paths = [safe_path(one.submission.places[n_shared:]) for one in marks]
    folder_names = {str(folder).casefold() for path in paths for folder in path.parents}
    taken = {name.rpartition(".")[0] for name in folder_names if name.endswith(ENDINGS)}
    files = {}
    for one, path in zip(marks, paths):
        names = (f"{path} ({n})" if n > 1 else str(path) for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        files[PurePosixPath(f"{name}.md")] = encoded(as_markdown(one))
        files[PurePosixPath(f"{name}.html")] = encoded(as_page([one]))
    return files


def moodle_zip(results: Results) -> bytes | None:
    """A page for each student, in a folder with the name that Moodle looks for."""
    if results.roster is None or results.roster.platform != MOODLE:
        return None  # only the roster tells a student's id from a group's
    pages = {}
    for student in results.students:
        name = safe_name(student.name).replace("_", " ")  # Moodle splits at each _
        folder = f"{name}_{student.id}_assignsubmission_file_"
        pages[f"{folder}/feedback.html"] = as_page(results.by_student[student.id])
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.comment = SIGNATURE.encode()
        for name, page in pages.items():
            archive.writestr(ZipInfo(name), encoded(page), ZIP_DEFLATED)
    return content.getvalue()


def is_feedback(path: Path) -> bool:
    """Whether a file is feedback that some version of the course wrote."""
    if path.suffix == ".zip":
        if not is_zipfile(path):
            return False
        with ZipFile(path) as archive:
            return archive.comment == SIGNATURE.encode()
    with path.open(encoding="utf-8", errors="replace") as file:
        start = file.read(1000)
    if path.suffix == ".md":
        return bool(MARKDOWN_TITLE.match(start))
    return start.startswith(HEAD)
