"""Files for what is attached but isn't one: a pasted picture, a screenshot, selected text."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtGui import QImage

from friday_desktop.agent.request import CLIP_PREFIX
from friday_desktop.errors import FridayError
from friday_desktop.language import tr


class Clips:
    """Each is in a private temporary folder of its own, so that a task sees only those attached to it.

    Steps can't read Friday's data folder.
    """

    def __init__(self) -> None:
        self._folders: set[Path] = set()
        self._held: set[Path] = set()

    def keep(self, name: str, content: QImage | str) -> Path:
        self._folders.add(folder := Path(tempfile.mkdtemp(prefix=f"{CLIP_PREFIX}{os.getpid()}-")).resolve())
        if isinstance(content, str):
            (file := folder / f"{name}.txt").write_text(content, "utf-8", "replace")
        elif not content.save(str(file := folder / f"{name}.png")):
            raise FridayError(tr("The picture couldn't be saved in {folder}. Is the disk full?", folder=folder.parent))
        return file

    def hold(self, files: Iterable[Path]) -> None:
        """They were sent, so a follow-up may need them until Friday quits."""
        self._held |= self._folders & {file.parent for file in files}

    def drop(self, files: Iterable[Path]) -> None:
        """Remove those of the files that are clips and were never sent."""
        for folder in (self._folders - self._held) & {file.parent for file in files}:
            shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        while self._folders:
            shutil.rmtree(self._folders.pop(), ignore_errors=True)

    def sweep(self) -> None:
        """Remove what a Friday that was killed left behind."""
        import psutil

        for folder in Path(tempfile.gettempdir()).glob(f"{CLIP_PREFIX}*"):
            with suppress(ValueError, OverflowError):
                if not psutil.pid_exists(int(folder.name.removeprefix(CLIP_PREFIX).partition("-")[0])):
                    shutil.rmtree(folder, ignore_errors=True)
