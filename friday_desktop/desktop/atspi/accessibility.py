"""Accessibility on Linux, under X11 and Wayland alike."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from friday_desktop.desktop.protocols import Box, Element, Window
from friday_desktop.desktop.session import is_wayland
from friday_desktop.errors import FridayError
from friday_desktop.language import marked

if TYPE_CHECKING:
    from friday_desktop.desktop.atspi.bus import Bus
    from friday_desktop.desktop.atspi.tree import Walk

T = TypeVar("T")
_PATIENCE_SECONDS = 15


class Atspi:
    _walk: "Walk"  # of the window last read

    def fits(self) -> bool:
        return sys.platform == "linux"

    def missing(self) -> str:
        try:
            _ = self.bus
        except (OSError, ValueError, FridayError):
            return marked("There is no accessibility bus, so apps are seen only in pictures. Install at-spi2-core.")
        return ""

    def read(self, window: Window) -> list[Element]:
        return self.run(self._read(window))

    def refreshed(self, element: Element) -> Element:
        return self.run(self._walk.one(element.handle, element.depth))

    def options(self, element: Element) -> list[Element]:
        return self.run(self._walk.read([element.handle], needed=0))[1:]

    def cell(self, table: Element, row: int, column: int) -> Element | None:
        from friday_desktop.desktop.atspi.tables import cell_at

        node = self.run(cell_at(self.bus, table.handle, row, column))
        return self.run(self._walk.one(node, table.depth + 1)) if node else None

    def press(self, element: Element) -> bool:
        return bool(self.run(self.bus.ask(element.handle, "Action.DoAction", "i", 0)))

    def set_text(self, element: Element, text: str) -> bool:
        return bool(self.run(self.bus.ask(element.handle, "EditableText.SetTextContents", "s", text)))

    def focus(self, element: Element) -> bool:
        from friday_desktop.desktop.atspi.bus import Node

        # Text would go to the cells that are selected, wherever the focus is.
        if element.role == "cell" and (table := self.run(self.bus.get(element.handle, "Accessible.Parent"))):
            self.run(self.bus.ask(Node(*table), "Selection.ClearSelection"))
        return bool(self.run(self.bus.ask(element.handle, "Component.GrabFocus")))

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        return asyncio.new_event_loop()

    @cached_property
    def bus(self) -> "Bus":
        from friday_desktop.desktop.atspi.bus import Bus

        return self.run(Bus.open())

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        try:
            return self._loop.run_until_complete(asyncio.wait_for(work, _PATIENCE_SECONDS))
        except TimeoutError:
            raise FridayError("The app isn't answering. Try again once it does.") from None

    async def _read(self, window: Window) -> list[Element]:
        from friday_desktop.desktop.atspi.tree import ACTIVE, SHOWING, Walk

        bus, frames, popups = self.bus, [], []
        for app in [app for app, pid in await bus.apps() if pid and pid == window.pid]:
            await bus.ask(app, "Accessible.GetAttributes")  # Chromium takes this as the sign to describe its pages
            for node in await bus.children(app):
                if (states := await bus.states(node)) & SHOWING:
                    name = await bus.get(node, "Accessible.Name") or ""
                    if await bus.ask(node, "Accessible.GetRoleName") in ("window", "menu", "popup menu"):
                        popups.append(node)
                    else:
                        frames.append(((name == window.title, bool(states & ACTIVE) == window.is_focused), node))
        if not frames:
            return []
        frame = max(frames)[1]
        reported = Box(*await bus.ask(frame, "Component.GetExtents", "u", 0) or window.box)
        self._walk = Walk(bus, _placing(reported, window.box))
        return await self._walk.read([frame, *popups])


def _placing(reported: Box, real: Box) -> Callable[[Box], Box]:
    """At 2x, GTK reports half of everything. On Wayland no app knows where its window is."""
    scale = max(1, round(real.width / max(1, reported.width)))
    left, top = (real.left, real.top) if is_wayland() else (0, 0)
    return lambda box: Box(left + box.left * scale, top + box.top * scale, box.width * scale, box.height * scale)
