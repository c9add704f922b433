"""Exercises on nested cross-validation, and on splits that do not leak."""

import numpy as np
from numpy.random import Generator

import clfcourse as cc

from ...support.arrays import Floats
from ..exercise import ByHand, Edit, InCode, Mistake, Option, Question
from .cases import floats, halves, labels

# The solutions. Each is copied into solutions/ as it stands, without its annotations.


def nested_score(inner: Floats, outer: Floats) -> float:
    chosen = inner.argmax(axis=1)
    scores = []
    for fold, setting in enumerate(chosen):
        scores.append(outer[fold, setting])
    return sum(scores) / len(scores)


def fill_gaps(train: Floats, test: Floats) -> Floats:
    means = np.nanmean(train, axis=0)
    return np.where(np.isnan(test), means, test)


def share_seen(subjects: list[str], fold: list[int]) -> float:
    n_seen = 0
    for subject, own_fold in zip(subjects, fold):
        in_training = np.array(fold) != own_fold
        trained_on = np.array(subjects)[in_training]
        if subject in trained_on:
            n_seen += 1
    return n_seen / len(subjects)


def training_rows(days: list[int], today: int, delay: int) -> list[int]:
    rows = []
    for row, day in enumerate(days):
        if day + delay < today:
            rows.append(row)
    return rows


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


# Their cases


def random_tables(rng: Generator, size: int) -> tuple:
    """No two inner scores tie."""
    shape = 2 + size // 4, int(rng.integers(2, 4))
    inner = rng.choice(np.arange(8, 21), size=shape, replace=False) / 20
    return inner, rng.integers(4, 11, size=shape) / 10


def random_gaps(rng: Generator, size: int) -> tuple:
    n_columns = int(rng.integers(1, 4))
    train = halves(rng, 2 + size // 3, n_columns)
    test = halves(rng, 1 + size // 4, n_columns)
    for part in train[1:], test:  # the first training record has no gap
        part[rng.random(part.shape) < 0.35] = np.nan
    return train, test


def random_folds(rng: Generator, size: int) -> tuple:
    fold = rng.permutation(np.arange(2 + size) % rng.integers(2, 4))
    return labels(rng, 2 + size, "abcde"), fold.tolist()


def random_days(rng: Generator, size: int) -> tuple:
    days = rng.integers(1, 10, size=2 + size).tolist()
    return days, int(rng.integers(4, 11)), int(rng.integers(4))


EXERCISES = [
    ByHand(
        id="24.1",
        section="24 Nested cross-validation",
        outline=[
            "The grid has ___ · ___ settings, and one search makes ___ · 4 + 1 fits.",
            "Nested cross-validation makes ___ whole searches.",
            "The estimate is (___ + ___ + ___) / 60, from the outer folds.",
        ],
        variable="search",
        solution={"fits in one search": 25, "fits when nested": 75, "estimate": 0.7},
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
    ),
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
    ),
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
    ),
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
    ),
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
    ),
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
    ),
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
    ),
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
    ),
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
    ),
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
    ),
]
