"""What needs no look inside a window: opening, listing and arranging."""

import os
from typing import Any, get_args
from urllib.parse import urlsplit

from friday_desktop.desktop.driver.limits import refusal
from friday_desktop.desktop.driver.naming import apps_called, unknown, windows_of
from friday_desktop.desktop.driver.waiting import until, until_idle
from friday_desktop.desktop.handlers import Handlers, fitting, working
from friday_desktop.desktop.protocols import App, Box, Window, WindowState
from friday_desktop.errors import FridayError
from friday_desktop.text import short_path

_STARTING_SECONDS, _OPENING_SECONDS, _MOVING_SECONDS = 45, 10, 2
# The left, top, width and height of each place, in halves of a screen.
_PLACES = {"left": (0, 0, 1, 2), "right": (1, 0, 1, 2), "top": (0, 0, 2, 1), "bottom": (0, 1, 2, 1)}
_STATES: dict[str, WindowState] = {state: state for state in get_args(WindowState)}


class Errands:
    def __init__(self, handlers: Handlers) -> None:
        self._handlers = handlers

    def list_windows(self) -> list[dict[str, Any]]:
        return [{"app": each.app, "title": each.title, "is_focused": each.is_focused} for each in self._all()]

    def open(self, name: str, target: str = "") -> Window:
        """The app's front window. It is started if it has none, or if there is a file or an address to open."""
        if target and len(urlsplit(target).scheme) < 2 and not os.path.exists(target):
            raise FridayError(f"{short_path(target)} doesn't exist, so it can't be opened.")
        apps = self._apps(name, target)
        before = windows_of(name, apps, self._all())
        if before and not target:
            return before[-1]
        if not apps:
            raise unknown(name, self._installed())
        app = next((each for each in apps if windows_of("", [each], before)), apps[0])
        seen = {(each.id, each.title) for each in self._all()}
        working(self._handlers.launcher, "start apps").launch(app, target)

        def fresh() -> list[Window]:
            return [each for each in windows_of(name, [app], self._all()) if (each.id, each.title) not in seen]

        # What was open already may only be raised, with nothing new to see.
        if not (windows := until(fresh, _OPENING_SECONDS if before else _STARTING_SECONDS) or before):
            raise FridayError(f"{app.name} was started, but showed no window in {_STARTING_SECONDS} s.")
        until_idle(windows[-1].pid, 0.3)
        return next((each for each in self._all() if each.id == windows[-1].id), windows[-1])

    def arrange(self, name: str, position: str, screen: int) -> str:
        windows = working(self._handlers.windows, "arrange windows")
        if position not in (known := [*_PLACES, *_STATES, "front", "closed"]):
            raise FridayError(f"position must be one of {', '.join(known)}.")
        if not (found := windows_of(name, apps_called(name, self._installed()), self._all())):
            raise FridayError(f"“{name}” has no window open.")
        window, screens = found[-1], windows.screens()
        if screen not in range(len(screens) + 1):
            raise FridayError(f"There is no screen {screen}: this computer has {len(screens)}.")
        if position == "closed":
            return self._close(window)
        if position != "minimized":
            windows.focus(window)
        here = next((each for each in screens if each.holds(*window.box.centre)), next(iter(screens), window.box))
        area = screens[screen - 1] if screen else here
        if position in _PLACES:
            windows.place(window, _part_of(area, *_PLACES[position]))
        elif area != here:
            size = min(window.box.width, area.width), min(window.box.height, area.height)
            windows.place(window, Box(area.left, area.top, *size))
        if position in _STATES:
            windows.place(window, _STATES[position])
        until(lambda: window not in self._all(), _MOVING_SECONDS if position != "front" else 0)
        until_idle(window.pid, 0.1)
        box = next((each.box for each in self._all() if each.id == window.id), window.box)
        return f"{window.title}: {position}, {box.width}x{box.height} at {box.left},{box.top}"

    def _close(self, window: Window) -> str:
        if reason := refusal(window):
            raise FridayError(reason)
        working(self._handlers.windows, "close windows").close(window)
        is_gone = until(lambda: all(each.id != window.id for each in self._all()), _MOVING_SECONDS)
        return f"{window.title}: " + ("closed" if is_gone else "still open, and may be asking whether to save")

    def _apps(self, name: str, target: str) -> list[App]:
        if name:
            return apps_called(name, self._installed())
        if not (app := target and working(self._handlers.launcher, "start apps").default_for(target)):
            raise FridayError("No app is set to open that. Name one.")
        return [app]

    def _installed(self) -> list[App]:
        return launcher.apps() if (launcher := fitting(self._handlers.launcher)) else []

    def _all(self) -> list[Window]:
        return working(self._handlers.windows, "list windows").all()


def _part_of(area: Box, left: int, top: int, width: int, height: int) -> Box:
    across, down = area.width // 2, area.height // 2
    return Box(area.left + left * across, area.top + top * down, width * across, height * down)
