"""Exercises on rare classes: their measures, and rebalancing."""

from typing import Any

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.practice.cases import labels, pick
from clfcourse.support.arrays import Floats, Labels

# %% tags=["imports"]
import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 03.1 · A fraud detector, by hand

Of 500 payments, 20 are frauds. A detector flags 40 payments, and 16 of those are frauds. With fraud as the positive class,
work out these four measures. Give three decimals, and round only at the end, or type the arithmetic.
"""

# %% tags=["answer"]
fraud = {
    "G-mean": (0.8 * 0.95) ** 0.5,  # SOLUTION
    "Youden": 0.8 + 0.95 - 1,  # SOLUTION
    "MCC": (16 * 456 - 24 * 4) / (40 * 20 * 480 * 460) ** 0.5,  # SOLUTION
    "kappa": (0.944 - 0.8864) / (1 - 0.8864),  # SOLUTION
}

# %% tags=["exercise"]
FRAUD_MCC = (16 * 456 - 24 * 4) / (40 * 20 * 480 * 460) ** 0.5

ByHand(
    id="03.1",
    section="03 An example by hand",
    outline=[
        "TP = ___, FN = ___, FP = ___, TN = ___",
        "recall = ___ / 20, and specificity = ___ / 480",
        "G-mean = √(___ · ___), and Youden = ___ + ___ − 1",
        "MCC = (TP · ___ − FP · ___) / √(___ · ___ · ___ · ___)",
        "p_o = ___ / 500, and p_e = ___ · ___ + ___ · ___",
        "kappa = (p_o − p_e) / ___",
    ],
    variable="fraud",
    solution=fraud,
    tolerance=0.002,
    takeaway=(
        "All four put the detector well above the majority baseline, although its "
        "accuracy is lower."
    ),
    hints=[
        "Fill in the four counts first, and then the two row totals and the two "
        "column totals.",
        "G-mean and Youden's index need only recall and specificity. For kappa, "
        "ask how often a guesser who flags 40 payments at random would be "
        "correct, on the frauds and on the honest payments.",
    ],
    mistakes=[
        Mistake(
            {"G-mean": 0.32**0.5},
            "Your G-mean uses precision. It is the geometric mean of recall and "
            "*specificity*.",
        ),
        Mistake(
            {"G-mean": 0.76},
            "Your G-mean is the product of recall and specificity. Take its "
            "square root.",
        ),
        Mistake(
            {"G-mean": 0.875},
            "Your G-mean is the arithmetic mean. Multiply, and take the root.",
        ),
        Mistake(
            {"Youden": 0.875},
            "You gave balanced accuracy. Youden's index adds recall and "
            "specificity, and subtracts 1.",
        ),
        Mistake(
            {"Youden": 1.75},
            "Your Youden's index still includes the 1 that any guesser gets.",
        ),
        Mistake(
            {"MCC": FRAUD_MCC * 7392 / 7200},
            "In the numerator of MCC, the product of the wrong cells is "
            "*subtracted*, not added.",
        ),
        Mistake(
            {"MCC": FRAUD_MCC * 7296 / 7200},
            "Your MCC is what TP × TN alone in the numerator gives. Subtract the "
            "product of the two wrong cells, and round only at the end.",
        ),
        Mistake(
            {"kappa": 0.888},
            "Your kappa takes the chance accuracy to be 0.5. A guesser who flags "
            "as rarely as this detector is right far more often than that.",
        ),
        Mistake(
            {"kappa": -0.4},
            "Your kappa takes the chance accuracy to be the majority baseline. "
            "Kappa's guesser flags as many payments as the detector does.",
        ),
        Mistake(
            {"kappa": 0.0576},
            "Your kappa is the gain over chance. Divide it by the largest "
            "possible gain.",
        ),
        Mistake(
            {"Youden": 0.2},
            "Your Youden's index uses precision. It needs recall and "
            "*specificity*.",
        ),
        Mistake(
            {"kappa": 0.944},
            "Your kappa is the observed accuracy. Compare it with the chance "
            "accuracy.",
        ),
        Mistake(
            {"G-mean": 0.32**0.5, "Youden": 0.2},
            "Your G-mean and your Youden's index use precision. Both need recall "
            "and *specificity*.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** TP is 16, FN 4, FP 24 and TN 456, so recall is 0.8 and specificity 0.95. They give a G-mean of 0.872 and a Youden's index of 0.75.
The accuracy is 472 / 500 = 0.944. Flagging 8% at random would score 0.04 · 0.08 + 0.96 · 0.92 = 0.8864, so kappa is 0.507. Kappa and MCC (0.542) are lower than
the first two, because they also reflect the low precision: most of the flagged payments are honest.
"""

# %% [markdown]
"""
## 03.2 · Precision at another prevalence

A test's recall and specificity are known. Write `precision_at(recall, specificity, prevalence)`: the precision that it will have where
a share `prevalence` of the records is positive. All three are numbers between 0 and 1, and something is always flagged.
"""

# %% tags=["answer"]
def precision_at(recall: float, specificity: float, prevalence: float) -> float:
    tp = recall * prevalence
    fp = (1 - specificity) * (1 - prevalence)
    return tp / (tp + fp)

# %% tags=["exercise"]
def random_test(rng: Generator, size: int) -> tuple:
    recall, specificity = (rng.integers(1, 11, size=2) / 10).tolist()
    return recall, specificity, pick(rng, 0.001, 0.01, 0.1, 0.25, 0.5, 0.8)


InCode(
    id="03.2",
    section="03 Accuracy with a rare class",
    variable="precision_at",
    solution=precision_at,
    cases=[
        (0.8, 0.9, 0.5),
        (0.8, 0.9, 0.1),
        (0.99, 0.99, 0.001),
        (0.6, 1.0, 0.02),
        (0.3, 0.7, 0.25),
    ],
    random_case=random_test,
    takeaway=(
        "A test with recall and specificity of 0.99, used where 1 in 1,000 is "
        "ill, has precision 0.09."
    ),
    hints=[
        "Imagine a population of size 1. What share of it is TP, and what share "
        "is FP?",
        "The true positives are a part of the positives. The false positives are "
        "the part of the negatives that was *not* predicted negative.",
    ],
    mistakes=[
        Mistake(
            [
                Edit("recall * prevalence", "recall"),
                Edit(" * (1 - prevalence)", ""),
            ],
            "Your answer ignores the prevalence, so it holds only for equal "
            "classes. Multiply each rate by the size of its class.",
        ),
        Mistake(
            Edit("(1 - specificity)", "specificity"),
            "Specificity is the share of negatives that are predicted *negative*. "
            "The false positives are the rest.",
        ),
        Mistake(
            Edit(" * (1 - prevalence)", ""),
            "Only negatives can be false positives: multiply their rate by the "
            "share of negatives.",
        ),
        Mistake(
            [
                Edit("recall * prevalence", "recall * (1 - prevalence)"),
                Edit(" * (1 - prevalence)", " * prevalence"),
            ],
            "The classes' sizes have changed places. Prevalence is the share of "
            "*positives*.",
        ),
        Mistake(
            Edit("tp / (tp + fp)", "tp + specificity * (1 - prevalence)"),
            "That is the accuracy. Precision looks only at the records that were "
            "flagged.",
        ),
        Mistake(
            Edit("recall * prevalence", "recall"),
            "Recall is a share of the positives only. Multiply it by the "
            "prevalence to get the true positives.",
        ),
        Mistake(
            Edit("tp / (tp + fp)", "tp / fp"),
            "You divide by the false positives alone. Precision divides by all "
            "the flagged records, TP + FP.",
        ),
        Mistake(
            Edit("tp / (tp + fp)", "fp / (tp + fp)"),
            "That is the share of the flagged records that are *negative*. "
            "Precision has TP in its numerator.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Precision is a ratio, so we can use shares of the population in place of counts. As the prevalence falls, `tp` shrinks towards 0 while `fp` hardly changes.
Precision drops below a half roughly when the prevalence falls below 1 − specificity.
"""

# %% [markdown]
"""
## 03.3 · Class weights

Instead of copying records, we can give each a **weight**, so that a record of weight 3 counts as three. Write `balancing_weights(y)` for a list of
labels, with two or more classes. Return a weight for each record, in order. Records of one class have equal weights, every class has the same total weight,
and all the weights add up to the number of records.
"""

# %% tags=["answer"]
def balancing_weights(y: list) -> list[float]:
    n_classes = len(set(y))
    weight_of_a_class = len(y) / n_classes
    weights = []
    for label in y:
        class_size = y.count(label)
        weights.append(weight_of_a_class / class_size)
    return weights

# %% tags=["exercise"]
def random_labels(rng: Generator, size: int) -> tuple:
    classes = pick(rng, ["a", "b"], ["a", "b", "c"], [0, 1], [1, 2, 5, 7])
    y = [*classes[:2], *rng.choice(classes, size - 1)]
    return (rng.permutation(y).tolist(),)


InCode(
    id="03.3",
    section="03 Undersampling and oversampling",
    variable="balancing_weights",
    solution=balancing_weights,
    cases=[
        (list("aaab"),),
        (list("ab"),),
        (list("babb"),),
        (list("cabcac"),),
        ([1, 0, 0, 0, 2, 0, 0, 2],),
    ],
    random_case=random_labels,
    takeaway=(
        "Accuracy under these weights is macro recall, which is also called "
        "balanced accuracy."
    ),
    hints=[
        "With N records and K classes, how much weight must each class get in all?",
        "Count each class, for instance with `collections.Counter`. Share a "
        "class's total equally among its records.",
    ],
    mistakes=[
        Mistake(
            Edit("len(y) / n_classes", "1"),
            "Your classes are equal, but each adds up to 1. All the weights "
            "together must add up to N.",
        ),
        Mistake(
            Edit("len(y) / n_classes", "len(y)"),
            "You give *each* class a total of N. The classes have to share it.",
        ),
        Mistake(
            Edit("len(set(y))", "2"),
            "That works for two classes. Count how many there are.",
        ),
        Mistake(
            Edit("weight_of_a_class / class_size", "class_size / len(y)"),
            "That is each class's share, which gives the majority class even more "
            "weight. Rare records need the large weights.",
        ),
        Mistake(
            Edit("len(y) / n_classes", "max(map(y.count, y))"),
            "You raise every class to the size of the largest, as oversampling "
            "does. Scale the weights so that they add up to N.",
        ),
        Mistake(
            Edit("label in y", "label in sorted(set(y))"),
            "That is one weight for each class. Return one for each record, in "
            "order.",
        ),
        Mistake(
            Edit("label in y", "label in dict.fromkeys(y)"),
            "That is one weight for each class. Return one for each record, in "
            "order.",
        ),
        Mistake(
            Edit("len(y) / n_classes", "1 / n_classes"),
            "Your weights add up to 1. They must add up to the number of records.",
        ),
        Mistake(
            Edit("weight_of_a_class / class_size", "weight_of_a_class"),
            "You give each record the weight of a whole class. Share it among the "
            "class's records.",
        ),
        Mistake(
            Edit("label in y", "label in sorted(y)"),
            "Your weights are sorted by class. Keep the order of the records.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** With N records and K classes, each class gets the total weight N / K, and shares it among its records. If the classes are already equal, every weight is 1. For a learner that accepts
weights, this has the effect of oversampling, with no randomness and no copies.
"""

# %% [markdown]
"""
## 03.4 · New records instead of copies

A learner can memorise copies, so a popular alternative creates records *between* the rare ones. Write `midpoints(X, y, rare)`. `X` is a NumPy array with a row of
numbers for each record, and `y` an array of labels. For each record of the class `rare`, in order, find the nearest *other* record of that class by
straight-line distance, taking the earlier one if there is a tie. Return the points halfway between, a row for each. There are at least two rare records.
"""

# %% tags=["answer"]
def midpoints(X: Floats, y: Labels, rare: Any) -> Floats:
    rare_records = X[y == rare]
    new_records = []
    for i, record in enumerate(rare_records):
        squares = (rare_records - record) ** 2
        distances = np.sqrt(squares.sum(axis=1))
        distances[i] = np.inf
        neighbour = rare_records[np.argmin(distances)]
        new_records.append((record + neighbour) / 2)
    return np.array(new_records)

# %% tags=["exercise"]
def random_records(rng: Generator, size: int) -> tuple:
    """Whole numbers, so that equal distances are exactly equal."""
    rare = pick(rng, "a", "b")
    y = rng.permutation([rare, rare, *labels(rng, size - 1, pick(rng, "ab", "abc"))])
    X = rng.integers(6, size=(len(y), pick(rng, 1, 2, 2, 3)))
    return X, y, rare


# Equivalent mutant: distances = np.sqrt(squares.mean(axis=1))  # every distance is scaled alike, so the nearest is the same
InCode(
    id="03.4",
    section="03 Undersampling and oversampling",
    variable="midpoints",
    solution=midpoints,
    cases=[
        (np.array([[0, 0], [2, 4]]), np.array(["r", "r"]), "r"),
        (np.array([[0, 0], [1, 0], [4, 0]]), np.array(["r", "c", "r"]), "r"),
        (np.array([[0, 0], [2, 0], [4, 0]]), np.array(["r", "r", "r"]), "r"),
        (
            np.array([[0, 0], [5, 0], [3, 3], [9, 9]]),
            np.array(["b", "b", "b", "a"]),
            "b",
        ),
        (np.array([[0.5, 1], [2, 1.5]]), np.array([1, 1]), 1),
    ],
    random_case=random_records,
    takeaway=(
        "A midpoint contains information about two records, so these records too "
        "must be made after the split."
    ),
    hints=[
        "Keep only the rows of the rare class. Then deal with one of them at a "
        "time.",
        "Compute its distance to every rare row, set the distance to itself to "
        "`np.inf`, and use `np.argmin`.",
    ],
    mistakes=[
        Mistake(
            Edit("distances[i] = np.inf", "pass"),
            "You return copies of the rare records, as if each were its own "
            "nearest neighbour. Exclude the record itself.",
        ),
        Mistake(
            [
                Edit("(rare_records - record)", "(X - record)"),
                Edit("distances[i]", "distances[np.flatnonzero(y == rare)[i]]"),
                Edit("rare_records[np", "X[np"),
            ],
            "You look for the neighbour in every class. Look only among the "
            "records of the rare class.",
        ),
        Mistake(
            Edit("(rare_records - record) ** 2", "np.abs(rare_records - record)"),
            "You add the absolute differences. The straight-line distance adds "
            "their *squares*.",
        ),
        Mistake(
            Edit("np.argmin(distances)", "-1 - np.argmin(distances[::-1])"),
            "When two neighbours are equally near you take the later one. Take "
            "the earlier.",
        ),
        Mistake(
            Edit("(record + neighbour) / 2", "(record + neighbour) // 2"),
            "Your midpoints are rounded down to whole numbers. Use `/`, and do "
            "not store them in an array of integers.",
        ),
        Mistake(
            Edit("rare_records[np", "X[np"),
            "You find a position among the rare records, and then look it up in "
            "the whole of `X`.",
        ),
        Mistake(
            Edit("(record + neighbour) / 2", "(neighbour - record) / 2"),
            "That is half of the step to the neighbour. Add it to the record "
            "itself.",
        ),
        Mistake(
            Edit("distances[i] = np.inf", "distances[distances == 0] = np.inf"),
            "You exclude every record at distance 0. Another record with the same "
            "values is a neighbour too: exclude only the record itself, by its "
            "position.",
        ),
        Mistake(
            [
                Edit("distances[i] = np.inf", "distances[i] = -1"),
                Edit("np.argmin", "np.argmax"),
            ],
            "You take the farthest record. Take the nearest.",
        ),
        Mistake(
            Edit("(record + neighbour) / 2", "record + neighbour / 2"),
            "You halve only the neighbour. Halve the sum of the two records.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Every record is at distance 0 from itself, so that distance is made infinite; `np.argmin` then takes the first of the nearest. This is the main idea of
SMOTE, after Chawla and others (2002), which picks a random point towards one of several neighbours. It assumes that every point between two rare records also belongs to the rare class.
That fails when the class consists of small, separate groups.
"""

# %% [markdown]
"""
## 03.5 · A test in another population
"""

# %% tags=["exercise"]
Question(
    id="03.5",
    section="03 Comparing the measures",
    prompt=(
        "A test is studied on 500 ill and 500 well people. It is then used in a "
        "town where 1 in 200 is ill; the ill and the well there are like those in "
        "the study. Which figure from the study still holds?"
    ),
    options=[
        Option(
            "Its precision",
            "With 199 well people for each ill one, each true positive comes with "
            "far more false positives than in the study.",
        ),
        Option(
            "Its F1 score", "F1 is made partly of precision, and falls with it."
        ),
        Option(
            "Its MCC",
            "MCC uses all four counts, and its column totals combine the two "
            "classes, so it depends on the prevalence.",
        ),
        Option(
            "Its G-mean",
            "Recall and specificity are each measured within one class, and the "
            "G-mean uses nothing else.",
        ),
    ],
    solution="d",
    hints=[
        "Moving to the town multiplies one row of the confusion matrix by a "
        "constant.",
        "Which measure is built only from ratios within a row?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The move changes the size of each row of the confusion matrix, and leaves the proportions within the rows alone. G-mean uses only those proportions.
Precision, F1 and MCC compare one row with the other. An unchanged G-mean does not mean that the test is useful in the town: exercise 03.2 shows how low its precision can be.
"""

# %% [markdown]
"""
## 03.6 · Two measures of one inspection
"""

# %% tags=["exercise"]
Question(
    id="03.6",
    section="03 F1 ignores the true negatives",
    prompt=(
        "Nine tenths of the parts in a test set are good. With *good* as the "
        "positive class, an inspection has an F1 of 0.90 and an MCC of 0.00. What "
        "should you conclude?"
    ),
    options=[
        Option(
            "It works well, and MCC is too low under imbalance.",
            "Imbalance can make MCC small, but it is 0 only when the prediction "
            "is unrelated to the actual class. Passing nine parts in ten at "
            "random gives this F1.",
        ),
        Option(
            "It passes faulty parts at the same rate as good ones.",
            "MCC is 0 when TP × TN = FP × FN, which means that both classes are "
            "passed at the same rate.",
        ),
        Option(
            "It does worse than passing parts at random.",
            "That would make MCC negative. Zero is exactly the value for random "
            "guessing.",
        ),
        Option(
            "It passes every part, whether it is faulty or good.",
            "Then F1 would be 0.95, and MCC would be 0/0. Try TP = 81, FN = 9, FP "
            "= 9 and TN = 1.",
        ),
    ],
    solution="b",
    hints=[
        "When is the numerator of MCC zero?",
        "Work out the F1 of an inspector who passes 90% of the parts without "
        "looking.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** An inspector who passes 90% of the parts at random has recall 0.9, and precision 0.9 because that is the prevalence. So F1 is 0.9 with no skill at all.
The failure shows in TN, the faulty parts that were stopped, and F1 does not use that cell.
"""

# %% [markdown]
"""
## 03.7 · An estimate that is too high
"""

# %% tags=["exercise"]
Question(
    id="03.7",
    section="03 Undersampling and oversampling",
    prompt=(
        "A colleague oversamples the frauds in a data set, cross-validates a "
        "flexible model on the result, and reports a recall of 0.99. On next "
        "month's payments it is 0.30. Which change makes the estimate reliable?"
    ),
    options=[
        Option(
            "Shuffle the oversampled data before making the folds.",
            "Shuffling spreads the copies of each fraud over the folds, which is "
            "the cause of the problem.",
        ),
        Option(
            "Stratify the folds, so that each has equally many frauds.",
            "The copies of one fraud are still spread over the folds, so the "
            "model is still tested on frauds that it has seen.",
        ),
        Option(
            "Make the folds first, and oversample only for training.",
            "Then no tested fraud has a copy in the training set, and the test "
            "folds keep the real prevalence.",
        ),
        Option(
            "Report G-mean, which does not depend on prevalence.",
            "Nor does recall. The model has seen the test frauds, and this data "
            "leakage makes every measure too high.",
        ),
    ],
    solution="c",
    hints=[
        "Recall does not depend on prevalence, so something else has gone wrong.",
        "Follow one fraud and its copies into the folds. Has the model seen the "
        "one that it is tested on?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Recall does not depend on the prevalence, so balance alone cannot explain the fall. The model was tested on copies of frauds that it had been trained on. This is data leakage.
No choice of measure or of folds repairs that while the copies are made first.
"""

# %% [markdown]
"""
## 03.8 · Fit and judge with undersampling

Write `judge_undersampling`. It loads the data set called `name` with `cc.load`, and splits it with `cc.holdout`. If `balance` is True, it balances the training set with `cc.undersample`. It fits `cc.LogisticRegression`, and predicts the test set. Leave every setting, also the seeds, at its default.

It returns a dict with four measures of the test set, with `rare` as the positive class: `"accuracy"`, `"recall"`, `"precision"` and `"G-mean"`.
"""

# %% tags=["answer"]
def judge_undersampling(name: str, rare: str, balance: bool) -> dict[str, float]:
    X, y = cc.load(name)
    X_train, X_test, y_train, y_test = cc.holdout(X, y)
    if balance:
        X_train, y_train = cc.undersample(X_train, y_train)
    model = cc.LogisticRegression()
    model.fit(X_train, y_train)
    predicted = model.predict(X_test)
    counts = cc.confusion_matrix(y_test, predicted).counts(rare)
    return {
        "accuracy": cc.accuracy(counts),
        "recall": cc.recall(counts),
        "precision": cc.precision(counts),
        "G-mean": cc.g_mean(counts),
    }

# %% tags=["exercise"]
InCode(
    id="03.8",
    section="03 Undersampling and oversampling",
    variable="judge_undersampling",
    solution=judge_undersampling,
    cases=[
        ("poor_wine", "poor", False),
        ("poor_wine", "poor", True),
        ("german_credit", "bad", True),
    ],
    takeaway=(
        "Resample only the training set. The test set must keep the real "
        "prevalence, or accuracy and precision describe a population that does "
        "not exist."
    ),
    hints=[
        "Split first. `cc.undersample(X_train, y_train)` returns a smaller "
        "`X_train` and `y_train`.",
        "`cc.confusion_matrix(y_test, predicted).counts(rare)` gives the four "
        "counts. Pass them to `cc.accuracy`, `cc.recall`, `cc.precision` and "
        "`cc.g_mean`.",
    ],
    mistakes=[
        Mistake(
            [
                Edit(
                    "cc.holdout(X, y)",
                    "cc.holdout(*(cc.undersample(X, y) if balance else (X, y)))",
                ),
                Edit("if balance:", "if False:"),
            ],
            "You balance the data before you split it, so your test set is "
            "balanced too. Split first.",
        ),
        Mistake(
            Edit(
                "    model = ",
                "        X_test, y_test = cc.undersample(X_test, y_test)\n    "
                "model = ",
            ),
            "You undersample the test set too. It must keep the real prevalence.",
        ),
        Mistake(
            Edit("cc.undersample(X_train, y_train)", "cc.undersample(X, y)"),
            "You draw the balanced training set from all the records, so it "
            "contains test records. That is data leakage.",
        ),
        Mistake(
            Edit("if balance:", "if False:"),
            "Your training set is never balanced. `cc.undersample` returns new "
            "data: fit the model to what it returns.",
        ),
        Mistake(
            Edit("if balance:", "if True:"),
            "You always undersample. Do so only if `balance` is True.",
        ),
        Mistake(
            Edit("cc.undersample", "cc.oversample"),
            "You oversample. Use `cc.undersample`.",
        ),
        Mistake(
            Edit("(y_test, predicted)", "(predicted, y_test)"),
            "Precision and recall have changed places. The confusion matrix takes "
            "the actual classes first.",
        ),
        Mistake(
            Edit(
                "cc.g_mean(counts)",
                "np.sqrt(cc.recall(counts) * cc.precision(counts))",
            ),
            "Your G-mean uses precision. It is the geometric mean of recall and "
            "*specificity*.",
        ),
        Mistake(
            Edit("fit(X_train, y_train)", "fit(X, y)"),
            "You fit to all the records, so the test set is no longer new.",
        ),
    ],
)

# %% [markdown]
"""
Now use it on the wines. Which model does accuracy prefer, and which does the G-mean prefer? If the balanced model flags ten wines, about how many of them are poor?
"""

# %%
choices = [False, True]
results = [judge_undersampling("poor_wine", "poor", balance) for balance in choices]
cc.results_table(results, index=choices)

# %% [markdown] tags=["solution"]
"""
**Why.** Accuracy prefers the unbalanced model, which finds only 1 of the 58 poor wines in the test set. The G-mean prefers the balanced one, which finds 40. But only about one in ten of the wines that it flags is poor. We can see this only because the test set kept the real prevalence.

With 58 poor wines, the recall of 0.69 has a standard error of 0.06, so its rise is far beyond chance. The first precision comes from only five flagged wines, and tells us almost nothing.
"""

# %% [markdown]
"""
## 03.9 · A random guesser
"""

# %% tags=["exercise"]
Question(
    id="03.9",
    section="03 The G-mean",
    prompt=(
        "A guesser flags 20% of the records at random, in a very large test set "
        "in which 10% are positive. What are its Youden's index and its G-mean?"
    ),
    options=[
        Option(
            "Youden's index 0, and G-mean 0.4",
            "Its recall is 0.2 and its specificity is 0.8. They add up to 1, and "
            "the root of their product is 0.4.",
        ),
        Option(
            "Youden's index 0, and G-mean 0",
            "Youden's index is 0 for every guesser. But the G-mean is 0 only if "
            "recall or specificity is 0.",
        ),
        Option(
            "Youden's index 0.5, and G-mean 0.4",
            "0.5 is the guesser's balanced accuracy. Youden's index is recall + "
            "specificity − 1.",
        ),
        Option(
            "Youden's index 0.5, and G-mean 0.5",
            "Guessing does not score 0.5 in every measure. Work out this "
            "guesser's recall and specificity.",
        ),
    ],
    solution="a",
    hints=[
        "What share of the positives does it flag? What share of the negatives "
        "does it leave unflagged?",
        "Both measures use only recall and specificity. One adds them, and the "
        "other multiplies them.",
    ],
)

# %% [markdown] tags=["solution"]
r"""
**Why.** A guesser who flags a share $q$ has recall $q$ and specificity $1 - q$, at any prevalence. So its Youden's index is always 0. Its G-mean is $\sqrt{q(1-q)}$, here $\sqrt{0.2 \cdot 0.8} = 0.4$. A G-mean above 0 is therefore no evidence that a model has learned anything.
"""

# %% [markdown]
"""
## Drills

Work each problem on paper, and type your answers in the boxes. *New problem* gives you other numbers.
"""

# %% tags=["nbval-ignore-output"]
cc.drill_form("measures", "averages")
