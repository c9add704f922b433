"""What a student has finished, read from the verdicts in the saved notebooks.

Nothing is run and nothing is written. So an answer counts once it has been checked
and its notebook has been saved.
"""

from dataclasses import dataclass
from os import PathLike
from os.path import relpath
from pathlib import Path
from urllib.parse import quote

from ..support.arguments import require
from . import bank
from .feedback import CORRECT, NOT_ATTEMPTED, WRONG, code
from .saved import Saved, read_saved

DEFAULT_FOLDER = "classification-course"  # where `clfcourse lab` puts the course
FROM_WORST = [NOT_ATTEMPTED, WRONG, CORRECT]


@dataclass(frozen=True)
class Sheet:
    """The ids of one notebook's exercises, by their state, and how to go on."""

    name: str
    right: list[str]
    wrong: list[str]
    untried: list[str]
    next_id: str  # the first that is not right; "" if all are
    path: Path | None  # the student's notebook, if there is one
    next_cell: str
    saved_at: float

    @property
    def title(self) -> str:
        return self.name.removesuffix(".ipynb").replace("_", " ")

    @property
    def is_started(self) -> bool:
        return bool(self.right or self.wrong)

    @property
    def drills(self) -> list[str]:
        """The kinds of drill that practise what went wrong."""
        exercises = bank.exercises_of(self.name)
        kinds = [exercises[id].drill for id in self.wrong]
        return list(dict.fromkeys(filter(None, kinds)))


@dataclass(frozen=True, repr=False)
class Progress:
    """A Sheet for each lesson and build. Links start from the folder `seen_from`."""

    sheets: dict[str, Sheet]
    notes: list[str]
    seen_from: Path

    @property
    def is_started(self) -> bool:
        return any(sheet.is_started for sheet in self.sheets.values())

    @property
    def next_sheet(self) -> Sheet | None:
        """The first unfinished sheet, counting from the one that was last worked on."""
        sheets = list(self.sheets.values())
        started = [sheet for sheet in sheets if sheet.is_started] or sheets[:1]
        latest = max(reversed(started), key=lambda sheet: sheet.saved_at)
        start = sheets.index(latest)
        for sheet in sheets[start:] + sheets[:start]:
            if sheet.next_id and sheet.path:
                return sheet
        return None

    def _total(self) -> str:
        sheets = self.sheets.values()
        right = sum(len(sheet.right) for sheet in sheets)
        wrong = sum(len(sheet.wrong) for sheet in sheets)
        untried = sum(len(sheet.untried) for sheet in sheets)
        return f"Exercises: {right} right, {wrong} wrong, {untried} untried."

    def _address(self, path: Path) -> str:
        try:
            return Path(relpath(path, self.seen_from)).as_posix()
        except ValueError:  # on Windows, no relative path leads to another drive
            return path.as_posix()

    def _link(self, sheet: Sheet, text: str) -> str:
        if sheet.path is None:
            return "no notebook"
        place = f"#cell-id={quote(sheet.next_cell)}" if sheet.next_cell else ""
        return f"[{text}]({quote(self._address(sheet.path))}{place})"

    def _repr_markdown_(self) -> str:
        lines = ["# Your progress", "", self._total(), ""]
        if sheet := self.next_sheet:
            link = self._link(sheet, f"exercise {sheet.next_id}")
            lines += [f"**Go on with {link}.**", ""]
        lines += [
            "| Notebook | Right | Wrong | Untried | Go on with | Drills for you |",
            "|:--|--:|:--|--:|:--|:--|",
        ]
        for sheet in self.sheets.values():
            cells = [
                sheet.title,
                str(len(sheet.right)),
                ", ".join(sheet.wrong) or "none",
                str(len(sheet.untried)),
                self._link(sheet, sheet.next_id) if sheet.next_id else "✓ finished",
                ", ".join(f'`cc.drill_form("{kind}")`' for kind in sheet.drills),
            ]
            lines.append(f"| {' | '.join(cells)} |")
        lines += [
            "",
            "An answer counts once you have checked it and saved the notebook.",
        ]
        return "\n".join(lines) + "".join(f"\n\n{code(note)}" for note in self.notes)

    def __repr__(self) -> str:
        lines = [f"{'':28} right wrong untried"]
        for sheet in self.sheets.values():
            counts = f"{len(sheet.right):5} {len(sheet.wrong):5} {len(sheet.untried):7}"
            mend = f"  wrong: {', '.join(sheet.wrong)}" if sheet.wrong else ""
            drills = f"; drills: {', '.join(sheet.drills)}" if sheet.drills else ""
            lines.append(f"{sheet.title:28} {counts}{mend}{drills}")
        lines += ["", self._total(), *self.notes]
        if (going := self.next_sheet) and going.path:
            lines.append(f"Go on with {going.next_id}, in {self._address(going.path)}")
        return "\n".join(lines)


def progress(folder: str | PathLike[str] | None = None) -> Progress:
    """For each lesson, which exercises are right, wrong and untried.

    `folder` is the course's folder, or its `exercises`. By default it is the course
    in which you are working. `.sheets["02"]` has the lists `right`, `wrong` and
    `untried`. If a notebook has been copied, an exercise's best verdict counts.
    """
    notebooks = []
    notes = []
    for path in sorted(exercises_folder(folder).glob("[!.]*.ipynb")):
        try:
            notebooks.append(read_saved(path))
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            notes.append(f"{path.name} cannot be read as a notebook: {error}")
    sheets = {name: sheet_from(name, notebooks) for name in bank.sheets()}
    return Progress(sheets, notes, seen_from=Path.cwd())


def exercises_folder(folder: str | PathLike[str] | None) -> Path:
    if folder is None:
        here = Path.cwd()
        courses = [here, here.parent, here / DEFAULT_FOLDER]
        places = [course / "exercises" for course in courses]
    else:
        here = Path(folder).expanduser().absolute()
        require(here.is_dir(), f"There is no folder {here}.")
        places = [here / "exercises", here]
    found = [place for place in places if any(place.glob("*.ipynb"))]
    require(
        found, f"There are no exercise notebooks in {here}. Name the course's folder."
    )
    return found[0]


def sheet_from(name: str, notebooks: list[Saved]) -> Sheet:
    ids = list(bank.exercises_of(name))
    own = [one for one in notebooks if set(ids) & {*one.statuses, *one.cell_ids}]
    by_status: dict[str, list[str]] = {status: [] for status in FROM_WORST}
    for id in ids:
        statuses = [one.statuses.get(id, NOT_ATTEMPTED) for one in own]
        best = max(statuses, key=FROM_WORST.index, default=NOT_ATTEMPTED)
        by_status[best].append(id)

    next_id = next((id for id in ids if id not in by_status[CORRECT]), "")
    fullest = max(own, key=lambda one: len(one.statuses), default=None)
    return Sheet(
        name,
        right=by_status[CORRECT],
        wrong=by_status[WRONG],
        untried=by_status[NOT_ATTEMPTED],
        next_id=next_id,
        path=fullest.path if fullest else None,
        next_cell=fullest.cell_ids.get(next_id, "") if fullest else "",
        saved_at=fullest.path.stat().st_mtime if fullest else 0,
    )
