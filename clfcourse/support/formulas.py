"""Keeping a formula apart from the handling of its arguments.

A formula's body is only its arithmetic. That is what a student reads, and what
`cc.worked` follows in order to write down each step.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any

from .arguments import plain

Formula = Callable[..., Any]

# While `cc.worked` is running, it puts here the function that follows each formula.
follower: ContextVar[Formula | None] = ContextVar("follower", default=None)


def evaluate(body: Formula, *args: Any, **kwargs: Any) -> Any:
    """Run the body of a formula, through the follower if there is one."""
    follow = follower.get()
    if follow is not None:
        return follow(body, *args, **kwargs)
    return plain(body(*args, **kwargs))


def formula(prepare: Callable[..., tuple[Any, ...]]) -> Callable[[Formula], Formula]:
    """Mark a formula of arrays. `prepare` checks its arguments and converts them."""

    def decorate(body: Formula) -> Formula:
        @wraps(body)
        def prepared(*args: Any, **kwargs: Any) -> Any:
            arguments = prepare(*args, **kwargs)
            return evaluate(body, *arguments)

        return prepared

    return decorate


def as_given(*arguments: Any) -> tuple[Any, ...]:
    """The `prepare` of a formula whose arguments need no checks."""
    return arguments
