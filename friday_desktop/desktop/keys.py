"""Key combinations, as the settings spell them."""

import string
from dataclasses import dataclass
from typing import Self

from friday_desktop.errors import UsageError
from friday_desktop.language import tr

MODIFIERS = ("Ctrl", "Alt", "Shift", "Super")
_FUNCTION_KEYS = tuple(f"F{number}" for number in range(1, 21))
_KEYS = ("Space", "Enter", *string.ascii_uppercase, *string.digits, *_FUNCTION_KEYS)
_SYNONYMS = {"Control": "Ctrl", "Option": "Alt", "Meta": "Super", "Win": "Super", "Cmd": "Super", "Return": "Enter"}


@dataclass(frozen=True, slots=True)
class Combination:
    modifiers: tuple[str, ...]
    key: str

    @classmethod
    def parse(cls, text: str) -> Self:
        names = [name.strip().capitalize() for name in text.split("+")]
        *held, key = [_SYNONYMS.get(name, name) for name in names]
        if key not in _KEYS or not set(held) <= set(MODIFIERS):
            raise UsageError(
                tr(
                    "{text!r} can't be the hotkey. Use Ctrl, Alt, Shift or Super with A-Z, 0-9, F1-F20, Space or "
                    "Enter.",
                    text=text,
                )
            )
        if set(held) <= {"Shift"} and key not in _FUNCTION_KEYS:
            raise UsageError(tr("{text!r} is needed for typing. Add Ctrl, Alt or Super.", text=text))
        return cls(tuple(name for name in MODIFIERS if name in held), key)

    @property
    def keysym(self) -> str:
        """The key's name on X11 and Wayland."""
        return {"Space": "space", "Enter": "Return"}.get(self.key, self.key.lower() if len(self.key) == 1 else self.key)

    def __str__(self) -> str:
        return "+".join((*self.modifiers, self.key))
