"""Lesson 14: what one zero count does, and when it is worth smoothing away."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..classifier import fit_copy, predict_records
from ..datasets.bundled import load
from ..display.controls import choice, stops
from ..display.explorer import Explorer, explorer
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.style import GREEN, GREY, INK, NEGATIVE, ORANGE, POSITIVE, PURPLE, tint
from ..evaluation.validation import holdout
from ..models.bayes import NaiveBayes
from ..models.gains import class_weights_by_value
from ..support.arrays import Floats, Ints, Mask
from ..support.labels import positions
from ..table import Attribute, Records, Schema
from .bayes import bits_of_evidence

# How many samples are drawn of each size. Small samples vary more, and so need more.
SAMPLES = {10: 20, 20: 20, 50: 10, 100: 5, 200: 5, 500: 5, 1000: 5, 5416: 1}
SIZES = list(SAMPLES)
STRENGTHS = [0, 0.001, 0.01, 0.1, 1, 10, 100]


class Case(NamedTuple):
    """Training data, and a record of the second class.

    The record has one value that one class has never shown.
    """

    X: pd.DataFrame
    y: pd.Series
    record: pd.Series
    culprit: str


def spam_case() -> Case:
    """Twenty words that are twice as common in spam, and one that no spam had.

    Only the counts matter.
    """

    def column(in_spam: int, in_genuine: int) -> list[str]:
        return np.where(
            np.r_[np.arange(20) < in_spam, np.arange(30) < in_genuine],
            "present",
            "absent",
        ).tolist()

    X = pd.DataFrame(
        {f"word {i}": column(12, 9) for i in range(20)} | {"agenda": column(0, 15)}
    )
    return Case(
        X,
        pd.Series(["spam"] * 20 + ["genuine"] * 30),
        pd.Series("present", X.columns),
        "agenda",
    )


def drawn(size: int, sample: int) -> Ints:
    """The positions of a random sample of the training mushrooms."""
    return np.random.default_rng(sample).permutation(SIZES[-1])[:size]


def cases() -> dict[str, Case]:
    X, y = load("mushroom")
    X_train, _, y_train, _ = holdout(X.astype("category"), y)
    few = drawn(200, 0)
    return {
        "the spam": spam_case(),
        "a scaly mushroom, after 200": Case(
            X_train.iloc[few],
            y_train.iloc[few],
            X.loc[5332],
            "stalk_surface_below_ring",
        ),
        "a pungent mushroom, after 5,416": Case(X_train, y_train, X.loc[0], "odor"),
    }


def steps_of(case: Case, strength: float) -> Floats:
    """The evidence in bits: the prior first, the culprit last."""
    bits = bits_of_evidence(
        NaiveBayes(strength=strength).fit(case.X, case.y), case.record
    )
    return np.append(bits.drop(case.culprit), bits[case.culprit])


@explorer
def zero_veto() -> Explorer:
    """Raise the strength from zero, and watch infinite evidence become ordinary."""
    strengths = {"0": 0, "0.000001": 1e-6} | {
        f"{10**power:g}": 10**power for power in range(-4, 4)
    }
    known = cases()
    steps = {
        (name, s): steps_of(case, s)
        for name, case in known.items()
        for s in strengths.values()
    }
    figure, (stairs, verdict) = panels(3.6, 1, height=4.6)
    stairs.set(
        xlim=(-0.8, 22.2), ylim=(-22, 26), xlabel="attributes heard (0 is the prior)"
    )
    stairs.axhline(0, color=GREY, linewidth=1)
    verdict.set(xlim=(-0.6, 1.6), ylim=(0, 1.1), ylabel="posterior")

    def draw(record: str, strength: float) -> str:
        case = known[record]
        bits = steps[record, strength]
        other, actual = sorted(set(case.y))
        totals = np.r_[0, bits.cumsum()]
        places = np.arange(len(bits))
        shown = totals.clip(-22, 26)
        colors = [POSITIVE if step > 0 else NEGATIVE for step in bits]
        rectangles(
            stairs,
            places - 0.45,
            places + 0.45,
            shown[:-1],
            shown[1:],
            facecolors=colors,
        )
        end = "D" if np.isfinite(totals[-1]) else "^" if totals[-1] > 0 else "v"
        stairs.plot(
            places[-1],
            shown[-1],
            end,
            color=INK,
            markersize=8 if end == "D" else 15,
            clip_on=False,
        )
        value = case.record[case.culprit]
        seen = case.y[case.X[case.culprit] == value].value_counts()
        counts = ", ".join(
            f"{seen.get(c, 0):,} of {(case.y == c).sum():,} {c}"
            for c in (actual, other)
        )
        worth = f"{bits[-1]:+.1f}".replace("inf", "∞").replace("-", "−")
        label = (
            f"The last bar: {case.culprit.replace('_', ' ')} = {value}\nseen in "
            f"{counts}\nworth {worth} bits"
        )
        stairs.text(19.3, -20.5, label, ha="right", color=INK)
        stairs.set(
            ylabel=f"log-odds of {actual}, in bits",
            title="each bar starts where the last one ended",
        )
        chance = 1 / (1 + 2 ** -totals[-1])
        rectangles(
            verdict,
            [-0.4, 0.6],
            [0.4, 1.4],
            0,
            [1 - chance, chance],
            facecolors=[NEGATIVE, POSITIVE],
        )
        for place, height in enumerate([1 - chance, chance]):
            verdict.text(place, height + 0.02, f"{height:.3f}", ha="center")
        verdict.set_xticks([0, 1], [other, actual])
        verdict.set_title("right" if chance > 0.5 else "wrong", weight="bold")
        return (
            f"The prior and the other {len(bits) - 2} attributes come to "
            f"{totals[-2]:+.1f} bits, and the last value adds {worth}. The model says "
            f"{actual if chance > 0.5 else other}; the truth is {actual}."
        )

    return Explorer(
        figure,
        draw,
        "A staircase of evidence for one record, ending in the bar of a value with a "
        "zero count, and the posterior.",
        strength=stops("strength α", strengths, 0),
        record=choice("record", list(known)),
    )


@cache
def mushroom_trials() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The zero counts, and the test accuracy at each strength.

    Both have a row for each training size, averaged over samples.
    """
    X, y = load("mushroom")
    everything = Records.of(X, y)
    train_rows, test_rows, _, _ = holdout(np.arange(len(y)), y)
    test = everything[test_rows]
    is_real = is_zero_count(everything)

    def trial(rows: Ints) -> list[float]:
        sample = everything[train_rows[rows]]
        is_zero = is_zero_count(sample)
        n_real = np.count_nonzero(is_zero & is_real)
        results: list[float] = [int(n_real), int(is_zero.sum() - n_real)]
        own_sample, own_test = with_values_of(sample, [sample, test])
        for strength in STRENGTHS:
            model = fit_copy(NaiveBayes(strength=strength), own_sample)
            results.append(np.mean(predict_records(model, own_test) == test.y))
        return results

    means = []
    for size, n_samples in SAMPLES.items():
        trials = [trial(drawn(size, k)) for k in range(n_samples)]
        means.append(np.mean(trials, axis=0))
    table = np.array(means)
    zeros = pd.DataFrame(table[:, :2], SIZES, ["real", "accidental"])
    return zeros, pd.DataFrame(table[:, 2:], SIZES, STRENGTHS)


def is_zero_count(records: Records) -> Mask:
    """Attributes × values × classes: where a value occurs, but never in that class."""
    columns = records.schema.nominal_columns
    counts = class_weights_by_value(records, columns)[:, :-1]  # without missing values
    return (counts == 0) & counts.any(axis=2, keepdims=True)


def with_values_of(sample: Records, parts: list[Records]) -> list[Records]:
    """Nominal records, coded as by a model that has seen nothing but the sample.

    Reading each sample afresh from its DataFrame would do the same, more slowly.
    """
    attributes = []
    matrices = [np.empty_like(part.X) for part in parts]
    for j, attribute in enumerate(sample.schema.attributes):
        missing = sample.schema.sizes[j]  # a code that stands for NaN, for a moment
        seen = np.unique(sample.X[:, j][~np.isnan(sample.X[:, j])])
        attributes.append(Attribute(attribute.name, tuple(attribute.decode(seen))))
        new_code = np.append(positions(range(missing), among=seen), np.nan)
        for part, matrix in zip(parts, matrices):
            matrix[:, j] = new_code[np.fmin(part.X[:, j], missing).astype(int)]
    schema = Schema(tuple(attributes))
    return [replace(part, schema=schema, X=X) for part, X in zip(parts, matrices)]


@explorer
def zero_counts() -> Explorer:
    """Train on more mushrooms.

    See the accidental zeros disappear, and with them the gain from smoothing.
    """
    zeros, accuracy = mushroom_trials()
    figure, (bars, curves) = panels(1, 1.1, height=4.4)
    places = np.arange(len(SIZES))
    bars.bar(places, zeros["real"], color=GREY, label="real: zero in all 8,124")
    bars.bar(
        places,
        zeros["accidental"],
        bottom=zeros["real"],
        color=ORANGE,
        label="accidental",
    )
    bars.set(ylim=(0, 68), ylabel="zero counts")
    bars.legend(
        loc="upper left", ncols=2, columnspacing=0.8, handlelength=1, frameon=False
    )
    curves.plot([], [], "o--", color=INK, label="no smoothing")
    curves.plot([], [], "s-", color=GREEN, label="strength α")
    curves.fill_between([], [], color=tint(GREEN, 0.3), label="smoothing helps")
    curves.fill_between([], [], color=tint(PURPLE, 0.4), label="smoothing hurts")
    curves.set(ylim=(0.55, 1.01), ylabel="test accuracy")
    curves.legend(loc="lower right")
    for ax in bars, curves:
        ax.set(xlim=(-0.6, len(SIZES) - 0.4), xlabel="training mushrooms")
        ax.set_xticks(places, [f"{size:,}" for size in SIZES])

    def draw(size: int, strength: float) -> str:
        place = SIZES.index(size)
        so_far = places[: place + 1]
        raw = accuracy[0].to_numpy()[so_far]
        smooth = accuracy[strength].to_numpy()[so_far]
        for where, color in (smooth > raw, GREEN), (smooth < raw, PURPLE):
            curves.fill_between(
                so_far,
                raw,
                smooth,
                where,
                interpolate=True,
                color=color,
                alpha=0.3,
                linewidth=0,
            )
        curves.plot(raw, "o--", color=INK)
        curves.plot(smooth, "s-", color=GREEN)
        curves.plot(
            [place] * 2,
            [raw[place], smooth[place]],
            "o-",
            color=INK,
            mfc="none",
            markersize=13,
        )
        total = zeros.loc[size].sum()
        rectangles(
            bars,
            place - 0.4,
            place + 0.4,
            0,
            total,
            facecolors="none",
            edgecolors=INK,
            linewidths=2.5,
        )
        return (
            f"With {size:,} mushrooms, about {zeros['accidental'][size]:.0f} of "
            f"{total:.0f} zeros are accidents. Accuracy is {raw[place]:.3f} "
            f"unsmoothed and {smooth[place]:.3f} at strength {strength:g}."
        )

    return Explorer(
        figure,
        draw,
        "Real and accidental zero counts against training size, beside accuracy with "
        "and without smoothing.",
        size=stops("training mushrooms", SIZES, 20),
        strength=stops("strength α", STRENGTHS, 1),
    )
