"""Finds files that another program is writing. Once such a file is replaced, what it writes next would be lost."""

import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress

from friday_desktop.errors import FridayError
from friday_desktop.language import tr
from friday_desktop.paths import covering
from friday_desktop.text import printable, short_path, some
from friday_desktop.workspace.nodes import mount_types


class InUse(FridayError):
    def __init__(self, paths: list[str]) -> None:
        names, programs = some([short_path(path) for path in paths]), _programs(paths) or tr("another program")
        self.cause = tr("{names} is open in {programs}", names=names, programs=programs)
        super().__init__(
            tr("{cause}, whose later work would be lost. Close it there, then try again.", cause=self.cause)
        )


def require_unused(paths: Iterable[str]) -> None:
    if busy := [path for path in paths if _is_open_for_writing(path)]:
        raise InUse(busy)


def _is_open_for_writing(path: str) -> bool:
    """The kernel refuses a read lease on such a file. Windows refuses the rename itself."""
    if sys.platform != "linux":
        return False
    import fcntl

    with suppress(OSError), open(path, "rb", buffering=0) as file:
        fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # ignored, whereas the default would end Friday
        try:
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except BlockingIOError:
            return not _is_remote(path)
    return False


def _is_remote(path: str) -> bool:
    """A network file system refuses every lease that its server hasn't granted."""
    mounts = mount_types()
    return mounts.get(covering(os.path.dirname(path), mounts), "").startswith(("nfs", "cifs", "smb"))


def _programs(paths: list[str]) -> str:
    import psutil

    processes = [each.info for each in psutil.process_iter(["name", "open_files"])]
    names = {each["name"] for each in processes if any(file.path in paths for file in each["open_files"] or ())}
    return printable(some(sorted(names)))
