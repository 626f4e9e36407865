"""Driving on macOS, in points. Quartz lists the windows, and System Events moves them."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from friday_desktop.desktop.macos.permissions import lacks_accessibility, lacks_screen_recording
from friday_desktop.desktop.portable.input import PortableInput
from friday_desktop.desktop.portable.screen import MssScreen
from friday_desktop.desktop.programs import text_of
from friday_desktop.desktop.protocols import BANNER_TITLE, App, Box, Window, WindowState

_APP_FOLDERS = ("/Applications", "/System/Applications", "~/Applications")
_DOCK_LAYER = 20  # from here up, the system's own windows span the screen and are mostly clear
_CONSENT_SECONDS = 120
_ON_A_WINDOW = """on run {{pid, wanted}}
tell application "System Events" to tell (first process whose unix id is (pid as integer))
set chosen to window wanted
{command}
end tell
end run"""


class OnMac:
    def fits(self) -> bool:
        return sys.platform == "darwin"


class MacInput(OnMac, PortableInput):
    def missing(self) -> str:
        return lacks_accessibility()


class MacScreen(OnMac, MssScreen):
    def missing(self) -> str:
        return lacks_screen_recording()


class MacWindows(OnMac):
    def missing(self) -> str:
        return lacks_screen_recording() or lacks_accessibility()

    def all(self) -> list[Window]:
        listed = [each for each in _from_the_top() if each["kCGWindowLayer"] == 0]
        # NSWorkspace would answer from a cache, which only a run loop refreshes.
        front = _script('tell application "System Events" to get unix id of first process whose frontmost is true')
        focused = next((each for each in listed if str(each["kCGWindowOwnerPID"]) == front), None)
        return [_window(each, is_focused=each is focused) for each in reversed(listed)]

    def covering(self, window: Window) -> list[Box]:
        stack = [_window(each) for each in _from_the_top() if each["kCGWindowLayer"] < _DOCK_LAYER]
        ids = [each.id for each in stack]
        if window.id not in ids:
            return [window.box]
        return [each.box for each in stack[: ids.index(window.id)] if each.pid != window.pid]

    def screens(self) -> list[Box]:
        screens = import_module("AppKit").NSScreen.screens()
        top = screens[0].frame().size.height  # AppKit counts upward from the first screen's bottom
        areas = [screen.visibleFrame() for screen in screens]
        return sorted(Box(*map(int, (x, top - y - height, width, height))) for (x, y), (width, height) in areas)

    def focus(self, window: Window) -> None:
        _tell(window, 'set frontmost to true\nperform action "AXRaise" of chosen')

    def place(self, window: Window, where: Box | WindowState) -> None:
        if where == "maximized":
            screens = self.screens()
            where = next((screen for screen in screens if screen.holds(*window.box.centre)), screens[0])
        if isinstance(where, Box):
            _tell(window, "set position of chosen to {{{}, {}}}\nset size of chosen to {{{}, {}}}".format(*where))
        else:
            _tell(window, f'set value of attribute "AXMinimized" of chosen to {where == "minimized"}')

    def close(self, window: Window) -> None:
        _tell(window, 'click (first button of chosen whose subrole is "AXCloseButton")')


class MacLauncher(OnMac):
    def missing(self) -> str:
        return ""

    def apps(self) -> list[App]:
        folders = [Path(folder).expanduser() for folder in _APP_FOLDERS]
        return [_app(path) for folder in folders for depth in ("*.app", "*/*.app") for path in folder.glob(depth)]

    def default_for(self, target: str) -> App | None:
        kit = import_module("AppKit")
        address = kit.NSURL.fileURLWithPath_(target) if target.startswith("/") else kit.NSURL.URLWithString_(target)
        found = address and kit.NSWorkspace.sharedWorkspace().URLForApplicationToOpenURL_(address)
        return _app(Path(found.path())) if found else None

    def launch(self, app: App, target: str = "") -> None:
        text_of(*app.command, *filter(None, [target]))


def _app(bundle: Path) -> App:
    return App(bundle.stem, ["open", "-a", str(bundle)])


def _from_the_top() -> list[Any]:
    quartz = import_module("Quartz")
    options = quartz.kCGWindowListOptionOnScreenOnly | quartz.kCGWindowListExcludeDesktopElements
    listed = quartz.CGWindowListCopyWindowInfo(options, 0)
    return [each for each in listed if each["kCGWindowAlpha"] and each.get("kCGWindowName") != BANNER_TITLE]


def _window(details: Any, *, is_focused: bool = False) -> Window:
    box = Box(*(int(details["kCGWindowBounds"][side]) for side in ("X", "Y", "Width", "Height")))
    number, title, app = (str(details.get(f"kCGWindow{key}", "")) for key in ("Number", "Name", "OwnerName"))
    return Window(number, title, app, int(details["kCGWindowOwnerPID"]), box, is_focused)


def _tell(window: Window, command: str) -> None:
    """The title is an argument, so nothing in it is taken for code."""
    _script(_ON_A_WINDOW.format(command=command), str(window.pid), window.title)


def _script(code: str, *arguments: str) -> str:
    return text_of("osascript", "-e", code, *arguments, seconds=_CONSENT_SECONDS)
