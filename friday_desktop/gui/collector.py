"""Keeps Python's full garbage collections, which stop every thread, out of the user's way."""

import gc

from PySide6.QtCore import QObject, QTimer

from friday_desktop.gui.chat.panel import Panel

_QUIET_MS = 2000
_QUICK = 30  # young collections since the last full one, after which the next may be felt
_SELDOM = 1000  # young collections before a full one, in place of 10: a task with 50,000 files stays under it


class Collector(QObject):
    """Collects once the tasks have ended; after a very large one, only once the window has gone too."""

    def __init__(self, window: Panel) -> None:
        super().__init__(window)
        self._window, self._is_due = window, False
        gc.set_threshold(*gc.get_threshold()[:2], _SELDOM)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._collect)
        window.went_away.connect(self._wait)

    def follow(self, state: str) -> None:
        self._is_due = state == "idle"
        self._wait()

    def spare_what_is_loaded(self) -> None:
        """The modules stay for good, so no collection needs to look at them."""
        if not gc.get_freeze_count():
            gc.freeze()

    def _wait(self) -> None:
        if self._is_due:
            self._quiet.start()

    def _collect(self) -> None:
        if self._is_due and (gc.get_count()[2] < _QUICK or not self._window.isVisible()):
            self._is_due = False
            gc.collect()
