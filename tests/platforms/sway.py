"""Headless sway. It refuses to run as root, so for root it and its apps run as nobody."""

import json
import os
import pwd
import subprocess
import tempfile
from pathlib import Path

from tests.support.desktop import running, until

CONFIG = "xwayland disable\noutput * resolution 1000x700\nswaybg_command -\ndefault_border pixel 2\n"


class Sway:
    def __init__(self, stack, **backend):
        self._stack = stack
        self.folder = folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sway-", dir="/tmp")))
        (folder / "config").write_text(CONFIG)
        self._user = {}
        if os.getuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        self.variables = {"XDG_RUNTIME_DIR": str(folder), "XDG_SESSION_TYPE": "wayland", "XDG_CURRENT_DESKTOP": "sway"}
        backend = backend or {"WLR_BACKENDS": "headless"}
        self.start("sway", "-c", "config", WLR_RENDERER="pixman", WLR_LIBINPUT_NO_DEVICES="1", **backend)
        self.variables["SWAYSOCK"] = str(until(lambda: next(folder.glob("sway-ipc.*"), None)))
        self.variables["WAYLAND_DISPLAY"] = str(until(lambda: next(folder.glob("wayland-?"), None)))
        self.start("wtype", "-s", "600000", "x")  # a keyboard that stays plugged in, as on a real computer
        until(lambda: any(device["type"] == "keyboard" for device in self.tell("-t", "get_inputs")))

    def start(self, *command, **variables):
        variables |= {"PATH": "/usr/bin:/bin", "HOME": str(self.folder), "LANG": "C.UTF-8"} | self.variables
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return self._stack.enter_context(running(command, env=variables, cwd=self.folder, **self._user, **quiet))

    def tell(self, *words):
        return json.loads(subprocess.check_output(["swaymsg", "-r", "-s", self.variables["SWAYSOCK"], *words]))
