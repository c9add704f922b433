"""CN2: covering with a beam search and a significance test.

After Clark and Niblett (1989), and Clark and Boswell (1991).
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from ..evaluation.counts import Counts, RuleCounts
from ..evaluation.measures import g_statistic, laplace, precision, prevalence
from ..support.arrays import Ints, Mask
from ..support.parameters import function, real, whole
from .candidates import ROUNDING, Quality, qualities_of
from .covering import Covering, CoveringLearner, cover, cover_each_class
from .rule import Rule
from .search import Search, allowed_qualities
from .steps import Step, Watcher, nobody


@dataclass(kw_only=True, eq=False, repr=False)
class CN2(CoveringLearner):
    """Find each rule by refining the best `beam_width` rules, not only the best one.

    A rule is accepted only if its likelihood ratio statistic G (its class against the
    rest) is significant at the level `significance`. The level 1 accepts every rule.

    If `ordered`, each rule is for whichever class suits it, and all that it covers is
    removed. Otherwise each class is covered from all the records, only the covered
    positives are removed, and the rules vote.

    The rules in a beam were grown from different rules, and must be compared with
    each other. So for `quality`, `counts.before` is always the rule with no conditions.

    >>> CN2().fit([[x] for x in range(10)], list("aaaabbbbbb")).rules_
    1. IF x0 > 3.5 THEN b  (6 of 6 right)
    OTHERWISE a  (4 of 4 right)
    """

    quality: Quality = function(laplace)
    beam_width: int = whole(5)
    min_covered: int = whole(2)
    significance: float = real(0.05, 0, 1, "(]")
    ordered: bool = True

    def _find_rules(self, search: Search, watch: Watcher) -> list[Rule]:
        def rules_for(label: Any, rows: Ints) -> list[Rule]:
            return cover(BeamSearch(self, search, label, watch), rows)

        if self.ordered:
            return rules_for(None, search.rows)
        return cover_each_class(search, rules_for, ordered=False)


class Contender(NamedTuple):
    """A rule that the search has met, and what is known about it."""

    rule: Rule
    quality: float
    covered: Ints
    is_significant: bool


class BeamSearch(Covering):
    """Finds rules for one class or, if `label` is None, for any class."""

    def __init__(
        self, settings: CN2, search: Search, label: Any, watch: Watcher = nobody
    ) -> None:
        super().__init__(search, watch, "covered" if settings.ordered else "positives")
        self.settings = settings
        self.label = label

    def find_rule(self, rows: Ints) -> Rule:
        best = None
        for _, best_so_far in self.beams(rows):
            if best_so_far is not best:
                action = "start" if best is None else "grow"
                self.watch(Step(action, best_so_far.rule, rows))
                best = best_so_far
        return best_so_far.rule

    def beams(self, rows: Ints) -> Iterator[tuple[list[Contender], Contender]]:
        """The beam search. Yields each beam, with the best significant rule so far.

        The rules of each beam are one condition longer than those of the one before.
        The last beam is empty.
        """
        best = self.empty_rule(rows)
        has_positives = self.search.is_a(best.rule.label, rows).any()
        beam = [best] if has_positives else []
        yield beam, best
        while beam:
            refinements = []
            for parent in beam:
                refinements += self.refine(parent, rows, to_beat=best.quality)
            refinements = best_first(refinements)

            significant = [new for new in refinements if new.is_significant]
            if significant and significant[0].quality > best.quality + ROUNDING:
                best = significant[0]
            can_improve = [new for new in refinements if self.makes_mistakes(new)]
            beam = can_improve[: self.settings.beam_width]
            yield beam, best

    def empty_rule(self, rows: Ints) -> Contender:
        rule = Rule([], self.label_for(rows))
        counts = self.search.counts(rule, rows)
        quality = self.search.quality_of(counts, self.settings.quality)
        return Contender(rule, quality, rows, is_significant=True)

    def label_for(self, covered: Ints) -> Any:
        if self.label is None:
            return self.search.commonest_class(covered)
        return self.label

    def makes_mistakes(self, contender: Contender) -> bool:
        return not self.search.is_a(contender.rule.label, contender.covered).all()

    def refine(self, parent: Contender, rows: Ints, to_beat: float) -> list[Contender]:
        """The best few ways to add one condition to a rule."""
        settings = self.settings
        candidates, counts = self.search.candidates(parent.covered, rows, self.label)
        qualities = allowed_qualities(counts, settings.quality, settings.min_covered)
        # The most that more conditions could do is to remove every covered negative.
        # If even that would not beat the best rule so far, the candidate is dropped.
        at_best = qualities_of(without_mistakes(counts), settings.quality)
        qualities = np.where(
            candidates.narrows & (at_best > to_beat), qualities, -np.inf
        )

        chosen = candidates.best(qualities, settings.beam_width)
        are_significant = is_significant(counts[chosen], settings.significance)
        refinements = []
        for i, significant in zip(chosen, are_significant):
            condition = candidates.condition(i)
            covered = parent.covered[self.search.passes(condition, parent.covered)]
            rule = Rule([*parent.rule.conditions, condition], self.label_for(covered))
            refinements.append(Contender(rule, qualities[i], covered, significant))
        return refinements


def without_mistakes(counts: RuleCounts) -> RuleCounts:
    """The counts of rules that cover the same positives, and no negatives."""
    return replace(counts, fp=np.zeros_like(counts.fp), tn=counts.negatives)


def best_first(contenders: list[Contender]) -> list[Contender]:
    """By quality, and then by cover. Of rules with the very same cover, the first."""

    def rank(contender: Contender) -> tuple[float, int]:
        return -round(contender.quality, 12), -len(contender.covered)

    by_cover: dict[bytes, Contender] = {}
    for contender in sorted(contenders, key=rank):
        by_cover.setdefault(contender.covered.tobytes(), contender)
    return list(by_cover.values())


def is_significant(counts: Counts, level: float) -> Mask:
    """Whether each rule's class is commoner under it than chance can explain.

    By chance alone, G follows χ² with one degree of freedom: the square of a normal.
    """
    critical_g = NormalDist().inv_cdf(level / 2) ** 2
    is_commoner = precision(counts) > prevalence(counts)
    return is_commoner & (g_statistic(counts) >= critical_g)
