"""Pencil-and-paper problems, drawn from a seed."""

import secrets
from random import Random

from ...support.arguments import check_choice, check_whole
from . import evaluation, models, rules
from .problem import Drill

KINDS = {
    kind.__name__: kind
    for kind in [
        *(
            evaluation.measures,
            evaluation.averages,
            evaluation.roc,
            evaluation.break_even,
            evaluation.costs,
        ),
        *(rules.information_gain, rules.decision_list, rules.rule_quality),
        *(
            models.knn,
            models.naive_bayes,
            models.smoothing,
            models.network,
            models.margin,
            models.adaboost,
        ),
    ]
}


def drill(kind: str | None = None, seed: int | None = None) -> Drill:
    """A problem to work on paper.

    `.check(a, b, ...)` judges your answers, and `.solution` shows the working.

    The kinds are measures, averages, roc, break_even, costs, information_gain,
    decision_list, rule_quality, knn, naive_bayes, smoothing, network, margin and
    adaboost. What you leave out is drawn at random.

    >>> problem = drill("roc", seed=1)
    >>> problem.check(*problem.answers).status
    'correct'
    """
    seed = secrets.randbelow(100_000) if seed is None else seed
    check_whole("seed", seed, least=0)
    kind = Random(int(seed)).choice(list(KINDS)) if kind is None else kind
    return drawn(kind, str(seed))


def drawn(kind: str, seed: str) -> Drill:
    """Draw problems until one is suitable.

    It must have no ties, and none of its known mistakes may give the right answer.
    """
    check_choice("kind", kind, KINDS)
    rng = Random(f"{kind} {seed}")
    while not (
        (problem := KINDS[kind](rng)) and all(part.is_telling for part in problem.parts)
    ):
        pass
    return Drill(kind, seed, problem)
