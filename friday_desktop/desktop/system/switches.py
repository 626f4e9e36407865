"""A switch is one change of one setting, with the exact values on both sides, so that it can be taken back."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from friday_desktop.desktop.session import desktop_names
from friday_desktop.desktop.system.knobs import Knob, Panel
from friday_desktop.errors import FridayError
from friday_desktop.language import marked, tr, translated

_GNOME_SHELLS = {"gnome", "unity", "budgie"}
_LABELS = {
    "dark_mode": marked("Dark mode"),
    "do_not_disturb": marked("Do not disturb"),
    "night_light": marked("Night light"),
    "large_text": marked("Large text"),
    "reduced_motion": marked("Reduced motion"),
}


class Switch(NamedTuple):
    desktop: str  # a module beside this one
    name: str
    on: bool
    before: Sequence[str]  # a value for each knob
    after: Sequence[str]

    @property
    def label(self) -> str:
        return _label(self.name)

    @property
    def note(self) -> str:
        return tr("off → on") if self.on else tr("on → off")

    def reversed(self) -> "Switch":
        return self._replace(on=not self.on, before=self.after, after=self.before)

    def is_disturbed(self) -> bool:
        """Whether someone has given it a value that is on neither side, which making the switch would lose."""
        return any(knob.read() not in sides for knob, *sides in self._moving())

    def make(self) -> None:
        """It can be repeated, and leaves alone a value that someone else has set."""
        for knob, before, after in self._moving():
            if knob.read() == before:
                knob.write(after)
                if knob.read() != after:  # with no session to store it in, gsettings still reports success
                    raise FridayError(
                        tr("{label} didn't take the new value. Try again from the desktop's session.", label=self.label)
                    )

    def _moving(self) -> list[tuple[Knob, str, str]]:
        knobs = _panel(self.desktop).settings[self.name]
        return [each for each in zip(knobs, self.before, self.after, strict=True) if each[1] != each[2]]


def switch_for(name: str, on: bool) -> Switch:
    """What it would take to have a setting on or off. Nothing is changed."""
    desktop, panel = _here()
    if name not in panel.settings:
        advice = panel.by_hand.get(name, f"It can set: {', '.join(panel.settings)}.")
        raise FridayError(f"Friday has no way to set {_label(name).lower()} on this desktop. {advice}")
    knobs = panel.settings[name]
    try:
        before = [knob.read() for knob in knobs]
    except FridayError as error:
        raise FridayError(f"{_label(name)} can't be read here, so set it in the system's settings. {error}") from error
    if knobs[0].turned(before[0], on) == before[0]:
        return Switch(desktop, name, on, before, before)
    return Switch(desktop, name, on, before, [k.turned(value, on) for k, value in zip(knobs, before, strict=True)])


def present_settings() -> dict[str, bool]:
    """Those that this desktop has, and whether each is on."""
    found = {}
    for name, (knob, *_) in _here()[1].settings.items():
        with suppress(FridayError):
            found[name] = knob.turned(value := knob.read(), True) == value
    return found


def _here() -> tuple[str, Panel]:
    names = desktop_names()
    desktop = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "kde" if "kde" in names else "gnome")
    panel = _panel(desktop)
    if desktop == "gnome" and names and not names & _GNOME_SHELLS:  # elsewhere, apps still read this one
        panel = Panel({"dark_mode": panel.settings["dark_mode"]})
    return desktop, panel


def _panel(desktop: str) -> Panel:
    panel: Panel = import_module(f"{__package__}.{desktop}").panel()
    return panel


def _label(name: str) -> str:
    return translated(_LABELS.get(name, name.replace("_", " ").capitalize()))
