"""The lab's Upload button. Its other half is `browser/upload.js`."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

from ..datasets.cells import MOST_BYTES
from ..display.live import Live, browser_file

BROWSER = files(__package__) / "browser"


class Uploader(Live):
    """Collects a file piece by piece, and then calls `done(name, size, content)`.

    Of a file that is too large to read, it takes only the first piece.
    """

    _esm = browser_file("live.js") + (BROWSER / "upload.js").read_text(encoding="utf-8")
    _css = (BROWSER / "lab.css").read_text(encoding="utf-8")

    def __init__(self, done: Callable[[str, int, bytes], None]) -> None:
        super().__init__()
        self._done = done
        self._content = bytearray()

    def _answer(self, message: dict[str, Any], buffers: list[Any]) -> bool:
        """Take one piece. The answer is whether more are wanted."""
        self._content[message["start"] :] = b"".join(buffers)
        wants_more = len(self._content) < message["size"] <= MOST_BYTES
        if not wants_more:
            content = bytes(self._content)
            self._content.clear()
            self._done(message["name"], message["size"], content)
        return wants_more
