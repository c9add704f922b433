"""Add today's public names to tests/public_api.txt. No line there is changed.

python tools/public_api.py
"""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from anywidget import AnyWidget

import clfcourse as cc
from clfcourse import cli, explore, plots
from clfcourse.practice import bank

RECORD = Path(__file__).resolve().parent.parent / "tests" / "public_api.txt"
INTERNAL = {"schema_", "vectoriser_", "nodes_", "records_", "memory_"}


def signature(thing: Any) -> str:
    parameters = inspect.signature(thing).parameters.values()
    bare = [
        p.replace(annotation=p.empty)
        for p in parameters
        if not p.name.startswith("_") and p.name != "self"
    ]
    return re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(bare)))


def described(name: str, thing: Any) -> Iterator[str]:
    if isinstance(thing, type) and issubclass(thing, Exception):
        yield name
        return
    yield name + signature(thing)
    if not isinstance(thing, type):
        return
    skipped = INTERNAL | set(getattr(thing, "__dataclass_fields__", ()))
    if issubclass(thing, AnyWidget):
        skipped |= set(dir(AnyWidget))  # what every widget has is not ours to promise
    for member in dir(thing):
        if member.startswith("_") or member in skipped:
            continue
        value = getattr(thing, member)
        if isinstance(value, property | cached_property):
            yield f"{name}.{member}"
        elif inspect.isroutine(value):
            yield f"{name}.{member}{signature(value)}"


def results() -> Iterator[Any]:
    """One of each kind of thing that the public functions return.

    Also every model, once it is fitted.
    """
    X, y = cc.simulate("diagonal", 30)
    ranking, stump = (y, X["x1"], "positive"), cc.Stump().fit(X, y)
    yield from (
        cc.roc_curve(*ranking),
        cc.pr_curve(*ranking),
        cc.lift_curve(*ranking),
        cc.paired_t_test([1, 2], [0, 0]),
        cc.friedman([[1, 2], [1, 2]]),
        cc.MultinomialNaiveBayes().fit(["a", "b"], [0, 1]),
        cc.cross_validate(stump, X, y),
        cc.confusion_matrix(y, y),
    )
    yield from (
        cc.extract_rules(stump, X),
        cc.check("00.1", 0),
        cc.drill("roc", 0),
        stump.explain(X.iloc[0]),
    )
    yield from (
        cc.worked(cc.recall, cc.Counts(1, 1, 1, 1)),
        cc.source(cc.recall),
        cc.LinearRegression().fit(X, X["x1"]),
        cc.RegressionTree().fit(X, X["x1"]),
        cc.reliability_curve(y, stump.scores_for(X, "positive"), "positive"),
    )
    yield from (
        next(model.steps(X, y))
        for model in (cc.RIPPER(), cc.AdaBoost(), cc.SVM(), cc.ID3())
    )
    required: dict[Any, Any] = {
        cc.Voting: {"estimators": [stump]},
        cc.Stacking: {"estimators": [stump]},
        cc.Calibrated: {"estimator": stump},
        cc.Tuned: {"estimator": stump, "grid": {}},
    }
    for kind in (getattr(cc, name) for name in cc.__all__):
        if hasattr(kind, "explain") and kind is not cc.MultinomialNaiveBayes:
            yield kind(**required.get(kind, {})).fit(X, y)


def public_api() -> Iterator[str]:
    for module in cc, plots, explore:
        for name in module.__all__ + getattr(module, "PARTS", []):
            if callable(thing := getattr(module, name)):
                yield from described(f"{module.__name__}.{name}", thing)
    for result in results():
        names = [
            name
            for name in dir(result)
            if not name.startswith("_") and name not in INTERNAL
        ]
        own = (
            [name for name in names if name.endswith("_")]
            if hasattr(result, "fit")
            else names
        )
        yield from (f"attribute {type(result).__name__}.{name}" for name in own)
    commands: Any = cli.parser()._subparsers
    for name, command in commands._group_actions[0].choices.items():
        for action in command._actions[1:]:
            yield f"command {name} {' '.join(action.option_strings) or action.metavar}"
    yield from (f"drill {kind}" for kind in cli.KINDS)
    for lesson in bank.sheets():
        for exercise in bank.exercises_of(lesson).values():
            variable = getattr(exercise, "variable", None)
            answer = variable or f"option {vars(exercise)['solution']}"
            yield f"exercise {exercise.id} {answer}"


def recorded() -> list[str]:
    return RECORD.read_text(encoding="utf-8").splitlines()


def unrecorded() -> list[str]:
    known = set(recorded())
    return [line for line in dict.fromkeys(public_api()) if line not in known]


if __name__ == "__main__":
    lines = [*recorded(), *unrecorded()]
    RECORD.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
