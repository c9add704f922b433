"""Running notebooks whose code may raise, loop for ever, or crash its process."""

import json
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import IO, Any

import psutil

from ..named_files import Files
from .jobs import Job, Key, Request, Scoring, Version, too_slow
from .stopwatch import Stopwatch

CAN_FORK = sys.platform == "linux"  # on macOS, a fork may crash the system's libraries
START_SECONDS = 300  # to load the library and run the master
LOOK_EVERY = 0.1  # seconds
SETTINGS = {
    "PYTHONHASHSEED": "0",  # so that a set has the same order in every run
    "PYTHONBREAKPOINT": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TQDM_DISABLE": "1",
}
# The worker uses this very copy of the package, however it was found.
START = f"""import sys
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
import clfcourse
del sys.path[0]
from {__package__}.worker import serve
"""

stop = Event()  # once it is set, every runner gives up: the user pressed Ctrl+C

Message = dict[str, Any]


class Runner:
    """It runs the notebooks of one assignment, each in a process of its own."""

    def __init__(self, key: Key, files: Files) -> None:
        """`files` are there while the master runs, and are then removed."""
        self.key = key
        self._files = files
        self._worker: Popen[bytes] | None = None

    def load(self) -> Message:
        """Start the worker. It describes the exercises, if they are a master's."""
        self.close()
        command = [sys.executable, "-P", "-c", f"{START}serve({CAN_FORK})"]
        worker = Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | SETTINGS
        )
        self._worker = worker
        self._messages: SimpleQueue[Message] = SimpleQueue()
        Thread(target=listen, args=[worker.stdout, self._messages], daemon=True).start()
        with folder_with(self._files) as folder:
            self._send(folder, self.key)
            message = self._next(worker.pid, START_SECONDS)
        if "done" not in message:
            self.close()
            what = "killed the kernel" if message else too_slow(START_SECONDS)
            raise ValueError(message.get("fault", f"It {what}."))
        return message["done"]

    def run(self, job: Job, files: Files) -> Message:
        """The examiner's findings, for a notebook that has these files beside it.

        A step that must be stopped takes its process with it. The notebook then starts
        afresh without that step, so nothing depends on how far the step had come.
        """
        while True:
            step, message = self._attempt(job, files, job.seconds)
            if "done" in message:
                return message["done"]
            if not step or step in job.skipped:
                raise RuntimeError(f"It {message['stop']}.")
            job = job._replace(skipped=job.skipped | {step: message["stop"]})

    def ask(self, request: Version | Scoring, files: Files) -> Message:
        """The answer to a request that runs only the master's code."""
        _, message = self._attempt(request, files, START_SECONDS)
        if "done" not in message:
            raise ValueError(message.get("fault", f"It {message['stop']}."))
        return message["done"]

    def _attempt(
        self, request: Request, files: Files, seconds: float
    ) -> tuple[str, Message]:
        if self._worker is None:
            self.load()
        with folder_with(files) as folder:
            self._send(folder, request)
            return self._follow(seconds)

    def close(self) -> None:
        if self._worker is not None:
            kill(self._worker.pid)
            with suppress(OSError):
                self._worker.stdin.close()  # type: ignore[union-attr]
            self._worker.wait()
            self._worker = None

    def _send(self, folder: str, request: Key | Request) -> None:
        assert self._worker and self._worker.stdin
        with suppress(OSError):  # if it has ended, the listener says so
            pickle.dump((folder, request), self._worker.stdin)
            self._worker.stdin.flush()

    def _follow(self, seconds: float) -> tuple[str, Message]:
        """The last step of a run, and how the run ended: "done" or "stop"."""
        assert self._worker
        message = self._next(self._worker.pid, START_SECONDS)
        pid = message.get("pid", self._worker.pid)
        step = ""
        while "pid" in message or "step" in message:
            step = message.get("step", "")
            message = self._next(pid, message.get("seconds", START_SECONDS))
        if not message:
            kill(pid)
        ending = message
        while not ending.keys() & {"ended", "closed"}:
            ending = self._next(self._worker.pid, seconds) or {"closed": True}
        if "closed" in ending:
            self.close()
        what = "killed the kernel" if message else too_slow(seconds)
        return step, {"stop": what} | message

    def _next(self, pid: int, seconds: float) -> Message:
        """The next message. It is empty if the process used up its time before it."""
        stopwatch = Stopwatch(pid)
        while stopwatch.seconds <= seconds:
            if stop.is_set():
                raise KeyboardInterrupt
            with suppress(Empty):
                return self._messages.get(timeout=LOOK_EVERY)
            stopwatch.look(LOOK_EVERY)
        return {}


def listen(replies: IO[bytes], messages: SimpleQueue[Message]) -> None:
    with replies:
        for line in replies:
            with suppress(ValueError, TypeError):
                messages.put(dict(json.loads(line)))
    messages.put({"closed": True})


def kill(pid: int) -> None:
    """End a process, and those that it has started."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for one in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                one.kill()


@contextmanager
def folder_with(files: Files) -> Iterator[str]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        yield os.path.realpath(folder)
