"""A private desktop with an empty home, and the apps on it."""

import asyncio
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.driving.site import Site
from friday_desktop.desktop.driver.link import driver
from tests.support.desktop import Desktop

_REPOSITORY = Path(__file__).resolve().parents[2]
_OF_THE_DESKTOP = ("XDG_", "DBUS_", "WAYLAND_", "AT_SPI_")
# Chromium stays on loopback.
_FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
_FLAGS += " --disable-sync --password-store=basic --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'"
_NO_TIPS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item></oor:items>"""


class Stage:
    def __init__(self, desktop: Desktop, home: Path, site: Site) -> None:
        self.desktop, self.home, self.site = desktop, home, site

    def friday(self, *arguments: str) -> list[dict[str, Any]]:
        """The events of a command whose cards are all approved."""
        command = [sys.executable, "-P", "-m", "friday_desktop", *arguments, "--json", "--approve", "all"]
        done = subprocess.run(command, cwd=self.home, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=False)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def use(self, app: str, *actions: dict[str, Any], target: str = "") -> str:
        """Set an app up, or just read it."""

        async def work() -> str:
            async with driver() as link:
                await link.ask("begin", app=app, target=target)
                if surprise := (await link.ask("act", actions=actions))["surprise"]:
                    raise RuntimeError(f"{app} couldn't be set up: {surprise}")
                return str((await link.ask("look", pictures="never"))["text"])

        return asyncio.run(work())


@contextmanager
def stage(folder: Path, port: int = 0) -> Iterator[Stage]:
    """The home is made afresh in `folder`, and Friday's data there stays. The apps end with their X server."""
    home, data = folder / "home", folder / "data"
    shutil.rmtree(home, ignore_errors=True)
    with ExitStack() as stack:
        desktop = Desktop(stack, "1600x1000x24")
        desktop.start_accessibility()
        _wrap_chromium(home, desktop.folder)
        (profile := home / ".config/libreoffice/4/user").mkdir(parents=True)
        (profile / "registrymodifications.xcu").write_text(_NO_TIPS)
        variables = {name: value for name, value in os.environ.items() if not name.startswith(_OF_THE_DESKTOP)}
        variables |= desktop.variables | {"HOME": str(home), "FRIDAY_HOME": str(data), "FRIDAY_LOCAL_SERVERS": ""}
        variables |= {"PYTHONPATH": str(_REPOSITORY), "SAL_USE_VCLPLUGIN": "gtk3", "GSETTINGS_BACKEND": "keyfile"}
        variables["PATH"] = f"{desktop.folder}{os.pathsep}{variables['PATH']}"
        stack.enter_context(patch.dict(os.environ, variables, clear=True))
        yield Stage(desktop, home, stack.enter_context(Site(port)))


def _wrap_chromium(home: Path, folder: Path) -> None:
    flags = _FLAGS + (" --no-sandbox" if os.geteuid() == 0 else "")
    program = shlex.quote(shutil.which("chromium") or "chromium")
    (wrapper := folder / "chromium").write_text(f'#!/bin/sh\nexec {program} {flags} "$@"\n')
    wrapper.chmod(0o755)
    (entries := home / ".local/share/applications").mkdir(parents=True)
    entry = f"Name=Chromium Web Browser\nGenericName=Web Browser\nExec={wrapper} %U\nMimeType=x-scheme-handler/http;"
    (entries / "chromium.desktop").write_text(f"[Desktop Entry]\nType=Application\n{entry}\n")
