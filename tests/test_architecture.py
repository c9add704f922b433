"""The library's layers, and the names that a release has promised."""

import ast
import inspect
import re
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from shipped import ROOT

import clfcourse as cc
from clfcourse import cli, explore, plots
from clfcourse.practice import bank

TEXTBOOK = [
    "support",
    "table",
    "classifier",
    "members",
    "evaluation",
    "models",
    "rules",
]
COURSE = [
    "datasets",
    "display",
    "plots",
    "lab",
    "explore",
    "practice",
    "classroom",
    "cli",
]
INTERNAL = {"schema_", "vectoriser_", "nodes_", "records_", "memory_"}
LAYERS = TEXTBOOK + COURSE
MODULES = [
    path.relative_to(ROOT)
    for path in ROOT.glob("clfcourse/**/*.py")
    if path.parent.parent != ROOT or "__" not in path.name
]


def imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name(
                "." * node.level + (node.module or ""), ".".join(path.parent.parts)
            )


def test_a_module_imports_only_from_the_layers_above_it():
    for path in MODULES:
        layer = path.parts[1].removesuffix(".py")
        for package, *inner in (name.split(".") for name in imports(path)):
            if package == "clfcourse":
                assert not inner or LAYERS.index(inner[0]) <= LAYERS.index(layer), (
                    f"{path} imports {inner}"
                )
            elif layer in TEXTBOOK and (layer, package) != ("classifier", "sklearn"):
                # The classifier layer may import scikit-learn, for its own tags.
                assert package in {"numpy", "pandas", *sys.stdlib_module_names}, (
                    f"{path} imports {package}"
                )


def test_importing_and_fitting_load_no_heavy_library():
    script = (
        "import sys, clfcourse as cc; cc.compare({'SVM': cc.SVM()}, "
        "*cc.load('weather')); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"matplotlib", "ipywidgets", "sklearn", "scipy"} & set(loaded)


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
    if isinstance(thing, type):
        for member, value in inspect.getmembers(
            thing, lambda value: isinstance(value, property) or inspect.isroutine(value)
        ):
            if not member.startswith("_") and member not in getattr(
                thing, "__dataclass_fields__", ()
            ):
                yield f"{name}.{member}" + (
                    "" if isinstance(value, property) else signature(value)
                )


def results():
    """One of each kind of thing that the public functions return.

    Also every model, once it is fitted.
    """
    X, y = cc.simulate("diagonal", 30)
    ranking, stump = (y, X["x1"], "positive"), cc.Stump().fit(X, y)
    yield from (
        cc.roc_curve(*ranking),
        cc.pr_curve(*ranking),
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
    )
    yield from (
        next(model.steps(X, y)) for model in (cc.RIPPER(), cc.AdaBoost(), cc.SVM())
    )
    for kind in map(vars(cc).get, cc.__all__):
        if hasattr(kind, "explain"):
            yield kind(**({"estimators": [stump]} if kind is cc.Voting else {})).fit(
                X, y
            )


def public_api():
    for module in cc, plots, explore:
        for name in module.__all__:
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
    for lesson in bank.lessons():
        for exercise in bank.exercises_of(lesson).values():
            variable = getattr(exercise, "variable", None)
            answer = variable or "option " + exercise.solution
            yield f"exercise {exercise.id} {answer}"


@pytest.mark.parametrize("side", ["kept", "recorded"])
def test_the_public_api_is_as_recorded(side):
    recorded, actual = (
        set((ROOT / "tests/public_api.txt").read_text(encoding="utf-8").splitlines()),
        set(public_api()),
    )
    assert sorted(recorded - actual if side == "kept" else actual - recorded) == []
