"""Exercises on forests, importance and gradient boosting."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.practice.cases import floats, halves, pick
from clfcourse.support.arrays import Floats, Ints

Predict = Callable[[Floats], Ints]

# %% tags=["imports"]
import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 22.1 · The first round of gradient boosting

A training set has 2 positive records and 8 negative ones. We boost on the log loss, with the learning rate 0.1. One leaf of the first tree holds both positives and two of the negatives.

Find the starting score, the value $v$ of that leaf (before it is multiplied by the learning rate), and the new score of a record in that leaf. Give three decimals, or type the arithmetic.
"""

# %% tags=["answer"]
first_round = {
    "starting score": np.log(2 / 8),  # SOLUTION
    "leaf value": (2 * 0.8 - 2 * 0.2) / (4 * 0.2 * 0.8),  # SOLUTION
    "new score": np.log(2 / 8) + 0.1 * 1.875,  # SOLUTION
}

# %% tags=["exercise"]
ByHand(
    id="22.1",
    section="22 Two rounds by hand",
    outline=[
        "The starting score is ln(___ / ___), and every p is ___.",
        "In the leaf, the residuals add up to ___, and the p(1 − p) to ___.",
        "The new score is the starting score + ___ · the leaf's value.",
    ],
    variable="first_round",
    solution=first_round,
    takeaway=(
        "The residuals are differences of probabilities. Dividing by the curvature "
        "turns them into a change of log-odds."
    ),
    hints=[
        "The starting score is the log-odds of the share of positives, so every "
        "record starts with p = 0.2.",
        "The leaf's value is the sum of y − p, divided by the sum of p(1 − p).",
    ],
    mistakes=[
        Mistake(
            {"starting score": 0.2},
            "That is the starting probability. The score is its log-odds.",
        ),
        Mistake(
            {"starting score": np.log(0.2)},
            "That is the logarithm of the probability. Take that of the odds.",
        ),
        Mistake(
            {"leaf value": 0.3, "new score": np.log(1 / 4) + 0.03},
            "That is the mean residual. Divide the total residual by the total of "
            "p(1 − p).",
        ),
        Mistake(
            {"leaf value": 7.5, "new score": np.log(1 / 4) + 0.75},
            "Add up p(1 − p) over all four records of the leaf.",
        ),
        Mistake(
            {"leaf value": -1.875, "new score": np.log(1 / 4) - 0.1875},
            "The residual is y − p. With p − y, the step goes uphill.",
        ),
        Mistake(
            {"new score": np.log(1 / 4) + 1.875},
            "Multiply the leaf's value by the learning rate before you add it.",
        ),
        Mistake({"new score": 0.1875}, "Add the step to the starting score."),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Every record starts with the score −1.386, so $p = 0.2$. A positive has the residual 0.8, and a negative has −0.2. The leaf's value is 1.2 / 0.64 = 1.875, and the new score is −1.199. That is a probability of 0.23: a small step towards the leaf's share of 0.5.
"""

# %% [markdown]
"""
## 22.2 · The best split of a regression tree

`values` is an array of at least two numbers to predict. Their records are already sorted by an attribute, and no two have the same value of that attribute. A split cuts the array into a left part and a right part, neither of them empty.

Write `least_squares`. It returns the lowest sum of squares that any split gives, when each part is predicted by its own mean.
"""

# %% tags=["answer"]
def least_squares(values: Floats) -> float:
    totals = []
    for cut in range(1, len(values)):
        left = values[:cut]
        right = values[cut:]
        left_squares = (left - left.mean()) ** 2
        right_squares = (right - right.mean()) ** 2
        totals.append(left_squares.sum() + right_squares.sum())
    return min(totals)

# %% tags=["exercise"]
def random_values(rng: Generator, size: int) -> tuple:
    return (2 * halves(rng, size + 2),)


# Equivalent mutant: for cut in range(0, len(values)):  # no split at all never has the lowest sum
InCode(
    id="22.2",
    section="22 Regression trees",
    random_case=random_values,
    variable="least_squares",
    solution=least_squares,
    cases=[(floats(1, 3, 10, 14),), (floats(9, 1, 2, 3),), (floats(1, 5, 0, 9),)],
    takeaway=(
        "A regression tree searches for its split as a decision tree does. Only "
        "the impurity differs."
    ),
    hints=[
        "For each cut, the two sides are `values[:cut]` and `values[cut:]`.",
        "On each side, add up the squared differences from that side's own mean.",
    ],
    mistakes=[
        Mistake(
            Edit(
                "left_squares.sum() + right_squares.sum()",
                "left_squares.mean() + right_squares.mean()",
            ),
            "You add the two variances, so a small side counts as much as a large "
            "one. Add up the squares.",
        ),
        Mistake(
            Edit("range(1, len(values))", "range(1, len(values) - 1)"),
            "You miss the last cut, which leaves one value on the right.",
        ),
        Mistake(
            Edit("totals = []", "totals, values = [], np.sort(values)"),
            "Do not sort the values. They are already in the attribute's order.",
        ),
        Mistake(
            Edit("min(totals)", "np.argmin(totals) + 1"),
            "That is the place of the best cut. Return its sum of squares.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** We use sums, and not variances, so that each record counts once. This is the same as weighting each child's impurity by its size in a decision tree.
"""

# %% [markdown]
"""
## 22.3 · One round of gradient boosting

`y` holds the classes as 0 and 1, and `f` holds the records' current scores, which are log-odds. The round's tree has already been grown: `leaves` holds the number of each record's leaf. All three are arrays. Write `boosting_round`, which returns the array of new scores, for the log loss and the learning rate `rate`.
"""

# %% tags=["answer"]
def boosting_round(y: Floats, f: Floats, leaves: Ints, rate: float) -> Floats:
    p = 1 / (1 + np.exp(-f))
    residuals = y - p
    curvatures = p * (1 - p)
    values = np.zeros(len(y))
    for leaf in np.unique(leaves):
        in_leaf = leaves == leaf
        values[in_leaf] = residuals[in_leaf].sum() / curvatures[in_leaf].sum()
    return f + rate * values

# %% tags=["exercise"]
def random_round(rng: Generator, size: int) -> tuple:
    n = size + 2
    y = rng.choice([0.0, 1.0], size=n)
    f = halves(rng, n, low=-2, high=2)
    return y, f, rng.integers(3, size=n), pick(rng, 0.1, 0.5, 1)


InCode(
    id="22.3",
    section="22 The gradient boosting algorithm",
    random_case=random_round,
    variable="boosting_round",
    solution=boosting_round,
    cases=[
        (floats(0, 1, 1), floats(0, 0, 0), np.array([0, 1, 1]), 1),
        (floats(0, 1, 0, 1), floats(-1, 0.5, 2, 1), np.array([2, 0, 2, 0]), 0.5),
    ],
    takeaway=(
        "The tree only decides which records move together. The loss decides how "
        "far they move."
    ),
    hints=[
        "Turn the scores into probabilities first. Then `leaves == leaf` selects "
        "the records of one leaf.",
        "A leaf's value is the sum of its y − p, divided by the sum of its "
        "p(1 − p).",
    ],
    mistakes=[
        Mistake(
            Edit("curvatures[in_leaf].sum()", "in_leaf.sum()"),
            "You use the mean residual. Newton's step divides by the sum of "
            "p(1 − p).",
        ),
        Mistake(
            Edit(
                "residuals[in_leaf].sum() / curvatures[in_leaf].sum()",
                "(residuals[in_leaf] / curvatures[in_leaf]).mean()",
            ),
            "You divide for each record. Take the two sums first, and then divide.",
        ),
        Mistake(
            Edit("y - p", "p - y"),
            "p − y is the gradient, which points uphill. The residual is y − p.",
        ),
        Mistake(
            Edit("y - p", "y - f"),
            "The residual compares y with the probability, and not with the score.",
        ),
        Mistake(Edit("rate * ", ""), "Multiply the values by the learning rate."),
        Mistake(
            Edit("f + rate", "p + rate"),
            "Add the step to the score, and not to the probability.",
        ),
        Mistake(
            Edit("f + rate", "rate"),
            "That is only the step. Add it to the old scores.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
r"""
**Why.** Where the model is already sure, $p\,(1 - p)$ is small. The sigmoid is flat there, so the score must move further to change the probability by the same amount.
"""

# %% [markdown]
"""
## 22.4 · Permutation importance

`predict` is a function that takes an array of records × attributes, and returns their classes. `X` is such an array, and `y` holds the true classes. So that your result can be checked, the shuffle is given: a shuffled column `j` is `X[order, j]`.

Write `accuracy_falls`. It returns a list with a number for each column: how far the accuracy falls when only that column is shuffled. Do not change `X` itself.
"""

# %% tags=["answer"]
def accuracy_falls(predict: Predict, X: Floats, y: Ints, order: Ints) -> list[float]:
    before = np.mean(predict(X) == y)
    falls = []
    for column in range(X.shape[1]):
        shuffled = X.copy()
        shuffled[:, column] = X[order, column]
        after = np.mean(predict(shuffled) == y)
        falls.append(before - after)
    return falls

# %% tags=["exercise"]
def first_is_positive(X: Floats) -> Ints:
    return np.where(X[:, 0] > 0, 1, 0)


def sum_is_positive(X: Floats) -> Ints:
    return np.where(X.sum(axis=1) > 0, 1, 0)


def random_shuffle(rng: Generator, size: int) -> tuple:
    n = size + 3
    X = halves(rng, n, pick(rng, 2, 3))
    predict = pick(rng, first_is_positive, sum_is_positive)
    is_flipped = rng.random(n) < 0.2
    y = predict(X) ^ is_flipped
    return predict, X, y, rng.permutation(n)


InCode(
    id="22.4",
    section="22 Permutation importance",
    random_case=random_shuffle,
    variable="accuracy_falls",
    solution=accuracy_falls,
    cases=[
        (
            first_is_positive,
            floats([1, 2], [-1, 0], [2, -1], [-2, 1]),
            np.array([1, 0, 1, 0]),
            np.array([1, 2, 0, 3]),
        ),
    ],
    takeaway=(
        "The function never looks inside the model, so it works for any classifier."
    ),
    hints=[
        "Find the accuracy once with X as it is. Then treat one column at a time.",
        "Start each column from a new `X.copy()`, and put `X[order, column]` into "
        "that column.",
    ],
    mistakes=[
        Mistake(
            Edit("X.copy()", "X.copy() if column == 0 else shuffled"),
            "The earlier columns stay shuffled. Start each column from a new copy "
            "of X.",
        ),
        Mistake(
            Edit("before - after", "after - before"),
            "Your signs are reversed. An important column has a positive fall.",
        ),
        Mistake(
            Edit("before - after", "after"),
            "That is the accuracy after shuffling. Give its fall.",
        ),
        Mistake(
            Edit("shuffled[:, column] = X[order, column]", "shuffled = X[order]"),
            "You shuffle whole rows. Shuffle only one column at a time.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A column that the model never uses has a fall of exactly 0. A fall can also be negative, when the shuffle happens to correct some mistakes. That is why we average over several shuffles in practice.
"""

# %% [markdown]
"""
## 22.5 · Fit boosted trees, and find the best round

Write `judge_boosting`. It loads the data set called `name` with `cc.load`, and splits it with `cc.holdout` into a training set and a validation set. It fits `cc.GradientBoosting` to the training set, with the learning rate `rate` and with `rounds` rounds. Leave every other setting at its default.

It returns a dict about the log loss on the validation set. `"best round"` is the round with the lowest loss, counted from 1. `"best loss"` is that loss, and `"last loss"` is the loss after the last round. `cc.log_loss(y, p)` accepts a whole table `p` of records × classes.
"""

# %% tags=["answer"]
def judge_boosting(name: str, rate: float, rounds: int) -> dict[str, object]:
    X, y = cc.load(name)
    X_train, X_valid, y_train, y_valid = cc.holdout(X, y)
    model = cc.GradientBoosting(n_estimators=rounds, learning_rate=rate)
    model.fit(X_train, y_train)
    losses = [cc.log_loss(y_valid, p) for p in model.staged_predict_proba(X_valid)]
    return {
        "best round": np.argmin(losses) + 1,
        "best loss": min(losses),
        "last loss": losses[-1],
    }

# %% tags=["exercise"]
InCode(
    id="22.5",
    section="22 Early stopping on the census",
    variable="judge_boosting",
    solution=judge_boosting,
    cases=[("german_credit", 1, 8), ("house_votes", 0.5, 15), ("penguins", 0.2, 4)],
    takeaway=(
        "One fit gives the loss after every round, so the number of rounds is "
        "cheap to choose."
    ),
    hints=[
        "The keywords are `n_estimators` and `learning_rate`. Loop over "
        "`model.staged_predict_proba(X_valid)`.",
        "`cc.log_loss(y_valid, p)` takes the whole table `p`. `np.argmin` counts "
        "from 0, but rounds count from 1.",
    ],
    mistakes=[
        Mistake(
            Edit("np.argmin(losses) + 1", "np.argmin(losses)"),
            "`np.argmin` counts from 0. The first round is round 1.",
        ),
        Mistake(
            Edit("fit(X_train, y_train)", "fit(X, y)"),
            "You fit to all the records, so the validation set is no longer new.",
        ),
        Mistake(
            Edit(
                "y_valid, p) for p in model.staged_predict_proba(X_valid)",
                "y_train, p) for p in model.staged_predict_proba(X_train)",
            ),
            "That is the training loss, which keeps falling. Use the validation "
            "set.",
        ),
        Mistake(
            Edit(", learning_rate=rate", ""),
            "You use the default learning rate. Pass `rate` to the model.",
        ),
    ],
)

# %% [markdown]
"""
Now use it on the loans. A model that gives every loan the prior has a log loss of 0.61. Which learning rates would do worse than that, without early stopping?
"""

# %%
rates = [0.1, 0.3, 1]
results = [judge_boosting("german_credit", rate, 60) for rate in rates]
cc.results_table(results, index=rates)

# %% [markdown] tags=["solution"]
"""
**Why.** The larger the rate, the earlier the best round comes, and the more the later rounds harm. With the rate 1, the last model is far worse than the prior. The best loss is a little optimistic, because we chose the round on the same records. A final estimate needs a separate test set.
"""

# %% [markdown]
"""
## 22.6 · Three useful attributes in 400
"""

# %% tags=["exercise"]
Question(
    id="22.6",
    section="22 Choosing the number of attributes",
    prompt=(
        "A table has 400 attributes, and only 3 of them say anything about the "
        "class. A forest of 1,000 trees with m = 20 does badly. Which change is "
        "most likely to help?"
    ),
    options=[
        Option(
            "Lower m, so that the trees are less correlated.",
            "Even more splits would see only noise, so the trees would get worse.",
        ),
        Option(
            "Add trees, so that the vote has less variance.",
            "With 1,000 trees, the term (1 − ρ)σ²/T is already almost 0.",
        ),
        Option(
            "Raise m, so that the single trees are better.",
            "With m = 20, about 86% of the draws hold no useful attribute.",
        ),
        Option(
            "Scale the attributes, so that they count equally.",
            "A split depends only on the order of the values, so scaling changes "
            "nothing.",
        ),
    ],
    solution="c",
    hints=[
        "How often does a draw of 20 hold one of the 3 useful attributes?",
        "What must a node do when all the drawn attributes are noise?",
    ],
)

# %% [markdown] tags=["solution"]
r"""
**Why.** A draw misses all three with a probability of about $0.95^3 = 0.86$, and then the node splits on noise. The rule $m = \sqrt d$ is only a starting point.
"""

# %% [markdown]
"""
## 22.7 · Two importances that disagree
"""

# %% tags=["exercise"]
Question(
    id="22.7",
    section="22 Importance by impurity",
    prompt=(
        "In a forest, a column of customer numbers has the highest impurity "
        "importance. Its permutation importance on held-out records is about 0. "
        "What is the most likely reason?"
    ),
    options=[
        Option(
            "Its many thresholds let the trees fit noise.",
            "Those splits remove impurity in training, but do not help on new "
            "records.",
        ),
        Option(
            "The trees hardly ever choose to split on it.",
            "Then its impurity importance would be low too.",
        ),
        Option(
            "Its values are larger than the other columns'.",
            "A split depends only on the order of the values, not on their size.",
        ),
        Option(
            "It is useful only together with another column.",
            "Shuffling it would then break that interaction, and the accuracy "
            "would fall.",
        ),
    ],
    solution="a",
    hints=[
        "On which records is each of the two importances measured?",
        "Compare the columns `noise` and `coin` in the lesson.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Every customer has a different number, so the column can separate any two training records. Remove such columns before you fit.
"""

# %% [markdown]
"""
## 22.8 · A smaller learning rate
"""

# %% tags=["exercise"]
Question(
    id="22.8",
    section="22 Shrinkage",
    prompt=(
        "With the learning rate 0.1, the validation loss is lowest after about "
        "200 rounds. You change the rate to 0.02. About where will it be lowest "
        "now?"
    ),
    options=[
        Option(
            "After 40 rounds.",
            "Each step is smaller, so it takes more of them to go as far.",
        ),
        Option(
            "After 200 rounds.",
            "By then the scores have moved only about a fifth as far.",
        ),
        Option(
            "It will never rise.",
            "Shrinkage delays overfitting, but enough small steps still fit the "
            "noise.",
        ),
        Option(
            "After 1,000 rounds.",
            "Steps of a fifth of the size need about five times as many rounds.",
        ),
    ],
    solution="d",
    hints=[
        "What does the learning rate multiply?",
        "In the explorer, compare the best rounds for the rates 0.3, 0.1 and 0.03.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** For small rates, the model depends mostly on the product of the rate and the number of rounds. So choose a rate that you have time for, and then choose the rounds by early stopping.
"""

# %% [markdown]
"""
## 22.9 · Deleting the first trees
"""

# %% tags=["exercise"]
Question(
    id="22.9",
    section="22 Forest or boosting?",
    prompt=(
        "You have a forest and a boosted model, each with 500 trees. From each, "
        "you delete the *first* 50 trees, and do not fit again. What happens to "
        "their predictions?"
    ),
    options=[
        Option(
            "Both change little, since 90% of the trees remain.",
            "A boosted model's first trees hold the main pattern. The later ones "
            "are only corrections to it.",
        ),
        Option(
            "Only those of the boosted model change a lot.",
            "A forest's trees are interchangeable. Each boosted tree was fitted to "
            "what the earlier ones left.",
        ),
        Option(
            "Only those of the random forest change a lot.",
            "A forest's first trees are no different from its last, and 450 give "
            "almost the same vote.",
        ),
        Option(
            "Both change a lot, since the first trees are the best.",
            "A forest's trees are fitted independently, so their order means "
            "nothing.",
        ),
    ],
    solution="b",
    hints=[
        "In which ensemble does the order of the trees matter?",
        "What was tree 51 of each ensemble fitted to?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A forest is an average of similar members, and each is a whole model. A boosted model is a sum, and its later trees make sense only when they are added to the earlier ones.
"""

# %% [markdown]
"""
## Drills

Work each problem on paper, and type your answers in the boxes. *New problem* gives you other numbers.
"""

# %% tags=["nbval-ignore-output"]
cc.drill_form("gradient_descent", "information_gain")
