"""`clfcourse drills`, from its arguments to its files."""

import secrets
from argparse import Namespace
from collections.abc import Sequence

from ...lab.table_arguments import table_in
from ...practice.drills import FOR_A_CLASS
from ...practice.drills.own_table import OwnTable
from ...support.arguments import check_choice, require
from ...syllabus.plans import Plan, chosen_plan
from ..files import write_new
from .moodle import moodle_files
from .qti import qti_files
from .questions import draw_questions
from .sheets import sheet_files
from .variants import draw_variants, on_own_table

QUIZZES = {"moodle": moodle_files, "qti": qti_files}
VARIANTS_IN_A_QUIZ = 20


def run(args: Namespace) -> int:
    is_quiz = args.format in QUIZZES
    require(
        not (is_quiz and args.questions), "--questions is only for sheets to print."
    )
    require(args.table or not args.target, "--target names a column of --table.")
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    how_many = args.sheets
    if how_many is None:
        how_many = VARIANTS_IN_A_QUIZ if is_quiz else 1
    plan = chosen_plan(args.plan)
    kinds = kinds_taught(plan, args.kinds)
    require(kinds or args.questions, "The plan's lectures have no drills.")
    questions = draw_questions(seed, args.questions, plan)

    own = {}
    if args.table:
        table = OwnTable(*table_in(args.table, args))
        own = on_own_table(table, kinds, plan, seed, how_many)
    other_kinds = [kind for kind in kinds if kind not in own]
    others = draw_variants(seed, how_many, other_kinds, plan)
    variants = {kind: (others | own)[kind] for kind in kinds}
    if is_quiz:
        files = QUIZZES[args.format](variants, seed)
        what = f"{', '.join(files)}, with {how_many} variants of each kind"
    else:
        files = sheet_files(variants, questions, seed, how_many)
        what = f"sheets 1 to {how_many}, all-sheets.html, key.html and short-key.html"
    write_new({args.out / name: content for name, content in files.items()})

    print(f"{args.out}: {what}. The seed is {seed}; keep it from the class.")
    if own:
        rest = f" The others have numbers of their own: {', '.join(others)}."
        print(f"On your table: {', '.join(own)}.{rest if others else ''}")
    return 0


def kinds_taught(plan: Plan, wanted: Sequence[str]) -> list[str]:
    """The drills of the plan's lectures; or those that are wanted, if it has them."""
    taught = list(dict.fromkeys(kind for own in plan.lectures for kind in own.drills))
    for kind in wanted:
        check_choice("kind", kind, FOR_A_CLASS)
        require(kind in taught, f"No lecture of the plan teaches {kind}.")
    return list(dict.fromkeys(wanted)) or taught
