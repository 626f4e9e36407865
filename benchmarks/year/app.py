"""The real window, off screen, with a scripted model and a user who answers its cards."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QPushButton
from qasync import QEventLoop  # type: ignore[import-untyped]

from friday_desktop.agent.request import Request
from friday_desktop.app.friday import Friday
from friday_desktop.gui.chat import card
from friday_desktop.gui.shell import Shell
from friday_desktop.gui.theme import Theme
from friday_desktop.gui.tray import Tray
from tests.support.scripted import ScriptedModel

T = TypeVar("T")


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.002)


class App:
    def __init__(self, model: ScriptedModel, theme: Theme) -> None:
        self.model, self.friday = model, Friday()
        self.shell = Shell(self.friday, theme, Tray())

    def send(self, text: str, *replies: object) -> None:
        for record in (self.model.replies, self.model.requests, self.model.headers):  # it lives in this process
            record.clear()
        self.model.will_say(*replies)
        self.shell.chat.send(Request(text, Path.home()))

    async def click(self, name: str) -> None:
        def buttons() -> list[QPushButton]:
            found = self.shell.window.findChildren(QPushButton)
            return [each for each in found if each.accessibleName() == name and each.isVisible() and each.isEnabled()]

        await until(buttons)
        buttons()[0].click()

    async def ends(self, state: str) -> None:
        current = self.shell.chat.current
        if current.running:
            await asyncio.wait([current.running], timeout=60)
        if current.state != state:
            raise SystemExit(f"“{current.title}” ended as {current.state}, and not as {state}.")


def drive(work: Callable[[App], Awaitable[T]]) -> T:
    async def session(app: App) -> T:
        await app.shell.start(show=True)
        await app.friday.warm_up()
        try:
            return await work(app)
        finally:
            await app.shell.close()

    card.SETTLING_MS = 0  # this user never clicks by accident
    application = QApplication(["friday", "-platform", "offscreen"])
    application.setQuitOnLastWindowClosed(False)
    with ScriptedModel() as model, QEventLoop(application) as loop:
        os.environ.update(OPENAI_BASE_URL=model.url, OPENAI_API_KEY="key", FRIDAY_MODEL="scripted")
        asyncio.set_event_loop(loop)
        loop.set_default_executor(ThreadPoolExecutor())
        result: T = loop.run_until_complete(session(App(model, Theme(application))))
        return result
