"""Figures in the house style.

Each function takes `ax=` and returns the axes that it drew on.
"""

from .display.diagrams import network, tree
from .display.digit_images import digits
from .display.evaluation_plots import (
    confusion_matrix,
    gains,
    lift,
    mean_roc_curve,
    pr_curve,
    reliability_curve,
    roc_curve,
)
from .display.regions import decision_regions, scatter
from .display.style import class_colors, use_style

__all__ = [
    "class_colors",
    "confusion_matrix",
    "decision_regions",
    "digits",
    "gains",
    "lift",
    "mean_roc_curve",
    "network",
    "pr_curve",
    "reliability_curve",
    "roc_curve",
    "scatter",
    "tree",
    "use_style",
]
