"""The mouse through pyautogui, and keys through pynput, which types any character on Windows and macOS."""

import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from friday_desktop.desktop.chords import MODIFIERS
from friday_desktop.desktop.protocols import Button

_PER_NOTCH = 120 if sys.platform == "win32" else 1


class Pointer:
    _held: Button | None = None

    @cached_property
    def _mouse(self) -> Any:
        sys.modules.setdefault("mouseinfo", type(sys)("mouseinfo"))  # it would end the process where Tk is missing
        import pyautogui

        pyautogui.PAUSE = 0
        pyautogui.FAILSAFE = False  # any move of the user's stops Friday, not only one into a corner
        return pyautogui

    def move(self, x: int, y: int) -> None:
        if self._held and sys.platform == "darwin":  # there a move with a button down is an event of its own
            self._mouse.dragTo(x, y, button=self._held, mouseDownUp=False)
        else:
            self._mouse.moveTo(x, y)

    def button(self, button: Button, *, is_down: bool) -> None:
        self._held = button if is_down else None
        (self._mouse.mouseDown if is_down else self._mouse.mouseUp)(button=button)

    def scroll(self, right: int, down: int) -> None:
        if down:
            self._mouse.scroll(-down * _PER_NOTCH)
        if right:
            self._mouse.hscroll(right * _PER_NOTCH)


class PortableInput(Pointer):
    def fits(self) -> bool:
        return sys.platform in ("win32", "darwin")

    def missing(self) -> str:
        return ""

    @cached_property
    def _keyboard(self) -> Any:
        from pynput.keyboard import Controller

        return Controller()

    def press(self, keys: Sequence[str]) -> None:
        with self._keyboard.pressed(*map(_key, keys)):
            pass

    def write(self, text: str) -> bool:
        if any(ord(character) > 0xFFFF for character in text):  # pynput sends one UTF-16 unit a key
            return False
        self._keyboard.type(text)
        return True

    def release_all(self) -> None:
        for name in MODIFIERS:
            self._keyboard.release(_key(name))
        # Letting go of the right button opens a menu on Windows, even if it wasn't down. Only the left one drags.
        for button in {self._held, "left"} - {None}:
            self._mouse.mouseUp(button=button)
        self._held = None


def _key(name: str) -> Any:
    from pynput.keyboard import Key

    return name if len(name) == 1 else Key["cmd" if name == "super" else name]
