"""Lesson 13: evidence that adds up, and three ways to give a number a likelihood."""

from typing import Any

import numpy as np
import pandas as pd

from ..datasets.bundled import load
from ..display.controls import choice, slider, stops
from ..display.explorer import Explorer, explorer
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.style import GREY, INK, NEGATIVE, POSITIVE, SERIES_DASHES, class_colors
from ..evaluation.validation import cross_validate
from ..models.bayes import NaiveBayes

MEMBERS = {
    "our member": 4,
    "a loyal Republican": 0,
    "a Democrat who fools it": 2,
    "an absentee": 107,
}


def bits_of_evidence(model: NaiveBayes, record: pd.Series) -> pd.Series:
    """How far each piece of evidence moves the log-odds of the second class.

    The pieces are the prior, and each attribute that is not skipped.
    """
    factors = model.explain(record).table.drop(["product", "posterior"])
    with np.errstate(divide="ignore"):
        bits = np.log2(factors.iloc[:, 1]) - np.log2(factors.iloc[:, 0])
    return bits.rename(lambda row: row.partition(" = ")[0])


def votes_as_bits(member: int) -> pd.Series:
    """One member's evidence, as a model of all the others weighs it.

    A missed vote is worth 0.
    """
    X, y = load("house_votes")
    model = NaiveBayes(smoothing=None).fit(X.drop(member), y.drop(member))
    return bits_of_evidence(model, X.loc[member]).reindex(
        ["prior", *X.columns], fill_value=0
    )


@explorer
def evidence_bars() -> Explorer:
    """Hear a member's votes one by one, and watch the log-odds add up."""
    X, y = load("house_votes")
    evidence = {member: votes_as_bits(member).to_numpy() for member in MEMBERS.values()}
    names = [name.replace("_", " ") for name in X.columns[:-1]] + [
        "South Africa exports"
    ]
    figure, (ax,) = panels(1, height=5.0)
    ax.set(
        xlim=(-16, 28),
        ylim=(16.7, -0.7),
        xlabel="log-odds of Republican so far, in bits",
    )
    ax.set_yticks(range(17), ["the prior", *names])
    ax.tick_params(axis="y", length=0)
    ax.axvline(0, color=GREY, linewidth=1)
    ax.text(
        -0.5,
        1.01,
        "← Democrat",
        transform=ax.get_xaxis_transform(),
        ha="right",
        color=NEGATIVE,
    )
    ax.text(
        0.5, 1.01, "Republican →", transform=ax.get_xaxis_transform(), color=POSITIVE
    )
    ax.set_title(" ")

    def draw(member: int, heard: int) -> str:
        bits = evidence[member][: heard + 1]
        rows = np.arange(heard + 1)
        totals = bits.cumsum()
        colors = [POSITIVE if step > 0 else NEGATIVE for step in bits]
        rectangles(
            ax, totals - bits, totals, rows - 0.38, rows + 0.38, facecolors=colors
        )
        ax.plot(
            np.repeat(totals, 2),
            np.add.outer(rows, [-0.38, 0.62]).ravel(),
            color=GREY,
            linewidth=0.8,
        )
        ax.plot(totals[-1], heard, "D", color=INK, markersize=7)
        for row, vote in enumerate(X.loc[member].iloc[:heard], start=1):
            ax.text(
                -15.6,
                row,
                {"y": "yes", "n": "no"}.get(vote, "missed"),
                va="center",
                size=11,
            )
        chance = 1 / (1 + 2 ** -totals[-1])
        return (
            f"With {heard} of 16 votes heard the total is {totals[-1]:+.1f} bits, so "
            f"P(Republican) = {chance:.3f}. This member was a {y[member].title()}."
        )

    alt = (
        "One bar for each vote of a member of Congress, laid end to end so that they "
        "add up to the log-odds."
    )
    return Explorer(
        figure,
        draw,
        alt,
        member=choice("member", MEMBERS),
        heard=slider("votes heard", 0, 16, 1, 5),
    )


@explorer
def numeric_treatments() -> Explorer:
    """Turn one measurement into likelihoods by bins, a two-way split and Gaussians."""
    X, y = load("penguins")
    attributes = {
        "bill length": "bill_length_mm",
        "bill depth": "bill_depth_mm",
        "flipper": "flipper_length_mm",
    }
    colors = class_colors(y)
    figure, axes = panels(1, 1, 1, height=4.3)
    known: dict[Any, Any] = {}

    def treated(attribute: str, numeric: str, bins: int) -> Any:
        """The results of one way to treat the attribute.

        They are a grid of values, the likelihoods and predictions along it, and the
        cross-validated accuracy.
        """
        if (key := (attribute, numeric, bins if numeric == "bins" else 0)) not in known:
            column = X[[attribute]]
            model = NaiveBayes(smoothing=None, numeric=numeric, bins=bins)
            grid = np.linspace(X[attribute].min(), X[attribute].max(), 500)
            model.fit(column, y)
            likelihoods = np.exp(model._likelihoods[0].log_likelihood(grid))
            is_skipped = (likelihoods == 1).all(axis=0)  # an empty bin reads as 1
            likelihoods[:, is_skipped] = 0
            accuracy = cross_validate(model, column, y).confusion.accuracy
            known[key] = grid, likelihoods, model.predict(grid[:, None]), accuracy
        return known[key]

    for attribute in attributes.values():
        treated(attribute, "split", 2), treated(attribute, "gaussian", 2)
    for ax, ylabel in zip(
        axes, ["P(bin | species)", "P(side | species)", "density, per mm"]
    ):
        ax.set(ylabel=ylabel)
    for (species, color), dashes in zip(colors.items(), SERIES_DASHES):
        axes[0].plot([], [], dashes, color=color, label=species)
    figure.legend(loc="upper center", ncols=3, frameon=False, borderaxespad=0)
    figure.get_layout_engine().set(rect=(0, 0, 1, 0.92))  # type: ignore[union-attr, call-arg]

    def draw(attribute: str, bins: int) -> str:
        titles = {"bins": f"{bins} bins", "split": "one split", "gaussian": "Gaussians"}
        for ax, (numeric, title) in zip(axes, titles.items()):
            grid, likelihoods, predictions, accuracy = treated(attribute, numeric, bins)
            top = 0.44 if numeric == "gaussian" else 1.05
            ax.set(xlim=(grid[0], grid[-1]), ylim=(-0.1 * top, top), xlabel=attribute)
            for curve, color, dashes in zip(
                likelihoods, colors.values(), SERIES_DASHES
            ):
                ax.plot(grid, curve, dashes, color=color, linewidth=1.8)
            starts = np.flatnonzero(np.r_[True, predictions[1:] != predictions[:-1]])
            strip = [colors[species] for species in predictions[starts]]
            ends = grid[np.r_[starts[1:], -1]]
            rectangles(
                ax, grid[starts], ends, -0.1 * top, -0.03 * top, facecolors=strip
            )
            ax.set_title(f"{title}: {accuracy:.0%} right")
        return (
            "The strip under each panel shows the predicted species, and the "
            "accuracies are cross-validated. On average a bin holds "
            f"{X[attribute].count() / bins:.0f} penguins."
        )

    return Explorer(
        figure,
        draw,
        "The likelihood of a measurement for three species of penguin, by bins, by "
        "one split and by Gaussians.",
        attribute=choice("attribute", attributes),
        bins=stops("bins", [2, 3, 5, 10, 20, 50, 100], 5),
    )
