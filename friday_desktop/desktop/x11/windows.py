"""Windows on X11, through the window manager's EWMH hints."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from friday_desktop.desktop.protocols import BANNER_TITLE, Box, Window, WindowState
from friday_desktop.desktop.x11.connection import OnX11, pid_of
from friday_desktop.language import marked

_FURNITURE = ("_NET_WM_WINDOW_TYPE_DOCK", "_NET_WM_WINDOW_TYPE_DESKTOP", "_NET_WM_WINDOW_TYPE_SPLASH")
_MAXIMIZED = ("_NET_WM_STATE_MAXIMIZED_VERT", "_NET_WM_STATE_MAXIMIZED_HORZ")
_FOR_THE_USER = 2  # a request from this source passes focus stealing prevention
_NORTH_WEST, _WHOLE_GEOMETRY, _ICONIC = 1, 0xF00, 3


class X11Windows(OnX11):
    def missing(self) -> str:
        return super().missing() or (
            "" if self._numbers(self._root, "_NET_SUPPORTING_WM_CHECK") else marked("Start a window manager.")
        )

    def all(self) -> list[Window]:
        from Xlib.error import XError

        furniture, windows = {self._display.get_atom(name) for name in _FURNITURE}, []
        focused = {each.id for each in self._upward(self._display.get_input_focus().focus)}
        for number in self._numbers(self._root, "_NET_CLIENT_LIST_STACKING"):
            with suppress(XError):  # it has just closed
                window = self._resource(number)
                if furniture.isdisjoint(self._numbers(window, "_NET_WM_WINDOW_TYPE")):
                    app = (self._text(window, "WM_CLASS").strip("\0").split("\0"))[-1]
                    pid, box = self._pid(window), self._box(window)
                    windows.append(Window(str(number), self._title(window), app, pid, box, number in focused))
        return windows

    def covering(self, window: Window) -> list[Box]:
        from Xlib import X
        from Xlib.error import XError

        frames = {self._frame(each.id): each.pid for each in self.all()}
        stack, own, boxes = self._root.query_tree().children, self._frame(window.id), []
        is_above = False
        for each in stack:
            with suppress(XError):
                if is_above and (attributes := each.get_attributes()).map_state == X.IsViewable:
                    is_drawn = attributes.win_class == X.InputOutput and self._title(each) != BANNER_TITLE
                    if is_drawn and (frames.get(each.id) or self._pid(each)) != window.pid:
                        boxes.append(self._box(each))
            is_above |= each.id == own
        return boxes

    def screens(self) -> list[Box]:
        whole = self._box(self._root)
        usable = Box(*(self._numbers(self._root, "_NET_WORKAREA")[:4] or whole))
        monitors = self._root.xrandr_get_monitors().monitors if self._display.has_extension("RANDR") else []
        boxes = sorted(Box(each.x, each.y, each.width_in_pixels, each.height_in_pixels) for each in monitors)
        return [box.shared_with(usable) or box for box in boxes or [whole]]

    def focus(self, window: Window) -> None:
        self._request(window, "_NET_ACTIVE_WINDOW", _FOR_THE_USER)

    def place(self, window: Window, where: Box | WindowState) -> None:
        if where == "minimized":
            self._request(window, "WM_CHANGE_STATE", _ICONIC)
            return
        states = map(self._display.get_atom, _MAXIMIZED)
        self._request(window, "_NET_WM_STATE", int(where == "maximized"), *states, _FOR_THE_USER)
        if isinstance(where, Box):
            left, right, top, bottom = self._numbers(self._resource(window.id), "_NET_FRAME_EXTENTS") or [0] * 4
            size = where.width - left - right, where.height - top - bottom
            flags = _NORTH_WEST | _WHOLE_GEOMETRY | _FOR_THE_USER << 12
            self._request(window, "_NET_MOVERESIZE_WINDOW", flags, where.left, where.top, *size)

    def close(self, window: Window) -> None:
        self._request(window, "_NET_CLOSE_WINDOW", 0, _FOR_THE_USER)

    def _request(self, window: Window, kind: str, *values: int) -> None:
        from Xlib import X
        from Xlib.protocol.event import ClientMessage

        data = 32, [*values, 0, 0, 0, 0][:5]
        message = ClientMessage(window=int(window.id), client_type=self._display.get_atom(kind), data=data)
        self._root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    def _resource(self, number: int | str) -> Any:
        return self._display.create_resource_object("window", int(number))

    def _upward(self, window: Any) -> Iterator[Any]:
        """A window and those that it lies in, short of the root."""
        from Xlib.error import XError

        with suppress(XError):
            while not isinstance(window, int) and window.id != self._root.id:
                yield window
                window = window.query_tree().parent

    def _frame(self, number: str) -> int:
        return int([0, *(each.id for each in self._upward(self._resource(number)))][-1])

    def _pid(self, window: Any) -> int:
        return pid_of(self._display, window.id) or (self._numbers(window, "_NET_WM_PID") or [0])[0]

    def _title(self, window: Any) -> str:
        return self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME")

    def _box(self, window: Any) -> Box:
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return Box(corner.x, corner.y, size.width, size.height)

    def _numbers(self, window: Any, name: str) -> list[int]:
        found = window.get_full_property(self._display.get_atom(name), 0)
        return list(found.value) if found else []

    def _text(self, window: Any, name: str) -> str:
        found = window.get_full_property(self._display.get_atom(name), 0)
        return bytes(found.value).decode(errors="replace") if found and found.format == 8 else ""
