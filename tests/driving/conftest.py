import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.desktop import Desktop, running, until


@pytest.fixture(scope="session")
def wide_desktop():
    """Two screens side by side."""
    with ExitStack() as stack:
        desktop = Desktop(stack, "2400x1100x24")
        desktop.stop_tray()
        desktop.start_accessibility()
        desktop.run("xrandr", "--setmonitor", "one", "1200/300x1100/275+0+0", "screen")
        desktop.run("xrandr", "--setmonitor", "two", "1200/300x1100/275+1200+0", "none")
        yield desktop


@pytest.fixture
def desktop(wide_desktop, home, monkeypatch):
    for name, value in (wide_desktop.variables | {"GSETTINGS_BACKEND": "memory"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    yield wide_desktop
    wide_desktop.run("setxkbmap", "us")
    assert not wide_desktop.holds_anything()


@pytest.fixture
def start(desktop):
    """Starts an app for this test, and waits until a window with that in its title has the focus."""
    with ExitStack() as stack:

        def start(title, *command, **variables):
            options = {"env": os.environ | variables, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            process = stack.enter_context(running(command or [title.lower()], text=True, **options))
            stack.callback(process.kill)  # mousepad would ask about unsaved text
            until(lambda: title in desktop.focused())
            return process

        yield start


@pytest.fixture
def canvas(start):
    """A window with no accessibility tree, which prints what it is sent."""
    return lambda *arguments: start(
        "Canvas", sys.executable, __file__.replace("conftest", "canvas"), *map(str, arguments)
    )
