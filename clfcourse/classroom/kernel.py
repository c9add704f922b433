"""A Jupyter kernel for code that may raise, loop for ever, or crash the kernel."""

import ast
import time
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from typing import Any, NamedTuple

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

START_SECONDS = 300
INTERRUPT_SECONDS = 5
OPTIONS = ["--HistoryManager.enabled=False"]


class Outcome(NamedTuple):
    """What happened when some code was run.

    `fault` is empty if it ran to its end. `stuck` says not to try it again.
    """

    fault: str = ""
    stuck: bool = False
    value: str | None = None


class Kernel:
    """A fresh kernel of the Python that is running now.

    If the kernel is lost, a new one takes its place and repeats what had run.
    """

    def __init__(self, folder: Path, set_up: str, seconds: float) -> None:
        self._folder = folder
        self._set_up = set_up
        self._seconds = seconds
        self._history: list[str] = []
        self._start()

    def run(self, code: str, expression: str = "None") -> Outcome:
        """Run code, and then work out an expression whose value is a string."""
        request = self._send(code, expression)
        if reply := self._wait(request, self._seconds):
            self._history.append(code)
            result = (
                reply["user_expressions"].get("value", reply)
                if reply["status"] == "ok"
                else reply
            )
            if result["status"] == "ok":
                return Outcome(value=ast.literal_eval(result["data"]["text/plain"]))
            if result.get("ename") == "StdinNotImplementedError":
                return Outcome("asked for input(), which nobody is there to give")
            return Outcome(f"raised {result.get('ename')}: {result.get('evalue')}")
        fault = (
            f"did not finish in {self._seconds:g} s"
            if self._manager.is_alive()
            else "killed the kernel"
        )
        if self._manager.is_alive():
            self._manager.interrupt_kernel()
        if not self._wait(request, INTERRUPT_SECONDS):
            self.close()
            self._start()
        return Outcome(fault, stuck=True)

    def close(self) -> None:
        self._client.stop_channels()
        if self._manager.has_kernel:
            self._manager.shutdown_kernel(now=True)

    def _start(self) -> None:
        self._manager = KernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
        )
        self._manager.start_kernel(
            cwd=self._folder, extra_arguments=OPTIONS, stdout=DEVNULL, stderr=DEVNULL
        )
        self._client = self._manager.client()
        # Whatever is printed is dropped.
        self._client.start_channels(iopub=False, stdin=False, hb=False)
        if not self._wait(self._send(self._set_up), START_SECONDS):
            self.close()
            raise RuntimeError("The kernel did not start.")
        for code in self._history:
            self._wait(self._send(code), self._seconds)

    def _send(self, code: str, expression: str = "None") -> str:
        wanted = {"value": expression}
        return self._client.execute(
            code, user_expressions=wanted, allow_stdin=False, stop_on_error=False
        )

    def _wait(self, request: str, seconds: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self._manager.is_alive():
            try:
                message = self._client.get_shell_msg(timeout=0.2)
            except Empty:
                continue
            if message["parent_header"].get("msg_id") == request:
                return message["content"]
        return None
