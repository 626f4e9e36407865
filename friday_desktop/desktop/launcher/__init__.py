"""Friday's place in the system's menu of apps, and among those that start at login.

On every system each is a file of the user's own. That file is the only record, so Friday agrees with the system's own
settings about it. Every call touches the disk.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from friday_desktop.desktop.launcher.entry import APP_ID, Entry
from friday_desktop.paths import PACKAGE

__all__ = ["APP_ID", "Entry", "Launchers", "launchers"]


@dataclass(frozen=True, slots=True)
class Launchers:
    menu: Entry
    login: Entry


def launchers() -> Launchers:
    if sys.platform == "win32":
        from friday_desktop.desktop.launcher.windows import login, menu
    elif sys.platform == "darwin":
        from friday_desktop.desktop.launcher.macos import login, menu
    else:
        from friday_desktop.desktop.launcher.linux import login, menu
    return Launchers(menu([*command(), "show"]), login([*command(), "start"]))


def command() -> list[str]:
    """What starts this very Friday, whatever the PATH and the current folder."""
    if sys.platform == "win32":
        return [str(Path(sys.executable).with_name("pythonw.exe")), "-P", "-m", "friday_desktop"]  # with no console
    checkout = PACKAGE.parent
    if Path(sys.prefix).resolve() == checkout / ".venv" and (checkout / "run").is_file():
        return [str(checkout / "run")]  # which installs what a `git pull` has made necessary
    return [sys.executable, "-P", "-m", "friday_desktop"]
