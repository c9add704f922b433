"""Exercises on baselines, and on testing with records that a model has not seen."""

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.practice.cases import labels, pick
from clfcourse.support.arrays import Data

Splits = list[tuple[list[int], list[int]]]

# %% tags=["imports"]
import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 01.1 · Two simple learners, by hand

A training set holds 70 females and 30 males, no two with the same measurements. The test set holds 8 females and 12 males.
By mistake, 5 of the test records (2 females and 3 males) are exact copies of training records; the other 15 are new.
Work out these accuracies of the majority baseline and the rote learner, which is called `memoriser` below. Give each as a share between 0 and 1, or type a fraction.
"""

# %% tags=["answer"]
accuracies = {
    "majority, test": 8 / 20,  # SOLUTION
    "memoriser, training": 100 / 100,  # SOLUTION
    "memoriser, test": 11 / 20,  # SOLUTION
}

# %% tags=["exercise"]
ByHand(
    id="01.1",
    section="01 The majority baseline",
    outline=[
        "The majority class of the training set is ___.",
        "majority, test = ___ test birds of that class / ___",
        "memoriser, training = ___ birds that it recognises / ___",
        "memoriser, test = (___ copies + ___ new birds of the majority class) / "
        "___",
    ],
    variable="accuracies",
    solution=accuracies,
    takeaway=(
        "The rote learner beats the baseline only because some training records "
        "were copied into the test set."
    ),
    hints=[
        "A model is fixed once it has learned. Decide what each one predicts "
        "before you look at the test set.",
        "Sort the test birds into four groups: copied or new, female or male. "
        "What does the rote learner predict for each group?",
    ],
    mistakes=[
        Mistake(
            {"majority, test": 12 / 20},
            "You took the majority class of the *test* set. The baseline learns "
            "from the training set, like any model, and never sees the test "
            "answers.",
        ),
        Mistake(
            {"majority, test": 0.7},
            "That is the baseline's accuracy on the training set. Count its right "
            "answers among the test birds.",
        ),
        Mistake(
            {"memoriser, training": 0.7},
            "The rote learner predicts the majority class only for a bird that it "
            "has not seen, and it has seen every training bird.",
        ),
        Mistake(
            {"memoriser, test": 5 / 20},
            "You counted only the copies. The rote learner predicts the other 15 "
            "birds too, and is sometimes right.",
        ),
        Mistake(
            {"memoriser, test": 13 / 20},
            "You added the 5 copies to the 8 females, which counts the 2 copied "
            "females twice.",
        ),
        Mistake(
            {"memoriser, test": 8 / 20},
            "You forgot the copies, which the rote learner recognises.",
        ),
        Mistake(
            {"memoriser, test": 14 / 20},
            "You let the rote learner predict male for new birds. It predicts the "
            "majority class of the *training* set.",
        ),
        Mistake(
            {"majority, test": 0.5},
            "The baseline does not guess at random. It always predicts the "
            "majority class of the training set.",
        ),
        Mistake(
            {"majority, test": 12 / 20, "memoriser, test": 14 / 20},
            "You took the majority class of the *test* set, for the baseline and "
            "for the rote learner. Both learn it from the training set.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The baseline learns *female* from the training set, so it is correct only for the 8 test females. A baseline can fall
below 0.5 when the class proportions change. The rote learner recognises all 100 training birds. In the test it recognises the 5 copies, and
predicts female for the other 15, which is correct for 8 − 2 = 6 of them. That makes 11 of 20. It has learned nothing general, but a few
duplicates make it look better than the baseline.
"""

# %% [markdown]
"""
## 01.2 · The majority baseline

Write `baseline_accuracy(y_train, y_test)`, the test accuracy of the majority baseline. Both arguments are lists of class names,
and there may be more than two classes. If several classes are equally common, the baseline takes the first in alphabetical order.
"""

# %% tags=["answer"]
def baseline_accuracy(y_train: list[str], y_test: list[str]) -> float:
    classes = sorted(set(y_train))
    majority_class = max(classes, key=y_train.count)
    n_correct = y_test.count(majority_class)
    return n_correct / len(y_test)

# %% tags=["exercise"]
def random_sets(rng: Generator, size: int) -> tuple:
    classes = pick(rng, "ab", "abc", "fmxy")
    n_test = int(rng.integers(1, size + 2))
    return labels(rng, size, classes), labels(rng, n_test, classes)


InCode(
    id="01.2",
    section="01 The majority baseline",
    variable="baseline_accuracy",
    solution=baseline_accuracy,
    cases=[
        (["a"], ["a", "a"]),
        (["a"], ["b"]),
        (["a", "b", "b"], ["a", "a", "a", "b"]),
        (["b", "a"], ["a", "a", "b"]),
        (["a", "b"], ["a", "b", "b", "b"]),
        (list("abbbcc"), list("aabcc")),
    ],
    random_case=random_sets,
    takeaway=(
        "Even a baseline has two stages: it learns from one set, and is tested on "
        "the other."
    ),
    hints=[
        "There are two steps, and each looks at only one of the lists.",
        "`y_train.count(label)` counts a class. `max` with a `key` returns the "
        "first of several equal items, so sort the classes beforehand. Then find "
        "that class's share of `y_test`.",
    ],
    mistakes=[
        Mistake(
            [
                Edit("set(y_train)", "set(y_test)"),
                Edit("y_train.count", "y_test.count"),
            ],
            "You chose the class by looking at the test set. Choose it from "
            "`y_train`.",
        ),
        Mistake(
            [
                Edit(
                    "y_test.count(majority_class)", "y_train.count(majority_class)"
                ),
                Edit("len(y_test)", "len(y_train)"),
            ],
            "That is the training accuracy. Choose the class from `y_train`, but "
            "count it in `y_test`.",
        ),
        Mistake(
            [
                Edit("set(y_train)", "set(y_train + y_test)"),
                Edit("y_train.count", "(y_train + y_test).count"),
            ],
            "You used both sets to choose the class, so the model has seen the "
            "classes of the test set.",
        ),
        Mistake(
            Edit("sorted(set(y_train))", "y_train"),
            "You give a tie to the class that appears first in the list. Give it "
            "to the first in the alphabet.",
        ),
        Mistake(
            Edit(" / len(y_test)", ""),
            "That is the number of right answers. Divide by the number of test "
            "records.",
        ),
        Mistake(
            Edit("len(y_test)", "len(y_train)"),
            "You divide by the size of the training set. The right answers were "
            "counted in the test set.",
        ),
        Mistake(
            Edit("sorted(set(y_train))", "sorted(set(y_train), reverse=True)"),
            "You give a tie to the last class in the alphabet. Give it to the "
            "first.",
        ),
        Mistake(
            Edit(", key=y_train.count", ""),
            "You always choose the last class in the alphabet. Compare the "
            "classes by their counts: `max` needs a `key`.",
        ),
        Mistake(
            Edit("max(classes, key=y_train.count)", "classes[0]"),
            "You always choose the first class in the alphabet. The alphabet "
            "decides only between classes that are equally common.",
        ),
        Mistake(
            Edit("max(", "min("),
            "You choose the rarest class of the training set. Choose the most "
            "common.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The first two lines learn, and use only `y_train`. The last two test and evaluate, and use only `y_test`. If we chose the class from
the test set, the model would have seen the answers. `max` returns the first of equal items, so sorting first gives a tie to the first class in the alphabet.
"""

# %% [markdown]
"""
## 01.3 · Another colony

In the colony that the team will visit next, the birds are like ours, but the classes have other proportions. Write
`accuracy_elsewhere(y_true, y_pred, shares)`, the accuracy to expect there. `y_true` and `y_pred` are lists of the actual and predicted
classes of our test set. `shares` is a dict from each class to its share of the new colony, such as `{"f": 0.2, "m": 0.8}`; the shares add up to 1,
and every class occurs in `y_true`. Assume that within each actual class the model will be right as often as it was in the test.
"""

# %% tags=["answer"]
def accuracy_elsewhere(y_true: Data, y_pred: Data, shares: dict[str, float]) -> float:
    y_true = np.array(y_true)
    y_pred = np.array(y_pred)
    accuracy = 0.0
    for label, share in shares.items():
        predictions = y_pred[y_true == label]  # for the records of this class
        class_accuracy = np.mean(predictions == label)
        accuracy += share * class_accuracy
    return accuracy

# %% tags=["exercise"]
def random_colony(rng: Generator, size: int) -> tuple:
    shares = pick(rng, [0.2, 0.8], [0.9, 0.1], [1, 0], [0.5, 0.2, 0.3], [0.1, 0.1, 0.8])
    classes = "abc"[: len(shares)]
    y_true = rng.permutation([*classes, *labels(rng, size - 1, classes)]).tolist()
    y_pred = labels(rng, len(y_true), classes)
    in_any_order = rng.permutation(list(classes)).tolist()
    return y_true, y_pred, dict(zip(in_any_order, shares))


InCode(
    id="01.3",
    section="01 Testing on a different population",
    variable="accuracy_elsewhere",
    solution=accuracy_elsewhere,
    cases=[
        (["f", "m"], ["f", "m"], {"f": 0.9, "m": 0.1}),
        (list("ffmm"), list("fffm"), {"f": 0.2, "m": 0.8}),
        (list("ffffmm"), list("fffmmf"), {"m": 0.9, "f": 0.1}),
        (list("aabbbbcc"), list("abbbbccc"), {"a": 0.5, "b": 0.2, "c": 0.3}),
    ],
    random_case=random_colony,
    takeaway=(
        "One model has many accuracies: one for each population that it might meet."
    ),
    hints=[
        "The model's accuracy on males is the same in every colony. Only the "
        "share of males changes.",
        "For each class, keep the records that really belong to it and find the "
        "share predicted correctly. Multiply by that class's share of the new "
        "colony, and add up.",
    ],
    mistakes=[
        Mistake(
            Edit("share * class", "np.mean(y_true == label) * class"),
            "That is the accuracy on the test set itself. Weight the classes by "
            "`shares`, not by their sizes in the test set.",
        ),
        Mistake(
            Edit("share * class", "1 / len(shares) * class"),
            "You gave every class the same weight. Weight each by its entry in "
            "`shares`.",
        ),
        Mistake(
            Edit("y_pred[y_true == label]", "y_true[y_pred == label]"),
            "You grouped the records by their *predicted* class. `shares` "
            "describes what the birds really are.",
        ),
        Mistake(
            Edit(
                "np.mean(predictions == label)",
                "np.sum(predictions == label) / len(y_true)",
            ),
            "You divide a class's right answers by all the records. Divide by the "
            "records of that class.",
        ),
        Mistake(
            Edit("return accuracy", "return accuracy / len(shares)"),
            "The shares already add up to 1, so add the weighted terms and do not "
            "divide again.",
        ),
        Mistake(
            Edit("np.mean(predictions == label)", "np.sum(predictions == label)"),
            "You weight each class's *number* of right answers. Divide that "
            "number by the records of the class first.",
        ),
        Mistake(
            Edit("shares.items()", "zip(sorted(shares), shares.values())"),
            "You pair the classes, in alphabetical order, with the shares in the "
            "order of the dict. Look up each share by its class.",
        ),
        Mistake(
            Edit("share * class", "class"),
            "You add the classes' accuracies without any weights. Multiply each "
            "by its share.",
        ),
        Mistake(
            Edit("accuracy +=", "accuracy ="),
            "Only the last class in `shares` counts in your result. Add up the "
            "terms of all the classes.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** This is the law of total probability: the chance of being right is the sum, over the classes, of the chance of meeting that class times
the chance of being right about it. A model that gets all the females and half the males scores 0.75 in a colony with equally many of each, and
0.2 · 1 + 0.8 · 0.5 = 0.6 where four birds in five are male. The model has not changed at all.
"""

# %% [markdown]
"""
## 01.4 · The same bird twice

Some birds were caught and measured more than once. If one of a bird's records is in the training set and another in the test set, the test
no longer measures the accuracy on new birds. The library's folds do not prevent this, so write your own.

`splits_by_bird(birds, folds)` takes a list with the name of each record's bird, and the number of folds. There are at least as many birds as folds. Assign the distinct birds, in order
of first appearance, to folds 0, 1, 2, ..., starting again at 0 after the last fold. Every record goes to the fold of its bird. Return a list with a pair `(train, test)`
for each fold in order: the row numbers outside that fold, and those inside it, each as an ascending list counted from 0.
"""

# %% tags=["answer"]
def splits_by_bird(birds: list[str], folds: int) -> Splits:
    fold_of: dict[str, int] = {}
    for bird in birds:
        if bird not in fold_of:
            fold_of[bird] = len(fold_of) % folds
    fold_of_row = np.array([fold_of[bird] for bird in birds])
    rows = np.arange(len(birds))
    splits = []
    for k in range(folds):
        train = rows[fold_of_row != k].tolist()
        test = rows[fold_of_row == k].tolist()
        splits.append((train, test))
    return splits

# %% tags=["exercise"]
def random_birds(rng: Generator, size: int) -> tuple:
    """There are at least as many different birds as folds."""
    folds = pick(rng, 2, 2, 3, 4)
    birds = [*"ABCD"[:folds], *labels(rng, size - 1, "ABCDEF")]
    return rng.permutation(birds).tolist(), folds


InCode(
    id="01.4",
    section="01 Cross-validation",
    variable="splits_by_bird",
    solution=splits_by_bird,
    cases=[
        (["A", "B"], 2),
        (["A", "A", "B"], 2),
        (["B", "A", "B"], 2),
        (["A", "B", "C", "A"], 2),
        (list("CCADBADE"), 3),
    ],
    random_case=random_birds,
    takeaway=(
        "Hold out whatever will be new when the model is used: a bird, a patient, "
        "a customer."
    ),
    hints=[
        "Give each *bird* a fold first. A record's fold is then its bird's.",
        "Go through the list with a dict. A bird not yet in it gets the number of "
        "birds so far, modulo `folds`. Then, for each fold, list the rows outside "
        "it and the rows inside it.",
    ],
    mistakes=[
        Mistake(
            Edit(
                "[fold_of[bird] for bird in birds]", "np.arange(len(birds)) % folds"
            ),
            "You assign each record to a fold separately, so one bird can be in "
            "both sets. Assign whole birds to folds.",
        ),
        Mistake(
            Edit("for bird in birds:", "for bird in sorted(birds):"),
            "You assign the birds in alphabetical order, as `np.unique` lists "
            "them. Assign them in order of first appearance.",
        ),
        Mistake(
            Edit("len(fold_of)", "birds.index(bird)"),
            "You number a bird by the row where it first appears, which skips "
            "numbers and can leave a fold empty. Number the *distinct* birds 0, "
            "1, 2, ...",
        ),
        Mistake(
            Edit("(train, test)", "(test, train)"),
            "Training and test rows have changed places. Fold k is the *test* "
            "set, and comes second.",
        ),
        Mistake(
            Edit("rows[fold_of_row != k]", "rows"),
            "Your training rows include the test rows. Train only on the rows "
            "outside the fold.",
        ),
        Mistake(
            Edit(" % folds", ""),
            "When there are more birds than folds, the later birds are never "
            "tested. After the last fold, start again at fold 0.",
        ),
        Mistake(
            Edit("len(fold_of)", "(len(fold_of) + 1)"),
            "Your first bird goes to fold 1. It should go to fold 0.",
        ),
        Mistake(
            Edit("np.arange(len(birds))", "np.arange(len(birds)) + 1"),
            "Your row numbers start at 1. Count them from 0.",
        ),
        Mistake(
            Edit("np.arange(len(birds))", "np.array(birds)"),
            "You return the birds' names. Return the row numbers of their records.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The dict assigns each bird once, so all its records are in one fold, and no bird is in both sets. The folds may then differ in size,
which does little harm. With ordinary folds, a learner that only recognised individual birds would score well, and then fail on new birds.
The same holds for several scans of one patient, or several purchases by one customer.
"""

# %% [markdown]
"""
## 01.5 · Ten out of ten
"""

# %% tags=["exercise"]
Question(
    id="01.5",
    section="01 A confidence interval",
    prompt=(
        "Model A gets all of 10 test records right. Model B gets 930 of 1,000 "
        "right. Both test sets were drawn at random from the same population. "
        "What can you conclude?"
    ),
    options=[
        Option(
            "A is better, since 1.00 is above the whole of B's interval.",
            "A's 1.00 is an estimate too, and a much less precise one. A model "
            "exactly as good as B gets ten out of ten about half the time.",
        ),
        Option(
            "Neither is shown better, since A's interval contains B's.",
            "A's Wilson interval runs from 0.72 to 1, and extends beyond B's, "
            "0.91 to 0.94, on both sides. A may be better than B, or much worse.",
        ),
        Option(
            "B is better, since its interval starts higher than A's does.",
            "A larger test set makes the estimate more precise, not the model "
            "better. A might really score 0.99.",
        ),
        Option(
            "Neither is shown better, since the test sets must be equal in size.",
            "Test sets of different sizes can be compared, through their "
            "intervals. With 10 out of 10 against 300 out of 1,000, A would "
            "clearly be better.",
        ),
    ],
    solution="b",
    hints=[
        "How often would a model whose true accuracy is 0.93 get ten records "
        "right in a row?",
        "Compare `cc.wilson_interval(10, 10)` with `cc.wilson_interval(930, "
        "1000)`.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A true accuracy of 0.93 gives ten out of ten with probability $0.93^{10} = 0.48$, and even 0.8 does so with probability 0.11.
We know B's accuracy to within about 0.02, and know very little about A's. The solution is to test A on more records.
"""

# %% [markdown]
"""
## 01.6 · One record in cross-validation
"""

# %% tags=["exercise"]
Question(
    id="01.6",
    section="01 Cross-validation",
    prompt=(
        "You run 5-fold cross-validation on 200 records. What happens to any one "
        "record?"
    ),
    options=[
        Option(
            "It is trained on once, and tested four times.",
            "The other way round: the single fold is the test set, and the other "
            "four are for training.",
        ),
        Option(
            "It is trained on five times, and tested once.",
            "Then the model that tests it would have seen it. It is left out of "
            "training in the round that tests it.",
        ),
        Option(
            "It is tested a random number of times, perhaps never.",
            "That happens with five separate holdouts. Folds are made once and do "
            "not overlap.",
        ),
        Option(
            "It is trained on four times, and tested once.",
            "Five models each learn from 160 records. The one that did not see "
            "this record predicts it.",
        ),
    ],
    solution="d",
    hints=[
        "How many models are fitted, and how many folds does a record belong to?",
        "Follow a record of fold 0 through the rounds k = 0 to 4.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A record belongs to one fold of 40. It is tested in the round that holds this fold out, and is in the training set in the other four.
So there are 200 predictions in all, and none is made by a model that has seen the record.
"""

# %% [markdown]
"""
## 01.7 · A flat learning curve
"""

# %% tags=["exercise"]
Question(
    id="01.7",
    section="01 Learning curves",
    prompt=(
        "With 2,000 records a model has training accuracy 0.71 and test accuracy "
        "0.70. With 4,000 it has the same. You need 0.85. Which of these is most "
        "likely to achieve that?"
    ),
    options=[
        Option(
            "Measuring more attributes of the same records.",
            "The two curves have met and are flat, so the model has all that it "
            "can get from the present attributes. New ones help if they are "
            "related to the class.",
        ),
        Option(
            "Collecting more records with the same attributes.",
            "More records close the gap between training and test accuracy, and "
            "only 0.01 of it is left.",
        ),
        Option(
            "Using cross-validation in place of a single holdout.",
            "That measures the accuracy more precisely. It does not make the "
            "model any better.",
        ),
        Option(
            "Raising `l2`, so that the weights stay smaller.",
            "That can reduce overfitting. But this model underfits: even its "
            "training accuracy is too low.",
        ),
    ],
    solution="a",
    hints=[
        "Sketch the learning curve. Does the model overfit or underfit?",
        "Which setting of the learning-curve explorer looks like this model, and "
        "what improved it?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The model cannot reach 0.85 even on its training records, so it underfits, and more records will not help. Either the attributes lack the
information, or the learner cannot use it. In the lesson, body mass alone stayed near 0.6 in the same way, and one more attribute raised the accuracy to 0.89.
"""

# %% [markdown]
"""
## 01.8 · Fit and judge a model

Write `judge_holdout`. It loads the data set called `name` with `cc.load`, and splits it with `cc.holdout`, with this `test_size`. It fits `cc.Majority` and `cc.LogisticRegression` to the training set. Leave every other setting, also the seed, at its default.

It returns a dict with five keys. `"baseline"` is the test accuracy of the majority baseline. `"training accuracy"` and `"test accuracy"` are those of logistic regression. `"low"` and `"high"` are the ends of the 95% Wilson interval of that test accuracy.
"""

# %% tags=["answer"]
def judge_holdout(name: str, test_size: float) -> dict[str, float]:
    X, y = cc.load(name)
    X_train, X_test, y_train, y_test = cc.holdout(X, y, test_size=test_size)
    baseline = cc.Majority()
    baseline.fit(X_train, y_train)
    model = cc.LogisticRegression()
    model.fit(X_train, y_train)
    n_correct = np.sum(model.predict(X_test) == y_test)
    low, high = cc.wilson_interval(n_correct, len(y_test))
    return {
        "baseline": baseline.score(X_test, y_test),
        "training accuracy": model.score(X_train, y_train),
        "test accuracy": model.score(X_test, y_test),
        "low": low,
        "high": high,
    }

# %% tags=["exercise"]
InCode(
    id="01.8",
    section="01 A confidence interval",
    variable="judge_holdout",
    solution=judge_holdout,
    cases=[("german_credit", 0.1), ("german_credit", 0.9), ("wine", 0.25)],
    takeaway=(
        "A test accuracy needs two things beside it: the baseline, and its "
        "confidence interval."
    ),
    hints=[
        "`cc.holdout(X, y, test_size=test_size)` returns `X_train, X_test, "
        "y_train, y_test`. Fit both models to the training set.",
        "`score` gives each accuracy. `cc.wilson_interval(c, N)` needs the "
        "*number* of correct test predictions, and the number of test records.",
    ],
    mistakes=[
        Mistake(
            Edit("model.fit(X_train, y_train)", "model.fit(X, y)"),
            "You fit to all the records, so the test set is no longer new.",
        ),
        Mistake(
            Edit(", test_size=test_size", ""),
            "Your test set is always a third of the records. Pass `test_size` to "
            "`cc.holdout`.",
        ),
        Mistake(
            Edit("=test_size", "=1 - test_size"),
            "The sizes of the two sets have changed places. `test_size` is the "
            "share of the *test* set.",
        ),
        Mistake(
            Edit("=test_size", "=test_size, stratify=False"),
            "Your split is not stratified. Leave `stratify` at its default.",
        ),
        Mistake(
            Edit(
                "baseline.score(X_test, y_test)", "baseline.score(X_train, y_train)"
            ),
            "That is the baseline's training accuracy. Score it on the test set.",
        ),
        Mistake(
            Edit(
                "n_correct, len(y_test)",
                "model.score(X_test, y_test) * len(y), len(y)",
            ),
            "Your interval is too narrow, as if all the records had been tested. "
            "N is the number of test records.",
        ),
        Mistake(
            Edit("n_correct, len(y_test)", "n_correct, len(y)"),
            "Your interval counts the correct test predictions out of all the "
            "records. N is the number of test records.",
        ),
        Mistake(
            Edit("cc.load(name)", 'cc.load("german_credit")'),
            "Load the data set whose name is passed in, and not always "
            "`german_credit`.",
        ),
    ],
)

# %% [markdown]
"""
Now use it on 1,000 loans, each of which was good or bad. Which split gives the highest test accuracy? Should you report that one? At which split does the model overfit most?
"""

# %%
test_sizes = [0.05, 0.3, 0.5, 0.95]
results = [judge_holdout("german_credit", size) for size in test_sizes]
cc.results_table(results, index=test_sizes)

# %% [markdown] tags=["solution"]
"""
**Why.** The highest test accuracy, 0.82, comes from only 50 test records. Its interval, 0.69 to 0.90, even includes the baseline, so the high value may be luck. To choose a split because its result is good would overestimate the accuracy.

With `test_size=0.95` the interval is narrow, but the model has only 50 training records. It overfits: its training accuracy is 1, and its test accuracy is about equal to the baseline. The two middle splits suggest a small gain over the baseline, but their intervals start very near it.
"""

# %% [markdown]
"""
## 01.9 · A smaller standard error
"""

# %% tags=["exercise"]
Question(
    id="01.9",
    section="01 The standard error",
    prompt=(
        "A model was fitted to 100 records, and tested on 100 others. Its test "
        "accuracy is 0.8, with a standard error of 0.04. What do you need for a "
        "standard error of 0.01, at the same accuracy?"
    ),
    options=[
        Option(
            "400 test records",
            "The standard error shrinks like 1/√N, and not like 1/N. Four times "
            "as many records only halve it.",
        ),
        Option(
            "1,600 test records",
            "√(0.8 · 0.2 / 1600) = 0.01. A standard error four times as small "
            "needs 16 times as many test records.",
        ),
        Option(
            "400 training records",
            "More training records may give a better model. But the N in the "
            "standard error counts the records on which the accuracy is measured.",
        ),
        Option(
            "1,600 training records",
            "The factor 16 is right. But the N in the standard error counts the "
            "test records.",
        ),
    ],
    solution="b",
    hints=[
        "Write down the formula for the standard error of an accuracy. Which "
        "records does its N count?",
        "N is under a square root. What happens to the standard error when N is "
        "multiplied by 4?",
    ],
)

# %% [markdown] tags=["solution"]
r"""
**Why.** The standard error is $\sqrt{p(1-p)/N}$, where $N$ is the number of test records. To divide it by 4, we must multiply $N$ by $4^2 = 16$. The training set decides how good the model is, and the test set decides how precisely we know that.
"""
