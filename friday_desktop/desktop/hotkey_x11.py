"""The hotkey on X11: a grab, so that the keys never reach the app beneath."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from friday_desktop.desktop.keys import Combination
from friday_desktop.errors import UsageError
from friday_desktop.language import tr

_MASKS = {"Shift": 1, "Ctrl": 4, "Alt": 8, "Super": 64}
_CAPS_LOCK, _NUM_LOCK = 2, 16
# Where the letters are on a US keyboard, for layouts that have no Latin letters.
_US_KEYCODES = {
    letter: code
    for first, row in ((24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM"))
    for code, letter in enumerate(row, first)
}


class X11Handler:
    def fits(self) -> bool:
        return sys.platform not in ("win32", "darwin") and bool(os.environ.get("DISPLAY"))

    async def grab(self, keys: Combination, pressed: Callable[[], None]) -> Callable[[], None]:
        grab = await asyncio.to_thread(_Grab, keys, pressed)
        grab.listen()
        return grab.release


class _Grab:
    def __init__(self, keys: Combination, pressed: Callable[[], None]) -> None:
        from Xlib import display, error

        self._keys, self._pressed = keys, pressed
        self._keycode = self._released_at = 0
        try:
            self._display = display.Display()
        except (error.DisplayError, error.XauthError, OSError) as problem:
            raise UsageError(
                tr("The hotkey needs the X server ({problem}). Bind a key to: friday toggle", problem=problem)
            ) from problem
        if refusal := self._take():
            self._display.close()
            raise UsageError(tr("{refusal} Choose another hotkey in Settings.", refusal=refusal))

    def listen(self) -> None:
        self._loop, self._descriptor = asyncio.get_running_loop(), self._display.fileno()
        self._loop.add_reader(self._descriptor, self._read)
        self._read()  # events may have come with the grab's reply

    def release(self) -> None:
        from Xlib import X, error

        self._loop.remove_reader(self._descriptor)
        with suppress(error.ConnectionClosedError):
            self._display.screen().root.ungrab_key(X.AnyKey, X.AnyModifier)
            self._display.sync()
            self._display.close()

    def _take(self) -> str:
        """Grab the key wherever the layout now has it. Returns why it can't be had, if so."""
        from Xlib import XK, X, error

        key = self._keys.key
        keycode = self._display.keysym_to_keycode(XK.string_to_keysym(self._keys.keysym)) or _US_KEYCODES.get(key)
        if not keycode:
            return tr("This keyboard has no {key} key.", key=key)
        if keycode == self._keycode:
            return ""
        self._keycode, root = keycode, self._display.screen().root
        clash: Any = error.CatchError(error.BadAccess)
        modifiers = sum(_MASKS[name] for name in self._keys.modifiers)
        root.ungrab_key(X.AnyKey, X.AnyModifier)
        for locks in (0, _CAPS_LOCK, _NUM_LOCK, _CAPS_LOCK | _NUM_LOCK):
            root.grab_key(keycode, modifiers | locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=clash)
        self._display.sync()
        return tr("Another app already uses {keys}.", keys=self._keys) if clash.get_error() else ""

    def _read(self) -> None:
        from Xlib import X, error

        try:
            while self._display.pending_events():
                event = self._display.next_event()
                if event.type == X.MappingNotify:
                    self._display.refresh_keyboard_mapping(event)
                    self._take()
                elif event.type == X.KeyRelease:
                    self._released_at = event.time
                # A key that is held down repeats as a release and a press with the same time.
                elif event.type == X.KeyPress and event.detail == self._keycode and event.time != self._released_at:
                    self._pressed()
        except error.ConnectionClosedError:
            self._loop.remove_reader(self._descriptor)
