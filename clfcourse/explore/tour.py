"""Lecture 00: a first explorer."""

from ..datasets.bundled import load
from ..display.boundaries import draw_outlined_regions
from ..display.controls import slider
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.marks import measure_axes, measure_bars
from ..display.painter import panels
from ..display.regions import draw_points, grid_over
from ..display.style import INK, class_colors
from ..evaluation.validation import holdout
from ..models.linear import LogisticRegression
from .helpers.lettering import class_keys, legend_below


@explorer
def new_penguin() -> Explorer:
    """Change a penguin's measurements, and see how the prediction changes."""
    birds, species = load("penguins")
    measurements = birds[["bill_length_mm", "flipper_length_mm"]].to_numpy()
    X, _, y, _ = holdout(measurements, species)
    model = LogisticRegression().fit(X, y)
    colors = list(class_colors(model.classes_).values())
    figure, (plane, bars) = panels(2, 1, height=4.4)
    plane.set(
        xlim=(30, 62),
        ylim=(166, 236),
        xlabel="bill length (mm)",
        ylabel="flipper length (mm)",
    )
    predictions = model.predict(grid_over(plane, 300))
    draw_outlined_regions(plane, predictions, list(model.classes_))
    draw_points(plane, X, y)
    legend_below(figure, class_keys(model.classes_))
    measure_axes(bars, list(model.classes_), xlabel="the model's probability")

    def draw(bill: float, flipper: int) -> str:
        scores = model.class_scores([[bill, flipper]])[0]
        best = int(scores.argmax())
        plane.plot(
            bill,
            flipper,
            "*",
            markersize=27,
            color=colors[best],
            mec=INK,
            mew=1.5,
            zorder=3,
        )
        measure_bars(bars, scores, colors)
        bars.set_title(f"prediction: {model.classes_[best]}")
        named = ", ".join(f"{c} {s:.2f}" for c, s in zip(model.classes_, scores))
        return (
            f"Given a bill of {bill:g} mm and a flipper of {flipper} mm, the model "
            f"predicts {model.classes_[best]}. The probabilities are {named}."
        )

    return Explorer(
        figure,
        draw,
        "Three species of penguin by bill and flipper length, a star for a new bird, "
        "and its probability of each species.",
        Drag(plane, "drag the star", x="bill", y="flipper"),
        bill=slider("bill length (mm)", 32, 60, 0.5, 41),
        flipper=slider("flipper length (mm)", 170, 232, 1, 200),
    )
