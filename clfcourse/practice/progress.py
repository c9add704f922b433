"""What a student has finished, read from the verdicts in the saved notebooks.

Nothing is run and nothing is written. So an answer counts once it has been checked
and its notebook has been saved.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from os.path import relpath
from pathlib import Path
from urllib.parse import quote

from ..support.arguments import require
from ..syllabus.lectures import Lecture, course_around, lectures
from ..syllabus.plans import Plan, plan_of
from . import bank
from .feedback import CORRECT, NOT_ATTEMPTED, WRONG, code
from .saved import Saved, read_saved

DEFAULT_FOLDER = "classification-course"  # where `clfcourse lab` puts the course
FROM_WORST = [NOT_ATTEMPTED, WRONG, CORRECT]
ADVICE = (
    "In a notebook that you open again, choose *Run → Run All Above Selected Cell* "
    "before you use your earlier answers. An answer counts once you have checked it "
    "and saved the notebook."
)


@dataclass(frozen=True)
class Sheet:
    """The ids of one lecture's exercises, by their state, and how to go on."""

    name: str
    right: list[str]
    wrong: list[str]
    untried: list[str]
    next_id: str  # the first that is not right; "" if all are
    path: Path | None  # the student's notebook, if there is one
    next_cell: str
    saved_at: float
    lecture_path: Path | None

    @property
    def title(self) -> str:
        return lectures()[self.name].label

    @property
    def is_started(self) -> bool:
        return bool(self.right or self.wrong)

    @property
    def lecture_to_read(self) -> Path | None:
        """A student who has not begun a sheet goes to its lecture first."""
        return None if self.is_started else self.lecture_path

    @property
    def drills(self) -> list[str]:
        """The kinds of drill that practise what went wrong."""
        exercises = bank.exercises_of(self.name)
        kinds = [exercises[id].drill for id in self.wrong]
        return list(dict.fromkeys(filter(None, kinds)))


@dataclass(frozen=True, repr=False)
class Progress:
    """A Sheet for each lecture of the plan. Links start from the folder `seen_from`.

    `renewal` says how to see newer counts.
    """

    plan: Plan
    sheets: dict[str, Sheet]
    notes: list[str]
    seen_from: Path
    renewal: str = "run this cell again"

    @property
    def is_started(self) -> bool:
        return any(sheet.is_started for sheet in self.sheets.values())

    @property
    def next_sheet(self) -> Sheet | None:
        """The first unfinished sheet, counting from the one that was last worked on.

        A choice counts only once the student has begun it.
        """
        sheets = [
            sheet
            for sheet in self.sheets.values()
            if sheet.is_started or sheet.name not in self.plan.choices
        ]
        started = [sheet for sheet in sheets if sheet.is_started] or sheets[:1]
        latest = max(reversed(started), key=lambda sheet: sheet.saved_at)
        start = sheets.index(latest)
        for sheet in sheets[start:] + sheets[:start]:
            if sheet.next_id and sheet.path:
                return sheet
        return None

    def _groups(self) -> Iterator[tuple[str, list[Sheet]]]:
        for heading, is_choice in ("Lecture", False), ("If you choose", True):
            names = [n for n in self.sheets if (n in self.plan.choices) == is_choice]
            if names:
                yield heading, [self.sheets[name] for name in names]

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

    def _lecture_link(self, sheet: Sheet, text: str) -> str:
        if sheet.lecture_path is None:
            return text
        return f"[{text}]({quote(self._address(sheet.lecture_path))})"

    def _link(self, sheet: Sheet, text: str) -> str:
        """To the next exercise, or to the top of a sheet that has not been begun."""
        if sheet.path is None:
            return "no notebook"
        cell = sheet.next_cell if sheet.is_started else ""
        place = f"#cell-id={quote(cell)}" if cell else ""
        return f"[{text}]({quote(self._address(sheet.path))}{place})"

    def _row(self, sheet: Sheet) -> str:
        cells = [
            self._lecture_link(sheet, sheet.title),
            str(len(sheet.right)),
            ", ".join(sheet.wrong) or "none",
            str(len(sheet.untried)),
            self._link(sheet, sheet.next_id) if sheet.next_id else "✓ finished",
            ", ".join(f'`cc.drill_form("{kind}")`' for kind in sheet.drills),
        ]
        return f"| {' | '.join(cells)} |"

    def _repr_markdown_(self) -> str:
        paragraphs = ["# Your progress"]
        paragraphs += [code(self.plan.title)] if self.plan.title else []
        paragraphs.append(f"{self._total()} To renew these counts, {self.renewal}.")
        if sheet := self.next_sheet:
            step = self._link(sheet, f"exercise {sheet.next_id}")
            if sheet.lecture_to_read:
                lecture = self._lecture_link(sheet, f"lecture {sheet.title}")
                step = f"{lecture}, and then {step}"
            paragraphs.append(f"**Go on with {step}.**")
        paragraphs.append(ADVICE)
        for heading, sheets in self._groups():
            head = [
                f"| {heading} | Right | Wrong | Untried | Go on with | Your drills |",
                "|:--|--:|:--|--:|:--|:--|",
            ]
            paragraphs.append("\n".join([*head, *map(self._row, sheets)]))
        return "\n\n".join([*paragraphs, *map(code, self.notes)])

    def __repr__(self) -> str:
        lines = [self.plan.title, ""] if self.plan.title else []
        for heading, sheets in self._groups():
            lines += [f"{heading:36} right wrong untried", *map(text_row, sheets), ""]
        lines += [self._total(), *self.notes]
        if (sheet := self.next_sheet) and sheet.path:
            step = f"{sheet.next_id}, in {self._address(sheet.path)}"
            if lecture := sheet.lecture_to_read:
                step = f"{self._address(lecture)}, and then {step}"
            lines.append(f"Go on with {step}")
        return "\n".join(lines)


def text_row(sheet: Sheet) -> str:
    counts = f"{len(sheet.right):5} {len(sheet.wrong):5} {len(sheet.untried):7}"
    mend = f"  wrong: {', '.join(sheet.wrong)}" if sheet.wrong else ""
    drills = f"; drills: {', '.join(sheet.drills)}" if sheet.drills else ""
    return f"{sheet.title.replace(' ·', ''):36} {counts}{mend}{drills}"


def progress(folder: str | PathLike[str] | None = None) -> Progress:
    """For each lecture of the plan, which exercises are right, wrong and untried.

    `folder` is the course's folder, or its `exercises`. By default it is the course
    in which you are working. `.sheets["02"]` has the lists `right`, `wrong` and
    `untried`. If a notebook has been copied, an exercise's best verdict counts.
    """
    exercises = exercises_folder(folder)
    course = exercises.parent if exercises.name == "exercises" else exercises
    plan = plan_of(course)
    notebooks = []
    notes = plan.gaps()
    for path in notebooks_in(exercises):
        try:
            notebooks.append(read_saved(path))
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            notes.append(f"{path.name} cannot be read as a notebook: {error}")
    sheets = {own.name: sheet_from(own, notebooks, course) for own in plan.lectures}
    return Progress(plan, sheets, notes, seen_from=Path.cwd())


def notebooks_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("[!.]*.ipynb"), *folder.glob("deeper/[!.]*.ipynb")])


def exercises_folder(folder: str | PathLike[str] | None) -> Path:
    if folder is None:
        here = Path.cwd()
        places = [(course_around(here) or here / DEFAULT_FOLDER) / "exercises"]
    else:
        here = Path(folder).expanduser().absolute()
        require(here.is_dir(), f"There is no folder {here}.")
        places = [here / "exercises", here]
    found = [place for place in places if notebooks_in(place)]
    require(
        found, f"There are no exercise notebooks in {here}. Name the course's folder."
    )
    return found[0]


def sheet_from(lecture: Lecture, notebooks: list[Saved], course: Path) -> Sheet:
    ids = list(bank.exercises_of(lecture.name))
    own = [one for one in notebooks if set(ids) & {*one.statuses, *one.cell_ids}]
    by_status: dict[str, list[str]] = {status: [] for status in FROM_WORST}
    for id in ids:
        statuses = [one.statuses.get(id, NOT_ATTEMPTED) for one in own]
        best = max(statuses, key=FROM_WORST.index, default=NOT_ATTEMPTED)
        by_status[best].append(id)

    def fullness(one: Saved) -> tuple[int, bool]:
        return len(one.statuses.keys() & ids), one.path.stem == lecture.stem

    next_id = next((id for id in ids if id not in by_status[CORRECT]), "")
    fullest = max(own, key=fullness, default=None)
    lecture_path = course / lecture.file("notebooks")
    return Sheet(
        lecture.name,
        right=by_status[CORRECT],
        wrong=by_status[WRONG],
        untried=by_status[NOT_ATTEMPTED],
        next_id=next_id,
        path=fullest.path if fullest else None,
        next_cell=fullest.cell_ids.get(next_id, "") if fullest else "",
        saved_at=fullest.path.stat().st_mtime if fullest else 0,
        lecture_path=lecture_path if lecture_path.exists() else None,
    )
