"""What kind of desktop session this is."""

import os
import sys


def is_wayland() -> bool:
    """Goes by the session, because under Xwayland X11 calls succeed and then miss most windows."""
    is_declared = os.environ.get("XDG_SESSION_TYPE") == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
    return sys.platform not in ("win32", "darwin") and is_declared


def desktop_names() -> set[str]:
    """In lower case, such as {"ubuntu", "gnome"}."""
    return set(os.environ.get("XDG_CURRENT_DESKTOP", "").lower().split(":")) - {""}


def is_wlroots() -> bool:
    """Sway, Hyprland and their like, which let programs take pictures. GNOME and Plasma don't."""
    return is_wayland() and desktop_names().isdisjoint({"gnome", "kde", "x-cinnamon", "cosmic", "pantheon"})


def is_sway() -> bool:
    return is_wayland() and bool(os.environ.get("SWAYSOCK"))
