"""The lab's pictures of a survey."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..display import evaluation_plots as plots
from ..display.still import Still, drawing
from ..display.style import GREEN, GREY, INK, literal
from ..evaluation.curves import pr_curve
from .short_labels import short_labels
from .survey_file import Survey

HEIGHT = 3.3  # inches
LONGEST_LABEL = 18


def one_panel(width: float, height: float = HEIGHT) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height))
    return figure, figure.add_subplot()


@drawing
def accuracies(found: Survey) -> tuple[Figure, str]:
    """Each model's accuracy and its interval, the most accurate on top."""
    table = found.results.loc[list(found.validations)]
    table = table.sort_values("accuracy", kind="stable")
    heights = np.arange(len(table))
    figure, ax = one_panel(6.4)
    ax.axvline(table.loc["majority", "accuracy"], color=GREY, ls=":", linewidth=1.3)
    ax.hlines(heights, table["low"], table["high"], color=GREEN, linewidth=3)
    ax.plot(table["accuracy"], heights, "o", color=INK)
    ax.set_yticks(heights, table.index)
    ax.set_xlabel("accuracy, with its 95% interval")
    ax.grid(axis="x")
    alt = (
        "Each model's accuracy with its 95% interval. The highest is "
        f"{table['accuracy'].max():.3f}."
    )
    return figure, alt


def model_charts(found: Survey, name: str) -> list[Still]:
    """A model's confusion matrix, and its curves if there is a positive class."""
    charts = [confusion] if found.positive is None else [confusion, roc, pr]
    return [chart(found, name) for chart in charts]


@drawing
def confusion(found: Survey, name: str) -> tuple[Figure, str]:
    cm = found.validations[name].confusion
    names = short_labels(cm.labels, LONGEST_LABEL)
    labels = [literal(names[label]) for label in cm.labels]
    growth = min(0.3 * (len(labels) - 2), 5)
    figure, ax = one_panel(3.4 + growth, HEIGHT + growth)
    plots.confusion_matrix(cm, ax=ax)
    ax.set_xticks(range(len(labels)), labels)
    ax.set_yticks(range(len(labels)), labels)
    ax.set_title("confusion matrix")
    return figure, f"The confusion matrix of {name}. Its accuracy is {cm.accuracy:.3f}."


@drawing
def roc(found: Survey, name: str) -> tuple[Figure, str]:
    result = found.validations[name]
    figure, ax = curve_panel("ROC", found)
    plots.mean_roc_curve(result.roc_curves(found.positive), ax=ax)
    area = f"AUC {result.auc(found.positive):.3f}"
    return figure, f"The mean ROC curve of {name} for {found.positive}: {area}."


@drawing
def pr(found: Survey, name: str) -> tuple[Figure, str]:
    result = found.validations[name]
    curve = pr_curve(result.actual, result.scores_for(found.positive), found.positive)
    figure, ax = curve_panel("PR", found)
    plots.pr_curve(curve, ax=ax)
    ax.legend(loc="lower left")
    alt = (
        f"The precision-recall curve of {name} for {found.positive}: average precision "
        f"{curve.average_precision:.3f}."
    )
    return figure, alt


def curve_panel(kind: str, found: Survey) -> tuple[Figure, Axes]:
    figure, ax = one_panel(3.4)
    label = short_labels(found.y.unique(), LONGEST_LABEL)[found.positive]
    ax.set_title(f"{kind} curve for {literal(label)}")
    return figure, ax
