"""Every measure, written once, as a function of four counts."""

import numpy as np

from ..support.arguments import check_number
from ..support.arrays import Value
from .counts import Counts, measure, ratio, zero_if_none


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
    """Of the records that really are negative, the share predicted negative."""
    return ratio(counts.tn, counts.tn + counts.fp)


@measure(undefined_if="no record is really negative")
def false_positive_rate(counts: Counts) -> Value:
    """Of the records that really are negative, the share predicted positive."""
    return ratio(counts.fp, counts.fp + counts.tn)


@measure(undefined_if="no record is positive, really or by prediction")
def f_score(counts: Counts, beta: float = 1) -> Value:
    """The harmonic mean of precision and recall, in which recall weighs β² as much.

    >>> f_score(Counts(tp=6, fp=9, fn=4, tn=81))
    0.48
    """
    check_number("beta", beta)
    weighted_tp = (1 + beta**2) * counts.tp
    return ratio(weighted_tp, weighted_tp + beta**2 * counts.fn + counts.fp)


@measure(undefined_if="one class has no records")
def g_mean(counts: Counts) -> Value:
    """The geometric mean of the classes' recalls, after Kubat and Matwin (1997)."""
    return np.sqrt(recall(counts) * specificity(counts))


@measure(undefined_if="one class has no records")
def adjusted_g_mean(counts: Counts) -> Value:
    """G-mean, moved towards specificity by the share of negatives.

    After Batuwita and Palade (2009).

    >>> adjusted_g_mean(Counts(tp=6, fp=9, fn=4, tn=81))
    0.8131
    """
    negative_share = 1 - prevalence(counts)
    weighted_sum = g_mean(counts) + specificity(counts) * negative_share
    weighted_mean = weighted_sum / (1 + negative_share)
    return zero_if_none(recall(counts), weighted_mean)


@measure(undefined_if="one class has no records")
def youden(counts: Counts) -> Value:
    """How far the two recalls add up to more than a guess's, after Youden (1950)."""
    return recall(counts) + specificity(counts) - 1


@measure(undefined_if="the truth or the prediction is the same for every record")
def mcc(counts: Counts) -> Value:
    """The correlation between truth and prediction, after Matthews (1975)."""
    predicted_positive = counts.tp + counts.fp
    really_positive = counts.tp + counts.fn
    really_negative = counts.tn + counts.fp
    predicted_negative = counts.tn + counts.fn
    totals = predicted_positive * really_positive * really_negative * predicted_negative
    right_minus_wrong = counts.tp * counts.tn - counts.fp * counts.fn
    return ratio(right_minus_wrong, np.sqrt(totals))


@measure(undefined_if="truth and prediction are the same single class for every record")
def kappa(counts: Counts) -> Value:
    """How far accuracy has come from chance towards 1, after Cohen (1960)."""
    share_positive = prevalence(counts)
    share_predicted = coverage(counts)
    both_positive = share_positive * share_predicted
    both_negative = (1 - share_positive) * (1 - share_predicted)
    chance = both_positive + both_negative  # the accuracy of random predictions
    return ratio(accuracy(counts) - chance, 1 - chance)


# A rule is a binary classifier: it predicts positive for the records that it covers.
# What is called a rule's accuracy is therefore its precision.


@measure(undefined_if="there are no records")
def coverage(counts: Counts) -> Value:
    """The share of all records predicted positive: those that a rule covers."""
    return ratio(counts.tp + counts.fp, counts.total)


@measure(undefined_if="the rule covers nothing and k is 0")
def laplace(counts: Counts, k: int | None = None) -> Value:
    """A rule's accuracy, after adding one imagined record of each of the k classes.

    Unless it is given, k is `counts.n_classes`. That is 2 for counts that you make
    yourself, and the true number of classes for those that a rule learner passes.

    >>> laplace(Counts(tp=2, fp=0, fn=58, tn=100))
    0.75
    """
    if k is None:
        k = counts.n_classes
    check_number("k", k)
    return ratio(counts.tp + 1, counts.tp + counts.fp + k)


@measure(undefined_if="the rule covers nothing and m is 0")
def m_estimate(counts: Counts, m: float = 2, prior: float | None = None) -> Value:
    """A rule's accuracy, after adding m imagined records. After Cestnik (1990).

    The share `prior` of them are positive. Unless it is given, it is the prevalence.
    """
    check_number("m", m)
    if prior is None:
        prior = prevalence(counts)
    else:
        check_number("prior", prior, high=1)
    return ratio(counts.tp + m * prior, counts.tp + counts.fp + m)


@measure(undefined_if="the rule covered nothing before")
def precision_before(counts: Counts) -> Value:
    """A rule's accuracy before its newest condition was added."""
    before = counts.before
    return ratio(before.tp, before.tp + before.fp)


@measure(undefined_if="there are no records")
def foil_gain(counts: Counts) -> Value:
    """The bits that a rule's newest condition saves on the positives that it keeps.

    It compares the rule with `counts.before`. For counts that you make yourself, that
    is the rule that covers all of the counted records. After Quinlan (1990).
    """
    bits_saved = np.log2(precision(counts)) - np.log2(precision_before(counts))
    return zero_if_none(counts.tp, counts.tp * bits_saved)


@measure(undefined_if="there are no records")
def g_statistic(counts: Counts) -> Value:
    """The likelihood-ratio statistic: how unlike a random draw a rule's records are."""
    observed = precision(counts)  # the share of positives among the covered records
    expected = prevalence(counts)  # the share that a random draw would have
    for_positives = counts.tp * np.log(ratio(observed, expected))
    for_negatives = counts.fp * np.log(ratio(1 - observed, 1 - expected))
    for_positives = zero_if_none(counts.tp, for_positives)
    for_negatives = zero_if_none(counts.fp, for_negatives)
    return 2 * (for_positives + for_negatives)
