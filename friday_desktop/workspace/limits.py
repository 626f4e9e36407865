"""Ends a step before it uses up the computer's processes or memory.

The kernel's own limits can't do this alone: root is exempt from the one on processes, the one on memory counts address
space that Java and Chromium only reserve, and an app that a step opens would inherit both.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from friday_desktop.text import size

PROCESSES = max(250, 8 * (os.cpu_count() or 1))
THREADS = max(1000, 64 * (os.cpu_count() or 1))  # in a sandbox, processes included
SPARE_BYTES, SPARE_SHARE = 1_000_000_000, 0.05  # of the computer's memory, whichever is less
MODEST_BYTES = 500_000_000  # a step that holds less isn't to blame
_CROWD = 50
_INTERVAL, _SEARCH_SECONDS, _LINGERING_SECONDS = 0.02, 1, 10

# Starts a sandbox's shell. If memory runs out between two looks, the kernel is to end the step and nothing else.
# The option for processes is -u in bash and -p in dash.
PRELUDE = f"{{ echo 1000 >/proc/self/oom_score_adj; ulimit -u {THREADS} || ulimit -p {THREADS}; }} 2>&-; "


def shared_memory_bytes() -> int:
    """The size of a sandbox's /dev/shm, whose files are memory that no process is seen to hold."""
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 4


def hint(error: str) -> str:
    """Explain an error that a limit of the kernel's may have caused."""
    if "No space left on device" in error:
        return ". The disk, or /dev/shm, is full: free some space, or write less."
    if any(sign in error for sign in ("MemoryError", "status 137", "signal 9")):
        return ". It may have run out of memory: work on a part of the data at a time."
    if "can't start new thread" in error or "Resource temporarily unavailable" in error:
        return ". It may have started too many threads or processes: run fewer at a time."
    return ""


class Watch:
    """Watches the process that leads a session, from a thread, so that a busy event loop doesn't delay it."""

    def __init__(self, leader: int, kill: Callable[[], None]) -> None:
        self._leader, self._kill = leader, kill
        self._ended, self._lingers = threading.Event(), False
        self._tasks, self._searched = _tasks(), time.monotonic()
        self.excess = ""  # why the step was killed
        threading.Thread(target=self._watch, name="limits", daemon=True).start()

    def end(self, *, left_processes: bool) -> None:
        """What a step left in the background may be an app, or a loop of forks that has only just begun."""
        self._lingers = left_processes
        self._ended.set()

    def _watch(self) -> None:
        while not self._ended.wait(_INTERVAL):
            if excess := self._too_many() or self._too_large():
                self.excess = excess
                self._kill()
                return
        deadline = time.monotonic() + _LINGERING_SECONDS * self._lingers
        while time.monotonic() < deadline and self._signal(""):
            if self._too_many():
                self._signal("SIGKILL")
            time.sleep(_INTERVAL)

    def _too_many(self) -> str:
        """A loop of forks would outrun any count, so the step is paused as soon as the computer's tasks multiply."""
        if (tasks := _tasks()) > self._tasks + _CROWD:
            self._tasks, number = tasks, 0
            self._signal("SIGSTOP")
            try:
                if (number := len(self._session())) > _CROWD:
                    self._give_way()
            finally:
                if number <= PROCESSES:
                    self._signal("SIGCONT")
        elif time.monotonic() > self._searched + _SEARCH_SECONDS:
            self._tasks, number, self._searched = tasks, len(self._members()), time.monotonic()
        else:
            return ""
        if number <= PROCESSES:
            return ""
        return f"The step started over {PROCESSES:,} processes, so it was ended. Run fewer at a time."

    def _too_large(self) -> str:
        total, available = _memory()
        if available >= min(SPARE_BYTES, total * SPARE_SHARE):
            return ""
        import psutil

        held = 0
        for pid in self._members():
            with suppress(psutil.Error):
                usage = psutil.Process(pid).memory_info()
                held += usage.rss - getattr(usage, "shared", 0)  # mapped files can be read again
        if held <= MODEST_BYTES:
            self._ended.wait(4 * _INTERVAL)  # the computer may stay this full, and such a look takes a while
            return ""
        return (
            f"The step held {size(held)} of memory and the computer had {size(available)} left, so it was ended."
            " Work on a part of the data at a time, or close other programs."
        )

    def _members(self) -> set[int]:
        """With those that have begun sessions of their own."""
        import psutil

        members = {self._leader, *self._session()}
        with suppress(psutil.Error):
            members.update(child.pid for child in psutil.Process(self._leader).children(recursive=True))
        return members

    def _session(self) -> list[int]:
        """It holds the orphans too."""
        import psutil

        found = []
        if sys.platform != "win32":
            for pid in psutil.pids():
                with suppress(OSError):
                    found += [pid] * (os.getsid(pid) == self._leader)
        return found

    def _give_way(self) -> None:
        """Give a crowd the lowest priority, or it would starve this thread and the window."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PGRP, self._leader, 19)

    def _signal(self, name: str) -> bool:
        """Whether the step's process group still exists. With no name, that is only found out."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._leader, getattr(signal, name, 0))
                return True
        return False


# Linux is asked directly, which spares most steps the import of psutil.


def _tasks() -> int:
    """How many processes the computer has, and on Linux threads too."""
    if sys.platform == "linux":
        with open("/proc/loadavg", "rb") as file:
            return int(file.read().split()[3].partition(b"/")[2])
    import psutil

    return len(psutil.pids())


def _memory() -> tuple[int, int]:
    """The total, and what is available."""
    if sys.platform == "linux":
        with open("/proc/meminfo", "rb") as file:
            words = file.read().split()
        return 1024 * int(words[1]), 1024 * int(words[words.index(b"MemAvailable:") + 1])
    import psutil

    return (memory := psutil.virtual_memory()).total, memory.available
