"""CN2: covering with a beam search and a significance test.

After Clark and Niblett (1989), and Clark and Boswell (1991).
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import erfc, sqrt
from typing import Any, NamedTuple

import numpy as np

from ..evaluation.counts import Counts, RuleCounts
from ..evaluation.measures import g_statistic, mcc, precision, prevalence
from ..support.arrays import Ints
from ..support.parameters import function, real, whole
from .candidates import ROUNDING, Quality, qualities_of
from .covering import Covering, CoveringLearner, cover, cover_each_class
from .rule import Rule
from .search import Search, allowed_qualities
from .steps import Step, Watcher, nobody


@dataclass(kw_only=True, eq=False, repr=False)
class CN2(CoveringLearner):
    """Find each rule by refining the best `beam_width` rules, not only the best one.

    By default, a rule's `quality` is the correlation between being covered and being
    of its class. Clark and Boswell's is `laplace`, which prefers small, pure rules.
    Those suit data without noise, but noisy data has many of them by chance.

    A rule is accepted only if its likelihood ratio statistic G (its class against the
    rest) is significant at the level `significance`. The test allows for all the
    thresholds that the rule's own were chosen from. The level 1 accepts every rule.

    If `ordered`, each rule is for whichever class suits it, and all that it covers is
    removed. Otherwise each class is covered from all the records, only the covered
    positives are removed, and the rules vote.

    The rules in a beam were grown from different rules, and must be compared with
    each other. So for `quality`, `counts.before` is always the rule with no conditions.

    >>> CN2().fit([[x] for x in range(20)], ["a"] * 8 + ["b"] * 12).rules_
    1. IF x0 > 7.5 THEN b  (12 of 12 right)
    OTHERWISE a  (8 of 8 right)
    """

    quality: Quality = function(mcc)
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
    n_variants: float  # the rules that differ from it only in thresholds, and itself
    p_value: float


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
        level = self.settings.significance
        best = self.empty_rule(rows)
        has_positives = self.search.is_a(best.rule.label, rows).any()
        beam = [best] if has_positives else []
        yield beam, best
        while beam:
            refinements = []
            for parent in beam:
                refinements += self.refine(parent, rows, to_beat=best.quality)
            refinements = best_first(refinements)

            significant = [new for new in refinements if new.p_value <= level]
            if significant and significant[0].quality > best.quality + ROUNDING:
                best = significant[0]
            can_improve = [new for new in refinements if self.makes_mistakes(new)]
            beam = can_improve[: self.settings.beam_width]
            yield beam, best

    def empty_rule(self, rows: Ints) -> Contender:
        rule = Rule([], self.label_for(rows))
        counts = self.search.counts(rule, rows)
        quality = self.search.quality_of(counts, self.settings.quality)
        return Contender(rule, quality, rows, n_variants=1.0, p_value=1.0)

    def label_for(self, covered: Ints) -> Any:
        if self.label is None:
            return self.search.commonest_class(covered)
        return self.label

    def makes_mistakes(self, contender: Contender) -> bool:
        return not self.search.is_a(contender.rule.label, contender.covered).all()

    def refine(self, parent: Contender, rows: Ints, to_beat: float) -> list[Contender]:
        """The best few ways to add one condition to a rule, and not make it worse."""
        settings = self.settings
        candidates, counts = self.search.candidates(parent.covered, rows, self.label)
        qualities = allowed_qualities(counts, settings.quality, settings.min_covered)
        # The most that more conditions could do is to remove every covered negative.
        # If even that would not beat the best rule so far, the candidate is dropped.
        at_best = qualities_of(without_mistakes(counts), settings.quality)
        is_promising = candidates.narrows & (at_best > to_beat)
        is_no_worse = qualities >= parent.quality - ROUNDING
        qualities = np.where(is_promising & is_no_worse, qualities, -np.inf)

        chosen = candidates.best(qualities, settings.beam_width)
        refinements = []
        for i, p in zip(chosen, p_values(counts[chosen])):
            condition = candidates.condition(i)
            covered = parent.covered[self.search.passes(condition, parent.covered)]
            rule = Rule([*parent.rule.conditions, condition], self.label_for(covered))
            # Bonferroni's correction: chance has had a try at each of the variants.
            n_variants = parent.n_variants * candidates.n_variants(i)
            p = min(p * n_variants, 1.0)
            refinements.append(Contender(rule, qualities[i], covered, n_variants, p))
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


def p_values(counts: Counts) -> list[float]:
    """For each rule, the probability that chance alone gives so large a G.

    It is 1 if the rule's class is no commoner under the rule than elsewhere.
    """
    is_commoner = precision(counts) > prevalence(counts)
    G = np.where(is_commoner, g_statistic(counts), 0).clip(min=0)
    return [erfc(sqrt(g / 2)) for g in G]  # the tail of χ² with one degree of freedom
