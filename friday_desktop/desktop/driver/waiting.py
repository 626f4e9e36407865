"""Waiting for a state."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psutil

T = TypeVar("T")
_POLL_SECONDS, _SAMPLE_SECONDS, _MOST_BUSY_SECONDS = 0.05, 0.01, 2


def until(condition: Callable[[], T | None], seconds: float) -> T | None:
    """The first true result, or None if there is none in time."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            return None
        time.sleep(_POLL_SECONDS)
    return result


def until_idle(pid: int, quiet_seconds: float) -> None:
    """Until a program and its helpers have had next to nothing to do for a moment."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        family = [process, *process.children(recursive=True)]
        deadline, busy_at, used = time.monotonic() + _MOST_BUSY_SECONDS, time.monotonic(), _work_of(family)
        while time.monotonic() < min(deadline, busy_at + quiet_seconds):
            time.sleep(_SAMPLE_SECONDS)
            if (now := _work_of(family)) is None or now != used:
                busy_at, used = time.monotonic(), now


def _work_of(family: list[psutil.Process]) -> float | None:
    """The processor time used so far, or None while one is at work or waiting for its turn."""
    total = 0.0
    for member in family:
        with suppress(psutil.Error):
            if sys.platform == "linux" and member.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                return None
            total += sum(member.cpu_times()[:2])
    return total
