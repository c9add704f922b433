"""Calling a student's code: quietly, on its own copy of a case, and not for ever."""

import ctypes
import io
import linecache
import site
import sysconfig
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from ..feedback import code
from ..matching import items_of, normal

MOST_SECONDS = 10.0  # of CPU time, for all the cases of one check
MOST_GIGABYTES = 2  # of memory
NOT_THE_STUDENTS = (
    str(Path(__file__).parents[2]),
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *site.getsitepackages(),
    "<frozen ",
)


class NeverEnds(BaseException):
    """Not an Exception, so that a student's `except Exception` cannot hide it."""


class Outcome(NamedTuple):
    """What became of a call: its result as given and in normal form, or its error."""

    raw: Any = None
    value: Any = None
    error: BaseException | None = None
    place: str = ""  # the student's line at which the error arose

    @property
    def never_ends(self) -> bool:
        return isinstance(self.error, NeverEnds)


def outcome(
    function: Callable[..., Any], case: tuple[Any, ...], like: Any = None
) -> Outcome:
    """Call the function on a case. `like` is the normal form of the right result."""
    arguments = deepcopy(case)
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            raw = function(*arguments)
            value = normal(raw, like, read=items_of)
    except (Exception, SystemExit, NeverEnds) as error:
        place = students_line(error)
        return Outcome(error=error.with_traceback(None), place=place)
    return Outcome(value if isinstance(raw, Iterator) else raw, value)


def is_students(filename: str) -> bool:
    return not filename.startswith(NOT_THE_STUDENTS)


@contextmanager
def within_limits() -> Iterator[None]:
    """Raise NeverEnds in the block once it has used too much time or memory.

    Another thread keeps watch, so the block runs at its full speed.
    """
    import psutil  # only now, so that importing the package stays quick

    memory = psutil.Process().memory_info
    memory_at_start = memory().rss
    cpu_at_start = time.process_time()
    clock_at_start = time.monotonic()
    this_thread = ctypes.c_ulong(threading.get_ident())
    running = threading.Lock()

    def watch() -> None:
        while not running.acquire(timeout=0.05):
            # A library that works on several cores uses CPU time faster than the clock.
            cpu = time.process_time() - cpu_at_start
            seconds = min(cpu, time.monotonic() - clock_at_start)
            gigabytes = (memory().rss - memory_at_start) / 2**30
            if seconds > MOST_SECONDS or gigabytes > MOST_GIGABYTES:
                error = ctypes.py_object(NeverEnds)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(this_thread, error)
                return

    watcher = threading.Thread(target=watch, daemon=True)
    running.acquire()
    watcher.start()
    try:
        yield
    finally:
        running.release()
        watcher.join()


def students_line(error: BaseException) -> str:
    """The last line of the student's own code that ran before the error, in words."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        filename = frame.f_code.co_filename
        name = frame.f_code.co_name
        if is_students(filename) and not name.startswith("<"):
            text = linecache.getline(filename, number or 0).strip()
            where = f"line {number} of your code, in {code(name)}"
            return f"{where}: {code(text)}" if text else where
    return ""
