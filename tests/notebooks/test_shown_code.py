"""The code that a lesson shows is the code that runs."""

import ast
import inspect
import sys
from textwrap import dedent

import pytest
from shipped import LECTURES, named, sources

import clfcourse as cc


def loans():
    X, y = cc.load("german_credit")
    return X[:200], y[:200]


def fit_and_ask(model):
    X, y = loans()
    return model.fit(X, y).predict(X)


def matrix():
    return cc.confusion_matrix(loans()[1], fit_and_ask(cc.Stump()))


# What a student does with each lesson's model, through the public API alone
USES = {
    "10": lambda: fit_and_ask(cc.RIPPER()),
}


def shown_in(path):
    """Everything that a lesson passes to cc.source."""
    names = {}
    for code in sources(path, "code"):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                exec(ast.unparse(node), names)
            elif isinstance(node, ast.Call) and ast.unparse(node.func) == "cc.source":
                yield from (eval(ast.unparse(shown), names) for shown in node.args)


def code_that_runs(use):
    """The source text of each of the library's functions that is entered."""
    entered = set()

    def note(frame, event, _):
        if event == "call" and frame.f_globals["__name__"].startswith("clfcourse."):
            entered.add(frame.f_code)

    sys.setprofile(note)
    try:
        use()
    finally:
        sys.setprofile(None)
    functions = [code for code in entered if not code.co_name.startswith("<")]
    files = [code for code in functions if code.co_filename.endswith(".py")]
    return {dedent(inspect.getsource(code)).rstrip() for code in files}


def shows_code(path):
    return any("cc.source(" in code for code in sources(path, "code"))


@pytest.mark.parametrize("path", list(filter(shows_code, LECTURES)), ids=named)
def test_every_function_that_a_lesson_shows_is_called_by_its_model(path):
    shown = [cc.source(thing).code for thing in shown_in(path)]
    running = code_that_runs(USES[path.name[:2]])
    assert shown
    assert [code for code in shown if code not in running] == []


def test_a_function_that_is_not_called_is_noticed():
    running = code_that_runs(lambda: fit_and_ask(cc.KNN(distance=cc.manhattan)))
    assert cc.source(cc.manhattan).code in running
    assert cc.source(cc.euclidean).code not in running
