"""Notices the mouse and the keyboard through pynput. No character is ever looked at."""

import sys
from collections.abc import Callable

from friday_desktop.desktop.chords import STOPPING
from friday_desktop.desktop.x11.connection import is_x11


class PynputWatch:
    def fits(self) -> bool:
        return sys.platform in ("win32", "darwin") or is_x11()

    def missing(self) -> str:
        return ""

    def start(self, moved: Callable[[int, int], None], pressed: Callable[[str], None]) -> None:
        from pynput import keyboard, mouse

        def on_key(key: object) -> None:
            name = getattr(key, "name", "").partition("_")[0].replace("cmd", "super")
            pressed(name if name in STOPPING else "")

        pointer = mouse.Listener(
            on_move=lambda x, y: moved(int(x), int(y)),
            on_click=lambda _x, _y, _button, is_down: pressed("pointer") if is_down else None,
            on_scroll=lambda _x, _y, _right, _down: pressed("pointer"),
        )
        for listener in (pointer, keyboard.Listener(on_press=on_key)):
            listener.start()
            listener.wait()
