"""What the grader asks of the process that runs the notebooks."""

from typing import NamedTuple

TIME_OF_A_CHECK = 3  # limits: one each for the answer, its diagnosis and the rest


class Key(NamedTuple):
    """Where the exercises come from: a sheet of the course, or else a master's code."""

    sheet: str
    cells: dict[int, str]  # the code of the master, or of the blank sheet
    shown: dict[int, str]  # what students would see of a master's cells, if not hidden


class Job(NamedTuple):
    """One run of one notebook."""

    cells: dict[int, str]
    ids: list[str]
    imports: str  # they run first, in case that the student has deleted them
    blanks: frozenset[str]  # the answer cells before they are filled in
    seconds: float
    skipped: dict[str, str]  # the steps that stopped an earlier run, and what each did
    shares_modules: bool  # with the master. If not, it imports its own, as at home.


def too_slow(seconds: float) -> str:
    return f"did not finish in {seconds:g} s"
