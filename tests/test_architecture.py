"""The library's layers: a module imports only from those above it."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

from shipped import ROOT

TEXTBOOK = [
    "support",
    "schema",
    "table",
    "classifier",
    "fitting",
    "evaluation",
    "models",
    "rules",
]
COURSE = [
    "datasets",
    "display",
    "plots",
    "figures",
    "lab",
    "explore",
    "syllabus",
    "practice",
    "sheets",
    "classroom",
    "cli",
]
LAYERS = TEXTBOOK + COURSE
# For scikit-learn's own tags, and for the t and χ² distributions
PLUMBING = {("classifier", "sklearn"), ("fold_tests", "scipy")}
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
            elif layer in TEXTBOOK and (path.stem, package) not in PLUMBING:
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


def test_no_function_is_told_apart_from_a_students_own():
    """The library never asks `is entropy` or `isinstance(kernel, RBF)`."""
    pluggable = {"entropy", "gini", "euclidean", "manhattan", "linear", "RBF"}
    pluggable |= {"Polynomial", "laplace", "foil_gain", "m_estimate", "precision"}
    for path in MODULES:
        if path.parts[1] not in ("models", "rules", "explore"):
            continue
        for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
            compared = []
            if isinstance(node, ast.Compare):
                compared = [node.left, *node.comparators]
            elif isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
                compared = node.args
            assert not pluggable & set(map(ast.unparse, compared)), path
