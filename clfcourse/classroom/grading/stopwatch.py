"""The time that a process takes, counted so that a busy machine adds nothing to it."""

from contextlib import suppress

import psutil


class Stopwatch:
    """It counts CPU time, and the time for which the process sleeps of its own accord.

    Waiting for a turn on a core does not count. Processes that it starts count with it.
    """

    def __init__(self, pid: int) -> None:
        self.seconds = 0.0
        self._pid = pid
        self._cpu: float | None = None

    def look(self, interval: float) -> None:
        """Add what has happened in the `interval` of seconds since the last look.

        The CPU time counts from the first look, so a quick step costs no look at all.
        """
        if not psutil.pid_exists(self._pid):  # nothing more will come from it
            self.seconds += interval
        with suppress(psutil.Error):  # a process has just ended
            process = psutil.Process(self._pid)
            family = [process, *process.children(recursive=True)]
            now = cpu_seconds(family)
            cpu = 0 if self._cpu is None else max(0, now - self._cpu)
            self._cpu = now
            self.seconds += cpu
            # Only Linux tells a thread that sleeps from one that waits for its turn.
            is_asleep = all(map(sleeps, family)) if psutil.LINUX else cpu == 0
            if is_asleep:
                self.seconds += max(0, interval - cpu)


def cpu_seconds(family: list[psutil.Process]) -> float:
    """Each one's own time, and that of its children which have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in family)


def sleeps(process: psutil.Process) -> bool:
    held_up = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    threads = [psutil.Process(thread.id) for thread in process.threads()]
    return not any(thread.status() in held_up for thread in threads)
