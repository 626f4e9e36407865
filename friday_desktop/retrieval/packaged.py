"""Data files that come in other packages. Those are never imported: they would load far more, and could download."""

from importlib.util import find_spec
from pathlib import Path

from friday_desktop.errors import FridayError


def packaged(package: str, name: str) -> Path:
    spec = find_spec(package)
    for folder in (spec and spec.submodule_search_locations) or []:
        if (file := Path(folder, name)).is_file():
            return file
    raise FridayError(f"Searching needs {name} of the package {package}, which is missing. Install Friday again.")
