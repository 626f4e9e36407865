"""The global hotkey, through the first handler that fits this desktop."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from friday_desktop.desktop.hotkey_pynput import PynputHandler
from friday_desktop.desktop.hotkey_wayland import WaylandHandler
from friday_desktop.desktop.hotkey_windows import WindowsHandler
from friday_desktop.desktop.hotkey_x11 import X11Handler
from friday_desktop.desktop.keys import Combination
from friday_desktop.errors import UsageError
from friday_desktop.language import tr

Release = Callable[[], None]


class Handler(Protocol):
    def fits(self) -> bool:
        """Whether this is the handler for the current desktop."""

    async def grab(self, keys: Combination, pressed: Callable[[], None]) -> Release:
        """Call `pressed` on the event loop at each press, or raise a UsageError that says what is missing."""


class Hotkey:
    def __init__(self, pressed: Callable[[], None], handlers: Sequence[Handler] = ()) -> None:
        self._pressed = pressed
        self._wayland = WaylandHandler()
        self._handlers = handlers or (self._wayland, X11Handler(), WindowsHandler(), PynputHandler())
        self._held: tuple[Combination, Release] | None = None
        self._changing = asyncio.Lock()

    async def bind(self, text: str) -> None:
        """Listen for these keys. If they can't be had, the earlier ones go on working."""
        keys = Combination.parse(text)
        handler = next((handler for handler in self._handlers if handler.fits()), None)
        if handler is None:
            raise UsageError(tr("This desktop offers no global hotkey. Bind a key to the command: friday toggle"))
        async with self._changing:
            if self._held and self._wayland.has_refused(self._held[0]):  # in a dialog that outlasted the binding
                self.release()
            if self._held is None or self._held[0] != keys:
                release = await handler.grab(keys, self._pressed)
                self.release()
                self._held = keys, release

    def release(self) -> None:
        if self._held:
            self._held[1]()
            self._held = None
