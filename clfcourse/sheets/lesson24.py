"""Exercises on nested cross-validation, and on splits that do not leak."""

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.practice.cases import floats, halves, labels
from clfcourse.support.arrays import Floats

# %% tags=["imports"]
import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 24.1 · Count the fits, and find the estimate

A grid has three values of `C` and two of `gamma`. A search uses 4 folds, and ends by fitting its winner. How many fits does one search make? How many does a nested cross-validation with 3 outer folds make?

Each outer fold has 20 records, and these are the results. Which accuracy should be reported?

| Outer fold | 1 | 2 | 3 |
|---|---|---|---|
| the winner's inner score | 0.75 | 0.85 | 0.80 |
| records right in the outer fold | 15 | 13 | 14 |
"""

# %% tags=["answer"]
search = {
    "fits in one search": 3 * 2 * 4 + 1,  # SOLUTION
    "fits when nested": 3 * 25,  # SOLUTION
    "estimate": (15 + 13 + 14) / 60,  # SOLUTION
}

# %% tags=["exercise"]
ByHand(
    id="24.1",
    section="24 Nested cross-validation",
    outline=[
        "The grid has ___ · ___ settings, and one search makes ___ · 4 + 1 fits.",
        "Nested cross-validation makes ___ whole searches.",
        "The estimate is (___ + ___ + ___) / 60, from the outer folds.",
    ],
    variable="search",
    solution=search,
    takeaway=(
        "The inner scores only choose. The estimate comes from records that had "
        "no part in the choice."
    ),
    hints=[
        "Each setting is fitted once for each inner fold. Then the winner is "
        "fitted once more.",
        "Which of the two rows of results influenced no choice?",
    ],
    mistakes=[
        Mistake(
            {"fits in one search": 24, "fits when nested": 72},
            "Each search ends by fitting its winner to all of its records.",
        ),
        Mistake(
            {"fits in one search": 21, "fits when nested": 63},
            "The grid has every combination. Multiply the lengths of the lists.",
        ),
        Mistake(
            {"fits when nested": 73},
            "Every outer fold needs its own final fit.",
        ),
        Mistake(
            {"fits when nested": 100},
            "That includes the search on all the records. Count only the "
            "searches of the outer loop.",
        ),
        Mistake(
            {"estimate": 0.8},
            "That is the mean of the winning inner scores, which made the "
            "choices. Use the results of the outer folds.",
        ),
        Mistake(
            {"estimate": 0.85},
            "That is the highest inner score. It was selected, so it tends to "
            "be too high.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** There are 3 × 2 = 6 settings, so a search makes 6 × 4 + 1 = 25 fits. The outer loop repeats all of that three times. The outer folds have 42 of their 60 records right.
"""

# %% [markdown]
"""
## 24.2 · A nested score from two tables

`inner` and `outer` are arrays of outer folds × settings. `inner[f, s]` is the score of setting `s` in the inner loop that leaves out fold `f`. `outer[f, s]` is that setting's accuracy on fold `f`. The folds are equally large, and no inner scores tie. Write `nested_score`, which returns the nested estimate of the accuracy.
"""

# %% tags=["answer"]
def nested_score(inner: Floats, outer: Floats) -> float:
    chosen = inner.argmax(axis=1)
    scores = []
    for fold, setting in enumerate(chosen):
        scores.append(outer[fold, setting])
    return sum(scores) / len(scores)

# %% tags=["exercise"]
def random_tables(rng: Generator, size: int) -> tuple:
    """No two inner scores tie."""
    shape = 2 + size // 4, int(rng.integers(2, 4))
    inner = rng.choice(np.arange(8, 21), size=shape, replace=False) / 20
    return inner, rng.integers(4, 11, size=shape) / 10


InCode(
    id="24.2",
    section="24 Nested cross-validation",
    random_case=random_tables,
    variable="nested_score",
    solution=nested_score,
    cases=[(floats([0.6, 0.8], [0.9, 0.7]), floats([0.8, 0.7], [0.5, 0.7]))],
    takeaway="One table makes the choices, and the other judges them.",
    hints=[
        "`inner.argmax(axis=1)` gives each outer fold's chosen setting.",
        "For each fold, look up that setting in `outer`. Then take the mean.",
    ],
    mistakes=[
        Mistake(
            Edit("inner.argmax", "outer.argmax"),
            "You choose by the outer scores, so they are no longer a fair test.",
        ),
        Mistake(
            Edit("outer[fold, setting]", "inner[fold, setting]"),
            "You report the scores that made the choices. Report the outer ones.",
        ),
        Mistake(
            Edit(
                "inner.argmax(axis=1)", "[inner.mean(axis=0).argmax()] * len(inner)"
            ),
            "You choose one setting for all the folds. The other folds' inner "
            "scores have seen this fold's records, so each fold must choose alone.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Each fold chooses by its own row of `inner`, which never saw that fold. In practice we do not compute the rest of `outer`, so we cannot be tempted to choose by it.
"""

# %% [markdown]
"""
## 24.3 · Fill gaps without a leak

`train` and `test` are arrays of records × attributes, in which a missing value (a *gap*) is NaN. Write `fill_gaps`, which returns `test` with each gap filled by a mean of its column. Decide which records that mean should come from. Every column of `train` has at least one known value.
"""

# %% tags=["answer"]
def fill_gaps(train: Floats, test: Floats) -> Floats:
    means = np.nanmean(train, axis=0)
    return np.where(np.isnan(test), means, test)

# %% tags=["exercise"]
def random_gaps(rng: Generator, size: int) -> tuple:
    n_columns = int(rng.integers(1, 4))
    train = halves(rng, 2 + size // 3, n_columns)
    test = halves(rng, 1 + size // 4, n_columns)
    for part in train[1:], test:  # the first training record has no gap
        part[rng.random(part.shape) < 0.35] = np.nan
    return train, test


InCode(
    id="24.3",
    section="24 Which steps can leak?",
    random_case=random_gaps,
    variable="fill_gaps",
    solution=fill_gaps,
    cases=[(floats([1, 10], [3, 20]), floats([np.nan, 40], [8, np.nan]))],
    takeaway=(
        "The means are parameters. They are learned from the training set, and "
        "only applied to the test set."
    ),
    hints=[
        "`np.nanmean(a, axis=0)` gives each column's mean, and ignores NaN.",
        "`np.where(np.isnan(test), means, test)` uses a mean wherever there is a "
        "gap. Which records should the means come from?",
    ],
    mistakes=[
        Mistake(
            Edit("nanmean(train,", "nanmean(np.vstack([train, test]),"),
            "Your means include the test records. Use only the training set.",
        ),
        Mistake(
            Edit("nanmean(train,", "nanmean(test,"),
            "You use the test set's own means. Use those of the training set.",
        ),
        Mistake(Edit(", axis=0", ""), "Each column needs its own mean."),
        Mistake(
            Edit("np.nanmean", "np.mean"),
            "The training set has gaps too, and they make `np.mean` NaN.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** In real use, records may arrive one at a time, so there is no test set whose mean we could take. Using the training means imitates that.
"""

# %% [markdown]
"""
## 24.4 · How many subjects were seen before?

The lists `subjects` and `fold` give each record's subject and its fold. In cross-validation, each record is predicted by a model that is fitted to the other folds. Write `share_seen`, the share of the records whose subject is among the training records of that model.
"""

# %% tags=["answer"]
def share_seen(subjects: list[str], fold: list[int]) -> float:
    n_seen = 0
    for subject, own_fold in zip(subjects, fold):
        in_training = np.array(fold) != own_fold
        trained_on = np.array(subjects)[in_training]
        if subject in trained_on:
            n_seen += 1
    return n_seen / len(subjects)

# %% tags=["exercise"]
def random_folds(rng: Generator, size: int) -> tuple:
    fold = rng.permutation(np.arange(2 + size) % rng.integers(2, 4))
    return labels(rng, 2 + size, "abcde"), fold.tolist()


InCode(
    id="24.4",
    section="24 Grouped cross-validation",
    random_case=random_folds,
    variable="share_seen",
    solution=share_seen,
    cases=[(list("aabbc"), [0, 1, 0, 0, 1])],
    takeaway=(
        "With grouped folds this share is 0. The higher it is, the less the score "
        "says about new subjects."
    ),
    hints=[
        "A record's model is fitted to the records of all the other folds.",
        "For each record, list the subjects of those records. Is its own subject "
        "in the list?",
    ],
    mistakes=[
        Mistake(
            Edit("if subject in trained_on", "if subjects.count(subject) > 1"),
            "You count every repeated subject. One whose records are all in the "
            "same fold does not leak.",
        ),
        Mistake(
            Edit("subject in trained_on", "subject not in trained_on"),
            "That is the share of the records whose subject is new to the model.",
        ),
        Mistake(
            Edit("n_seen / len(subjects)", "n_seen"),
            "That is a number of records. Return their share.",
        ),
        Mistake(
            Edit("len(subjects)", "len(set(subjects))"),
            "Divide by the number of records, not of subjects.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A subject leaks only if its records are in more than one fold. Then every one of its records is predicted by a model that has seen the subject.
"""

# %% [markdown]
"""
## 24.5 · Labels that arrive late

`days` lists the day on which each loan was made, in no special order. A loan's label arrives `delay` days later. A model is fitted on the day `today`, and may use only labels that arrived *before* that day. Write `training_rows`, which returns a list of the positions of the loans that it may use, in increasing order.
"""

# %% tags=["answer"]
def training_rows(days: list[int], today: int, delay: int) -> list[int]:
    rows = []
    for row, day in enumerate(days):
        if day + delay < today:
            rows.append(row)
    return rows

# %% tags=["exercise"]
def random_days(rng: Generator, size: int) -> tuple:
    days = rng.integers(1, 10, size=2 + size).tolist()
    return days, int(rng.integers(4, 11)), int(rng.integers(4))


InCode(
    id="24.5",
    section="24 Forward validation",
    random_case=random_days,
    variable="training_rows",
    solution=training_rows,
    cases=[([5, 1, 9, 3, 4], 6, 2)],
    takeaway=(
        "A record can be used for training only when its label has arrived, and "
        "not as soon as the record exists."
    ),
    hints=[
        "A record's label arrives on the day `day + delay`.",
        "`enumerate(days)` gives each position with its day.",
    ],
    mistakes=[
        Mistake(
            Edit("day + delay", "day"),
            "You include records whose labels have not arrived yet.",
        ),
        Mistake(
            Edit("< today", "<= today"),
            "A label that arrives today is too late. It must arrive before today.",
        ),
        Mistake(
            Edit("append(row)", "append(day)"),
            "Return the records' positions, and not their days.",
        ),
        Mistake(
            Edit("day + delay", "day - delay"),
            "A label arrives after its record, so add the delay to the day.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Forward validation must apply this rule at the start of every block. Otherwise it gives the model newer labels than the real model will ever have.
"""

# %% [markdown]
"""
## 24.6 · Which model to deliver
"""

# %% tags=["exercise"]
Question(
    id="24.6",
    section="24 Nested cross-validation",
    prompt=(
        "In a nested cross-validation, the five outer folds choose k = 3, 9, 5, 9 "
        "and 15. The fold with k = 5 has the highest outer score. Which model "
        "should you deliver?"
    ),
    options=[
        Option(
            "The model with k = 5, which won on its outer fold.",
            "That uses the outer folds to choose. Its fold may simply be easier.",
        ),
        Option(
            "None, because the outer folds have to agree on k.",
            "They often disagree, when several settings are about equally good.",
        ),
        Option(
            "The winner of one more search, on all the records.",
            "That is the procedure whose accuracy the outer loop has estimated.",
        ),
        Option(
            "The model with k = 8, which is near the mean choice.",
            "No search chose that setting, and no score was measured for this way "
            "of choosing.",
        ),
    ],
    solution="c",
    hints=[
        "Does nested cross-validation test a value of k, or a procedure?",
        "Apply that procedure to all the data that you have.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The outer loop estimates how well "search, then fit" works. Its five models exist only for that estimate.
"""

# %% [markdown]
"""
## 24.7 · A step that cannot leak
"""

# %% tags=["exercise"]
Question(
    id="24.7",
    section="24 Which steps can leak?",
    prompt=(
        "Each of these steps is applied to a whole table, before cross-validation. "
        "Which one cannot leak?"
    ),
    options=[
        Option(
            "Replace each income by its logarithm.",
            "The result for one record does not depend on any other record.",
        ),
        Option(
            "Replace each town by its share of positives.",
            "That share is computed from labels, including each validation "
            "record's own.",
        ),
        Option(
            "Replace each missing age by the median age.",
            "The median is learned from all the records. The leak is usually "
            "small, but it exists.",
        ),
        Option(
            "Remove each column that has a low information gain.",
            "The information gain is computed from all the labels.",
        ),
    ],
    solution="a",
    hints=[
        "Ask whether the step learns anything from the table.",
        "Which step could you apply to one record, with no others?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A logarithm has nothing to fit. The other three steps each compute something from many records, so they belong in a pipeline.
"""

# %% [markdown]
"""
## 24.8 · Tune and judge kNN

Write `judge_tuning`. It loads the data set called `name` with `cc.load`. It makes a `cc.Tuned` search for `cc.KNN()` over the values `ks` of `k`, with 3 folds. Leave every other setting at its default.

It returns a dict. `"k"` and `"best score"` come from the search on all the records. `"nested score"` is the accuracy of a nested cross-validation with 4 outer folds.
"""

# %% tags=["answer"]
def judge_tuning(name: str, ks: list[int]) -> dict[str, float]:
    X, y = cc.load(name)
    search = cc.Tuned(estimator=cc.KNN(), grid={"k": ks}, folds=3)
    nested = cc.cross_validate(search, X, y, folds=4)
    search.fit(X, y)
    return {
        "k": search.best_params_["k"],
        "best score": search.best_score_,
        "nested score": nested.confusion.accuracy,
    }

# %% tags=["exercise"]
InCode(
    id="24.8",
    section="24 Nested cross-validation",
    variable="judge_tuning",
    solution=judge_tuning,
    cases=[("wine", [1, 5, 25]), ("house_votes", [1, 9]), ("penguins", [3, 45])],
    takeaway=(
        "Deliver the model of the search on all the records, and report the "
        "nested score."
    ),
    hints=[
        'The search is `cc.Tuned(estimator=cc.KNN(), grid={"k": ks}, folds=3)`.',
        "Pass the search to `cc.cross_validate` for the nested score. Fit it to "
        "all the records for `best_params_` and `best_score_`.",
    ],
    mistakes=[
        Mistake(
            Edit("validate(search,", "validate(search.fit(X, y).best_estimator_,"),
            "You cross-validate the winner, which was chosen with all the records. "
            "Cross-validate the search itself.",
        ),
        Mistake(
            Edit("search.best_score_", "search.score(X, y)"),
            "That is the training accuracy. The search's own score is "
            "`best_score_`.",
        ),
        Mistake(Edit(", folds=3", ""), "Give the search `folds=3`."),
        Mistake(Edit(", folds=4", ""), "Give the outer loop `folds=4`."),
    ],
)

# %% [markdown]
"""
Now use it. Is the best score above the nested score for every data set? Why might the differences be smaller than for the lesson's bank?
"""

# %%
names = ["wine", "penguins", "house_votes"]
results = [judge_tuning(name, [1, 3, 9, 27]) for name in names]
cc.results_table(results, index=names, decimals=3)

# %% [markdown] tags=["solution"]
"""
**Why.** The best score is about 1 percentage point higher for two data sets, and slightly lower for the penguins. Selection bias is a tendency, and each of these scores also contains luck. Here it is small, because there are only four settings, the tables are larger, and an accuracy near 1 has a small standard error.
"""

# %% [markdown]
"""
## 24.9 · Antibiotics
"""

# %% tags=["exercise"]
Question(
    id="24.9",
    section="24 An attribute that is known too late",
    prompt=(
        "A model is to predict, when a patient arrives, whether they have an "
        "infection. One column says whether they were given antibiotics during "
        "their stay. Which change makes the estimate of its accuracy honest?"
    ),
    options=[
        Option(
            "Keep each patient in a single fold.",
            "The column reveals the class of a new patient too.",
        ),
        Option(
            "Test only on the latest patients.",
            "Their records were also completed after their stay.",
        ),
        Option(
            "Use a nested cross-validation.",
            "Every outer fold contains the column too.",
        ),
        Option(
            "Fit and test without that column.",
            "Its value is not known on arrival, and no split can repair that.",
        ),
    ],
    solution="d",
    hints=[
        "When is the value of that column written down?",
        "Would a held-out record contain it too?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Doctors give antibiotics because of the infection, so the column records the answer. This is target leakage. The score without it will be lower, and true.
"""

# %% [markdown]
"""
## 24.10 · The largest bias
"""

# %% tags=["exercise"]
Question(
    id="24.10",
    section="24 What happens when we try more settings",
    prompt=(
        "In four searches, all the settings are equally good, with a true accuracy "
        "of 70%, and have independent luck. Which search is likely to report the "
        "highest best score?"
    ),
    options=[
        Option(
            "100 settings, on 5,000 records.",
            "With so many records, every score is close to 70%.",
        ),
        Option(
            "100 settings, on 50 records.",
            "Each score contains much luck, and there are many scores.",
        ),
        Option(
            "5 settings, on 50 records.",
            "Each score contains much luck, but the best of 5 scores is usually "
            "lower than the best of 100.",
        ),
        Option(
            "5 settings, on 5,000 records.",
            "This search has the least selection bias of the four.",
        ),
    ],
    solution="b",
    hints=[
        "The standard error of a score depends on the number of records.",
        "How does the highest of several scores change when there are more?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The standard error is 0.065 with 50 records, and 0.0065 with 5,000. The best of 100 scores is about two and a half standard errors above the truth, and the best of 5 is about one.
"""

# %% [markdown]
"""
## Drills

Work each problem on paper, and type your answers in the boxes. *New problem* gives you other numbers.
"""

# %% tags=["nbval-ignore-output"]
cc.drill_form()
