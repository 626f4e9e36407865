"""Friday's tray app on the test desktop, worked from outside."""

import os
import time
from contextlib import ExitStack, suppress
from typing import Self

import psutil

from benchmarks.window import ENTER, HOTKEY, focused, press, stalls, started, timed
from friday_desktop.paths import data_folder
from tests.support.desktop import Desktop


def megabytes(process: psutil.Process) -> float:
    """Resident, in the process and all that it has started."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += each.memory_info().rss
    return total / 1e6


class Tray:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop, self._x, self._stack = desktop, desktop.x, ExitStack()

    def __enter__(self) -> Self:
        times: dict[str, list[float]] = {"tray icon": [], "ready for the hotkey": []}
        self._process = self._stack.enter_context(started(self._x, times))
        self.milliseconds_to_icon = times["tray icon"][0]
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def settled_megabytes(self) -> float:
        time.sleep(1)
        return megabytes(self._process)

    def open(self) -> float:
        milliseconds = timed(lambda: press(self._x, HOTKEY), lambda: focused(self._x))
        time.sleep(2)  # as long as typing a request takes
        return milliseconds

    def ask(self, request: str) -> float:
        """From Enter until the task is on record, which comes last, and the window has then answered a ping."""
        self._desktop.press("ctrl+n")
        self._desktop.type(request)
        time.sleep(0.5)
        before = _transcripts()
        milliseconds = timed(lambda: press(self._x, ENTER), lambda: _transcripts() - before)
        return milliseconds + sum(stalls(self._x, 0.003))


def _transcripts() -> set[str]:
    return {name for name in os.listdir(data_folder() / "transcripts") if name.endswith(".json")}
