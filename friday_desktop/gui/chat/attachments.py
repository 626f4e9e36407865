"""What is attached to the request being typed, and the ways to attach more."""

import asyncio
import os
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from friday_desktop.gui import jobs
from friday_desktop.gui.chat import grabbing
from friday_desktop.gui.chat.chips import Chip, Chips, FileChip
from friday_desktop.gui.chat.clips import Clips
from friday_desktop.gui.chat.panel import Panel
from friday_desktop.gui.widgets.dialogs import pick
from friday_desktop.gui.widgets.labels import plain_tip
from friday_desktop.gui.widgets.text import announce
from friday_desktop.language import tr
from friday_desktop.text import short_path, size

_NAMED = 5  # the rest share a chip


class Attachments(Chips):
    changed = Signal()

    def __init__(self, panel: Panel, failed: Callable[[str], None]) -> None:
        super().__init__()
        self.files: tuple[Path, ...] = ()
        self.clips, self.arriving = Clips(), set[asyncio.Task[object]]()
        self._panel, self._failed = panel, failed

    def attach(self, files: Iterable[str | Path]) -> None:
        if added := list(map(Path, files)):
            self.show_files(dict.fromkeys([*self.files, *added]))
            announce(self, tr("Attached {name}", name=added[-1].name))

    def pick(self) -> None:
        pick(self._panel, tr("Attach files"), QFileDialog.FileMode.ExistingFiles, self.attach)

    def pick_folder(self) -> None:
        pick(self._panel, tr("Attach a folder"), QFileDialog.FileMode.Directory, self.attach)

    def paste(self, data: QMimeData) -> None:
        if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self.attach(files)
        elif data.hasImage():
            self._start(self._keep(tr("Pasted picture"), QImage(data.imageData())))
        else:
            self._start(self._keep(tr("Pasted text"), data.text()))

    def take_screenshot(self) -> None:
        async def take() -> None:
            await self._keep(tr("Screenshot"), await grabbing.screenshot(self._panel))

        self._start(take())

    def take_selection(self) -> None:
        async def take() -> None:
            await self._keep(tr("Selected text"), await grabbing.selected_text(self._panel))

        self._start(take())

    def show_files(self, files: Iterable[Path]) -> None:
        self.files = tuple(files)
        self.clear()
        for file in self.files[:_NAMED]:
            chip = FileChip(str(file), is_folder := os.path.isdir(file), self._failed)
            with suppress(OSError):
                if not is_folder:
                    chip.add_remark(size(file.stat().st_size))
            chip.add_button(tr("Remove {name}", name=chip.name), partial(self.detach, (file,)), "x")
            self.add(chip)
        if rest := self.files[_NAMED:]:
            more = Chip(tr("{n:,} more", n=len(rest)), lambda: self.show_files((*rest, *self.files[:_NAMED])), "files")
            more.button.setToolTip(plain_tip("\n".join(short_path(str(file)) for file in rest[:30])))
            more.add_button(tr("Remove the other {n:,}", n=len(rest)), partial(self.detach, rest), "x")
            self.add(more)
        self.changed.emit()

    def detach(self, files: tuple[Path, ...]) -> None:
        gone = set(files)
        self.show_files(file for file in self.files if file not in gone)
        self.clips.drop(gone)

    def _start(self, job: Coroutine[Any, Any, None]) -> None:
        self.arriving.add(task := jobs.start(self, job, self._failed))
        task.add_done_callback(self.arriving.discard)

    async def _keep(self, name: str, content: QImage | str) -> None:
        self.attach([await asyncio.to_thread(self.clips.keep, name, content)])
