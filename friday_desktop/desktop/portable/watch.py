"""Notices the mouse and the keyboard through pynput. Which key it was is never looked at."""

import sys
from collections.abc import Callable

from friday_desktop.desktop.x11.connection import is_x11


class PynputWatch:
    def fits(self) -> bool:
        return sys.platform in ("win32", "darwin") or is_x11()

    def missing(self) -> str:
        return ""

    def start(self, moved: Callable[[int, int], None], pressed: Callable[[], None]) -> None:
        from pynput import keyboard, mouse

        pointer = mouse.Listener(on_move=lambda x, y: moved(int(x), int(y)))
        for listener in (pointer, keyboard.Listener(on_press=lambda _key: pressed())):
            listener.start()
            listener.wait()
