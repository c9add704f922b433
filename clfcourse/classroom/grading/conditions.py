"""Setting up a process so that a notebook gets the same marks each time."""

import builtins
import getpass
import random
import sys
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np

from ...practice.exercise.running import MOST_GIGABYTES
from .statements import NobodyToAsk, shell


def set_up() -> None:
    """Make this process like a Jupyter kernel with nobody in front of it."""
    sys.path.insert(0, "")  # a module beside the notebook can be imported
    shell().user_ns.update(exit=sys.exit, quit=sys.exit)
    builtins.input = getpass.getpass = refuse_input
    del shell().user_ns["_"]  # so that the one in builtins is seen
    sys.displayhook = keep_result
    fix_chance()


def keep_result(value: object) -> None:
    """As in Jupyter, _ is the last value that a cell showed."""
    if value is not None:
        vars(builtins)["_"] = value


def refuse_input(*_: Any, **__: Any) -> str:
    raise NobodyToAsk


def close_figures() -> None:
    """In Jupyter, each cell starts with no figure open."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def fix_chance() -> None:
    """Seed the random numbers for which a student gives no seed."""
    random.seed(0)
    np.random.seed(0)
    seeds = count()
    default_rng = np.random.default_rng

    def seeded_rng(seed: Any = None) -> np.random.Generator:
        return default_rng(next(seeds) if seed is None else seed)

    np.random.default_rng = seeded_rng


def limit_memory() -> None:
    """Only Linux holds a process to such a limit."""
    if sys.platform == "linux":
        import resource

        limit = MOST_GIGABYTES * 2**30
        _, most_allowed = resource.getrlimit(resource.RLIMIT_DATA)
        if most_allowed == resource.RLIM_INFINITY or most_allowed > limit:
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def parts_of_the_checker() -> Iterator[tuple[dict[str, Any], str, Any]]:
    """Each function and class of the checker: where it is, its name, and itself."""
    for name, module in list(sys.modules.items()):
        if name == "clfcourse" or name.startswith("clfcourse.practice"):
            classes = [own for own in vars(module).values() if isinstance(own, type)]
            ours = [own for own in classes if own.__module__ == name]
            for owner in module, *ours:
                for key, value in list(vars(owner).items()):
                    if callable(value):
                        yield vars(owner), key, value
