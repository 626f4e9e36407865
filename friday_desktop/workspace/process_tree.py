"""A process and all that it starts, to be ended at one stroke: a process group, or on Windows a Job Object."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

if sys.platform == "win32":
    import psutil

    from friday_desktop.desktop.win32 import kernel32

    _CREATE_SUSPENDED, _SET_QUOTA_AND_TERMINATE = 0x4, 0x101
    CREATION_FLAGS = subprocess.CREATE_NO_WINDOW | _CREATE_SUSPENDED

    class ProcessTree:
        """The process was made suspended, so that it is in the job before it can start another."""

        def __init__(self, pid: int) -> None:
            self._process, self._job = psutil.Process(pid), kernel32.CreateJobObjectW(None, None)
            handle = kernel32.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid)
            kernel32.AssignProcessToJobObject(self._job, handle)
            kernel32.CloseHandle(handle)
            self._process.resume()

        def kill(self) -> None:
            kernel32.TerminateJobObject(self._job, 1)
            with suppress(psutil.Error):  # in case the job wouldn't take it
                self._process.kill()

        def let_go(self) -> None:
            """An app that a finished step opened lives on."""
            kernel32.CloseHandle(self._job)

else:
    CREATION_FLAGS = 0

    class ProcessTree:
        """The process leads a session of its own."""

        def __init__(self, pid: int) -> None:
            self._group = pid

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._group, signal.SIGKILL)

        def let_go(self) -> None:
            """A group needs no closing."""
