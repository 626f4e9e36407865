"""The driver's process. It takes orders as JSON lines, and lets go of everything and ends when its input does."""

import json
import os
import queue
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from friday_desktop.desktop.driver.actions import FinalAct
from friday_desktop.desktop.driver.errands import Errands
from friday_desktop.desktop.driver.hands import Hands
from friday_desktop.desktop.driver.sitting import Sitting
from friday_desktop.desktop.handlers import Handlers, working
from friday_desktop.desktop.interrupted import Interrupted
from friday_desktop.errors import FridayError, UsageError


class Host:
    _sitting: Sitting

    def __init__(self) -> None:
        self._handlers = Handlers()
        self._errands = Errands(self._handlers)
        self._orders: queue.Queue[dict[str, Any]] = queue.Queue()
        self._hands: Hands | None = None
        self._output = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)  # libraries print warnings

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            order = self._orders.get()
            try:
                self._say(result=getattr(self, order.pop("order"))(**order))
            except (FridayError, OSError) as error:
                self._say(error=str(error), is_misuse=isinstance(error, UsageError))
            except Exception as error:
                self._say(error=f"The driver ran into a fault of its own: {error!r}", is_misuse=False)

    def list_windows(self) -> list[dict[str, Any]]:
        return self._errands.list_windows()

    def open_app(self, app: str = "", target: str = "") -> str:
        window = self._errands.open(app, target)
        working(self._handlers.windows, "focus windows").focus(window)
        return f"{window.app} is open, with the window {window.title!r}."

    def arrange_window(self, app: str, position: str, screen: int = 0) -> str:
        return self._errands.arrange(app, position, screen)

    def clipboard(self, copy: str = "") -> str:
        clipboard = working(self._handlers.clipboard, "use the clipboard")
        if copy:
            clipboard.write(copy)
        return clipboard.read()

    def begin(self, app: str, target: str) -> None:
        self._hands = Hands(self._handlers, self._interrupt)
        self._hands.take_over()
        self._sitting = Sitting(self._handlers, self._errands.open(app, target), self._hands, self._ask)

    def look(self, pictures: str) -> dict[str, Any]:
        return self._sitting.look(pictures)

    def act(self, actions: list[dict[str, Any]]) -> dict[str, Any]:
        return self._sitting.act(actions)

    def release(self) -> None:
        """Clear up after a driver that was killed."""
        working(self._handlers.input, "use the mouse and keyboard").release_all()

    def _ask(self, act: FinalAct) -> None:
        """A no ends this process, so any answer is a yes."""
        assert self._hands
        self._hands.hand_back()
        self._say(confirm=act)
        self._orders.get()
        self._hands.take_over()

    def _listen(self) -> None:
        for line in sys.stdin:
            self._orders.put(json.loads(line))
        self._end(0)

    def _interrupt(self) -> None:
        self._end(Interrupted.exit_status)

    def _end(self, status: int) -> NoReturn:
        try:
            if self._hands:
                self._hands.let_go()
        finally:
            os._exit(status)

    def _say(self, **fields: object) -> None:
        with suppress(BrokenPipeError):
            print(json.dumps(fields), file=self._output, flush=True)


if __name__ == "__main__":
    Host().run()
