"""Lesson 15: inference in a network, and evidence that is counted twice."""

from functools import cache
from typing import Any

import numpy as np

from ..classifier import Classifier
from ..datasets.bundled import load
from ..display.controls import choice, slider
from ..display.diagrams import (
    BOX_HEIGHT,
    BOX_WIDTH,
    draw_beliefs,
    draw_graph,
    network_places,
)
from ..display.explorer import Explorer, explorer
from ..display.gestures import Click, Drag
from ..display.marks import ring
from ..display.painter import panels
from ..display.regions import draw_points
from ..display.style import GREY, INK, TEST_LINE
from ..evaluation.validation import cross_validate
from ..models.baseline import Majority
from ..models.bayes import NaiveBayes
from ..models.belief import BeliefNetwork
from ..models.belief_node import Node
from ..support.arrays import Data, Floats

COPIED = {
    "the fee freeze": "physician_fee_freeze",
    "El Salvador": "el_salvador_aid",
    "immigration": "immigration",
}
MOST_COPIES = 10
EVIDENCE = ["unknown", "yes", "no"]


def car() -> BeliefNetwork:
    """Two causes of a car that will not start, and a sign of each."""

    def node(
        name: str, parents: list[str], chances: dict[tuple[str, ...], float]
    ) -> Node:
        table = {key: {"yes": p, "no": 1 - p} for key, p in chances.items()}
        return Node(name, parents, table)

    no_start: dict[tuple[str, ...], float] = {
        ("yes", "yes"): 0.99,
        ("yes", "no"): 0.9,
        ("no", "yes"): 0.95,
        ("no", "no"): 0.02,
    }
    return BeliefNetwork(
        [
            node("flat battery", [], {(): 0.1}),
            node("no fuel", [], {(): 0.05}),
            node("dim lights", ["flat battery"], {("yes",): 0.8, ("no",): 0.05}),
            node("will not start", ["flat battery", "no fuel"], no_start),
            node("fuel lamp", ["no fuel"], {("yes",): 0.9, ("no",): 0.05}),
        ]
    )


def node_at(net: BeliefNetwork, x: float, y: float) -> str | None:
    """The name of the node whose box is at this place in the picture, if any."""
    for name, (middle_x, middle_y) in network_places(net).items():
        if abs(x - middle_x) <= BOX_WIDTH / 2 and abs(y - middle_y) <= BOX_HEIGHT / 2:
            return str(name)
    return None


@explorer
def explaining_away() -> Explorer:
    """Observe variables of a car, and see the posterior of each of the others."""
    net = car()
    figure, (ax,) = panels(1, height=4.1)
    draw_graph(ax, net)

    def draw(**seen: str) -> str:
        evidence: dict[Any, str] = {
            name.replace("_", " "): it for name, it in seen.items() if it != "unknown"
        }
        draw_beliefs(ax, net, evidence)
        battery = net.query("flat battery", evidence)["yes"]
        fuel = net.query("no fuel", evidence)["yes"]
        return (
            "Yellow is observed, and grey is inferred. P(flat battery) = "
            f"{battery:.3f}, and P(no fuel) = {fuel:.3f}."
        )

    order = ["will not start", "fuel lamp", "dim lights", "no fuel", "flat battery"]
    controls = {name.replace(" ", "_"): choice(name, EVIDENCE) for name in order}

    def next_evidence(x: float, y: float) -> dict[str, str]:
        node = node_at(net, x, y)
        if node is None:
            return {}
        name = node.replace(" ", "_")
        following = (controls[name].index + 1) % len(EVIDENCE)
        return {name: EVIDENCE[following]}

    return Explorer(
        figure,
        draw,
        "A network of five variables of a car, with a bar for the probability of each.",
        Click(ax, "click a box to make it yes, no or unknown", next_evidence),
        **controls,
    )


def log_odds(model: Classifier, X: Data, y: Data) -> Floats:
    """Each record's cross-validated log-odds of the second class, in bits."""
    first, second = np.log2(cross_validate(model, X, y).class_scores).T
    return second - first


@cache
def odds_with_copies(attribute: str) -> Floats:
    """Copies × members: naive Bayes's cross-validated log-odds of Republican, in bits.

    Each copy adds the attribute's evidence once more: the log-odds from that
    attribute alone, minus those of the prior.
    """
    X, y = load("house_votes")
    whole = log_odds(NaiveBayes(), X, y)
    alone = log_odds(NaiveBayes(), X[[attribute]], y)
    prior = log_odds(Majority(), X, y)
    copies = np.arange(MOST_COPIES + 1)
    return whole + np.outer(copies, alone - prior)


@explorer
def copied_attribute() -> Explorer:
    """Copy one column, and see what that does to the probabilities of naive Bayes."""
    y = load("house_votes")[1].to_numpy()
    sign = np.where(y == "republican", 1, -1)
    height = (sign > 0) + np.random.default_rng(0).uniform(-0.33, 0.33, len(y))
    figure, (strip, curve) = panels(1.6, 1, height=4.2)
    strip.set(
        xlim=(-105, 80), ylim=(-0.5, 1.5), xlabel="log-odds of Republican, in bits"
    )
    strip.set_yticks([0, 1], ["Democrats", "Republicans"], rotation=90, va="center")
    strip.axvline(0, color=GREY, linewidth=1)
    curve.set(
        xlim=(-0.5, MOST_COPIES + 0.5),
        ylim=(0, 3.9),
        xlabel="extra copies",
        ylabel="log loss, in bits",
    )
    for attribute in COPIED.values():
        odds_with_copies(attribute)

    def draw(attribute: str, copies: int) -> str:
        odds = odds_with_copies(attribute)
        loss = np.logaddexp2(0, -sign * odds).mean(axis=1)
        towards_truth = sign * odds[copies]
        points = np.column_stack([odds[copies], height])
        wrong = towards_truth < 0
        draw_points(strip, points, y, size=20)
        ring(strip, points[wrong], size=7)
        strip.set_title("the mistakes are circled")
        curve.plot(loss[: copies + 1], **TEST_LINE)
        curve.plot(copies, loss[copies], "o", color=INK)
        return (
            f"Accuracy {1 - wrong.mean():.3f}, log loss {loss[copies]:.2f}. Of the "
            f"{wrong.sum()} mistakes, {np.sum(towards_truth < -np.log2(99))} are made "
            "with a probability over 99%."
        )

    return Explorer(
        figure,
        draw,
        "Each member's log-odds with the mistakes circled, beside the log loss against "
        "the number of copies of a vote.",
        Drag(curve, "drag the dot along the log loss", x="copies"),
        copies=slider("extra copies", 0, MOST_COPIES, 1, 1),
        attribute=choice("of the vote on", COPIED),
    )
