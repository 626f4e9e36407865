"""Shortcuts in the user's Start menu and Startup folder, written by the shell's own IShellLink."""

import ctypes
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

from friday_desktop.desktop.launcher.entry import Entry
from friday_desktop.paths import resource

assert sys.platform == "win32"

_PROGRAMS, _STARTUP, _CREATE = 0x02, 0x07, 0x8000  # CSIDL values
_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
# The places of methods in their interfaces' tables.
_QUERY, _RELEASE, _SAVE, _SET_FOLDER, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 0, 2, 6, 9, 11, 17, 20


class Shortcut(Entry):
    def _write(self) -> None:
        with _shell_link() as (link, file):
            _call(link, _SET_PATH, self.command[0])
            _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(self.command[1:]))
            _call(link, _SET_FOLDER, str(Path.home()))
            _call(link, _SET_ICON, str(resource("icon.ico")), 0)
            _call(file, _SAVE, str(self.path), 1)


def menu(command: list[str]) -> Entry:
    return Shortcut(_folder(_PROGRAMS) / "Friday.lnk", command)


def login(command: list[str]) -> Entry:
    return Shortcut(_folder(_STARTUP) / "Friday.lnk", command)


def _folder(which: int) -> Path:
    found = ctypes.create_unicode_buffer(260)
    ctypes.oledll.shell32.SHGetFolderPathW(None, which | _CREATE, None, 0, found)
    return Path(found.value)


@contextmanager
def _shell_link() -> Iterator[tuple[ctypes.c_void_p, ctypes.c_void_p]]:
    """A new shortcut, and its interface for saving."""
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    is_started_here = ctypes.windll.ole32.CoInitialize(None) >= 0  # else the thread has COM in its other mode
    try:
        ctypes.oledll.ole32.CoCreateInstance(_SHELL_LINK, None, 1, _I_SHELL_LINK, ctypes.byref(link))
        _call(link, _QUERY, _I_PERSIST_FILE, ctypes.byref(file))
        yield link, file
    finally:
        for interface in filter(None, (file, link)):
            _call(interface, _RELEASE)
        if is_started_here:
            ctypes.windll.ole32.CoUninitialize()


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """A failure raises OSError."""
    method = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(arguments))(place, "method")
    method(interface, *arguments)
