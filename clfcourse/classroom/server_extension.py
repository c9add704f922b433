"""Repairs to JupyterLab, so that it opens well on the next day.

Jupyter's server loads this module wherever the course is installed.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..practice.saved import read_saved, remember, remembered

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SLIDE_SETTINGS = "jupyterlab-slideshow/plugin.jupyterlab-settings"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(save_stills)
    server.contents_manager.register_pre_save_hook(keep_verdicts)
    settings = server.web_app.settings
    earlier_hook = settings.get("page_config_hook")  # JupyterHub has one

    def before_each_page(handler: Any, config: dict[str, Any]) -> dict[str, Any]:
        if folder := config.get("userSettingsDir"):
            end_slide_show(Path(folder, SLIDE_SETTINGS))
        return earlier_hook(handler, config) if earlier_hook else config

    settings["page_config_hook"] = before_each_page


def save_stills(model: dict[str, Any], **_: Any) -> None:
    """Leave the course's widgets out of a notebook that is about to be saved.

    A widget does not outlive its kernel, and would then hide its own still picture
    behind "model not found". Other people's widgets are left alone.
    """
    if model.get("type") != "notebook":
        return
    for cell in model["content"].get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get("clfcourse", {}).get("still"):
                output["data"].pop(WIDGET_VIEW, None)


def keep_verdicts(model: dict[str, Any], path: str, contents_manager: Any) -> None:
    """A sheet remembers its verdicts, in case that an error has taken their place."""
    # Nothing that is wrong with the older file may stop the saving.
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        notebook = model["content"]
        file = Path(contents_manager.root_dir, path.strip("/"))
        if "exercises" in file.parts[-3:] and "clfcourse" in notebook["metadata"]:
            remember(notebook, remembered(notebook) | read_saved(file).statuses)


def end_slide_show(settings: Path) -> None:
    """jupyterlab-slideshow keeps "a show is on" as a setting, until Esc is pressed."""
    if settings.exists():
        text = settings.read_text(encoding="utf-8")  # JSON with comments
        ended = re.sub(r'("active":\s*)true', r"\1false", text)
        if ended != text:
            settings.write_text(ended, encoding="utf-8")
