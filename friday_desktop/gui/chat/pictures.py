"""Thumbnails of the pictures that a task made or changed."""

import asyncio
import os
import stat
from collections.abc import Iterable, Sequence
from itertools import islice

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from friday_desktop.gui import jobs
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.labels import plain_tip
from friday_desktop.language import tr
from friday_desktop.text import short_path

MOST, MAX_BYTES, MAX_PIXELS = 6, 30_000_000, 50_000_000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")  # whatever the name says, no other decoder sees the file
_ALONE, _AMONG_OTHERS, _ACROSS, _PADDING = QSize(440, 260), QSize(196, 132), 3, 4


def thumbnail(path: str, bounds: QSize) -> QImage | None:
    """None unless it is a plain file that holds a picture of a modest size. Call it in a thread."""
    from PIL import Image, ImageOps

    try:
        status = os.lstat(path)
        if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_BYTES:
            return None
        with Image.open(path, formats=_FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                return None
            picture.draft(None, (2 * bounds.width(), 2 * bounds.width()))
            small = ImageOps.exif_transpose(picture).convert("RGBA")
        small.thumbnail((bounds.width(), bounds.height()))
    except Exception:  # each decoder has errors of its own for a damaged file
        return None
    on_paper = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small)  # or black ink is lost in the dark
    return QImage(on_paper.tobytes(), *on_paper.size, QImage.Format.Format_RGBA8888).copy()


class Thumbnail(Button):
    def __init__(self, path: str, image: QImage) -> None:
        name = tr("Open {path}", path=short_path(path))
        super().__init__(name, lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))
        picture = QLabel(pixmap=QPixmap.fromImage(image), alignment=Qt.AlignmentFlag.AlignCenter)
        self.caption.hide()
        self.content.addWidget(picture)
        self.content.setContentsMargins(*[_PADDING] * 4)
        self.setFixedSize(self.content.sizeHint().expandedTo(QSize(32, 32)))
        self.setToolTip(plain_tip(self.accessibleName()))


def pictures_among(paths: Iterable[str]) -> list[str]:
    return list(islice((path for path in paths if path.lower().endswith(_SUFFIXES)), MOST))


class Pictures(QWidget):
    """Hidden until there is one to show."""

    def __init__(self, paths: Sequence[str]) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)
        self._grid.setColumnStretch(_ACROSS, 1)
        self.hide()
        jobs.start(self, self._load(pictures_among(paths)))

    async def _load(self, paths: Sequence[str]) -> None:
        ratio = self.devicePixelRatio()
        bounds = (_ALONE if len(paths) == 1 else _AMONG_OTHERS) * ratio
        for path in paths:
            if image := await asyncio.to_thread(thumbnail, path, bounds):
                image.setDevicePixelRatio(ratio)
                place = divmod(self._grid.count(), _ACROSS)
                self._grid.addWidget(Thumbnail(path, image), *place, Qt.AlignmentFlag.AlignTop)
        self.setVisible(self._grid.count() > 0)
