import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QEvent
from qasync import QEventLoop

from friday_desktop.agent.request import Request
from friday_desktop.app.friday import Friday
from friday_desktop.gui.chat import card
from friday_desktop.gui.shell import Shell
from friday_desktop.gui.theme import Theme
from friday_desktop.gui.tray import Tray


@pytest.fixture(scope="session")
def qapp_args():
    return ["friday", "-platform", "offscreen"]


@pytest.fixture(scope="session")
def theme(qapp):
    qapp.setQuitOnLastWindowClosed(False)
    theme = Theme(qapp)
    theme.choose("light")
    return theme


@pytest.fixture(scope="session")
def shared_loop(qapp):
    """There is just one, because Qt crashes if the collector frees an old loop's timers from a worker thread."""
    loop = QEventLoop(qapp, already_running=True)
    loop.set_default_executor(ThreadPoolExecutor())
    yield loop
    loop._QEventLoop__is_running = False  # `stop()` would end the application too
    loop.close()


@pytest.fixture
def loop(qapp, shared_loop, theme, monkeypatch):
    """An asyncio loop that turns whenever qtbot waits."""
    monkeypatch.setattr(card, "SETTLING_MS", 100)
    asyncio._set_running_loop(shared_loop)
    yield shared_loop
    for widget in qapp.topLevelWidgets():
        widget.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qapp.processEvents()
    asyncio._set_running_loop(None)


@pytest.fixture
def window(shell):
    return shell.window


@pytest.fixture
def add_turn(shell, home):
    """Adds a turn with no task behind it, for a test to send events to."""
    return lambda text, *attachments: shell.chat.current.add_turn(Request(text, home, attachments))


@pytest.fixture
def friday(model):
    return Friday()


@pytest.fixture
def tray(loop):
    yield (tray := Tray())
    tray.deleteLater()


@pytest.fixture
def shell(loop, theme, friday, tray, qtbot):
    shell = Shell(friday, theme, tray)
    with qtbot.waitActive(shell.window):
        shell.present()
    yield shell
    closing = loop.create_task(shell.close())
    qtbot.waitUntil(closing.done)
    closing.result()
    shell.deleteLater()


@pytest.fixture
def pane(shell, qtbot):
    def open_pane(title):
        shell.open_settings(title)
        qtbot.waitUntil(shell.settings.isActiveWindow)
        return shell.settings

    return open_pane
