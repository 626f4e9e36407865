"""The hotkey on Windows. RegisterHotKey keeps the keys from the app beneath, and lets Friday take the focus."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from ctypes import byref, wintypes

from friday_desktop.desktop.keys import Combination
from friday_desktop.desktop.win32 import user32
from friday_desktop.errors import UsageError
from friday_desktop.language import tr

_MODIFIERS = {"Alt": 1, "Ctrl": 2, "Shift": 4, "Super": 8}
_NAMED = {"Space": 0x20, "Enter": 0x0D, **{f"F{number}": 0x6F + number for number in range(1, 21)}}
_MOD_NOREPEAT, _WM_QUIT, _WM_HOTKEY = 0x4000, 0x12, 0x312


class WindowsHandler:
    def fits(self) -> bool:
        return sys.platform == "win32"

    async def grab(self, keys: Combination, pressed: Callable[[], None]) -> Callable[[], None]:
        loop = asyncio.get_running_loop()
        is_taken: Future[bool] = Future()
        arguments = keys, is_taken, lambda: loop.call_soon_threadsafe(pressed)
        (thread := threading.Thread(target=_listen, args=arguments, daemon=True)).start()

        def release() -> None:
            user32.PostThreadMessageW(thread.ident, _WM_QUIT, 0, 0)
            thread.join(1)  # so that the same keys can be taken again at once

        if not await asyncio.wrap_future(is_taken):
            raise UsageError(
                tr("Windows or another app already uses {keys}. Choose another hotkey in Settings.", keys=keys)
            )
        return release


def _listen(keys: Combination, is_taken: Future[bool], pressed: Callable[[], object]) -> None:
    """A hotkey belongs to the thread that registered it."""
    message = wintypes.MSG()
    user32.PeekMessageW(byref(message), None, 0, 0, 0)  # gives the thread its queue
    modifiers = sum(_MODIFIERS[name] for name in keys.modifiers) | _MOD_NOREPEAT
    is_taken.set_result(bool(user32.RegisterHotKey(None, 1, modifiers, _NAMED.get(keys.key) or ord(keys.key))))
    if is_taken.result():
        while user32.GetMessageW(byref(message), None, 0, 0) > 0:
            if message.message == _WM_HOTKEY:
                pressed()
        user32.UnregisterHotKey(None, 1)
