"""`clfcourse grade`, from its arguments to its exit status."""

from argparse import Namespace
from collections import Counter
from pathlib import Path

from ...support.arguments import check_number, check_whole, require
from .assignments import Assignment, of_master, of_sheet
from .companions import with_companions
from .marking import grade_all
from .owners import with_owners
from .recognising import sheet_in
from .report import report
from .results import Results
from .rosters import read_roster
from .saving import Destination
from .submissions import Submission, find_submissions

DEFAULT_GRADEBOOK = Path("marks.csv")  # a roster needs one


def run(args: Namespace) -> int:
    check_number("--timeout", args.timeout, ends="(]")
    check_whole("--jobs", args.jobs)
    require(
        args.roster or (args.column is None and args.out_of is None),
        "--column and --out-of are about a roster. Name one with --roster.",
    )
    roster = read_roster(args.roster, args.column, args.out_of) if args.roster else None
    path = args.csv or (DEFAULT_GRADEBOOK if roster else None)
    destination = Destination(path) if path else None
    if destination:
        destination.check(args.roster)

    master = of_master(args.key) if args.key else None
    for remark in master.remarks if master else []:
        print(remark)
    lecturers = {file.resolve() for file in lecturers_files(args, master)}

    def is_ours(file: Path) -> bool:
        is_written = destination is not None and destination.holds(file)
        return is_written or file.resolve() in lecturers

    found = find_submissions(args.paths, is_ours)
    submissions = with_companions(with_owners(found, roster))
    wanted = master or assignment_for(args, submissions)
    marks = grade_all(submissions, wanted, args.timeout, args.jobs)
    results = Results(marks, roster)
    saved = list(destination.save(results)) if destination else []
    in_full = len(submissions) == 1 or not destination
    print(*report(results, in_full), sep="\n")
    if destination:
        print("", *saved, sep="\n")
        if destination.has_failed:
            return 2
    return 0 if all(one.is_perfect for one in results.marks) else 1


def lecturers_files(args: Namespace, master: Assignment | None) -> list[Path]:
    """These are nobody's work, even if they lie among the submissions."""
    files = [file for file in (args.key, args.roster) if file]
    if master:
        folder = args.key.resolve().parent
        if any(folder.is_relative_to(path.resolve()) for path in args.paths):
            names = [name for name in master.private if not name.endswith(".ipynb")]
            files += [folder / name for name in names]
    return files


def assignment_for(args: Namespace, submissions: list[Submission]) -> Assignment | None:
    """The sheet that was asked for. With None, each notebook is its own."""
    if args.lesson:
        return of_sheet(args.lesson)
    if not args.roster:
        return None
    # One column of marks is for one assignment: the one that most students handed in.
    sheets = Counter(sheet_in(one.notebook) for one in submissions if one.notebook)
    most = [sheet for sheet, n in sheets.items() if n > sheets.total() / 2]
    require(
        most and most[0],
        "Say what the roster's marks are for, with --lesson NN or --key MASTER.",
    )
    print(f"Most of the notebooks are the exercises of {most[0]}, so those are graded.")
    return of_sheet(most[0])
