import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from jeepney import message_bus
from jeepney.io.blocking import open_dbus_connection

from tests.support.desktop import BUS, desktop, desktop_session, running, until

__all__ = ["desktop", "desktop_session"]


class Bus:
    """A session bus of the test's own, which starts nothing by itself."""

    def __init__(self, stack):
        self._stack = stack
        self.folder = folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bus-")))
        (folder / "bus.xml").write_text(BUS.format(folder=folder))
        command = ["dbus-daemon", f"--config-file={folder}/bus.xml", "--print-address"]
        daemon = stack.enter_context(running(command, stdout=subprocess.PIPE, text=True))
        self.address = daemon.stdout.readline().strip()
        self._connection = stack.enter_context(open_dbus_connection(self.address))

    def serve(self, name, *command, **variables):
        """Start a program, and wait until it has taken its name."""
        process = self._stack.enter_context(running(command, env=os.environ | variables))
        until(lambda: self._connection.send_and_get_reply(message_bus.NameHasOwner(name)).body[0])
        return process


@pytest.fixture
def bus(home, monkeypatch):
    with ExitStack() as stack:
        bus = Bus(stack)
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.address)
        monkeypatch.setenv("XDG_RUNTIME_DIR", os.environ.get("XDG_RUNTIME_DIR", str(bus.folder)))
        yield bus


@pytest.fixture
def gnome(bus, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    bus.serve("ca.desrt.dconf", "/usr/libexec/dconf-service")
