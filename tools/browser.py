"""A real JupyterLab on a copy of the course, driven in headless Chromium."""

import json
import secrets
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from clfcourse.classroom.copying import copy_course
from clfcourse.classroom.launching import lab_command, lab_environment

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])),
    None,
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PATIENCE = 120  # seconds
SETTINGS_FOLDERS = [
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]


@contextmanager
def chromium() -> Iterator[Page]:
    """A page of the size of a projector's screen."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(1000 * PATIENCE)
        yield page
        browser.close()


class Server:
    """The server that `clfcourse lab` starts, with all its settings in one folder."""

    def __init__(self, folder: Path, settings: Path) -> None:
        self.folder = folder
        self.settings = settings
        self.token = secrets.token_hex(16)
        self.start()

    def start(self) -> None:
        places = {name: str(self.settings / name) for name in SETTINGS_FOLDERS}
        options = ["--no-browser", "--port=0", "--expose-app-in-browser"]
        log = self.settings / "log"
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                lab_command(self.folder, options),
                cwd=self.folder,
                env=lab_environment() | places | {"JUPYTER_TOKEN": self.token},
                stdout=output,
                stderr=output,
            )
        runtime = Path(places["JUPYTER_RUNTIME_DIR"])
        while not any(path.stat().st_size for path in runtime.glob("jpserver-*.json")):
            if self.process.poll() is not None:
                said = log.read_text("utf-8", errors="replace")
                raise RuntimeError(f"JupyterLab did not start:\n{said}")
            time.sleep(0.2)
        self.url = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["url"]

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.settings / "JUPYTER_RUNTIME_DIR", ignore_errors=True)


@dataclass
class Lab:
    """The page, the server, and the folder that it serves."""

    page: Page
    server: Server
    folder: Path

    @property
    def url(self) -> str:
        return self.server.url

    @property
    def token(self) -> str:
        return self.server.token

    def open(self, notebook: str) -> None:
        """Open one notebook and wait for its kernel, shutting down any earlier ones."""
        self.page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        self.page.goto(f"{self.url}lab/tree/{notebook}?reset&token={self.token}")
        self.page.wait_for_function(
            """path => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.context?.path == path
                    && panel.sessionContext.session?.kernel?.status == 'idle'
            }""",
            arg=notebook,
        )

    def restart(self) -> None:
        """Close the page and the server, and start a server with the same settings."""
        self.page.goto("about:blank")
        self.server.stop()
        self.server.start()

    def command(self, name: str) -> None:
        """Run one of JupyterLab's commands to its end."""
        self.page.evaluate(
            "async name => { await jupyterapp.commands.execute(name) }", name
        )

    def go_to(self, cell: int) -> None:
        """Make a cell the active one; in a slide show, that shows its slide."""
        self.page.evaluate(
            "i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", cell
        )


@contextmanager
def jupyterlab(prepare: Callable[[Path], object] | None = None) -> Iterator[Lab]:
    """A server with settings and a course folder of its own, and a page for it.

    `prepare` may change the course folder first.
    """
    # Windows cannot remove a folder that a kernel is still leaving.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "course")
        copy_course(folder)
        if prepare:
            prepare(folder)
        server = Server(folder, Path(scratch))
        try:
            with chromium() as page:
                page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
                yield Lab(page, server, folder)
        finally:
            server.stop()
