"""How each model's CPU time and peak memory grow with the data.

    python tools/measure_growth.py [MODEL ...]    (Linux only)

The data grows in rows, in a column's values, and in classes. Each entry is for fitting
and then predicting the same records. MODEL is a class's name; the default is all.
"""

import sys
from multiprocessing import Pool
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import clfcourse as cc

MODELS = [
    cc.RoteLearner(),
    cc.LogisticRegression(),
    cc.NeuralNetwork(),
    cc.DecisionTree(),
    cc.OneR(),
    cc.SequentialCovering(),
    cc.CN2(),
    cc.RIPPER(),
    cc.C45Rules(),
    cc.KNN(),
    cc.NaiveBayes(),
    cc.SVM(),
    cc.Bagging(),
    cc.AdaBoost(),
    cc.RandomForest(),
    cc.GradientBoosting(),
]
CASES = {
    "2,000 rows": (2000, 5, 2),
    "20,000 rows": (20_000, 5, 2),
    "4,000 rows, 2,000 values": (4000, 2000, 2),
    "2,000 rows, 100 classes": (2000, 5, 100),
}


def table(rows: int, values: int, classes: int) -> tuple[Any, Any]:
    """Eight numbers and two nominal columns.

    The class depends on two numbers, and 5% of the labels are random.
    """
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.random((rows, 8)).round(3)).add_prefix("x")
    X["few"] = rng.choice(list("pqr"), rows)
    X["many"] = rng.integers(values, size=rows).astype(str)
    y = pd.qcut(X["x0"] + X["x1"] ** 2, classes, labels=False)
    return X, np.where(rng.random(rows) < 0.05, rng.integers(classes, size=rows), y)


def megabytes(field: str) -> float:
    """The process's resident memory: now (VmRSS), or at its peak (VmHWM)."""
    return (
        int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0])
        * 1024
        / 1e6
    )


def cost(model: Any, case: tuple[int, int, int]) -> str:
    X, y = table(*case)
    before = megabytes("VmRSS")
    start = process_time()
    with threadpool_limits(1):
        model.fit(X, y).predict(X)
    return f"{process_time() - start:.2f} s, {megabytes('VmHWM') - before:.0f} MB"


def main() -> None:
    print("| Model |", " | ".join(CASES), "|\n|:--|" + "--:|" * len(CASES))
    with Pool(1, maxtasksperchild=1) as fresh_process:
        for model in MODELS:
            if (name := type(model).__name__) in (sys.argv[1:] or [name]):
                costs = [
                    fresh_process.apply(cost, (model, case)) for case in CASES.values()
                ]
                print(f"| `{name}` |", " | ".join(costs), "|", flush=True)


if __name__ == "__main__":
    main()
