"""CN2: covering with a beam search and a significance test, after Clark and Niblett (1989, 1991)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from ..evaluation.counts import Counts
from ..evaluation.measures import g_statistic, laplace, precision, prevalence
from ..support.parameters import function, real, whole
from ..table import Ints
from .covering import CoveringLearner, Step, Steps, cover, each_class
from .growing import for_classes, merit_of
from .rule import Rule
from .search import Quality, Search


class Contender(NamedTuple):
    merit: float
    rule: Rule
    covered: Ints
    significant: bool


@dataclass(kw_only=True, eq=False, repr=False)
class CN2(CoveringLearner):
    """Find each rule by refining the best `beam_width` rules at every step, and not only the best one.

    A rule counts only if its G statistic (its class against the rest) is significant at the level
    `significance`; 1 accepts every rule. If `ordered`, each rule is for whichever class suits it, and all
    that it covers is removed. Otherwise each class is covered from all the records, only the covered
    positives are removed, and the rules vote.

    >>> CN2().fit([[x] for x in range(10)], list("aaaabbbbbb")).rules_
    1. IF x0 > 3.5 THEN b  (6 of 6 right)
    OTHERWISE a  (4 of 4 right)
    """

    quality: Quality = function(laplace)
    beam_width: int = whole(5)
    min_covered: int = whole(2)
    significance: float = real(0.05, 0, 1, "(]")
    ordered: bool = True

    def _moves(self, search: Search) -> Iterator[Step]:
        def rules_for(label: Any, rows: Ints) -> Steps[list[Rule]]:
            remove = "covered" if self.ordered else "positives"
            return cover(
                search,
                rows,
                partial(self._beam_search, search, label),
                lambda *_: None,
                remove,
            )

        return (
            rules_for(None, search.rows)
            if self.ordered
            else each_class(search, rules_for, ordered=False)
        )

    def _beam_search(self, search: Search, label: Any, rows: Ints) -> Steps[Rule]:
        """The best significant rule that turns up while the beam is refined, one condition at a time."""
        empty = Rule([], commonest(search, rows) if label is None else label)
        best = Contender(
            merit_of(search, empty, rows, for_classes(self.quality, search)),
            empty,
            rows,
            True,
        )
        beam = [best] if search.is_a(empty.label, rows).any() else []
        yield Step("start", empty, rows)
        while beam:
            refined = ranked(
                new
                for old in beam
                for new in self._refine(search, old, label, rows, best.merit)
            )
            champion = next((child for child in refined if child.significant), best)
            if champion.merit > best.merit + 1e-12:
                best = champion
                yield Step("grow", best.rule, rows)
            impure = [
                child
                for child in refined
                if not search.is_a(child.rule.label, child.covered).all()
            ]
            beam = impure[: self.beam_width]
        return best.rule

    def _refine(
        self, search: Search, parent: Contender, label: Any, rows: Ints, bar: float
    ) -> Iterator[Contender]:
        """The best few ways to add a condition, leaving out any that even at its best could not pass the bar."""
        quality, candidates = (
            for_classes(self.quality, search),
            search.candidates(parent.covered, rows, label),
        )
        c = candidates.counts
        at_its_best = Counts(
            tp=c.tp, fp=0 * c.fp, fn=c.fn, tn=c.negatives
        )  # rid of every negative
        hopeful = replace(candidates, counts=at_its_best).merits(quality) > bar
        merits = np.where(
            hopeful, candidates.merits(quality, self.min_covered), -np.inf
        )
        chosen = candidates.best(merits, self.beam_width)
        for i, significant in zip(chosen, is_significant(c[chosen], self.significance)):
            condition = candidates.condition(i)
            covered = parent.covered[search.passes(condition, parent.covered)]
            rule = Rule(
                [*parent.rule.conditions, condition],
                commonest(search, covered) if label is None else label,
            )
            yield Contender(merits[i], rule, covered, significant)


def ranked(contenders: Iterable[Contender]) -> list[Contender]:
    """From the best to the worst. Of rules that cover the very same records, only the first is kept."""
    distinct: dict[bytes, Contender] = {}
    for contender in sorted(
        contenders, key=lambda c: (-round(c.merit, 12), -len(c.covered))
    ):
        distinct.setdefault(contender.covered.tobytes(), contender)
    return list(distinct.values())


def is_significant(counts: Counts, level: float) -> Any:
    """Whether a rule's class is commoner under it than chance explains: G is χ² with one degree of freedom."""
    critical = NormalDist().inv_cdf(level / 2) ** 2
    return (g_statistic(counts) >= critical) & (precision(counts) > prevalence(counts))


def commonest(search: Search, rows: Ints) -> Any:
    return search.records.classes[np.bincount(search.y[rows], minlength=1).argmax()]
