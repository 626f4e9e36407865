"""GNOME and its relatives, through gsettings."""

import os
import re
from functools import partial

from platformdirs import site_data_dir, user_data_dir

from friday_desktop.desktop.programs import text_of
from friday_desktop.desktop.system.knobs import Knob, Panel, Turn, between

_INTERFACE = "org.gnome.desktop.interface"


def panel() -> Panel:
    return Panel(
        {
            "dark_mode": [
                _key(_INTERFACE, "color-scheme", between("'prefer-dark'", "'default'")),
                _key(_INTERFACE, "gtk-theme", _sibling_theme),
            ],
            "do_not_disturb": [_key("org.gnome.desktop.notifications", "show-banners", between("false", "true"))],
            "night_light": [
                _key("org.gnome.settings-daemon.plugins.color", "night-light-enabled", between("true", "false"))
            ],
            "large_text": [_key(_INTERFACE, "text-scaling-factor", between("1.25", "1.0", lambda x: float(x) > 1))],
            "reduced_motion": [_key(_INTERFACE, "enable-animations", between("false", "true"))],
        }
    )


def _key(schema: str, key: str, turned: Turn) -> Knob:
    return Knob(
        partial(text_of, "gsettings", "get", schema, key), partial(text_of, "gsettings", "set", schema, key), turned
    )


def _sibling_theme(value: str, dark: bool) -> str:
    """GTK 3 apps ignore the colour scheme, and follow a theme such as Yaru-dark where one is installed."""
    theme = value.strip("'")
    light = re.sub("-[Dd]ark$", "", theme)
    if dark == (light != theme):
        return value
    shared = [user_data_dir("themes"), *site_data_dir("themes", multipath=True).split(os.pathsep)]
    for name in [f"{light}-dark", f"{light}-Dark"] if dark else [light]:
        is_installed = any(os.path.isdir(f"{folder}/{name}") for folder in (os.path.expanduser("~/.themes"), *shared))
        if is_installed or name == "Adwaita":  # which is built into GTK
            return f"'{name}'"
    return value
