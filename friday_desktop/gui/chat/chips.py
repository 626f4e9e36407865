"""Small buttons that stand for files and the like."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QWidget

from friday_desktop.gui import jobs
from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.labels import Label, plain_tip, set_look
from friday_desktop.gui.widgets.layout import discard, row
from friday_desktop.language import tr
from friday_desktop.text import short_path

_HEIGHT, _GAP = 26, 6
_KINDS = {  # files that are safe to open, by icon; opening any other kind might run it
    "image": "png jpg jpeg gif webp bmp tif tiff heic svg",
    "file-text": "txt md rst log json xml yaml yml toml ini tex rtf docx doc odt epub html htm eml ics vcf",
    "file-pdf": "pdf",
    "table": "csv tsv xlsx xls ods",
    "presentation": "pptx ppt odp",
    "music-notes": "mp3 wav flac ogg opus m4a",
    "film-strip": "mp4 mkv mov webm avi",
    "archive": "zip tar gz xz bz2 7z",
}


def icon_of(path: str, is_folder: bool = False) -> str:
    suffix = os.path.splitext(path)[1][1:].lower()
    return "folder" if is_folder else next((icon for icon, kinds in _KINDS.items() if suffix in kinds.split()), "file")


class Chip(QFrame):
    """A name, and perhaps a second button at its right. `look` may be "accent"."""

    def __init__(self, text: str, action: Callable[[], object], icon: str, look: str = "", widest: int = 320) -> None:
        super().__init__()
        self.button = Button(text, action, icon=icon, look="quiet", tone=f"compact {look}".strip())
        self.button.symbol.become(icon, f"small {look or 'second'}")
        self.button.content.setContentsMargins(6, 0, 8, 0)
        self.button.content.setSpacing(4)
        self.button.setFixedHeight(_HEIGHT - 2)
        self._parts = row(self.button, gap=0)
        self.setLayout(self._parts)
        self.setMaximumWidth(widest)
        set_look(self, look)

    def add_remark(self, text: str) -> None:
        self.button.content.addWidget(Label(text, "meta"))

    def add_button(self, name: str, action: Callable[[], object], icon: str) -> None:
        second = IconButton(name, action, icon)
        second.symbol.become(icon, "small third")
        second.content.setContentsMargins(0, 0, 0, 0)
        second.setFixedSize(_HEIGHT - 2, _HEIGHT - 2)
        self.button.content.setContentsMargins(6, 0, 2, 0)
        self._parts.addWidget(second)


class FileChip(Chip):
    """Opens a document or a folder. Anything else is shown in its folder."""

    def __init__(self, path: str, is_folder: bool, failed: Callable[[str], None]) -> None:
        self._path, self._is_folder, self._failed = path, is_folder, failed
        self.name, icon = os.path.basename(path) or path, icon_of(path, is_folder)
        super().__init__(self.name, self._open, icon, widest=240)
        self._opens = not os.path.splitext(path)[1] if is_folder else icon != "file"  # a folder may be a macOS app
        shown = short_path(path)
        tip = tr("Open {path}", path=shown) if self._opens else tr("Show {name} in its folder", name=shown)
        self.button.setToolTip(plain_tip(tip))

    def offer_reveal(self) -> "FileChip":
        if not self._is_folder:
            self.add_button(tr("Show {name} in its folder", name=self.name), self._reveal, "folder-open")
        return self

    def _open(self) -> None:
        if not self._opens or not os.path.exists(self._path) or os.path.islink(self._path):
            self._reveal()
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(self._path)):
            self._failed(tr("No app on this computer opens {name}.", name=self.name))

    def _reveal(self) -> None:
        from friday_desktop.desktop.errands import reveal

        if os.path.lexists(self._path):
            jobs.start(self, asyncio.to_thread(reveal, Path(self._path)), self._failed)
        else:
            self._failed(tr("{path} is no longer there.", path=short_path(self._path)))


class Chips(QWidget):
    """Lays its chips out in as many lines as they need. It is hidden while it has none."""

    def __init__(self) -> None:
        super().__init__()
        self._chips: list[QWidget] = []
        self.setFixedHeight(_HEIGHT)
        self.hide()

    def add(self, *chips: QWidget) -> None:
        for chip in chips:
            chip.setParent(self)
            chip.show()
        self._chips += chips
        self._flow()

    def remove(self, chip: QWidget) -> None:
        self._chips.remove(chip)
        discard(chip)
        self._flow()

    def clear(self) -> None:
        for chip in list(self._chips):
            self.remove(chip)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._flow()
        return super().event(event)

    def _flow(self) -> None:
        left = top = 0
        for chip in self._chips:
            width = min(chip.sizeHint().width(), chip.maximumWidth(), self.width())
            if left + width > self.width():
                left, top = 0, top + _HEIGHT + _GAP
            chip.setGeometry(left, top, width, _HEIGHT)
            left += width + _GAP
        self.setFixedHeight(top + _HEIGHT)
        if self.parentWidget():
            self.setVisible(bool(self._chips))
