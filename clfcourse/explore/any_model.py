"""The regions of any model, with a control for each setting that the user lists."""

import textwrap
import warnings
from collections.abc import Callable
from time import process_time
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..classifier import clone
from ..datasets.simulated import simulate
from ..display.explorer import Explorer, explorer
from ..display.gestures import editing
from ..display.marks import measure_axes, measure_bars
from ..display.painter import panels
from ..display.points import Points
from ..display.regions import draw_points, draw_regions, grid_over, plane
from ..display.style import TRAINING_AND_TEST_COLORS
from ..evaluation.validation import cross_validate
from ..models.neighbors import KNN
from ..support.arguments import listed, require
from ..support.arrays import Data, Floats, Labels
from .helpers.lettering import class_keys, marker_size, rim_width
from .helpers.model_settings import Setting, with_settings
from .helpers.own_data import is_given, own_points

FOLDS = 5
QUICK_FIT = 0.15  # seconds: a model that takes longer is not cross-validated
MAP_TIME = 0.25  # seconds that predicting the regions should take, at most
SIDES = (30, 60, 100, 150)  # cells along each side of the map, from coarse to fine


class Effort(NamedTuple):
    """How much can be asked of a model while the user waits."""

    side: int
    cross_validates: bool


class Outcome(NamedTuple):
    regions: Labels | None  # None if the model refused
    accuracies: list[float]  # in training, and then cross-validated if that was done
    caption: str


class Trials:
    """Fits copies of a model to the points, and finds their regions and accuracies."""

    def __init__(self, model: Any, points: Points, ax: Axes, as_frames: bool) -> None:
        self.model = model
        self.points = points
        self.ax = ax
        self.as_frames = as_frames
        # Each setting is timed once, so that it always gives the same picture.
        self.efforts: dict[str, Effort] = {}

    def outcome(self, values: dict[str, Any]) -> Outcome:
        """What these settings give. A refusal or a warning goes into the caption."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                outcome = self.measured(values)
            except ValueError as error:
                outcome = Outcome(None, [], f"No regions can be drawn: {error}")
        caption = outcome.caption
        if caught:
            caption += f" The model warns: {caught[0].message}"
        return outcome._replace(caption=textwrap.shorten(caption, 240, placeholder="…"))

    def measured(self, values: dict[str, Any]) -> Outcome:
        model = with_settings(self.model, values)
        fitted = clone(model)
        y = self.points.y
        fit_time = seconds(lambda: fitted.fit(self.table(self.points.X), y.copy()))
        training = float(np.mean(self.predicted(fitted, self.points.X) == y))
        if repr(values) not in self.efforts:
            self.efforts[repr(values)] = self.effort(fitted, fit_time)
        effort = self.efforts[repr(values)]
        regions = self.predicted(fitted, grid_over(self.ax, effort.side))

        caption = f"Training accuracy is {training:.3f} on {len(y):,} points."
        if not effort.cross_validates:
            caption += " The model is too slow to cross-validate at each move."
            return Outcome(regions, [training], caption)
        folds = min(FOLDS, len(y))
        try:
            validation = cross_validate(model, self.table(self.points.X), y, folds)
            tested = validation.confusion.accuracy
        except Exception as error:  # a fold may lack a class, or have too few rows
            caption += f" Cross-validation, which trains on fewer, fails: {error}"
            return Outcome(regions, [training], caption)
        caption += f" Cross-validated accuracy is {tested:.3f}, with {folds} folds."
        return Outcome(regions, [training, tested], caption)

    def effort(self, fitted: Any, fit_time: float) -> Effort:
        coarse = grid_over(self.ax, SIDES[0])
        cell_time = seconds(lambda: self.predicted(fitted, coarse)) / len(coarse)
        affordable = [side for side in SIDES if side**2 * cell_time <= MAP_TIME]
        fold_time = fit_time + cell_time * len(self.points.y) / FOLDS
        return Effort(max(affordable, default=SIDES[0]), fold_time <= QUICK_FIT)

    def table(self, places: Floats) -> Data:
        """A copy of these places, in the form in which the user gave X."""
        if self.as_frames:
            return pd.DataFrame(places.copy(), columns=self.points.names)
        return places.copy()

    def predicted(self, fitted: Any, places: Floats) -> Labels:
        predictions = np.asarray(fitted.predict(self.table(places)))
        require(
            predictions.shape == (len(places),),
            f"predict must return one class for each of the {len(places):,} rows, but "
            f"its answer has shape {predictions.shape}.",
        )
        answers = pd.Series(predictions).dropna().unique()
        strangers = set(answers) - set(self.points.classes)
        require(
            not strangers,
            f"The model predicted {listed(strangers, 2)}, but the classes are "
            f"{listed(self.points.classes)}.",
        )
        return predictions


def seconds(work: Callable[[], Any]) -> float:
    """Do the work, and return the processor time that it took."""
    start = process_time()
    work()
    return process_time() - start


@explorer
def boundary(
    model: Any = None, X: Data = None, y: Data = None, **settings: Any
) -> Explorer:
    """Change a model's settings, edit the points, and watch its regions follow.

    For example, `boundary(cc.KNN(), X, y, k=range(1, 30))`.

    `model` is anything with `fit` and `predict`: ours, scikit-learn's, or your own.
    Only copies of it are changed and fitted. Without one, it is kNN.

    X has two columns of numbers, and y has 2 to 8 classes. The model gets a DataFrame
    if X is one, and otherwise an array. Without X and y, the points are simulated.

    Each keyword names a parameter (`svc__C` in a pipeline) or an attribute, and lists
    its values. Numbers give a slider, True and False a switch, and others a choice.
    A slow model gets a coarser map, and is not cross-validated.
    """
    require(
        not isinstance(model, (pd.DataFrame, np.ndarray)),
        "The model comes first, as in boundary(cc.KNN(), X, y).",
    )
    if is_given(X=X, y=y):
        points = own_points(X, y)
    else:
        points = Points(*simulate("wave", n=120, noise=0.1))
    if model is None:
        model = KNN(k=min(5, len(points.y)))
        settings = settings or {"k": range(1, min(30, len(points.y)) + 1)}
    template = clone(model)
    offered = {name: Setting.of(template, name, settings[name]) for name in settings}

    figure, (ax, bars) = panels(2.6, 1, height=4.9)
    plane(ax, points.frame)
    ax.set_title(type(model).__name__)
    bars.legend(handles=class_keys(points.classes), loc="upper left", handletextpad=0)
    measure_axes(bars, ["training", "cross-\nvalidated"], xlabel="accuracy")
    bars.set(xlim=(0, 1.4), ylim=(1.6, -4.5))
    bars.spines["left"].set_bounds(1.6, -0.6)
    trials = Trials(template, points, ax, as_frames=isinstance(X, pd.DataFrame))

    @points.cached
    def outcome_of(**chosen: Any) -> Outcome:
        values = {name: offered[name].values[key] for name, key in chosen.items()}
        return trials.outcome(values)

    def draw(**chosen: Any) -> str:
        outcome = outcome_of(**chosen)
        if outcome.regions is not None:
            draw_regions(ax, outcome.regions, points.classes)
            measure_bars(bars, outcome.accuracies, TRAINING_AND_TEST_COLORS)
        size = marker_size(len(points.y))
        rim = rim_width(size)
        draw_points(ax, points.X, points.y, size, points.classes, linewidths=rim)
        return outcome.caption

    return Explorer(
        figure,
        draw,
        f"Labelled points over the regions that {type(model).__name__} predicts, "
        "beside its accuracy.",
        *editing(ax, points),
        **{name: setting.control for name, setting in offered.items()},
    )
