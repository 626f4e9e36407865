"""Desktop entries, as freedesktop.org specifies them."""

import os
import re
from pathlib import Path

from platformdirs import site_data_dir, user_config_path, user_data_path

from friday_desktop.desktop.launcher.entry import APP_ID, Entry
from friday_desktop.paths import resource

FILE = f"{APP_ID}.desktop"
_SWITCHED_OFF = re.compile(rb"^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE)
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


class DesktopEntry(Entry):
    def is_on(self) -> bool:
        """A desktop's own settings switch an entry off by a line in it."""
        try:
            return not _SWITCHED_OFF.search(self.path.read_bytes())
        except OSError:
            return self.is_from_package()

    def _write(self) -> None:
        self.path.write_bytes(os.fsencode(text(self.command, str(resource("icon.svg")))))


class MenuEntry(DesktopEntry):
    def is_from_package(self) -> bool:
        shared = site_data_dir(multipath=True).split(os.pathsep)
        return not self.path.exists() and any(Path(folder, "applications", FILE).exists() for folder in shared)


def menu(command: list[str]) -> Entry:
    return MenuEntry(user_data_path() / "applications" / FILE, command)


def login(command: list[str]) -> Entry:
    return DesktopEntry(user_config_path() / "autostart" / FILE, command)


def text(command: list[str], icon: str) -> str:
    values = {
        "Type": "Application",
        "Name": "Friday",
        "GenericName": "Desktop assistant",
        "GenericName[zh_CN]": "桌面助手",
        "Comment": "Say what you want done, see what will change, and undo it",
        "Comment[zh_CN]": "说出要做的事，先查看改动，事后可撤销",
        "Icon": icon,
        "TryExec": command[0],  # once Friday is uninstalled, the desktop passes over the entry
        "Exec": " ".join(map(_quoted, command)),
        "Terminal": "false",
        "Categories": "Utility;",
        "Keywords": "assistant;agent;AI;automation;",
        "StartupWMClass": "Friday",
        "StartupNotify": "false",  # a second start only wakes the first, and a busy pointer would wait in vain
    }
    return "[Desktop Entry]\n" + "".join(f"{key}={value.translate(_ESCAPES)}\n" for key, value in values.items())


def _quoted(argument: str) -> str:
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
