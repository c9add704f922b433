"""A sheet's kernel starts with the sheet's imports, so a student can begin anywhere."""

from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from ..practice.sheet_source import cells_of, source_file
from ..syllabus.lectures import lectures


class WithImports(AsyncMappingKernelManager):
    """It runs the installed sheet's imports, and never the notebook's own code."""

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        notebook = Path(options.get("env", {}).get("JPY_SESSION_NAME", ""))
        imports = imports_of(notebook)
        if imports and options.get("kernel_name") in (None, "python3"):
            options["extra_arguments"] = [f"--IPKernelApp.exec_lines={imports}"]
        return await super().start_kernel(**options)


def imports_of(notebook: Path) -> str:
    for name, lecture in lectures().items():
        if notebook.match(lecture.file("exercises")):
            cells = cells_of(source_file(name))
            return next(cell.text for cell in cells if "imports" in cell.tags)
    return ""
