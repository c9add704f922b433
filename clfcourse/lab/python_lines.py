"""The Python that does what the lab did, so that a student can go on in a cell.

Whatever comes from the user is written with `repr`, and never goes in a comment.
"""

from dataclasses import asdict
from pathlib import Path

import pandas as pd

from ..datasets.options import Options
from .survey_file import Survey, folds_for

WIDTH = 88


def call(start: str, arguments: list[str], end: str = ")") -> str:
    """On one line if that fits, or else with a line for each argument."""
    line = f"{start}{', '.join(arguments)}{end}"
    if len(line) <= WIDTH:
        return line
    return "\n".join([start, *(f"    {argument}," for argument in arguments), end])


def reading_lines(file: Path, options: Options) -> list[str]:
    defaults = asdict(Options())
    arguments = [repr(str(file))]
    for name, value in asdict(options).items():
        if value != defaults[name]:
            written = list(value) if isinstance(value, tuple) else value
            arguments.append(f"{name}={written!r}")
    return ["import clfcourse as cc", "", call("X, y = cc.read_table(", arguments)]


def comparing_lines(X: pd.DataFrame, found: Survey, model: str) -> list[str]:
    """The lines that lead from the whole table X to the survey and a model's charts."""
    lines = []
    if unused := [name for name in X if name not in found.X]:
        lines.append(call("X = X.drop(columns=[", list(map(repr, unused)), "])"))
    if len(found.y) < len(X):
        share = f"{len(found.y)} / {len(X)}"
        lines.append(
            f"_, X, _, y = cc.holdout(X, y, {share})  # a sample, to save time"
        )
    models = [f"{name!r}: cc.{own!r}" for name, own in found.models.items()]
    folds = f"folds={folds_for(found.y)}"
    positive = [] if found.positive is None else [f"positive={found.positive!r}"]
    lines += [
        call("models = {", models, "}"),
        call("table = cc.compare(", ["models", "X", "y", folds, *positive]),
        "",
        "from clfcourse import plots",
        "",
        f"result = cc.cross_validate(models[{model!r}], X, y, {folds})",
        "plots.confusion_matrix(result.confusion)",
    ]
    if positive:
        lines += [
            f"plots.mean_roc_curve(result.roc_curves({found.positive!r}))",
            f"scores = result.scores_for({found.positive!r})",
            f"plots.pr_curve(cc.pr_curve(y, scores, {positive[0]}))",
        ]
    return [*lines, "table"]
