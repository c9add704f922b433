"""Every measure, written once, as a function of four counts."""

import numpy as np

from ..support.arguments import check_number
from .counts import Counts, Value, measure, ratio, zero_if_none


@measure(undefined_if="there are no records")
def accuracy(counts: Counts) -> Value:
    """The share of all records that were classified rightly.

    >>> accuracy(Counts(tp=6, fp=9, fn=4, tn=81))
    0.87
    """
    return ratio(counts.tp + counts.tn, counts.total)


@measure(undefined_if="there are no records")
def error_rate(counts: Counts) -> Value:
    """The share of all records that were classified wrongly."""
    return ratio(counts.fp + counts.fn, counts.total)


@measure(undefined_if="there are no records")
def prevalence(counts: Counts) -> Value:
    """The share of all records that really are positive."""
    return ratio(counts.positives, counts.total)


@measure(undefined_if="nothing was predicted positive")
def precision(counts: Counts) -> Value:
    """Of the records predicted positive, the share that really are."""
    return ratio(counts.tp, counts.tp + counts.fp)


@measure(undefined_if="no record is really positive")
def recall(counts: Counts) -> Value:
    """Of the records that really are positive, the share that were found."""
    return ratio(counts.tp, counts.tp + counts.fn)


@measure(undefined_if="no record is really negative")
def specificity(counts: Counts) -> Value:
    """Of the records that really are negative, the share that were cleared."""
    return ratio(counts.tn, counts.tn + counts.fp)


@measure(undefined_if="no record is really negative")
def false_positive_rate(counts: Counts) -> Value:
    """Of the records that really are negative, the share that raised a false alarm."""
    return ratio(counts.fp, counts.fp + counts.tn)


@measure(undefined_if="no record is positive, really or by prediction")
def f_score(counts: Counts, beta: float = 1) -> Value:
    """The harmonic mean of precision and recall, with recall weighted β² to precision's 1.

    >>> f_score(Counts(tp=6, fp=9, fn=4, tn=81))
    0.48
    """
    check_number("beta", beta)
    hits = (1 + beta**2) * counts.tp
    return ratio(hits, hits + beta**2 * counts.fn + counts.fp)


@measure(undefined_if="one class has no records")
def g_mean(counts: Counts) -> Value:
    """The geometric mean of the two classes' recalls, after Kubat and Matwin (1997)."""
    return np.sqrt(recall(counts) * specificity(counts))


@measure(undefined_if="one class has no records")
def adjusted_g_mean(counts: Counts) -> Value:
    """G-mean, drawn towards specificity by the share of negatives, after Batuwita and Palade (2009).

    >>> adjusted_g_mean(Counts(tp=6, fp=9, fn=4, tn=81))
    0.8131
    """
    negative_share = 1 - prevalence(counts)
    blend = (g_mean(counts) + specificity(counts) * negative_share) / (
        1 + negative_share
    )
    return zero_if_none(recall(counts), blend)


@measure(undefined_if="one class has no records")
def youden(counts: Counts) -> Value:
    """How far the two recalls together exceed those of guessing, after Youden (1950)."""
    return recall(counts) + specificity(counts) - 1


@measure(undefined_if="the truth or the prediction is the same for every record")
def mcc(counts: Counts) -> Value:
    """The correlation between truth and prediction, from -1 to 1, after Matthews (1975)."""
    tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
    return ratio(
        tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    )


@measure(undefined_if="truth and prediction are one and the same class throughout")
def kappa(counts: Counts) -> Value:
    """The share of the way from chance agreement to full agreement, after Cohen (1960)."""
    real, called = prevalence(counts), coverage(counts)
    chance = real * called + (1 - real) * (1 - called)
    return ratio(accuracy(counts) - chance, 1 - chance)


# A rule is a binary classifier: it calls positive the records that it covers. Its accuracy is precision.


@measure(undefined_if="there are no records")
def coverage(counts: Counts) -> Value:
    """The share of all records that were predicted positive: those that a rule covers."""
    return ratio(counts.tp + counts.fp, counts.total)


@measure(undefined_if="the rule covers nothing and k is 0")
def laplace(counts: Counts, k: int = 2) -> Value:
    """A rule's accuracy, after adding one imagined record of each of the k classes.

    >>> laplace(Counts(tp=2, fp=0, fn=58, tn=100))
    0.75
    """
    check_number("k", k)
    return ratio(counts.tp + 1, counts.tp + counts.fp + k)


@measure(undefined_if="the rule covers nothing and m is 0")
def m_estimate(counts: Counts, m: float = 2, prior: float | None = None) -> Value:
    """A rule's accuracy, after adding m imagined records, of which the share `prior` are positive.

    The prior is the prevalence unless it is given. After Cestnik (1990).
    """
    check_number("m", m)
    check_number("prior", 0 if prior is None else prior, high=1)
    p = prevalence(counts) if prior is None else prior
    return ratio(counts.tp + m * p, counts.tp + counts.fp + m)


@measure(undefined_if="there are no records")
def foil_gain(counts: Counts) -> Value:
    """The bits saved in naming the class of the covered positives, after Quinlan (1990).

    The counts are taken among the records that the rule covered before its newest condition.
    """
    bits_saved = np.log2(precision(counts)) - np.log2(prevalence(counts))
    return zero_if_none(counts.tp, counts.tp * bits_saved)


@measure(undefined_if="there are no records")
def g_statistic(counts: Counts) -> Value:
    """The likelihood-ratio statistic: how far a rule's records are from a random draw of all records."""
    covered_share, base_rate = precision(counts), prevalence(counts)
    positives = zero_if_none(
        counts.tp, counts.tp * np.log(ratio(covered_share, base_rate))
    )
    negatives = zero_if_none(
        counts.fp, counts.fp * np.log(ratio(1 - covered_share, 1 - base_rate))
    )
    return 2 * (positives + negatives)
