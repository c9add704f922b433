"""Lecture 14b: a zero count in one record, and what smoothing does to it."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..datasets.bundled import load
from ..display.controls import choice, stops
from ..display.explorer import Explorer, explorer
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.style import GREY, INK, NEGATIVE, POSITIVE
from ..evaluation.validation import holdout
from ..models.bayes import NaiveBayes
from ..support.arguments import require
from ..support.arrays import Data, Floats, Mask, count_pairs
from ..table import Records
from .helpers import evidence
from .helpers.lettering import short
from .helpers.own_data import is_given, own_records
from .smoothing import drawn

POWERS_OF_TEN = {f"{10**power:g}": 10**power for power in range(-4, 4)}
STRENGTHS = {"0": 0, "0.000001": 1e-6} | POWERS_OF_TEN
MOST_CASES = 6  # of the user's records are offered
MOST_LEVEL = 7  # attributes: with more, the bars' names slope
MOST_NAMED = 25  # with more, the bars are numbered


class Case(NamedTuple):
    """Training data, a record that is not in it, and the record's true class.

    In each of the `zero_attributes`, the record's value has a count of 0 in one class.
    """

    X: pd.DataFrame
    y: pd.Series
    record: pd.DataFrame  # of one row
    truth: Any
    zero_attributes: list[Hashable]

    @property
    def classes(self) -> list[Any]:
        return evidence.negative_and_positive(self.y.unique())

    @property
    def order(self) -> list[Hashable]:
        """The attributes in the order of their bars: those with a zero count last."""
        others = [name for name in self.X.columns if name not in self.zero_attributes]
        return others + self.zero_attributes


def lecture_cases() -> dict[str, Case]:
    X, y = load("mushroom")
    X = X.rename(columns=lambda name: name.replace("_", " "))
    X = X.drop(columns="veil type")  # it is the same in every mushroom
    X_train, _, y_train, _ = holdout(X.astype("category"), y)
    # The scaly mushroom's root is not known, so that attribute would have no bar.
    X_few = X_train.iloc[drawn(200, 0)].drop(columns="stalk root")
    y_few = y_train.iloc[drawn(200, 0)]
    scaly = Case(X_few, y_few, X.loc[[5332]], y[5332], ["stalk surface below ring"])
    pungent = Case(X_train, y_train, X.loc[[0]], y[0], ["odor"])
    return {
        "a pungent mushroom, trained on 5,416": pungent,
        "a scaly mushroom, trained on 200": scaly,
    }


def left_out_zeros(records: Records) -> Mask:
    """Records × attributes × classes: the zero counts that each record would meet.

    That is where, among the other records, only the other class has shown its value.
    """
    is_zero = np.zeros((*records.X.shape, 2), dtype=bool)
    for j in records.schema.nominal_columns:
        rows = np.flatnonzero(~np.isnan(records.X[:, j]))
        values = records.X[rows, j].astype(np.intp)
        classes = records.y[rows]
        shape = (records.schema.sizes[j], 2)
        counts = count_pairs(values, classes, shape, records.weights[rows])
        itself = np.eye(2)[classes]
        alike = counts[values] - itself  # the others with the same value, by class
        known = counts.sum(axis=0) - itself  # the others with any value, by class
        is_seen = alike.any(axis=1, keepdims=True)
        is_zero[rows, j] = (alike == 0) & is_seen & (known > 0)
    return is_zero


def own_cases(X: Data, y: Data) -> dict[str, Case]:
    """A few records that meet a zero count, when each is left out of training."""
    X, y, row_names = own_records(X, y)
    records = Records.of(X, y)
    is_zero = left_out_zeros(records)
    n_zeros = is_zero.sum(axis=(1, 2))
    require(
        n_zeros.any(),
        "No record of this table meets a zero count, even when it is left out "
        "of the training rows. A zero count needs a nominal value that occurs in only "
        "one class. Try fewer rows, or turn a column of numbers into categories.",
    )
    is_ruled_out = is_zero.sum(axis=1) > 0  # records × classes
    loses_truth = is_ruled_out[np.arange(len(y)), records.y]
    simplest_first = [row for row in n_zeros.argsort(kind="stable") if n_zeros[row]]
    wrong = [row for row in simplest_first if loses_truth[row]]
    right = [row for row in simplest_first if not loses_truth[row]]
    n_wrong = max(MOST_CASES // 2, MOST_CASES - len(right))

    cases = {}
    for row in (wrong[:n_wrong] + right)[:MOST_CASES]:
        kind = "wrongly" if loses_truth[row] else "rightly"
        ruled_out = records.classes[is_ruled_out[row]]
        what = f"“{ruled_out[0]}” {kind} ruled out"
        if len(ruled_out) == 2:
            what = "both classes ruled out"
        zero_attributes = list(X.columns[is_zero[row].any(axis=1)])
        case = Case(X.drop(row), y.drop(row), X.loc[[row]], y[row], zero_attributes)
        cases[f"row {row_names[row]}: {what}"] = case
    return cases


def steps_of(case: Case, strength: float) -> Floats:
    """The evidence: the prior first, the zero counts last."""
    model = NaiveBayes(strength=strength).fit(case.X, case.y)
    terms = evidence.terms_of_evidence(model, case.record)
    columns = [model.schema_.position[name] for name in case.order]
    return np.append(terms[0], terms[1:][columns])


def draw_stairs(ax: Axes, terms: Floats) -> None:
    """Bars laid end to end. A total beyond the panel is drawn as an arrowhead."""
    places = np.arange(len(terms))
    starts, ends, colors, overflow = evidence.end_to_end(terms, *ax.get_ylim())
    rectangles(ax, places - 0.45, places + 0.45, starts, ends, facecolors=colors)
    marker = {-1: "v", 0: "D", 1: "^"}[overflow]
    size = 15 if overflow else 8
    ax.plot(places[-1], ends[-1], marker, color=INK, markersize=size, clip_on=False)


def name_bars(ax: Axes, attributes: list[Hashable], are_level: bool) -> None:
    room = 70 // (len(attributes) + 2) if are_level else 24
    names = ["prior", *(short(name, room) for name in attributes)]
    sloping: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(names)), names, **({} if are_level else sloping))
    ax.set_xlabel("")


def about_last_value(case: Case) -> str:
    """The value of the last attribute with a zero count, and its counts by class."""
    name = case.zero_attributes[-1]
    value = case.record[name].iloc[0]
    column = case.X[name]
    counts = []
    for label in reversed(case.classes):
        own = column[case.y == label]
        counts.append(f"{(own == value).sum():,} of {own.count():,} {short(label, 16)}")
    return f"{short(name, 26)} = {short(value, 20)}\nseen in {', '.join(counts)}"


def draw_posterior(ax: Axes, classes: list[Any], chance: float) -> None:
    heights = [1 - chance, chance]
    colors = [NEGATIVE, POSITIVE]
    rectangles(ax, [-0.4, 0.6], [0.4, 1.4], 0, heights, facecolors=colors)
    for place, height in enumerate(heights):
        ax.text(place, height + 0.02, f"{height:.3f}", ha="center")
    ax.set_xticks([0, 1], [short(label, 10) for label in classes])


def sum_in_words(terms: Floats, n_zeros: int) -> str:
    before = terms[:-n_zeros]
    n_others = len(before) - 1
    start = f"The prior and the other {n_others} attributes come"
    if n_others == 1:
        start = "The prior and the other attribute come"
    elif n_others == 0:
        start = "The prior comes"
    last = "value adds" if n_zeros == 1 else f"{n_zeros} values add"
    if evidence.rules_out_both(terms):
        end = f"{n_zeros} values rule out both classes, so the prior decides"
    else:
        end = f"{last} {evidence.signed(terms[-n_zeros:].sum())}"
    return f"{start} to {evidence.signed(before.sum())}, and the last {end}."


@explorer
def zero_veto(X: Data = None, y: Data = None) -> Explorer:
    """Raise the smoothing strength from zero, and watch a zero count lose its effect.

    X needs a nominal column, and may have numbers and missing values. y has two
    classes. Each record in turn is left out of the training rows, and up to six that
    then meet a zero count are offered. If there is none, a ValueError says so.
    Without X and y, the records are mushrooms.
    """
    is_own = is_given(X=X, y=y)
    cases = own_cases(X, y) if is_own else lecture_cases()
    steps = {
        (name, strength): steps_of(case, strength)
        for name, case in cases.items()
        for strength in STRENGTHS.values()
    }
    notes = {name: about_last_value(case) for name, case in cases.items()}
    n_attributes = max(case.X.shape[1] for case in cases.values())
    edge = 10 + 1.1 * max(evidence.reach_of(steps[name, 0]) for name in cases)

    figure, (stairs, posterior) = panels(3.6, 1, height=5.0)
    stairs.set_xlim(-0.8, n_attributes + 0.8)
    stairs.set_ylim((-edge, edge) if is_own else (-18, 14))
    stairs.set_title("each bar starts where the last one ended")
    stairs.set_xlabel("attributes included (0 is the prior)")
    stairs.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    stairs.axhline(0, color=GREY, linewidth=1)
    posterior.set(xlim=(-0.6, 1.6), ylim=(0, 1.1), ylabel="posterior")
    backing = {"facecolor": "white", "alpha": 0.85, "linewidth": 0}

    def draw(record: str, strength: float) -> str:
        case = cases[record]
        terms = steps[record, strength]
        classes = case.classes
        draw_stairs(stairs, terms)
        stairs.set_ylabel(f"log-odds of {short(classes[1], 16)}")
        if n_attributes <= MOST_NAMED:
            name_bars(stairs, case.order, are_level=n_attributes <= MOST_LEVEL)
        note = f"The last bar: {notes[record]}\nadds {evidence.signed(terms[-1])}"
        stairs.text(0.02, 0.04, note, transform=stairs.transAxes, bbox=backing)

        total = evidence.running_totals(terms)[-1]
        chance = evidence.probability(total)
        said = classes[1] if chance > 0.5 else classes[0]
        if chance == 0.5:  # a tie goes to the class that sorts first
            said = min(classes)
        draw_posterior(posterior, classes, chance)
        posterior.set_title("right" if said == case.truth else "wrong", weight="bold")
        return (
            f"{sum_in_words(terms, len(case.zero_attributes))} The model says {said}; "
            f"the truth is {case.truth}."
        )

    return Explorer(
        figure,
        draw,
        "The log-odds of one record as a bar for each attribute, ending in the bar of "
        "a value with a zero count, and the posterior.",
        strength=stops("strength λ", STRENGTHS, 0),
        record=choice("record left out" if is_own else "record", list(cases)),
    )
