"""Building many widgets without holding up the window."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

BUDGET = 0.008  # seconds at a stretch; laying out and painting what was built takes as long again


def gradually(owner: QObject, work: Iterator[object]) -> None:
    """Do the first pieces of `work` now, and the rest between events, for as long as `owner` lives."""
    deadline = time.perf_counter() + BUDGET
    for _ in work:
        if time.perf_counter() > deadline:
            QTimer.singleShot(1, owner, lambda: gradually(owner, work))
            return
