"""The system's settings. These only look: a change is drafted, and the journal makes it once it is approved."""

from typing import Literal

from friday_desktop.desktop.system.switches import present_settings, switch_for
from friday_desktop.workspace.child import edits


def system_settings() -> dict[str, bool]:
    """The settings that set_system can change here, and whether each is on."""
    return present_settings()


def set_system(
    name: Literal["dark_mode", "do_not_disturb", "night_light", "large_text", "reduced_motion"], on: bool
) -> str:
    """Turn a setting of the desktop on or off. The user approves it, and can undo it."""
    if not isinstance(on, bool):
        raise ValueError("on must be true or false")
    switch = switch_for(str(name), on)
    edits.switch(switch)
    is_needed = switch.before != switch.after
    return f"{switch.label}: {switch.note}" if is_needed else f"{switch.label} is already {'on' if on else 'off'}."
