"""A small app bundle in the user's Applications folder, and a launch agent."""

import os
import plistlib
import shlex
import shutil
from pathlib import Path

from friday_desktop.desktop.launcher.entry import APP_ID, Entry
from friday_desktop.errors import FridayError
from friday_desktop.language import tr
from friday_desktop.paths import resource

_BUNDLE_ID = APP_ID.replace("_", "-")  # Apple allows no underscore


class Bundle(Entry):
    def is_on(self) -> bool:
        """Another maker's app may have the same name."""
        info = self.path / "Contents" / "Info.plist"
        return info.is_file() and _BUNDLE_ID.encode() in info.read_bytes()

    def _write(self) -> None:
        from PIL import Image

        if self.path.exists() and not self.is_on():
            raise FridayError(tr("{place} is another app. Rename it, and try again.", place=self.path))
        contents = self.path / "Contents"
        contents.mkdir(parents=True, exist_ok=True)
        info = {
            "CFBundleIdentifier": _BUNDLE_ID,
            "CFBundleName": "Friday",
            "CFBundlePackageType": "APPL",
            "CFBundleExecutable": "friday",
            "CFBundleIconFile": "friday.icns",
            "LSUIElement": True,
        }
        (contents / "Info.plist").write_bytes(plistlib.dumps(info))
        for folder in ("MacOS", "Resources"):
            (contents / folder).mkdir(exist_ok=True)
        script = contents / "MacOS" / "friday"
        # It ends at once, so that opening the bundle again runs it again, and so shows the window.
        script.write_bytes(os.fsencode(f"#!/bin/sh\n{shlex.join(self.command)} &\n"))
        script.chmod(0o755)
        with Image.open(resource("icon.png")) as icon:
            icon.save(contents / "Resources" / "friday.icns")

    def _remove(self) -> None:
        if self.is_on():
            shutil.rmtree(self.path)


class LaunchAgent(Entry):
    def _write(self) -> None:
        agent = {
            "Label": _BUNDLE_ID,
            "ProgramArguments": self.command,
            "RunAtLoad": True,
            "LimitLoadToSessionType": "Aqua",
            "ProcessType": "Interactive",  # or its processor time and disk use are throttled
            "AbandonProcessGroup": True,  # the apps that Friday opened outlive it
        }
        self.path.write_bytes(plistlib.dumps(agent))


def menu(command: list[str]) -> Entry:
    return Bundle(Path.home() / "Applications" / "Friday.app", command)


def login(command: list[str]) -> Entry:
    return LaunchAgent(Path.home() / "Library" / "LaunchAgents" / f"{_BUNDLE_ID}.plist", command)
