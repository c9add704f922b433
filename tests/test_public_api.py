"""The public names, which are listed in public_api.txt.

A call that fits a line there must still work. To change or remove one, edit that line,
and give the upgrade step in CHANGELOG.md.
"""

import ast
import inspect
import re
from functools import cached_property

from anywidget import AnyWidget
from shipped import ROOT

import clfcourse as cc
from clfcourse import cli, explore, plots
from clfcourse.practice import bank

RECORDED = (ROOT / "tests/public_api.txt").read_text(encoding="utf-8").splitlines()
INTERNAL = {"schema_", "vectoriser_", "nodes_", "records_", "memory_"}


def signature(thing):
    parameters = inspect.signature(thing).parameters.values()
    bare = [
        p.replace(annotation=p.empty)
        for p in parameters
        if not p.name.startswith("_") and p.name != "self"
    ]
    return re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(bare)))


def described(name, thing):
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


def results():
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
    required = {
        cc.Voting: {"estimators": [stump]},
        cc.Stacking: {"estimators": [stump]},
        cc.Calibrated: {"estimator": stump},
        cc.Tuned: {"estimator": stump, "grid": {}},
    }
    for kind in map(vars(cc).get, cc.__all__):
        if hasattr(kind, "explain") and kind is not cc.MultinomialNaiveBayes:
            yield kind(**required.get(kind, {})).fit(X, y)


def public_api():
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
    for name, command in cli.parser()._subparsers._group_actions[0].choices.items():
        for action in command._actions[1:]:
            yield f"command {name} {' '.join(action.option_strings) or action.metavar}"
    yield from (f"drill {kind}" for kind in cli.KINDS)
    for lesson in bank.sheets():
        for exercise in bank.exercises_of(lesson).values():
            variable = getattr(exercise, "variable", None)
            answer = variable or "option " + exercise.solution
            yield f"exercise {exercise.id} {answer}"


def parameters_of(line):
    """The positional names, the keyword-only names, and the defaults, in a line."""
    arguments = ast.parse(f"def f{line[line.index('(') :]}: pass").body[0].args
    positional = [argument.arg for argument in arguments.args]
    keywords = [argument.arg for argument in arguments.kwonlyargs]
    defaults = dict(zip(reversed(positional), reversed(arguments.defaults)))
    defaults |= dict(zip(keywords, arguments.kw_defaults))
    texts = {name: ast.unparse(value) for name, value in defaults.items() if value}
    return positional, keywords, texts


def still_works(old, new):
    """Whether every call that fits the old signature means the same in the new one."""
    old_positional, old_keywords, old_defaults = parameters_of(old)
    positional, keywords, defaults = parameters_of(new)
    old_names = {*old_positional, *old_keywords}
    names = {*positional, *keywords}
    if any(defaults.get(name) != value for name, value in old_defaults.items()):
        return False
    return (
        positional[: len(old_positional)] == old_positional
        and old_names <= names
        and names - old_names <= set(defaults)
        and ("*args" in old) <= ("*args" in new)
        and ("**" in old) <= ("**" in new)
    )


def test_every_recorded_name_still_works():
    today = {line.partition("(")[0]: line for line in public_api()}
    broken = []
    for old in RECORDED:
        new = today.get(old.partition("(")[0])
        if new is None or (new != old and not still_works(old, new)):
            broken.append(old)
    assert broken == []


def test_every_public_name_is_recorded():
    """But for a new exercise, which is promised only once it has been released."""
    new = set(public_api()) - set(RECORDED)
    assert sorted(line for line in new if not line.startswith("exercise ")) == []


def test_a_changed_signature_is_noticed():
    old = "f(a, b=1, *, c=2)"
    assert still_works(old, "f(a, b=1, d=0, *, c=2, e=None)")
    for new in [
        "f(a, d=0, b=1, *, c=2)",
        "f(a, b=3, *, c=2)",
        "f(a, b=1)",
        "f(a, b, *, c=2)",
        "f(a, b=1, *, c=2, needed)",
    ]:
        assert not still_works(old, new)
