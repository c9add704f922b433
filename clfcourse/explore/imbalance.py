"""Lesson 03: which measures depend on the prevalence, and which on true negatives."""

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch

from ..display.controls import stops, switch
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.marks import measure_axes, measure_bars, rectangles
from ..display.painter import panels
from ..display.style import GREEN, GREY, INK, NEGATIVE, POSITIVE, tint
from ..evaluation import measures
from ..evaluation.counts import Counts
from ..support.arrays import Floats
from .helpers.lettering import in_words

MEASURES = {
    "recall": measures.recall,
    "specificity": measures.specificity,
    "G-mean": measures.g_mean,
    "Youden's index": measures.youden,
    "adjusted G-mean": measures.adjusted_g_mean,
    "accuracy": measures.accuracy,
    "precision": measures.precision,
    "F1": measures.f_score,
    "MCC": measures.mcc,
    "kappa": measures.kappa,
}
# The hue is the actual class, and a strong colour means that the record was called
# positive.
CELL_COLORS = {
    "FN": tint(POSITIVE, 0.35),
    "TP": to_rgb(POSITIVE),
    "FP": to_rgb(NEGATIVE),
    "TN": tint(NEGATIVE),
}


def counts_at_prevalence(prevalence: float) -> Counts:
    """The counts for 2,000 records, at recall 0.8 and specificity 0.9."""
    positives = round(2000 * prevalence)
    fn = positives // 5
    fp = (2000 - positives) // 10
    return Counts(tp=positives - fn, fp=fp, fn=fn, tn=2000 - positives - fp)


def all_measures(c: Counts) -> Floats:
    return np.array([measure(c) for measure in MEASURES.values()])


@explorer
def class_balance() -> Explorer:
    """Test one classifier on populations of different prevalence.

    See which measures change.
    """
    figure, (views, bars) = panels(1, 1, height=4.4)
    views.set(xlim=(0, 50), ylim=(40, 0), xticks=[], yticks=[])
    views.spines[:].set_visible(False)
    key = [Patch(color=color, label=name) for name, color in CELL_COLORS.items()]
    views.legend(
        handles=key, ncols=4, loc="upper center", bbox_to_anchor=(0.5, 0), frameon=False
    )
    measure_axes(bars, list(MEASURES), xlabel="value (pale bar: the value at 50%)")
    balanced = all_measures(counts_at_prevalence(0.5))
    rows = np.arange(len(MEASURES))
    rectangles(bars, 0, balanced, rows - 0.44, rows + 0.44, facecolors=[tint(GREY)])
    places = np.array([(column, row) for row, column in np.ndindex(40, 50)]) + 0.5

    def draw(prevalence: float) -> str:
        c = counts_at_prevalence(prevalence)
        cells = np.split(places, np.cumsum([c.fn, c.tp, c.fp], dtype=int))
        for cell, color in zip(cells, CELL_COLORS.values()):
            views.plot(*cell.T, "s", color=color, markersize=4.5, markeredgewidth=0)
        views.set_title(f"2,000 views, of which {c.positives:,.0f} are clicks")
        values = all_measures(c)
        is_same = np.isclose(values, balanced)
        measure_bars(bars, values, np.where(is_same, GREY, GREEN), digits=3)
        kept = [name for name, same in zip(MEASURES, is_same) if same]
        unchanged = "all ten" if is_same.all() else ", ".join(kept)
        bars.set_title("green: differs from its value at 50%")
        return (
            f"The classifier flags {c.tp:,.0f} of the {c.positives:,.0f} clicks (TP), "
            f"and {c.fp:,.0f} of the {c.negatives:,.0f} other views (FP). "
            f"Measures with the same value as at 50%: {unchanged}."
        )

    shares = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.99]
    return Explorer(
        figure,
        draw,
        "Two thousand views coloured by their cell of the confusion matrix, beside "
        "ten measures.",
        Drag(
            views,
            "drag the border between orange and blue",
            lambda column, row: {"prevalence": row / 40},
        ),
        prevalence=stops(
            "prevalence", {f"{100 * share:g}%": share for share in shares}, 0.5
        ),
    )


def with_true_negatives(tn: int, swap: bool = False) -> Counts:
    """80 clicks found, 20 missed and 40 false alarms.

    If `swap`, "no click" is the positive class.
    """
    if swap:
        return Counts(tp=tn, fp=20, fn=40, tn=80)
    return Counts(tp=80, fp=40, fn=20, tn=tn)


def against_guessing(c: Counts) -> str:
    """Guessing, at any rate of positive answers, gives TP · TN = FP · FN."""
    lead = c.tp * c.tn - c.fp * c.fn
    if lead == 0:
        return "no better than guessing"
    return "better than guessing" if lead > 0 else "worse than guessing"


@explorer
def true_negatives() -> Explorer:
    """Change one cell of a matrix, and swap the classes' roles.

    F1 ignores the change of that cell, but not the swap.
    """
    figure, (grid, bars) = panels(1, 1.35)
    grid.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), aspect="equal")
    grid.set(xlabel="predicted class", ylabel="actual class")
    grid.set_xticks([0, 1], ["click", "no click"])
    grid.set_yticks([0, 1], ["click", "no click"])
    names = ["F1", "accuracy", "G-mean", "Youden's index", "MCC", "kappa"]
    measure_axes(bars, names, low=-0.5)

    def draw(tn: int, swap: bool) -> str:
        c = with_true_negatives(tn, swap)
        cells = ["TN", "FP", "FN", "TP"] if swap else ["TP", "FN", "FP", "TN"]
        for name, (row, column) in zip(cells, np.ndindex(2, 2)):
            count = getattr(c, name.lower())
            color = POSITIVE if name in ("TP", "FN") else NEGATIVE
            sides = column - 0.49, column + 0.49, row - 0.49, row + 0.49
            rectangles(grid, *sides, facecolors=[tint(color)])
            weight = "bold" if row and column else "normal"
            grid.text(
                column,
                row,
                f"{name}\n{count:,.0f}",
                ha="center",
                va="center",
                size=16,
                weight=weight,
            )
        grid.set_title(f"positive: {'no click' if swap else 'click'}")
        # A zero must not show as -0.00.
        values = np.round([MEASURES[name](c) for name in names], 9) + 0
        measure_bars(bars, values, [INK] + [GREY] * 5)
        return (
            f"“Click” is predicted for 80 of 100 clicks and 40 of {40 + tn:,} others: "
            f"{against_guessing(c)}. {in_words(names, values)}"
        )

    sizes = [0, 2, 5, 10, 20, 50, 100, 300, 1000, 10_000, 100_000]
    return Explorer(
        figure,
        draw,
        "A confusion matrix whose bottom right cell can be changed, beside F1 and "
        "five other measures.",
        tn=stops(
            "views correctly predicted “no click”",
            {f"{size:,}": size for size in sizes},
            100,
        ),
        swap=switch("make “no click” the positive class"),
    )
