"""Input on X11. Keys go by the layout as it is at that moment, which neither pyautogui nor pynput follows."""

from collections.abc import Sequence

from friday_desktop.desktop.chords import NAMED
from friday_desktop.desktop.portable.input import Pointer
from friday_desktop.desktop.x11.connection import OnX11

_SHIFT = 0xFFE1
_CAPS_LOCK, _OTHER_GROUP, _FIRST_BUTTON = 1 << 1, 3 << 13, 1 << 8
_UNICODE = 0x1000000

Layout = dict[int, Sequence[int]]  # each key's symbols


class X11Input(OnX11, Pointer):
    def __init__(self) -> None:
        self._borrowed: list[int] = []

    def press(self, keys: Sequence[str]) -> None:
        from Xlib import XK

        layout, codes = self._layout(), []
        for key in keys:
            symbol = XK.string_to_keysym(NAMED[key]) if key in NAMED else _symbol(key)
            codes += _keys_for(symbol, layout) or [self._borrow(symbol, layout)]
        self._strike([list(dict.fromkeys(codes))])

    def write(self, text: str) -> bool:
        layout = self._layout()
        chords = [_keys_for(_symbol(character), layout) for character in text]
        if not all(chords) or self._root.query_pointer().mask & (_CAPS_LOCK | _OTHER_GROUP):
            return False
        self._strike(chords)
        return True

    def release_all(self) -> None:
        from Xlib import X

        down, buttons = self._display.query_keymap(), self._root.query_pointer().mask
        for code in range(256):
            if down[code // 8] & 1 << code % 8:
                self._display.xtest_fake_input(X.KeyRelease, code)
        for button in range(3):
            if buttons & _FIRST_BUTTON << button:
                self._display.xtest_fake_input(X.ButtonRelease, button + 1)
        while self._borrowed:
            self._display.change_keyboard_mapping(self._borrowed.pop(), [(X.NoSymbol, X.NoSymbol)])
        self._display.sync()

    def _strike(self, chords: Sequence[Sequence[int]]) -> None:
        """Presses and releases leave in one write, so that even a kill can't come between them."""
        from Xlib import X

        for codes in chords:
            for code in codes:
                self._display.xtest_fake_input(X.KeyPress, code)
            for code in reversed(codes):
                self._display.xtest_fake_input(X.KeyRelease, code)
        self._display.sync()

    def _layout(self) -> Layout:
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        return dict(enumerate(self._display.get_keyboard_mapping(first, last - first + 1), first))

    def _borrow(self, symbol: int, layout: Layout) -> int:
        """Put a symbol that the layout lacks, such as the v of ctrl+v in Russian, on an unused key."""
        unused = [code for code, symbols in layout.items() if not any(symbols)]
        code = unused[-1] if unused or not self._borrowed else self._borrowed.pop(0)
        self._display.change_keyboard_mapping(code, [(symbol,)])
        self._display.sync()
        self._borrowed.append(code)
        return code


def _symbol(character: str) -> int:
    return ord(character) if ord(character) < 256 else _UNICODE + ord(character)


def _keys_for(symbol: int, layout: Layout) -> list[int]:
    """The key that gives a symbol, after Shift if it needs that. Empty if no key does."""
    for code, symbols in layout.items():
        if symbol in symbols[:2]:
            return [code] if symbols[0] == symbol else [*_keys_for(_SHIFT, layout), code]
    return []
