"""Keys that are pressed together, as in "ctrl+shift+s"."""

MODIFIERS = ("ctrl", "alt", "shift", "super")
STOPPING = ("ctrl", "alt", "super", "esc")  # the hotkey and Ctrl+C begin with one of these
# Each named key, and its X keysym.
NAMED = {
    "ctrl": "Control_L",
    "alt": "Alt_L",
    "shift": "Shift_L",
    "super": "Super_L",
    "enter": "Return",
    "tab": "Tab",
    "space": "space",
    "esc": "Escape",
    "backspace": "BackSpace",
    "delete": "Delete",
    "insert": "Insert",
    "home": "Home",
    "end": "End",
    "page_up": "Prior",
    "page_down": "Next",
    "left": "Left",
    "right": "Right",
    "up": "Up",
    "down": "Down",
    "menu": "Menu",
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
}
_SYNONYMS = {
    "control": "ctrl",
    "option": "alt",
    **dict.fromkeys(("cmd", "command", "meta", "win"), "super"),
    "return": "enter",
    "escape": "esc",
    "del": "delete",
    **dict.fromkeys(("pageup", "pgup"), "page_up"),
    **dict.fromkeys(("pagedown", "pgdn"), "page_down"),
    "plus": "+",
    "minus": "-",
}


def parse_chord(text: str) -> tuple[str, ...]:
    """The modifiers in their usual order, and then the key. Raises ValueError for a key that doesn't exist."""
    spelled = text.lower().removesuffix("+") + "plus" if text.endswith("+") else text.lower()
    *held, key = [_SYNONYMS.get(name, name) for name in spelled.split("+")]
    if not set(held) <= set(MODIFIERS) or not (key in NAMED or (len(key) == 1 and key.isprintable())):
        raise ValueError(f"{text!r} is not a key. Use a character or one of {', '.join(NAMED)}, joined by +")
    return (*(name for name in MODIFIERS if name in held), key)
