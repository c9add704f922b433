"""The page that a returning student sees first in JupyterLab.

It is listed and opened like a Markdown file, but is made anew whenever it is asked
for, and never written to the disk.
"""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from ..practice.feedback import code
from ..practice.progress import progress
from .launching import PROGRESS_PAGE

RENEWAL = "choose *File → Reload Markdown File from Disk*"


class WithProgressPage(AsyncLargeFileManager):
    """JupyterLab's usual view of a folder, with one more file in it."""

    async def get(
        self, path: str, content: bool = True, *args: Any, **kwargs: Any
    ) -> Any:
        if Path(self.root_dir, PROGRESS_PAGE).exists():  # the student's own file wins
            return await super().get(path, content, *args, **kwargs)
        if path.strip("/") == PROGRESS_PAGE:
            return self._page(content)
        model = await super().get(path, content, *args, **kwargs)
        if content and not path.strip("/"):
            model["content"].append(self._page(content=False))
        return model

    def _page(self, content: bool) -> dict[str, Any]:
        now = datetime.now(UTC)
        return {
            "name": PROGRESS_PAGE,
            "path": PROGRESS_PAGE,
            "type": "file",
            "mimetype": "text/markdown",
            "format": "text" if content else None,
            "content": self._text() if content else None,
            "writable": False,
            "created": now,
            "last_modified": now,
            "size": None,
            "hash": now.isoformat(),
            "hash_algorithm": "time",
        }

    def _text(self) -> str:
        root = Path(self.root_dir)
        try:
            found = replace(progress(root), seen_from=root, renewal=RENEWAL)
        except ValueError as error:  # the exercises have gone, or the plan is mistyped
            return code(str(error))
        return found._repr_markdown_()
