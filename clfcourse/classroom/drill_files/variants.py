"""Drawing many problems of one kind, so that neighbours cannot share their answers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from random import Random
from typing import Any

from ...practice.drills import FOR_A_CLASS, Draw, NoProblem, drawn
from ...practice.drills.own_table import OwnTable
from ...practice.drills.problem import Drill, Problem, Working, spelled
from ...support.arguments import check_whole, require
from ...syllabus.plans import Plan

MOST_VARIANTS = 1000
MOST_TRIES = 30  # for a problem whose answers no earlier one has

Variants = dict[str, list[Drill]]  # by kind


def draw_variants(
    seed: int,
    how_many: int,
    kinds: Sequence[str],
    plan: Plan,
    draws: Mapping[str, Draw] = FOR_A_CLASS,
) -> Variants:
    check_whole("--seed", seed, least=0)
    check_whole("--sheets", how_many)
    require(
        how_many <= MOST_VARIANTS,
        f"--sheets is at most {MOST_VARIANTS}, not {how_many}.",
    )
    taught = {kind: partial(as_taught, draw, plan) for kind, draw in draws.items()}
    return {kind: of_one_kind(kind, seed, how_many, taught) for kind in kinds}


def as_taught(draw: Draw, plan: Plan, rng: Random) -> Problem | None:
    """A problem without the parts that no lecture of the plan teaches."""
    problem = draw(rng)
    if problem is None:
        return None
    parts = [
        part
        for part in problem.parts
        if not part.taught_in or any(name in plan.names for name in part.taught_in)
    ]
    return problem._replace(parts=parts)


def on_own_table(
    table: OwnTable, kinds: Sequence[str], plan: Plan, seed: int, how_many: int
) -> Variants:
    """The problems of those kinds that the table allows."""
    variants: Variants = {}
    for kind in filter(table.kinds.get, kinds):
        with suppress(NoProblem):
            variants |= draw_variants(seed, how_many, [kind], plan, table.kinds)
    require(
        variants,
        "None of these problems can be set on the table. It needs a dozen records, of "
        "two classes or more, and one of the kinds information_gain, tree, "
        "rule_quality, knn, naive_bayes and smoothing.",
    )
    return variants


def of_one_kind(
    kind: str, seed: int, how_many: int, draws: Mapping[str, Draw]
) -> list[Drill]:
    problems = (drawn(kind, f"{seed}/{number}", draws) for number in count(1))
    variants = []
    seen = set()
    n_tries = MOST_TRIES
    for _ in range(how_many):
        for problem in islice(problems, n_tries):
            answers = tuple(map(spelled, problem.answers))
            if answers not in seen:
                break
        else:  # nearly all the answers have been used, so searching is in vain
            n_tries = 1
        seen.add(answers)
        variants.append(problem)
    return variants


def in_decimals(number: float) -> str:
    """A number as the platforms read it: with a point, and no exponent.

    >>> in_decimals(-1e-9), in_decimals(2 / 3), in_decimals(20.0)
    ('0', '0.666667', '20')
    """
    return f"{round(number, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def as_html(*parts: Any) -> str:
    """Sentences, formulas and tables for a quiz, in which no style sheet applies."""
    html = Working(*parts)._repr_html_()
    return html.replace("<table ", '<table border="1" cellpadding="5" ')
