"""Shows on the screen that a terminal's task is driving an app, since the app may well cover the terminal."""

import subprocess
import sys

from friday_desktop.cards import Card, Decision
from friday_desktop.events import Driving, Event, Front


class WithSign:
    """Passes everything on to a front. The banner is a process of its own, which ends when this one does."""

    def __init__(self, front: Front) -> None:
        self._front = front
        self._banner: subprocess.Popen[bytes] | None = None

    def show(self, event: Event) -> None:
        if isinstance(event, Driving):
            self._replace_banner(event.app)
        self._front.show(event)

    async def ask(self, card: Card) -> Decision:
        return await self._front.ask(card)

    def _replace_banner(self, app: str) -> None:
        if banner := self._banner:
            banner.kill()
            banner.communicate()
        command, quiet = [sys.executable, "-P", "-m", "friday_desktop.gui.banner", app], subprocess.DEVNULL
        self._banner = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) if app else None
