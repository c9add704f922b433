"""Fitting and asking a model that may be ours, scikit-learn's, or a student's own."""

import inspect
from typing import Any

import numpy as np

from .classifier import Classifier, WeightedClassifier, clone
from .support.arguments import listed, require
from .table import Data, Floats, Ints, Labels, Records, Schema, positions


def is_ours(model: Any) -> bool:
    """Whether the model can take records that are already encoded."""
    return isinstance(model, Classifier) and type(model).__module__.startswith(
        "clfcourse."
    )


def takes_weights(model: Any) -> bool:
    return "sample_weight" in inspect.signature(model.fit).parameters


def fit_member(
    template: Any, records: Records, rng: np.random.Generator | None = None
) -> Any:
    """A copy of the template, fitted; with a seed of its own, if it takes one and `rng` is given."""
    member = clone(template)
    if rng is not None and hasattr(member, "random_state"):
        member.random_state = int(rng.integers(2**31))
    if is_ours(member):
        return member._fit(records)
    weights = {"sample_weight": records.weights} if np.ptp(records.weights) else {}
    member.fit(records.schema.decode(records.X), records.classes[records.y], **weights)
    return member


def fit_to_draw(
    template: Any, records: Records, drawn: Ints, rng: np.random.Generator
) -> Any:
    """Fit to rows drawn with replacement. Where weights mean copies, each row is passed only once."""
    if not isinstance(template, WeightedClassifier):
        return fit_member(template, records[drawn], rng)
    rows, copies = np.unique(drawn, return_counts=True)
    return fit_member(template, records[rows].reweighted(copies.astype(float)), rng)


def ask(member: Any, schema: Schema, classes: Labels, X: Floats) -> Ints:
    """A member's vote on each record, as a position among the classes."""
    if is_ours(member):
        return member._decide(X)
    said = np.asarray(member.predict(schema.decode(X)))
    votes = positions(said, classes)
    require(
        (votes >= 0).all(),
        f"{member!r} predicted {listed(said[votes < 0], 1)}, which is not a class.",
    )
    return votes


def scores_by_class(model: Any, X: Data, classes: Labels) -> Floats:
    """Any fitted model's scores, a column for each of `classes`. A class that it never saw comes last."""
    methods = [
        name
        for name in ("class_scores", "predict_proba", "decision_function")
        if hasattr(model, name)
    ]
    if not methods or not hasattr(model, "classes_"):
        return (np.asarray(model.predict(X))[:, None] == classes).astype(float)
    own = np.asarray(getattr(model, methods[0])(X))
    scores = np.full((len(own), len(classes)), min(0.0, own.min()), dtype=float)
    scores[:, positions(model.classes_, classes)] = (
        own if own.ndim == 2 else np.column_stack([-own, own])
    )
    return scores
