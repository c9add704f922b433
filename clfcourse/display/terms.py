"""Numbers that write down, in LaTeX, the arithmetic that is done to them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..support.markup import number

SIGNED, SUM, PRODUCT, POWER, ATOM = range(5)  # how tightly an expression holds together


class Notation(NamedTuple):
    template: str
    binds: int
    needs: tuple[
        int, ...
    ]  # an operand that binds less tightly than this is put in brackets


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
        digits, _, exponent = number(value).partition("e")
        if not np.isfinite(value):
            return cls(
                r"\text{undefined}"
                if np.isnan(value)
                else digits.replace("inf", r"\infty")
            )
        if exponent:
            return cls(rf"{digits} \times 10^{{{int(exponent)}}}", SUM)
        return cls(digits, SIGNED if value < 0 else ATOM)

    def within(self, needs: int) -> str:
        return self.text if self.binds >= needs else rf"\left({self.text}\right)"


@dataclass(frozen=True, eq=False)
class Term(NDArrayOperatorsMixin):
    """A value, with the expression that gave it: once in symbols and once in numbers."""

    value: float
    symbols: Latex
    numbers: Latex

    @classmethod
    def of(cls, value: Any, symbol: str | None = None) -> "Term":
        if isinstance(value, Term) and symbol is None:
            return value
        numbers = Latex.of(float(value))
        return cls(float(value), Latex(symbol) if symbol else numbers, numbers)

    def __float__(self) -> float:
        return self.value

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: Any, **_: Any
    ) -> Any:
        if method != "__call__" or any(
            np.ndim(x) for x in inputs if not isinstance(x, Term)
        ):
            raise ValueError(
                "worked shows arithmetic on single numbers, not on arrays."
            )
        terms = [Term.of(x) for x in inputs]
        value = ufunc(*(term.value for term in terms))
        if isinstance(
            value, np.bool_
        ):  # a comparison picks a branch, and is not written down
            return bool(value)
        unnamed = Notation(
            rf"\operatorname{{{{{ufunc.__name__}}}}}({', '.join(['{}'] * len(terms))})",
            ATOM,
            (0, 0),
        )
        template, binds, needs = NOTATIONS.get(ufunc.__name__, unnamed)
        symbols = template.format(
            *(term.symbols.within(need) for term, need in zip(terms, needs))
        )
        numbers = template.format(
            *(term.numbers.within(need) for term, need in zip(terms, needs))
        )
        return Term(float(value), Latex(symbols, binds), Latex(numbers, binds))

    def __array_function__(
        self, function: Any, types: Any, args: Any, kwargs: Any
    ) -> Any:
        if function is np.where:
            return args[1] if args[0] else args[2]
        raise ValueError(
            f"worked shows plain arithmetic, and cannot follow np.{function.__name__}."
        )
