"""Tells the user of an error that nothing caught, while the app and its tasks go on."""

import asyncio
import logging
import sys
import time
import traceback
from typing import Any

from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog

from friday_desktop import logs
from friday_desktop.errors import FridayError
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.labels import Icon, Label, Line
from friday_desktop.gui.widgets.layout import STRETCH, column, row
from friday_desktop.language import tr
from friday_desktop.text import printable, short_path

_QUIET_SECONDS = 60


class FaultDialog(QDialog):
    def __init__(self, title: str, advice: str, error: BaseException) -> None:
        super().__init__()
        self.setWindowTitle(title)
        self.setFixedWidth(480)
        is_explained = isinstance(error, FridayError | OSError)
        self.cause = Label(printable(str(error))[:1000] if is_explained else logs.summary(error), wrap=True)
        self.cause.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading = row(Icon("warning-circle", "danger"), Label(title, "title"), STRETCH)
        words = column(heading, self.cause, gap=10)
        if advice:
            words.addWidget(Label(advice, "second", wrap=True))
        close = Button(tr("Close"), self.reject, key="Esc", look="primary")
        buttons = row(STRETCH, close)
        if logs.log_file().exists():
            words.addWidget(Line(short_path(str(logs.log_file())), "third"))
            buttons.insertWidget(1, Button(tr("Open the log"), _open_log))
        self.setLayout(column(words, buttons, gap=20, margins=20))
        self.setFixedHeight(self.heightForWidth(self.width()))
        close.setFocus()


class Faults(QObject):
    """One dialog at a time. A fault that keeps coming, as one in painting does, isn't shown again at once."""

    _happened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.dialog: FaultDialog | None = None
        self._closed_at: dict[object, float] = {}
        # Queued, because the fault may be in another thread or in the middle of a paint.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """Slots and threads report to Python's hooks, and tasks and callbacks to their loop."""
        logs.catch_all(self._happened.emit)
        loop.set_exception_handler(_pass_on)

    def _show(self, error: BaseException) -> None:
        place = (type(error), *((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)))
        if self.dialog or time.monotonic() - self._closed_at.get(place, float("-inf")) < _QUIET_SECONDS:
            return
        self._closed_at[place] = time.monotonic()  # in case the dialog itself is what fails
        advice = tr("Friday is still running, and so are its other tasks. If this happens again, please report it.")
        self.dialog = FaultDialog(tr("Something went wrong"), advice, error)
        self.dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.dialog.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # or it would take what is being typed
        self.dialog.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)  # as the chat is
        self.dialog.finished.connect(lambda: self._closed(place))
        self.dialog.show()

    def _closed(self, place: object) -> None:
        self.dialog, self._closed_at[place] = None, time.monotonic()


def _pass_on(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if error is None or "transport" in context:  # a broken pipe or connection also reaches whoever was using it
        logging.getLogger(__name__).warning("The event loop reported a problem", exc_info=error)
    else:
        sys.excepthook(type(error), error, error.__traceback__)


def _open_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(logs.log_file()))
