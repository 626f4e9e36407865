"""The one app that the user allowed: its windows, and what shows in them."""

import base64
import io
from functools import cached_property

from friday_desktop.desktop.driver.actions import Point, Surprise
from friday_desktop.desktop.driver.limits import refusal
from friday_desktop.desktop.driver.naming import windows_of
from friday_desktop.desktop.driver.waiting import until, until_idle
from friday_desktop.desktop.handlers import Handlers, usable, working
from friday_desktop.desktop.protocols import Accessibility, App, Box, Element, Window
from friday_desktop.errors import FridayError

_PICTURE_SIDE = 1280  # larger ones are shrunk by providers, and the model's coordinates are then off
_FOCUS_SECONDS = 2
QUIET_SECONDS = 0.05  # of an app doing nothing, after which it has dealt with an action


class Target:
    def __init__(self, handlers: Handlers, window: Window, *, needs_focus: bool) -> None:
        self._handlers, self._pid, self._last = handlers, window.pid, window.id
        self._app = window.app
        self._needs_focus = needs_focus  # what is done through the tree alone can't go astray without it
        self._windows = working(handlers.windows, "list windows")
        self._expected: set[str] = set()
        self.check(window, must_be_expected=False)

    @cached_property
    def tree(self) -> Accessibility | None:
        return usable(self._handlers.accessibility)

    @cached_property
    def _installed(self) -> list[App]:
        return launcher.apps() if (launcher := usable(self._handlers.launcher)) else []

    def expect(self, window: Window) -> bool:
        """Note that a window has been looked at or waited for. Returns whether that is new."""
        is_new = window.id not in self._expected
        self._expected.add(window.id)
        return is_new

    def check(self, window: Window, *, must_be_expected: bool) -> None:
        if reason := refusal(window):
            raise FridayError(reason)
        if must_be_expected and window.id not in self._expected:
            raise Surprise(f"the window {window.title!r} came up, and nothing had waited for it")

    def windows(self) -> list[Window]:
        """One process may serve several apps, as in an office suite, and only one of them was allowed."""
        own = [window for window in self._windows.all() if window.pid == self._pid]
        return [each for each in own if each.app == self._app or not windows_of("", self._installed, [each])]

    def front(self) -> Window:
        """Its window that has the keyboard. Raises Surprise if that has gone to another app."""
        # Between a dialog and the window behind it, nothing has the focus for a moment.
        if not (window := until(self._focused, 1)):
            raise Surprise("another window took the focus" if self.windows() else "the app has closed")
        self._last = window.id
        return window

    def bring_forward(self, window: Window | None = None) -> Window:
        """Focus this window, or else the one last worked in, or the dialog that has opened above it."""
        if not (windows := self.windows()):
            raise Surprise("the app has closed")
        if self._needs_focus and (window or not self._focused()):
            wanted = window or next((each for each in windows if each.id == self._last), windows[-1])
            self._focus(wanted)
            if not (top := (self.windows() or windows)[-1]).is_focused:
                self._focus(top)
        return self.front()

    def ready_for_keys(self) -> None:
        window = self.front()
        if any(box.shared_with(window.box) == window.box for box in self._windows.covering(window)):
            raise Surprise("another window covers the app")  # such as a lock screen, which takes keys without focus
        if self.front().id != window.id:
            raise Surprise("another of the app's windows came up")

    def ready_for_pointer(self, x: int, y: int, *, may_overhang: bool) -> None:
        """Only a menu hangs over the edge of its window."""
        window = self.front()
        if not (may_overhang or window.box.holds(x, y)) or not self._is_on_screen(x, y):
            raise Surprise("that lies outside the window or the screen")
        if any(box.holds(x, y) for box in self._windows.covering(window)):
            raise Surprise("another app's window covers that place")

    def settle(self, quiet_seconds: float) -> None:
        until_idle(self._pid, quiet_seconds)

    def read(self, window: Window) -> list[Element]:
        """Empty if the tree holds no more than the window itself."""
        elements = self.tree.read(window) if self.tree else []
        return elements if any(each.depth and each.role != "group" for each in elements) else []

    def picture(self, window: Window) -> tuple[str, tuple[int, int]]:
        """As a data URL, and its size. Other programs' windows above it are blacked out."""
        hidden = self._windows.covering(window)
        image = working(self._handlers.screen, "take a picture of a window").grab(window.box).convert("RGB")
        scale = image.width / window.box.width
        for box in {*hidden, *self._windows.covering(window)}:
            left, top = box.left - window.box.left, box.top - window.box.top
            left, top, right, bottom = (round(edge * scale) for edge in (left, top, left + box.width, top + box.height))
            image.paste(0, (left, top, right, bottom))
        size = _picture_size(window.box)
        image.resize(size).save(file := io.BytesIO(), "PNG", compress_level=3)
        return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}", size

    def on_screen(self, point: Point) -> tuple[int, int]:
        box = self.front().box
        scale = box.width / _picture_size(box)[0]
        return box.left + round(point[0] * scale), box.top + round(point[1] * scale)

    def middle(self) -> Point:
        width, height = _picture_size(self.front().box)
        return width / 2, height / 2

    def _focus(self, window: Window) -> None:
        """The window manager may give the focus to the window's dialog instead."""
        before = self._focused()
        self._windows.focus(window)
        until(lambda: (now := self._focused()) and (now.id == window.id or now != before), _FOCUS_SECONDS)

    def _focused(self) -> Window | None:
        windows = self.windows()
        focused = [each for each in windows if each.is_focused]
        return next(reversed(focused if focused or self._needs_focus else windows), None)

    def _is_on_screen(self, x: int, y: int) -> bool:
        screens = self._windows.screens()
        return not screens or any(screen.holds(x, y) for screen in screens)


def _picture_size(box: Box) -> tuple[int, int]:
    scale = min(1, _PICTURE_SIDE / max(box.width, box.height))
    return max(1, round(box.width * scale)), max(1, round(box.height * scale))
