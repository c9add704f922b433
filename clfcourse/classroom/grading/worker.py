"""A process that loads the exercises once, and runs each notebook in a copy of itself.

Where a process cannot be copied, it runs one notebook itself, and ends. It reads
pickles from the grader, and answers in lines of JSON, which can carry no code.
"""

import gc
import json
import os
import pickle
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from typing import Any, BinaryIO

import psutil

from .examiner import Examiner
from .jobs import Job, Request, Scoring, Version
from .sealing import unseal


class Line:
    """The connection to the grader. Whatever is printed from now on is dropped."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.speaker = os.getpid()
        self._replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in 0, 1:
            os.dup2(nowhere, stream)

    def say(self, **message: Any) -> None:
        if os.getpid() != self.speaker:  # a student's code has forked
            os._exit(0)
        # It starts a line, since a process that was killed may have left half of one.
        self._replies.write(f"\n{json.dumps(message)}\n".encode())
        self._replies.flush()


def serve(can_fork: bool) -> None:
    line = Line()
    folder, key = pickle.load(line.requests)
    home = os.getcwd()
    os.chdir(folder)
    try:
        examiner = Examiner(key)
    except ValueError as error:
        line.say(fault=str(error))
        return
    os.chdir(home)
    gc.freeze()  # what is loaded stays, so no copy need search it for garbage
    line.say(done=examiner.described)
    while line.requests.peek():
        folder, request = pickle.load(line.requests)
        copy = os.fork() if can_fork else 0
        if copy == 0:
            run(examiner, folder, request, line, can_fork)
        os.waitpid(copy, 0)
        line.say(ended=True)


def run(
    examiner: Examiner, folder: str, request: Request, line: Line, is_copy: bool
) -> None:
    """Do what is asked, and end this process."""
    try:
        line.speaker = os.getpid()
        line.say(pid=line.speaker)
        if is_copy:
            arguments = [line.requests]
            threading.Thread(target=end_with, args=arguments, daemon=True).start()
        os.chdir(folder)
        sys.path_importer_cache.clear()
        match request:
            case Job():
                line.say(done=examiner.examine(request, line.say))
            case Version():
                line.say(done=examiner.version(request))
            case Scoring(sealed, predicted):
                exercise, _ = unseal(sealed)
                line.say(done=asdict(exercise.verdict(predicted)))
    except ValueError as error:
        line.say(fault=str(error))
    finally:
        end()


def end_with(requests: BinaryIO) -> None:
    """If the grader is killed, an endless loop must not run on."""
    with suppress(OSError):
        os.read(requests.fileno(), 1)
    end()


def end() -> None:
    with suppress(Exception):
        for process in psutil.Process().children(recursive=True):
            process.kill()
    os._exit(0)
