"""Numbers and arrays that write down, in LaTeX, the arithmetic done to them."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..support.arrays import TINY
from ..support.markup import number

SIGNED, SUM, PRODUCT, POWER, ATOM = range(5)  # how tightly an expression holds together


class Notation(NamedTuple):
    template: str
    binds: int
    # An operand that binds less tightly than this is put in brackets.
    needs: tuple[int, ...]

    def filled(self, operands: list["Latex"]) -> "Latex":
        texts = [operand.within(need) for operand, need in zip(operands, self.needs)]
        return Latex(self.template.format(*texts), self.binds)


NOTATIONS = {
    "add": Notation("{} + {}", SUM, (SIGNED, SUM)),
    "subtract": Notation("{} - {}", SUM, (SIGNED, PRODUCT)),
    "multiply": Notation(r"{} \cdot {}", PRODUCT, (PRODUCT, PRODUCT)),
    "divide": Notation(r"\frac{{{}}}{{{}}}", POWER, (SIGNED, SIGNED)),
    "negative": Notation("-{}", SIGNED, (PRODUCT,)),
    "power": Notation("{{{}}}^{{{}}}", POWER, (ATOM, SIGNED)),
    "square": Notation("{{{}}}^2", POWER, (ATOM,)),
    "sqrt": Notation(r"\sqrt{{{}}}", POWER, (SIGNED,)),
    "absolute": Notation(r"\left|{}\right|", ATOM, (SIGNED,)),
    "exp": Notation(r"e^{{{}}}", POWER, (SIGNED,)),
    "log": Notation(r"\ln {}", POWER, (POWER,)),
    "log2": Notation(r"\log_2 {}", POWER, (POWER,)),
    "log10": Notation(r"\log_{{10}} {}", POWER, (POWER,)),
    "maximum": Notation(r"\max({}, {})", ATOM, (SIGNED, SIGNED)),
    "minimum": Notation(r"\min({}, {})", ATOM, (SIGNED, SIGNED)),
}


class Latex(NamedTuple):
    text: str
    binds: int = ATOM

    @classmethod
    def of(cls, value: float) -> "Latex":
        if np.isnan(value):
            return cls(r"\text{undefined}")
        if np.isinf(value):
            return cls(number(value).replace("inf", r"\infty"))
        digits, _, exponent = number(value).partition("e")
        if exponent:
            return cls(rf"{digits} \times 10^{{{int(exponent)}}}", SUM)
        return cls(digits, SIGNED if value < 0 else ATOM)

    def within(self, needs: int) -> str:
        return self.text if self.binds >= needs else rf"\left({self.text}\right)"


class Term(NDArrayOperatorsMixin, float):  # type: ignore[misc]
    """A float, with the expression that gave it: in symbols, and in numbers."""

    symbols: Latex
    numbers: Latex

    @classmethod
    def of(cls, value: Any, symbol: str | None = None) -> "Term":
        """The value under this symbol. With no symbol, a number stands for itself."""
        if isinstance(value, Term) and symbol is None:
            return value
        numbers = Latex.of(float(value))
        return cls.written(value, Latex(symbol) if symbol else numbers, numbers)

    @classmethod
    def written(cls, value: float, symbols: Latex, numbers: Latex) -> "Term":
        term = cls(float(value))
        term.symbols = symbols
        term.numbers = numbers
        return term

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any
    ) -> Any:
        if any(isinstance(x, Terms) for x in inputs):
            return NotImplemented  # NumPy then asks the array
        if method != "__call__" or any(np.ndim(x) for x in inputs if not is_term(x)):
            raise ValueError(
                "worked shows arithmetic on single numbers, not on arrays."
            )
        return apply(ufunc, *inputs)

    def __array_function__(
        self, function: Any, types: Any, args: Any, kwargs: Any
    ) -> Any:
        if function is np.where:
            condition, if_true, if_false = args
            return if_true if condition else if_false
        raise ValueError(
            f"worked shows plain arithmetic, and cannot follow np.{function.__name__}."
        )


class Terms(np.ndarray):
    """An array of terms. NumPy's arithmetic and sums work on it entry by entry."""

    @classmethod
    def of(cls, values: Any, symbol: str) -> "Terms":
        """Each value under the symbol, with a subscript that counts from 1."""
        terms = np.empty(values.shape, dtype=object)
        for count, place in enumerate(np.ndindex(values.shape), start=1):
            terms[place] = Term.of(values[place], f"{symbol}_{{{count}}}")
        return terms.view(cls)

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any
    ) -> Any:
        entry_by_entry = np.frompyfunc(partial(apply, ufunc), ufunc.nin, 1)
        arrays = [np.asarray(x, dtype=object) for x in inputs]
        options = {key: kwargs[key] for key in ("axis", "keepdims") if key in kwargs}
        if method == "reduce" and options.get("axis") is None:  # all the entries
            arrays = [arrays[0].ravel()]
            options["axis"] = 0
        result = getattr(entry_by_entry, method)(*arrays, **options)
        return result.view(Terms) if isinstance(result, np.ndarray) else result


def is_term(value: Any) -> bool:
    return isinstance(value, Term)


def apply(ufunc: np.ufunc, *operands: Any) -> Any:
    """One operation on single numbers, as a new term."""
    terms = [Term.of(operand) for operand in operands]
    value = ufunc(*map(float, terms))
    if isinstance(value, np.bool_):
        return bool(value)  # a comparison picks a branch, and is not written down

    name = ufunc.__name__
    # Nobody writes down the 0 that a sum starts from, or the TINY that guards log 0.
    is_silent = [not is_term(x) and x in (0, TINY) for x in operands]
    if name == "add" and any(is_silent):
        other = terms[1] if is_silent[0] else terms[0]
        return Term.written(value, other.symbols, other.numbers)
    if name == "subtract" and is_silent[0]:
        name = "negative"
        terms = terms[1:]

    notation = NOTATIONS.get(name) or function_notation(name, len(terms))
    symbols = notation.filled([term.symbols for term in terms])
    numbers = notation.filled([term.numbers for term in terms])
    return Term.written(value, symbols, numbers)


def function_notation(name: str, n_operands: int) -> Notation:
    """The way to write a function that has no sign of its own: name(a, b)."""
    gaps = ", ".join(["{}"] * n_operands)
    template = r"\operatorname{{" + name + "}}(" + gaps + ")"
    return Notation(template, ATOM, (SIGNED,) * n_operands)
