"""Time the library beside its peers, and compare their results.

Each time is CPU time on one thread, with the two sides run in turn.

    python tools/benchmark.py [WORD ...] [--repeats N]

Only the rows whose names hold one of the words are run; the default is all.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from io import BytesIO
from statistics import median
from time import process_time
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import wittgenstein
from matplotlib.figure import Figure
from sklearn import ensemble, linear_model, metrics, naive_bayes, neighbors, svm, tree
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

import clfcourse as cc
from clfcourse import explore
from clfcourse.display.controls import settings

SMALL = 1000


class Race(NamedTuple):
    """The same work, done twice. The results may differ by `tolerance` on average."""

    work: str
    peer: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    tolerance: float = 1e-9


def numbers(rows: int, seed: int = 0) -> tuple[Any, Any]:
    """Twenty normal attributes, of which five matter, and a noisy curved boundary."""
    rng = np.random.default_rng(seed)
    # scikit-learn's trees round to 32 bits, so both sides get numbers rounded so.
    X = rng.normal(size=(rows, 20)).astype(np.float32).astype(float)
    signal = X[:, 0] + X[:, 1] * X[:, 2] + np.sin(2 * X[:, 3]) + X[:, 4] / 2
    return X, (signal + rng.normal(0, 0.5, rows) > 0).astype(int)


def mixed(rows: int) -> tuple[Any, Any]:
    """Six numeric and six nominal attributes.

    Three rules make the class, and 5% of the labels are flipped.
    """
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(0, 100, (rows, 6)).round(1)).add_prefix("n")
    X = X.join(pd.DataFrame(rng.choice(list("pqrst"), (rows, 6))).add_prefix("c"))
    y = (
        ((X.n0 > 70) & (X.c0 == "p"))
        | ((X.n1 < 30) & (X.n2 > 50))
        | ((X.c1 == "q") & (X.c2 == "r"))
    )
    return X, (y ^ (rng.random(rows) < 0.05)).to_numpy(int)


def measures(n: int) -> Iterator[Race]:
    rng = np.random.default_rng(0)
    animals = np.array(["ant", "bee", "cat", "dog", "eel"], dtype=object)
    truth, guess = animals[rng.integers(5, size=(2, n))]
    said = np.where(rng.random(n) < 0.7, truth, guess)

    def their_report() -> float:
        report = metrics.classification_report(truth, said, output_dict=True)
        return report["macro avg"]["f1-score"]

    yield Race(
        f"Full report, {n:,} text labels",
        "`classification_report`",
        lambda: cc.confusion_matrix(truth, said).report().loc["macro average", "F1"],
        their_report,
    )
    y = rng.integers(2, size=n)
    scores = rng.normal(y)
    yield Race(
        f"AUC, {n:,} scores",
        "`roc_auc_score`",
        lambda: cc.roc_curve(y, scores, 1).auc,
        lambda: metrics.roc_auc_score(y, scores),
    )
    yield Race(
        f"Average precision, {n:,} scores",
        "`average_precision_score`",
        lambda: cc.pr_curve(y, scores, 1).average_precision,
        lambda: metrics.average_precision_score(y, scores),
    )


def rippers(name: str, X: Any, y: Any) -> Race:
    def ours() -> float:
        return cc.RIPPER().fit(X, y).score(X[:500], y[:500])

    def theirs() -> float:
        model = wittgenstein.RIPPER(random_state=0)
        nominal = X.select_dtypes(exclude="number")
        model.fit(X.astype(dict.fromkeys(nominal, object)), y, pos_class=1)
        return np.mean(model.predict(X[:500]) == y[:500])

    return Race(f"RIPPER, {name}", "wittgenstein", ours, theirs, 0.03)


def on_numbers(
    work: str,
    ours: Any,
    theirs: Any,
    size: tuple[int, int],
    tolerance: float = 1e-9,
) -> Race:
    """Fit, then predict. `size` is the number of rows for each.

    Where chance or ties may part the two models, their accuracies are compared.
    """
    X, y = numbers(size[0])
    X_new, y_new = numbers(size[1], seed=1)

    def run(model: Any) -> Any:
        predicted = model.fit(X, y).predict(X_new)
        return np.mean(predicted == y_new) if tolerance > 0.01 else predicted

    return Race(
        f"{work}, {size[0]:,} × 20",
        f"`{type(theirs).__name__}`",
        lambda: run(ours),
        lambda: run(theirs),
        tolerance,
    )


def on_categories(rows: int) -> Race:
    values, y = numbers(rows)
    codes = np.digitize(values, [-1, 0, 1])
    table = pd.DataFrame(codes).astype("category")
    return Race(
        f"Naive Bayes on categories, {rows:,} × 20",
        "`CategoricalNB`",
        lambda: cc.NaiveBayes().fit(table, y).predict(table),
        lambda: naive_bayes.CategoricalNB().fit(codes, y).predict(codes),
    )


def forest_on_digits() -> Race:
    X, X_new, y, y_new = cc.holdout(*cc.load("digits"), test_size=0.5)
    peer = ensemble.RandomForestClassifier(oob_score=True, random_state=0)
    return Race(
        "Random forest, 100 trees, half of `digits`",
        "`RandomForestClassifier`",
        lambda: cc.RandomForest().fit(X, y).score(X_new, y_new),
        lambda: peer.fit(X, y).score(X_new, y_new),
        tolerance=0.02,
    )


def on_messages(rows: int | None) -> Race:
    X, y = cc.load("sms")
    texts = X.iloc[:rows, 0]
    is_spam = (y[:rows] == "spam").to_numpy(int)
    counter = CountVectorizer(token_pattern=r"\w+")  # ours keeps one-letter words too
    peer = make_pipeline(counter, naive_bayes.MultinomialNB())
    return Race(
        f"Multinomial naive Bayes, {len(texts):,} messages",
        "`CountVectorizer`, `MultinomialNB`",
        lambda: cc.MultinomialNaiveBayes().fit(texts, is_spam).predict(texts),
        lambda: peer.fit(texts, is_spam).predict(texts),
    )


def races(small: bool) -> Iterator[Race]:
    """Every race at its full size, or at the 1,000 records that a lecture uses."""

    def size(fitted: int, asked: int) -> tuple[int, int]:
        return (SMALL, SMALL) if small else (fitted, asked)

    yield from measures(SMALL if small else 10**6)

    X, y = cc.load("mushroom")
    if small:
        X = X.sample(SMALL, random_state=0)
    is_poisonous = (y[X.index] == "poisonous").to_numpy(int)
    X = X.fillna("unknown").reset_index(drop=True)
    yield rippers(f"{len(X):,} rows of `mushroom`", X, is_poisonous)
    rows = SMALL if small else 30_000
    yield rippers(f"{rows:,} mixed rows", *mixed(rows))

    yield on_numbers(
        "AdaBoost, 200 stumps",
        cc.AdaBoost(n_estimators=200),
        ensemble.AdaBoostClassifier(n_estimators=200),
        size(10_000, 2000),
    )
    yield on_numbers(
        "Naive Bayes on numbers",
        cc.NaiveBayes(ddof=0),
        naive_bayes.GaussianNB(),
        size(10**5, 10**5),
    )
    yield on_categories(SMALL if small else 10**5)
    yield on_numbers(
        "kNN, as many queries",
        cc.KNN(scale=None),
        neighbors.KNeighborsClassifier(algorithm="brute"),
        size(10_000, 10_000),
    )
    yield on_numbers(
        "Logistic regression",
        cc.LogisticRegression(scale=None),
        linear_model.LogisticRegression(),
        size(10**5, 10**5),
        tolerance=0.002,  # the peer stops short of the least loss
    )
    yield on_numbers(
        "RBF SVM",
        cc.SVM(kernel=cc.RBF(0.05), scale=None),
        svm.SVC(gamma=0.05),
        size(5000, 2000),
        tolerance=0.002,
    )
    our_tree = cc.DecisionTree(gain_ratio=False, min_samples_leaf=1, confidence=None)
    their_tree = tree.DecisionTreeClassifier(criterion="entropy", random_state=0)
    yield on_numbers(
        "Unpruned tree", our_tree, their_tree, size(10_000, 2000), tolerance=0.02
    )
    yield on_numbers(
        "CART",
        cc.CART(),
        tree.DecisionTreeClassifier(random_state=0),
        size(10_000, 2000),
        tolerance=0.02,
    )
    yield on_numbers(
        "25 bagged trees",
        cc.Bagging(estimator=our_tree),
        ensemble.BaggingClassifier(their_tree, 25, oob_score=True, random_state=0),
        size(10_000, 2000),
        tolerance=0.02,
    )
    yield on_numbers(
        "Random forest, 100 trees",
        cc.RandomForest(),
        ensemble.RandomForestClassifier(oob_score=True, random_state=0),
        size(5000, 2000),
        tolerance=0.03,  # on 1,000 records, another seed alone moves either by 0.01
    )
    if not small:
        yield forest_on_digits()
    yield on_messages(SMALL if small else None)
    yield on_numbers(
        "Gradient boosting, 100 rounds",
        cc.GradientBoosting(),
        ensemble.GradientBoostingClassifier(random_state=0),
        size(5000, 2000),
        tolerance=0.02,
    )


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = process_time()
    result = work()
    return process_time() - start, result


def row(work: str, peer: str, ours: float, theirs: float) -> str:
    return f"| {work} | {peer} | {ours:.3g} | {theirs:.3g} | {ours / theirs:.2f} |"


def run(race: Race, repeats: int) -> str:
    times = []
    for _ in range(repeats):
        ours, a = timed(race.ours)
        theirs, b = timed(race.theirs)
        if (apart := np.mean(np.abs(a - b))) > race.tolerance:
            sys.exit(f"{race.work}: the results differ by {apart:.3g}.")
        times.append((ours, theirs))
    return row(race.work, race.peer, *map(median, zip(*times)))


def plain_redraw() -> None:
    figure = Figure(figsize=(10, 3.2), dpi=100, layout="constrained")
    for ax in figure.subplots(1, 3):
        ax.plot(np.arange(100) ** 2)
        ax.set(xlabel="x", ylabel="y", title="A panel")
    figure.savefig(BytesIO(), format="png")


def move_seconds(name: str) -> float:
    """The median over a first pass through the controls, up to ten settings each."""
    times = []
    for control in getattr(explore, name)().controls.values():
        values = [value for _, value in settings(control)]
        for value in [*values[:: len(values) // 10 + 1], control.value]:
            if value != control.value:
                start, control.value = process_time(), value
                times.append(process_time() - start)
    return median(times)


def explorer_rows() -> Iterator[str]:
    moves, redraws = zip(
        *((move_seconds(name), timed(plain_redraw)[0]) for name in explore.__all__)
    )
    yield row(
        f"A move of the median explorer of {len(moves)}",
        "A new figure",
        median(moves),
        median(redraws),
    )
    slowest = explore.__all__[np.argmax(moves)]
    yield row(
        f"A move of the slowest explorer, `{slowest}`",
        "A new figure",
        max(moves),
        median(redraws),
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("words", nargs="*", default=[""], metavar="WORD")
    parser.add_argument("--repeats", type=int, default=3, metavar="N")
    args = parser.parse_args()

    def wanted(name: str) -> bool:
        return any(word.lower() in name.lower() for word in args.words)

    print("| Work | Peer | Ours, s | Peer, s | Ratio |\n|:--|:--|--:|--:|--:|")
    with threadpool_limits(1):
        for race in [*races(small=False), *races(small=True)]:
            if wanted(race.work):
                print(run(race, args.repeats), flush=True)
        if wanted("explorers"):
            print(*explorer_rows(), sep="\n")


if __name__ == "__main__":
    main()
