"""Lesson 09: sequential covering, move by move, and CN2's beam."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from ..datasets.bundled import load
from ..datasets.simulated import simulate
from ..display.controls import choice, slider
from ..display.explorer import Explorer, explorer
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.regions import draw_points
from ..display.style import GREEN, GREY, INK, PALE, POSITIVE, tint
from ..evaluation.counts import Counts, in_context
from ..evaluation.measures import foil_gain, laplace, m_estimate, precision
from ..rules.candidates import Quality
from ..rules.cn2 import CN2, BeamSearch
from ..rules.rule import Rule
from ..rules.rule_set import RuleSet
from ..rules.search import Search
from ..rules.sequential import SequentialCovering
from ..rules.steps import Step
from ..support.arrays import Data
from ..table import Records

CLASSES = ("negative", "positive")
QUALITIES: dict[str, Quality] = {
    "FOIL gain": foil_gain,
    "accuracy": precision,
    "Laplace": laplace,
    "m-estimate": m_estimate,
}


def unit_plane(ax: Axes) -> None:
    """The plane of `simulate("boxes")`, with the two true boxes dotted."""
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xlabel="x1", ylabel="x2")
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    look = {
        "facecolors": "none",
        "edgecolors": GREY,
        "linewidths": 1.3,
        "linestyles": ":",
    }
    rectangles(ax, [0, 0.6], [0.4, 1], [0.55, 0.15], [1, 0.5], **look)


def box_of(rule: Rule) -> list[float]:
    """The left, right, bottom and top of what a rule covers on that plane."""
    sides = {("x1", ">"): 0.0, ("x1", "<="): 1.0, ("x2", ">"): 0.0, ("x2", "<="): 1.0}
    given = {(str(c.feature), c.op): c.value for c in rule.simplified().conditions}
    return list((sides | given).values())


def draw_kept(ax: Axes, rules: Iterable[Rule]) -> None:
    if boxes := [box_of(rule) for rule in rules]:
        rectangles(
            ax,
            *np.transpose(boxes),
            facecolors=(POSITIVE, 0.17),
            edgecolors=POSITIVE,
            linewidths=1.2,
        )


def outline(ax: Axes, rule: Rule, style: str = "-", color: str = INK) -> None:
    rectangles(
        ax,
        *box_of(rule),
        facecolors="none",
        edgecolors=color,
        linewidths=2.4,
        linestyles=style,
        zorder=3,
    )


@cache
def fresh_records() -> tuple[Data, Data]:
    return simulate("boxes", 2000, random_state=99)


@cache
def fresh_accuracy(rules: tuple[Rule, ...]) -> float:
    """How often rules for the positive class are right on new records.

    The labels of the new records are all true.
    """
    X, y = fresh_records()
    return float(np.mean(RuleSet(rules).fired(X).any(axis=1) == (y == "positive")))


def follow(
    position: widgets.Widget, last: Callable[..., int], **settings: widgets.Widget
) -> None:
    """Keep a slider's upper end at `last(**settings)`.

    A slider that stood at the end stays at the end.
    """

    def refit(_: Any) -> None:
        at_end = position.value == position.max
        position.max = last(
            **{name: control.value for name, control in settings.items()}
        )
        if at_end:
            position.value = position.max

    refit(None)
    for control in settings.values():
        control.observe(refit, "value")


def without_false_starts(steps: Iterable[Step]) -> list[Step]:
    """The steps, less those of every seed that was given up for another."""
    done: list[Step] = []
    attempt: list[Step] = []
    for step in steps:
        attempt = [step] if step.action == "start" else [*attempt, step]
        if step.action in ("keep", "stop"):
            done = done + attempt
            attempt = []
    return done


@cache
def scattered() -> tuple[Data, Data]:
    return simulate("boxes", 120, noise=0.05)


@cache
def covering_run(quality: str, search: str, remove: str) -> list[Step]:
    model = SequentialCovering(
        quality=QUALITIES[quality], search=search, remove=remove, min_covered=6
    )
    return without_false_starts(model.steps(*scattered()))


def draw_choice(
    ax: Axes, search: Search, before: Rule, step: Step, quality: Quality
) -> None:
    """Draw every condition that could have been added.

    Also draw the line of counts that are as good as the winner's.
    """
    covered = step.rows[search.covers(before, step.rows)]
    _, counts = search.candidates(covered, step.rows, "positive")
    ax.plot(counts.fp, counts.tp, ".", color=GREY, alpha=0.5, markersize=5)

    old = search.counts(before, step.rows)
    fp, tp = np.meshgrid(np.linspace(0, old.fp, 40), np.linspace(0.01, old.tp, 40))
    grid = Counts(tp=tp, fp=fp, fn=old.positives - tp, tn=old.negatives - fp)
    qualities = quality(in_context(grid, search.n_classes, before=old))
    best = search.quality_of(search.counts(step.rule, step.rows), quality, before=old)
    ax.contour(fp, tp, qualities, [best - 1e-9], colors=GREEN, linewidths=2)


def told(step: Step, counts: Counts) -> str:
    """A step of covering, in words."""
    tally = f"{counts.tp:.0f} of {counts.tp + counts.fp:.0f} right"
    if step.action == "stop":
        score = fresh_accuracy(step.rules)
        return (
            f"Stop, and refuse this rule: {step.reason}. Rules: {len(step.rules)}. "
            f"Right on {score:.0%} of new records."
        )
    verb = (
        f"Add {step.rule.conditions[-1]}"
        if step.action == "grow"
        else step.action.capitalize()
    )
    return f"{verb}: {step.rule.simplified()} ({tally})."


@explorer
def covering_steps() -> Explorer:
    """Step through covering, condition by condition.

    Try each quality measure, direction and kind of removal.
    """
    X, y = scattered()
    points = X.to_numpy()
    labels = y.to_numpy()
    records = Search(Records.of(X, y))
    figure, (plane, space) = panels(1, 1.1, height=4.6)
    unit_plane(plane)
    draw_points(plane, points, labels, alpha=0.16)
    space.set(
        xlim=(-2, 82),
        ylim=(0, 43),
        xlabel="negatives covered",
        ylabel="positives covered",
    )

    def draw(move: int, quality: str, search: str, remove: str) -> str:
        steps = covering_run(quality, search, remove)[: move + 1]
        step = steps[-1]
        begun = max(
            (i + 1 for i, s in enumerate(steps[:-1]) if s.action == "keep"), default=0
        )
        path = [records.counts(s.rule, steps[begun].rows) for s in steps[begun:]]
        draw_kept(plane, step.rules)
        draw_points(
            plane, points[step.rows], labels[step.rows], size=42, classes=CLASSES
        )
        outline(plane, step.rule, "--" if step.action == "stop" else "-")
        removed = {
            "covered": path[-1].tp + path[-1].fp,
            "positives": path[-1].tp,
            "none": 0,
        }[remove]
        is_settled = step.action in ("keep", "stop")
        outlook = (
            f"rules kept: {len(step.rules)}"
            if is_settled
            else f"keeping it removes {removed:g}"
        )
        plane.set_title(f"records in play: {len(step.rows)}      {outlook}")
        space.set_title("the path of this rule's counts")
        if step.action == "grow":
            draw_choice(space, records, steps[-2].rule, step, QUALITIES[quality])
            space.set_title("dots: candidates      green: as good as the best")
        space.plot(
            [c.fp for c in path],
            [c.tp for c in path],
            "o-",
            color=INK,
            markerfacecolor="white",
        )
        space.plot(path[-1].fp, path[-1].tp, "o", color=INK, markersize=11)
        return told(step, path[-1])

    settings = {
        "quality": choice("quality", list(QUALITIES)),
        "search": choice(
            "search",
            {"general to specific": "specialize", "specific to general": "generalize"},
        ),
        "remove": choice(
            "remove",
            {
                "all covered": "covered",
                "covered positives": "positives",
                "nothing": "none",
            },
        ),
    }
    move = slider("move", 0, 100, 1, 1)
    follow(move, lambda **chosen: len(covering_run(**chosen)) - 1, **settings)
    alt = (
        "Rules as boxes on a plane of records, beside the positives and negatives "
        "that each candidate covers."
    )
    return Explorer(figure, draw, alt, move=move, **settings)


def first_beam(search: Search, label: Any, width: int) -> tuple[list[Rule], list[Rule]]:
    """The rules that CN2 refines in its first search for a class.

    Also returns the rules that were the best so far.
    """
    refined = []
    champions = []
    beam_search = BeamSearch(CN2(beam_width=width), search, label)
    for beam, best in beam_search.beams(search.rows):
        refined += [contender.rule for contender in beam]
        champions.append(best.rule)
    return refined, champions


@explorer
def beam_width() -> Explorer:
    """Widen CN2's beam, and watch it search for one rule that picks out Republicans."""
    search = Search(Records.of(*load("house_votes")))
    depth = 4
    figure, (ax,) = panels(1, height=4.4)
    ax.set(
        xlim=(0.5, depth + 0.5),
        ylim=(4.5, -0.5),
        xlabel="conditions in the rule",
        xticks=range(1, depth + 1),
    )
    ax.set(
        ylabel="best first",
        yticks=[],
        title="each box adds one condition to the rule on its left",
    )
    beam = cache(lambda width: first_beam(search, "republican", width))

    def draw(width: int) -> str:
        refined, champions = beam(width)
        best = champions[-1]
        counts = {
            rule: search.counts(rule, search.rows) for rule in [*champions, *refined]
        }
        places: dict[tuple[Any, ...], tuple[int, int]] = {}
        for rule in sorted(
            counts, key=lambda rule: (len(rule.conditions), -laplace(counts[rule]))
        ):
            conditions = tuple(rule.conditions)
            c = counts[rule]
            if not 0 < len(conditions) <= depth:
                continue
            x, y = places[conditions] = (
                len(conditions),
                sum(len(other) == len(conditions) for other in places),
            )
            wins = conditions == best.conditions[:x]
            edge, fill = (POSITIVE, tint(POSITIVE)) if wins else (GREY, tint(PALE, 0.5))
            rectangles(
                ax,
                x - 0.42,
                x + 0.42,
                y - 0.4,
                y + 0.4,
                facecolors=fill,
                edgecolors=edge,
                linewidths=1.5,
            )
            if x > 1:
                ax.plot(
                    [x - 0.58, x - 0.42],
                    [places[conditions[:-1]][1], y],
                    color=edge,
                    linewidth=1 + 1.5 * wins,
                )
            vote = " ".join(
                str(conditions[-1].feature)
                .removeprefix("adoption_of_the_")
                .split("_")[:2]
            )
            text = (
                f"{vote} = {conditions[-1].value or 'missing'}\n{c.tp:.0f} of "
                f"{c.tp + c.fp:.0f}:  {laplace(c):.3f}"
            )
            ax.text(
                x,
                y,
                text,
                ha="center",
                va="center",
                size=10.5,
                weight="bold" if rule == best else None,
            )
        c = counts[best]
        return (
            f"The search refines {len(refined)} rules. The best that it finds is "
            f"right on {c.tp:.0f} of {c.tp + c.fp:.0f} members, with Laplace "
            f"{laplace(c):.3f}."
        )

    alt = (
        "The rules in a beam search as a tree of boxes, with the path to the best "
        "rule highlighted."
    )
    return Explorer(figure, draw, alt, width=slider("beam width", 1, 4, 1, 1))
