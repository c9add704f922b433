"""Time the library beside its peers: CPU time on one thread, the two in turn, with their results compared.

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
from sklearn import ensemble, metrics, naive_bayes, neighbors, svm, tree
from threadpoolctl import threadpool_limits

import clfcourse as cc
from clfcourse import explore


class Race(NamedTuple):
    """The same work, done twice. The two results may differ by `tolerance` on average."""

    work: str
    peer: str
    target: float
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    tolerance: float = 1e-9


def numbers(rows: int, seed: int = 0) -> tuple[Any, Any]:
    """Twenty normal attributes, of which five matter, and a noisy curved boundary."""
    rng = np.random.default_rng(seed)
    X = (
        rng.normal(size=(rows, 20)).astype(np.float32).astype(float)
    )  # scikit-learn's trees round to 32 bits
    return X, (
        X[:, 0]
        + X[:, 1] * X[:, 2]
        + np.sin(2 * X[:, 3])
        + X[:, 4] / 2
        + rng.normal(0, 0.5, rows)
        > 0
    ) * 1


def mixed(rows: int) -> tuple[Any, Any]:
    """Six numeric and six nominal attributes. Three rules make the class, and 5% of the labels are flipped."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(0, 100, (rows, 6)).round(1)).add_prefix("n")
    X = X.join(pd.DataFrame(rng.choice(list("pqrst"), (rows, 6))).add_prefix("c"))
    y = (
        ((X.n0 > 70) & (X.c0 == "p"))
        | ((X.n1 < 30) & (X.n2 > 50))
        | ((X.c1 == "q") & (X.c2 == "r"))
    )
    return X, (y ^ (rng.random(rows) < 0.05)).to_numpy(int)


def measures() -> Iterator[Race]:
    rng, n = np.random.default_rng(0), 10**6
    truth, guess = np.array(["ant", "bee", "cat", "dog", "eel"], dtype=object)[
        rng.integers(5, size=(2, n))
    ]
    said = np.where(rng.random(n) < 0.7, truth, guess)
    yield Race(
        "Full report, 1e6 text labels",
        "`classification_report`",
        0.15,
        lambda: cc.confusion_matrix(truth, said).report().loc["macro average", "F1"],
        lambda: metrics.classification_report(truth, said, output_dict=True)[
            "macro avg"
        ]["f1-score"],
    )
    y = rng.integers(2, size=n)
    s = rng.normal(y)
    yield Race(
        "AUC, 1e6 scores",
        "`roc_auc_score`",
        0.7,
        lambda: cc.roc_curve(y, s, 1).auc,
        lambda: metrics.roc_auc_score(y, s),
    )
    yield Race(
        "Average precision, 1e6 scores",
        "`average_precision_score`",
        0.8,
        lambda: cc.pr_curve(y, s, 1).average_precision,
        lambda: metrics.average_precision_score(y, s),
    )


def rippers(name: str, target: float, X: Any, y: Any) -> Race:
    def theirs() -> float:
        model = wittgenstein.RIPPER(random_state=0)
        model.fit(
            X.astype(dict.fromkeys(X.select_dtypes(exclude="number"), object)),
            y,
            pos_class=1,
        )
        return np.mean(model.predict(X[:500]) == y[:500])

    return Race(
        f"RIPPER, {name}",
        "wittgenstein",
        target,
        lambda: cc.RIPPER().fit(X, y).score(X[:500], y[:500]),
        theirs,
        0.03,
    )


def models() -> Iterator[Race]:
    X, y = cc.load("mushroom")
    yield rippers(
        "`mushroom`", 0.2, X.fillna("unknown"), (y == "poisonous").to_numpy(int)
    )
    yield rippers("30,000 mixed rows", 0.05, *mixed(30_000))

    def race(
        work: str,
        target: float,
        ours: Any,
        theirs: Any,
        rows: int,
        asked: int,
        tolerance: float = 1e-9,
    ) -> Race:
        """Fit, then predict. Where chance or ties may part the two, their accuracies are compared."""
        (X, y), (fresh, truth) = numbers(rows), numbers(asked, seed=1)

        def run(model: Any) -> Any:
            said = model.fit(X, y).predict(fresh)
            return np.mean(said == truth) if tolerance > 0.01 else said

        return Race(
            work,
            f"`{type(theirs).__name__}`",
            target,
            lambda: run(ours),
            lambda: run(theirs),
            tolerance,
        )

    boosted = (
        cc.AdaBoost(n_estimators=200),
        ensemble.AdaBoostClassifier(n_estimators=200),
    )
    yield race("AdaBoost, 200 stumps, 10,000 × 20", 0.3, *boosted, 10_000, 2000)
    yield race(
        "Naive Bayes, 100,000 × 20 numbers",
        1,
        cc.NaiveBayes(ddof=0),
        naive_bayes.GaussianNB(),
        10**5,
        10**5,
    )
    values, classes = numbers(10**5)
    codes = np.digitize(values, [-1, 0, 1])
    table = pd.DataFrame(codes).astype("category")
    yield Race(
        "Naive Bayes, 100,000 × 20 categories",
        "`CategoricalNB`",
        1,
        lambda: cc.NaiveBayes().fit(table, classes).predict(table),
        lambda: naive_bayes.CategoricalNB().fit(codes, classes).predict(codes),
    )
    nearest = cc.KNN(scale=None), neighbors.KNeighborsClassifier(algorithm="brute")
    yield race("kNN, 10,000 × 10,000 × 20", 1.3, *nearest, 10_000, 10_000)
    yield race(
        "RBF SVM, 5,000 × 20",
        1.3,
        cc.SVM(kernel=cc.RBF(0.05), scale=None),
        svm.SVC(gamma=0.05),
        5000,
        2000,
        0.002,
    )
    ours = cc.DecisionTree(gain_ratio=False, min_samples_leaf=1, confidence=None)
    theirs = tree.DecisionTreeClassifier(criterion="entropy", random_state=0)
    yield race("Unpruned tree, 10,000 × 20", 1.5, ours, theirs, 10_000, 2000, 0.02)
    bags = (
        cc.Bagging(estimator=ours),
        ensemble.BaggingClassifier(theirs, 25, oob_score=True, random_state=0),
    )
    yield race("25 bagged trees, 10,000 × 20", 1.5, *bags, 10_000, 2000, 0.02)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = process_time()
    result = work()
    return process_time() - start, result


def row(work: str, peer: str, target: float, ours: float, theirs: float) -> str:
    verdict = f"{target:g}" + " (missed)" * (ours / theirs > target)
    return (
        f"| {work} | {peer} | {ours:.3f} | {theirs:.3f} | {ours / theirs:.2f} | "
        f"{verdict} |"
    )


def run(race: Race, repeats: int) -> str:
    times = []
    for _ in range(repeats):
        (ours, a), (theirs, b) = timed(race.ours), timed(race.theirs)
        if (apart := np.mean(np.abs(a - b))) > race.tolerance:
            sys.exit(f"{race.work}: the results differ by {apart:.3g}.")
        times.append((ours, theirs))
    return row(race.work, race.peer, race.target, *map(median, zip(*times)))


def plain_redraw() -> None:
    figure = Figure(figsize=(10, 3.2), dpi=100, layout="constrained")
    for ax in figure.subplots(1, 3):
        ax.plot(np.arange(100) ** 2)
        ax.set(xlabel="x", ylabel="y", title="A panel")
    figure.savefig(BytesIO(), format="png")


def move_seconds(name: str) -> float:
    """The median over a first pass through every control, at up to ten settings each."""
    times = []
    for control in getattr(explore, name)().controls.values():
        if hasattr(control, "options"):
            values = [value for _, value in control.options]
        elif hasattr(control, "min"):
            values = np.arange(
                control.min, control.max + control.step / 2, control.step
            ).tolist()
        else:
            values = [False, True]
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
        0.25,
        median(moves),
        median(redraws),
    )
    slowest = explore.__all__[np.argmax(moves)]
    yield row(
        f"A move of the slowest explorer, `{slowest}`",
        "A new figure",
        1,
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

    print(
        "| Work | Peer | Ours, s | Peer, s | Ratio | Target "
        "|\n|:--|:--|--:|--:|--:|--:|"
    )
    with threadpool_limits(1):
        for race in [*measures(), *models()]:
            if wanted(race.work):
                print(run(race, args.repeats), flush=True)
        if wanted("explorers"):
            print(*explorer_rows(), sep="\n")


if __name__ == "__main__":
    main()
