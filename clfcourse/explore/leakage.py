"""Lectures 24 and 24b: two ways in which a validation accuracy becomes too high."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..display.controls import choice, slider, stops
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.marks import log_axis, ring
from ..display.painter import panels
from ..display.style import GREEN, GREY, INK, NEGATIVE, ORANGE, POSITIVE, TEST_LINE
from ..models.distances import euclidean
from ..support.arrays import Floats, Ints, Mask

# Trying more settings

N_SETTINGS = (1, 2, 5, 10, 20, 50, 100, 200)
N_SEARCHES = 500
MEAN_ACCURACY = 0.7


@cache
def searches(records: int, spread: float) -> tuple[Floats, Floats]:
    """The true accuracies, and the validation scores: each is searches × settings.

    The true accuracies have the standard deviation `spread`. Each setting's luck on
    the validation records is independent of the others'.
    """
    rng = np.random.default_rng(0)
    truth = rng.normal(MEAN_ACCURACY, spread, size=(N_SEARCHES, max(N_SETTINGS)))
    return truth, rng.binomial(records, truth) / records


def mean_of_winners(settings: int, records: int, spread: float) -> tuple[float, float]:
    """The mean validation score of the best setting, and its mean true accuracy."""
    truth, scores = searches(records, spread)
    winners = np.arange(N_SEARCHES), scores[:, :settings].argmax(axis=1)
    return scores[winners].mean(), truth[winners].mean()


@explorer
def more_settings() -> Explorer:
    """Try more settings, and compare the winner's validation and true accuracy."""
    figure, (one, many) = panels(1, 1.15, height=4.2)
    one.set(
        xlim=(0.58, 0.82),
        ylim=(0.44, 0.96),
        xlabel="true accuracy",
        ylabel="validation accuracy",
        title="one search: a dot for each setting",
    )
    one.plot([0, 1], [0, 1], ":", color=GREY, label="no luck")
    one.plot([], [], "o", color=INK, fillstyle="none", markersize=13, label="winner")
    one.legend(loc="lower right")
    log_axis(many, N_SETTINGS, "settings tried")
    many.set(
        ylim=(0.66, 0.94),
        ylabel="accuracy",
        title=f"the winner: mean of {N_SEARCHES} searches",
    )
    many.plot([], [], marker="o", label="its validation accuracy", **TEST_LINE)
    many.plot([], [], "s--", color=GREY, label="its true accuracy")
    many.legend(loc="upper left")

    def draw(settings: int, records: int, spread: float) -> str:
        all_truths, all_scores = searches(records, spread)
        truth = all_truths[0, :settings]  # of the first search
        scores = all_scores[0, :settings]
        one.plot(truth, scores, "o", color=GREY, markersize=5, alpha=0.6)
        ring(one, (truth[scores.argmax()], scores.max()))

        tried = [n for n in N_SETTINGS if n <= settings]
        means = np.array([mean_of_winners(n, records, spread) for n in tried])
        many.plot(tried, means[:, 0], marker="o", **TEST_LINE)
        many.plot(tried, means[:, 1], "s--", color=GREY)
        return (
            f"Settings tried: {settings}. On {records:,} validation records, the "
            f"winner's mean accuracy is {means[-1, 0]:.1%}. Its mean true accuracy is "
            f"{means[-1, 1]:.1%}."
        )

    return Explorer(
        figure,
        draw,
        "Each setting's validation accuracy against its true accuracy, beside both "
        "accuracies of the winner against the number of settings tried.",
        Drag(many, "drag across the right panel", x="settings"),
        settings=stops("settings tried", N_SETTINGS, 10),
        records=stops("validation records", (50, 100, 300, 1000, 3000), 100),
        spread=stops("spread of true accuracies", (0, 0.01, 0.02, 0.03), 0),
    )


# Several records of each subject

N_SUBJECTS = 40
N_STUDIES = 40
MOST_RECORDS = 6
VARIATIONS = (0.015, 0.05, 0.1)
FOLDS = 5


class Study(NamedTuple):
    """Each record's place in the plane, its class, and the subject that it is from."""

    points: Floats
    is_ill: Mask
    subject: Ints


def simulate_study(records: int, variation: float, seed: int) -> Study:
    """Subjects whose records lie round a point of their own, and share their class.

    The further to the right that point is, the more likely the subject is to be ill.
    """
    rng = np.random.default_rng(seed)
    centres = rng.random((N_SUBJECTS, 2))
    is_ill = rng.random(N_SUBJECTS) < centres[:, 0]
    subject = np.tile(np.arange(N_SUBJECTS), records)
    points = centres[subject] + variation * rng.normal(size=(len(subject), 2))
    return Study(points, is_ill[subject], subject)


def folds_of(study: Study, split: str) -> Ints:
    """Each record's fold, if the folds are made of "records" or of "subjects"."""
    if split == "subjects":
        return study.subject % FOLDS
    return np.random.default_rng(0).permutation(len(study.subject)) % FOLDS


def nearest_in_other_folds(study: Study, fold: Ints) -> Ints:
    """For each record, the training record that 1-NN uses in cross-validation."""
    distances = euclidean(study.points, study.points)
    distances[fold[:, None] == fold] = np.inf
    return distances.argmin(axis=1)


@cache
def mean_accuracies(records: int, variation: float) -> Floats:
    """1-NN's mean accuracy by folds of records, of subjects, and on new subjects."""
    rows = []
    for seed in range(N_STUDIES):
        study = simulate_study(records, variation, seed)
        row = []
        for split in "records", "subjects":
            nearest = nearest_in_other_folds(study, folds_of(study, split))
            row.append(np.mean(study.is_ill[nearest] == study.is_ill))
        new = simulate_study(records, variation, N_STUDIES + seed)
        nearest = euclidean(new.points, study.points).argmin(axis=1)
        rows.append([*row, np.mean(study.is_ill[nearest] == new.is_ill)])
    return np.mean(rows, axis=0)


@explorer
def repeated_subjects() -> Explorer:
    """Measure each subject several times, and compare two ways to make the folds."""
    figure, (plane, curves) = panels(1, 1.1, height=4.4)
    plane.set(
        xlim=(-0.25, 1.2),
        ylim=(-0.2, 1.45),
        xlabel="attribute 1",
        ylabel="attribute 2",
    )
    classes = [(True, "ill", "^", POSITIVE), (False, "healthy", "o", NEGATIVE)]
    for _, name, marker, color in classes:
        plane.plot([], [], marker, color=color, label=name)
    plane.plot(
        [], [], "o", color=INK, fillstyle="none", markersize=10, label="held out"
    )
    plane.legend(loc="upper center", ncols=3, handletextpad=0, columnspacing=0.8)
    curves.set(
        xlim=(0.7, MOST_RECORDS + 0.3),
        ylim=(0.4, 1.02),
        xlabel="records of each subject",
        ylabel="accuracy of 1-NN",
        title=f"mean of {N_STUDIES} studies",
    )
    lines = [
        ("folds of records", "o-", ORANGE),
        ("folds of subjects", "D-", GREEN),
        ("new subjects", "s--", GREY),
    ]
    for name, style, color in lines:
        curves.plot([], [], style, color=color, label=name)
    curves.legend(loc="lower right")
    for variation in VARIATIONS:  # computed ahead, so that each move is quick
        for records in range(1, MOST_RECORDS + 1):
            mean_accuracies(records, variation)

    def draw(records: int, variation: float, split: str) -> str:
        study = simulate_study(records, variation, seed=0)
        for is_ill, _, marker, color in classes:
            points = study.points[study.is_ill == is_ill]
            plane.plot(*points.T, marker, color=color, markersize=5)
        fold = folds_of(study, split)
        ring(plane, study.points[fold == 0], size=10)
        plane.set_title(f"one study, with folds of {split}")

        sizes = range(1, records + 1)
        means = np.array([mean_accuracies(size, variation) for size in sizes])
        for column, (_, style, color) in zip(means.T, lines):
            curves.plot(sizes, column, style, color=color)
        by_record, by_subject, new = means[-1]
        return (
            f"Folds of records estimate {by_record:.0%}, and folds of subjects "
            f"{by_subject:.0%}. On new subjects, the accuracy is {new:.0%}."
        )

    return Explorer(
        figure,
        draw,
        "The records of ill and well subjects, with one fold ringed, beside two "
        "cross-validated accuracies and the accuracy on new subjects.",
        Drag(curves, "drag across the right panel", x="records"),
        records=slider("records of each subject", 1, MOST_RECORDS, 1, 1),
        variation=stops("variation within a subject", VARIATIONS, 0.015),
        split=choice("show folds of", ["records", "subjects"]),
    )
