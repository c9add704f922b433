"""Reading what a student has typed into a drill's box."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from typing import Any

NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
SPELLINGS = {"−": "-", "×": "*", "·": "*", "÷": "/", "^": "**", ",": ".", "。": "."}
OPERATIONS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
LONGEST = 200  # characters of arithmetic


def read_typed(text: str) -> Any:
    """What a box holds: a number, `...` if it is empty, or else its text.

    >>> [read_typed(text) for text in ("1/(1+4)", "0,75", "75%", "−2", " ", "rose")]
    [0.2, 0.75, 0.75, -2.0, Ellipsis, 'rose']
    """
    text = text.strip()
    if not text:
        return ...
    if len(text) > LONGEST:
        return text
    try:
        return value_of(ast.parse(as_python(text), mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError):
        return text


def as_python(text: str) -> str:
    """Arithmetic as people type it, in Python's spelling.

    >>> as_python("（05 × 2³） ÷ 50%")
    '(5.0 * 2.0**3.0) / (50.0 / 100.0)'
    """
    text = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    # A Chinese keyboard has digits and brackets of its own.
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(str.maketrans(SPELLINGS))
    text = NUMBER.sub(lambda number: repr(float(number[0])), text)
    return re.sub(rf"({NUMBER.pattern})\s*%", r"(\1 / 100.0)", text)


def value_of(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(number)):
            return number
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATIONS:
            return OPERATIONS[type(sign)](value_of(operand))
        case ast.BinOp(left, sign, right) if type(sign) in OPERATIONS:
            return OPERATIONS[type(sign)](value_of(left), value_of(right))
    raise ValueError("This is not arithmetic.")
