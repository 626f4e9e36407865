"""`friday launcher` and `friday autostart`."""

from argparse import Namespace

from friday_desktop.desktop.launcher import Entry, launchers
from friday_desktop.text import short_path


def launcher(options: Namespace) -> None:
    menu = launchers().menu
    if menu.is_from_package() and options.state != "on":
        print("Friday is in your menu of apps. Its package put it there, and removing the package takes it away.")
    else:
        _turn(menu, options.state, "Friday is in your menu of apps", "Friday isn't in your menu of apps")


def autostart(options: Namespace) -> None:
    _turn(launchers().login, options.state, "Friday starts at login", "Friday doesn't start at login")


def _turn(entry: Entry, state: str | None, on: str, off: str) -> None:
    if state:
        entry.turn(state == "on")
    place = f" ({short_path(str(entry.path))})" if entry.path.exists() else ""
    print(f"{on}{place}." if entry.is_on() else f"{off}.")
