"""Pencil-and-paper problems, drawn from a seed."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import TYPE_CHECKING, cast

from ...support.arguments import check_choice, check_whole
from . import (
    bayes,
    ensembles,
    evaluation,
    models,
    neural,
    probabilities,
    rules,
    significance,
    trees,
)
from .problem import Drill, Problem

if TYPE_CHECKING:
    from .form import DrillForm

Draw = Callable[[Random], Problem | None]
MOST_DRAWS = 2000  # the course's own kinds need far fewer

KINDS: dict[str, Draw] = {
    kind.__name__: cast(Draw, kind)
    for kind in [
        evaluation.measures,
        evaluation.averages,
        evaluation.roc,
        evaluation.break_even,
        evaluation.costs,
        rules.information_gain,
        trees.tree,
        rules.decision_list,
        rules.rule_quality,
        models.knn,
        bayes.naive_bayes,
        bayes.smoothing,
        models.network,
        models.margin,
        ensembles.majority_vote,
        ensembles.adaboost,
        significance.mcnemar,
        probabilities.gradient_descent,
        neural.forward_pass,
        neural.backpropagation,
        ensembles.gradient_boosting,
        probabilities.reliability,
        probabilities.group_rates,
    ]
}
# A large class needs more different answers than these kinds have as they are.
FOR_A_CLASS: dict[str, Draw] = KINDS | {
    "roc": partial(evaluation.roc, n=11),
    "break_even": partial(evaluation.break_even, n=11),
    "decision_list": partial(rules.decision_list, plants=rules.PLANTS),
    "rule_quality": partial(rules.rule_quality, totals=range(100, 201, 10)),
    "adaboost": partial(ensembles.adaboost, sizes=range(7, 17)),
}


class NoProblem(ValueError):
    """A table may allow no problem of some kind."""


def drill(kind: str | None = None, seed: int | None = None) -> Drill:
    """A problem to work on paper.

    `.check(a, b, ...)` judges your answers, and `.solution` shows the working.

    The kinds are measures, averages, roc, break_even, costs, information_gain, tree,
    decision_list, rule_quality, knn, naive_bayes, smoothing, network, margin,
    majority_vote, adaboost, mcnemar, gradient_descent, forward_pass, backpropagation,
    gradient_boosting, reliability and group_rates. What you leave out is drawn at
    random.

    >>> problem = drill("roc", seed=1)
    >>> problem.check(*problem.answers).status
    'correct'
    """
    seed = secrets.randbelow(100_000) if seed is None else seed
    check_whole("seed", seed, least=0)
    kind = Random(int(seed)).choice(list(KINDS)) if kind is None else kind
    return drawn(kind, str(seed))


def drill_form(*kinds: str, seed: int | None = None) -> "DrillForm":
    """Drills in a notebook, with a box for each answer and a button for a new problem.

    The kinds are those of `drill`, and take turns. With none, any kind may come.
    """
    from .form import DrillForm  # only now, because it loads ipywidgets

    for kind in kinds:
        check_choice("kind", kind, KINDS)
    return DrillForm(kinds or [None], seed)


def drawn(kind: str, seed: str, kinds: Mapping[str, Draw] = KINDS) -> Drill:
    """Draw problems until one is suitable.

    It must have no ties, and none of its known mistakes may give the right answer.
    """
    check_choice("kind", kind, KINDS)
    rng = Random(f"{kind} {seed}")
    for _ in range(MOST_DRAWS):
        problem = kinds[kind](rng)
        if problem and all(part.is_telling for part in problem.parts):
            return Drill(kind, seed, problem)
    raise NoProblem(f"No suitable problem of the kind {kind} was found.")
