"""The losses of lessons 16, 18 and 20, on one pair of axes."""

import numpy as np
from matplotlib.figure import Figure

from ..display.painter import panels
from ..display.still import drawing
from ..display.style import GREEN, GREY, INK, ORANGE, PURPLE
from ..support.arguments import check_choice

# For each loss: its formula in m = y f(x), the same as a label, its colour and dashes.
LOSSES = {
    "0-1": (lambda m: np.where(m < 0, 1, 0), "1 if wrong, 0 if right", INK, "-"),
    "hinge": (lambda m: np.maximum(0, 1 - m), r"$\max(0,\ 1 - y f)$", GREEN, "--"),
    "log": (lambda m: np.log1p(np.exp(-m)), r"$\ln(1 + e^{-y f})$", PURPLE, ":"),
    "exponential": (lambda m: np.exp(-m), r"$e^{-y f}$", ORANGE, "-."),
}


@drawing
def margin_losses(*names: str) -> tuple[Figure, str]:
    """Some of the "0-1", "hinge", "log" and "exponential" losses, against y f(x)."""
    names = names or tuple(LOSSES)
    figure, (ax,) = panels(1, height=4.2)
    margins = np.linspace(-2.5, 3, 1101)
    for name in names:
        check_choice("a loss", name, LOSSES)
        loss, formula, color, dashes = LOSSES[name]
        label = f"{name} loss: {formula}"
        ax.plot(margins, loss(margins), dashes, color=color, label=label, lw=3)
    ax.axvline(0, color=GREY, linewidth=1)
    ax.set(xlim=(-2.5, 3), ylim=(-0.1, 4), yticks=range(5), ylabel="loss")
    ax.set_xlabel("$y f(x)$: below 0 the record is misclassified, above 0 it is right")
    ax.legend(loc="upper right", fontsize=13)
    alt = (
        f"The {', '.join(names)} losses against y times f(x). Each is high for a "
        "misclassified record, and at or near 0 far on the right side of the boundary."
    )
    return figure, alt
