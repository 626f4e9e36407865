"""macOS, through System Events."""

from functools import partial

from friday_desktop.desktop.programs import text_of
from friday_desktop.desktop.system.knobs import Knob, Panel, between

_CONSENT_SECONDS = 120  # the first time, macOS asks whether Friday may control System Events


def panel() -> Panel:
    def set_dark(value: str) -> None:
        _appearance(f"set dark mode to {value == 'true'}")

    return Panel(
        {"dark_mode": [Knob(partial(_appearance, "get dark mode"), set_dark, between("true", "false"))]},
        {"do_not_disturb": "Choose Focus in Control Center, or have Friday run a shortcut that uses Set Focus."},
    )


def _appearance(command: str) -> str:
    script = f'tell application "System Events" to tell appearance preferences to {command}'
    return text_of("osascript", "-e", script, seconds=_CONSENT_SECONDS)
