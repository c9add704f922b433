"""A formula, then its numbers, then its result: all read off the function that computes it."""

import inspect
import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import partial
from numbers import Real
from types import FunctionType
from typing import Any

import numpy as np

from ..evaluation.counts import Counts
from ..support.arguments import check_function, require
from ..support.markup import number
from .terms import Latex, Term

GREEK = {
    "alpha",
    "beta",
    "gamma",
    "delta",
    "epsilon",
    "mu",
    "pi",
    "rho",
    "sigma",
    "theta",
}
CAPITALS = {"tp", "fp", "fn", "tn", "tpr", "fpr", "auc", "mcc", "mae", "mse"}
NAMES = {
    "epsilon": r"\varepsilon",
    "f_score": r"F_\beta",
    "g_mean": r"\text{G-mean}",
    "adjusted_g_mean": r"\text{adjusted G-mean}",
    "youden": r"\text{Youden's index}",
    "laplace": r"\text{Laplace}",
    "m_estimate": r"m\text{-estimate}",
    "foil_gain": r"\text{FOIL gain}",
    "g_statistic": "G",
    "<lambda>": r"\text{result}",
}


@dataclass(frozen=True, repr=False)
class Worked:
    """The value of a formula. A notebook shows how it came about."""

    name: str
    value: float
    lines: tuple[str, ...]  # in LaTeX, to be aligned at their &
    note: str = ""

    @property
    def latex(self) -> str:
        body = r" \\[1ex] ".join(self.lines) + (
            rf"\text{{{self.note}}}" if self.note else ""
        )
        return rf"\begin{{aligned}} {body} \end{{aligned}}"

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        return f"{self.name} = {number(self.value)}{self.note}"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex}$"


def worked(formula: Callable[..., Any], *args: Any, **kwargs: Any) -> Worked:
    """Run a formula and show its working. Any function of plain arithmetic on numbers or Counts will do.

    >>> from clfcourse import precision
    >>> worked(precision, Counts(tp=6, fp=9, fn=4, tn=81))
    precision = 0.4
    """
    check_function("formula", formula, "cc.precision")
    if isinstance(formula, partial):
        return worked(formula.func, *formula.args, *args, **(formula.keywords | kwargs))
    steps: dict[str, None] = {}  # the lines of the working, in order, each only once
    call = inspect.signature(formula).bind(*args, **kwargs)
    call.apply_defaults()
    given = call.args, call.kwargs
    call.arguments = {
        name: as_terms(name, value) for name, value in call.arguments.items()
    }
    with np.errstate(all="ignore"):
        value = float(traced(formula, steps)(*call.args, **call.kwargs))
        if hasattr(formula, "undefined_if"):
            formula(
                *given[0], **given[1]
            )  # a measure checks its arguments only when it runs untraced
    reason = getattr(formula, "undefined_if", "it comes to 0/0")
    note = f", because {reason}" if np.isnan(value) else ""
    return Worked(formula.__name__, value, tuple(steps), note)


def as_terms(name: str, value: Any) -> Any:
    """An argument whose numbers are replaced by terms that carry their names."""
    if isinstance(value, Counts):
        counts = copy(value)
        for field, count in vars(value).items():
            require(
                np.ndim(count) == 0,
                "worked shows one set of counts: pick it out with counts[i].",
            )
            vars(counts)[field] = Term.of(count, symbol(field))
        return counts
    return (
        Term.of(value, symbol(name))
        if isinstance(value, Real) and not isinstance(value, bool)
        else value
    )


def traced(formula: Any, steps: dict[str, None]) -> Callable[..., Term]:
    """The formula, made to write its line into `steps`, as does each measure that it is built from."""
    function = inspect.unwrap(formula)
    require(
        isinstance(function, FunctionType),
        f"worked needs a function written in Python, not {formula!r}.",
    )

    def run(*args: Any, **kwargs: Any) -> Term:
        scope = dict(function.__globals__, check_number=lambda *_, **__: None)
        scope |= {name: traced(f, steps) for name, f in scope.items() if is_measure(f)}
        twin = FunctionType(
            function.__code__, scope, None, function.__defaults__, function.__closure__
        )
        twin.__kwdefaults__ = function.__kwdefaults__
        result, name = Term.of(twin(*args, **kwargs)), symbol(function.__name__)
        steps[line(name, result)] = None
        return Term.of(result, name)

    return run


def is_measure(thing: Any) -> bool:
    return isinstance(thing, FunctionType) and hasattr(thing, "undefined_if")


def line(name: str, term: Term) -> str:
    """name = symbols = numbers = value, on two rows if it is long."""
    first, *rest = dict.fromkeys(
        [term.symbols.text, term.numbers.text, Latex.of(term.value).text]
    )
    visible = re.sub(r"\\[a-z]+|[{} ]", "", first + "".join(rest))
    joint = r" \\ &= " if len(visible) > 85 else " = "
    return f"{name} &= {first}" + (joint + " = ".join(rest) if rest else "")


def symbol(name: str) -> str:
    """How a Python name is written in a formula.

    >>> print(symbol("tp"), symbol("beta"), symbol("n_c"), symbol("error_rate"))
    \\mathrm{TP} \\beta n_{c} \\text{error rate}
    """
    head, _, tail = name.partition("_")
    if name in NAMES:
        return NAMES[name]
    if name in CAPITALS:
        return rf"\mathrm{{{name.upper()}}}"
    if head in GREEK or re.fullmatch("[A-Za-z]", head):
        letter = f"\\{head}" if head in GREEK else head
        return f"{letter}_{{{symbol(tail)}}}" if tail else letter
    return r"\text{" + re.sub(r"[\W_]+", " ", name).strip() + "}"
