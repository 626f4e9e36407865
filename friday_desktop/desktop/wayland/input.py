"""Keys through wtype, which brings its own keymap and so is exact in any layout, and the mouse through sway."""

from collections.abc import Sequence

from friday_desktop.desktop.chords import NAMED
from friday_desktop.desktop.programs import output_of, to_install
from friday_desktop.desktop.protocols import Button
from friday_desktop.desktop.session import is_sway
from friday_desktop.desktop.wayland.sway import swaymsg

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_UP, _DOWN, _LEFT, _RIGHT = 4, 5, 6, 7
_CHARACTERS_A_SECOND = 100  # at the least


class WlrootsInput:
    def fits(self) -> bool:
        """wtype works more widely, but only sway tells which window would get the keys."""
        return is_sway()

    def missing(self) -> str:
        return to_install({"wtype": "wtype"})

    def move(self, x: int, y: int) -> None:
        _cursor(f"set {x} {y}")

    def button(self, button: Button, *, is_down: bool) -> None:
        _cursor(f"{'press' if is_down else 'release'} button{_BUTTONS[button]}")

    def scroll(self, right: int, down: int) -> None:
        notches = [_DOWN if down > 0 else _UP] * abs(down) + [_RIGHT if right > 0 else _LEFT] * abs(right)
        if notches:
            _cursor(*(f"press button{notch}" for notch in notches))

    def press(self, keys: Sequence[str]) -> None:
        *held, key = keys
        modifiers = ["logo" if name == "super" else name for name in held]
        down, up = ([word for name in modifiers for word in (option, name)] for option in ("-M", "-m"))
        # GTK 3 overlooks a keymap's last key when it looks for a shortcut, so a key that does nothing is put there.
        output_of("wtype", *down, "-k", NAMED.get(key) or f"U{ord(key):04X}", *up, "-p", "VoidSymbol")

    def write(self, text: str) -> bool:
        # On standard input, because other users can read a command line. wtype decodes it by the locale.
        seconds = 15 + len(text) / _CHARACTERS_A_SECOND
        output_of("env", "LC_ALL=C.UTF-8", "wtype", "-", stdin=text.encode(), seconds=seconds)
        return True

    def release_all(self) -> None:
        """wtype's keyboard ends with it, so only a drag can be left over."""
        self.button("left", is_down=False)


def _cursor(*commands: str) -> None:
    swaymsg("--", "; ".join(f"seat - cursor {command}" for command in commands))
