"""Windows on Windows, in physical pixels."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from ctypes import byref, c_void_p, create_unicode_buffer, sizeof, wintypes
from pathlib import PureWindowsPath

from friday_desktop.desktop.protocols import BANNER_TITLE, Box, Window, WindowState
from friday_desktop.desktop.win32 import dwmapi, kernel32, user32

_SHOW = {"maximized": 3, "minimized": 6, "normal": 9}
_GW_HWNDNEXT, _GWL_EXSTYLE, _WS_EX_TRANSPARENT, _WS_EX_TOOLWINDOW = 2, -20, 0x20, 0x80
_DWMWA_EXTENDED_FRAME_BOUNDS, _DWMWA_CLOAKED = 9, 14
_PER_MONITOR_AWARE_V2, _MONITOR_DEFAULTTONEAREST, _QUERY_LIMITED_INFORMATION = -4, 2, 0x1000
_WM_CLOSE, _SWP_NOZORDER_NOACTIVATE = 0x10, 0x14


class Win32Windows:
    def fits(self) -> bool:
        return sys.platform == "win32"

    def missing(self) -> str:
        return ""

    def all(self) -> list[Window]:
        focused, windows = user32.GetForegroundWindow(), []
        for handle in _from_the_top():
            if (title := _title(handle)) and not user32.GetWindowLongW(handle, _GWL_EXSTYLE) & _WS_EX_TOOLWINDOW:
                pid = _pid(handle)
                windows.append(Window(str(handle), title, _program(pid), pid, _box(handle), handle == focused))
        return windows[::-1]

    def covering(self, window: Window) -> list[Box]:
        boxes: list[Box] = []
        for handle in _from_the_top():
            if str(handle) == window.id:
                return boxes
            is_overlay = user32.GetWindowLongW(handle, _GWL_EXSTYLE) & _WS_EX_TRANSPARENT
            if _pid(handle) != window.pid and not is_overlay:
                boxes.append(_box(handle))
        return [window.box]

    def screens(self) -> list[Box]:
        from mss import MSS

        _use_physical_pixels()
        with MSS() as camera:
            return sorted(_work_area(each["left"], each["top"]) for each in camera.monitors[1:])

    def focus(self, window: Window) -> None:
        if user32.IsIconic(handle := int(window.id)):
            user32.ShowWindow(handle, _SHOW["normal"])
        user32.mouse_event(0, 0, 0, 0, None)  # only the source of the last input may give the focus away
        user32.SetForegroundWindow(handle)

    def place(self, window: Window, where: Box | WindowState) -> None:
        user32.ShowWindow(int(window.id), _SHOW["normal" if isinstance(where, Box) else where])
        if isinstance(where, Box):
            user32.SetWindowPos(int(window.id), None, *where, _SWP_NOZORDER_NOACTIVATE)

    def close(self, window: Window) -> None:
        user32.PostMessageW(int(window.id), _WM_CLOSE, None, None)


def _use_physical_pixels() -> None:
    """The first call in a process decides, and pyautogui's own would be wrong on a second screen."""
    with suppress(AttributeError):  # before Windows 10
        user32.SetProcessDpiAwarenessContext(c_void_p(_PER_MONITOR_AWARE_V2))


def _from_the_top() -> Iterator[int]:
    """A cloaked window is on another virtual desktop, or a suspended app's."""
    _use_physical_pixels()
    handle, seen = user32.GetTopWindow(None), set()
    while handle and handle not in seen:  # the order may change meanwhile
        seen.add(handle)
        if user32.IsWindowVisible(handle):
            dwmapi.DwmGetWindowAttribute(handle, _DWMWA_CLOAKED, byref(cloaked := wintypes.DWORD()), sizeof(cloaked))
            if not cloaked.value and _title(handle) != BANNER_TITLE:
                yield handle
        handle = user32.GetWindow(handle, _GW_HWNDNEXT)


def _title(handle: int) -> str:
    user32.GetWindowTextW(handle, title := create_unicode_buffer(512), len(title))
    return title.value


def _pid(handle: int) -> int:
    user32.GetWindowThreadProcessId(handle, byref(pid := wintypes.DWORD()))
    return pid.value


def _program(pid: int) -> str:
    process, path = kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid), create_unicode_buffer(1024)
    kernel32.QueryFullProcessImageNameW(process, 0, path, byref(wintypes.DWORD(len(path))))
    kernel32.CloseHandle(process)
    return PureWindowsPath(path.value).stem


def _box(handle: int) -> Box:
    """With its title bar and menu, but not the invisible border, through which other windows show."""
    if dwmapi.DwmGetWindowAttribute(handle, _DWMWA_EXTENDED_FRAME_BOUNDS, byref(rect := wintypes.RECT()), sizeof(rect)):
        user32.GetWindowRect(handle, byref(rect))
    return Box(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)


def _work_area(x: int, y: int) -> Box:
    details = (wintypes.LONG * 10)(40)  # MONITORINFO: its size, the whole screen, the work area, and flags
    user32.GetMonitorInfoW(user32.MonitorFromPoint(wintypes.POINT(x, y), _MONITOR_DEFAULTTONEAREST), details)
    left, top, right, bottom = details[5:9]
    return Box(left, top, right - left, bottom - top)
