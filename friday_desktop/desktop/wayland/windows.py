"""Windows on a Wayland desktop that lists none: each app tells of its own, over the accessibility bus.

No app knows where its window is, so these can be read and worked by element, but not pictured, clicked or moved.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, starmap
from typing import TYPE_CHECKING

from friday_desktop.desktop.atspi.accessibility import Atspi
from friday_desktop.desktop.protocols import BANNER_TITLE, Box, Window, WindowState
from friday_desktop.desktop.session import is_wayland
from friday_desktop.errors import UsageError
from friday_desktop.language import marked

if TYPE_CHECKING:
    from friday_desktop.desktop.atspi.bus import Node

_APP_SECONDS = 2  # so that one that hangs is merely left out


class AtspiWindows:
    def __init__(self, accessibility: Atspi) -> None:
        self._accessibility = accessibility

    def fits(self) -> bool:
        return is_wayland()

    def missing(self) -> str:
        return self._accessibility.missing() and marked("There is no accessibility bus. Install at-spi2-core.")

    def all(self) -> list[Window]:
        bus = self._accessibility.bus

        async def of_every_app() -> Iterable[Window]:
            return chain.from_iterable(await asyncio.gather(*starmap(self._windows_of, await bus.apps())))

        return sorted(self._accessibility.run(of_every_app()), key=lambda window: window.is_focused)

    def covering(self, window: Window) -> list[Box]:
        return [window.box]

    def screens(self) -> list[Box]:
        raise _not_here("arrange windows")

    def focus(self, window: Window) -> None:
        if not window.is_focused:
            raise _not_here("bring a window to the front")

    def place(self, window: Window, where: Box | WindowState) -> None:
        raise _not_here("arrange windows")

    def close(self, window: Window) -> None:
        raise _not_here("close a window, except through its own menu")

    async def _windows_of(self, app: "Node", pid: int) -> list[Window]:
        from friday_desktop.desktop.atspi.tree import ACTIVE, SHOWING

        bus, windows = self._accessibility.bus, []
        with suppress(TimeoutError):
            async with asyncio.timeout(_APP_SECONDS):
                name = await bus.get(app, "Accessible.Name") or ""
                for node in await bus.children(app):
                    states, title = await bus.states(node), await bus.get(node, "Accessible.Name")
                    extents = await bus.ask(node, "Component.GetExtents", "u", 1)
                    if pid and title and title != BANNER_TITLE and extents and states & SHOWING:
                        box = Box(0, 0, *extents[2:])
                        windows.append(Window("".join(node), title, name, pid, box, bool(states & ACTIVE)))
        return windows


def _not_here(deed: str) -> UsageError:
    return UsageError(f"This Wayland desktop doesn't let Friday {deed}. Do that yourself, then ask again.")
