"""Times everyday use in the present home, and prints each measure's wall and CPU milliseconds as JSON."""

import asyncio
import json
import os
import resource
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.year.app import App, drive, until
from benchmarks.year.data import RARE_WORD
from friday_desktop.gui.settings.listing import ListPane
from friday_desktop.gui.settings.pane import Pane
from friday_desktop.gui.settings.tools import ToolsPane
from friday_desktop.gui.settings.tools_list import ToolList
from friday_desktop.memory.conversations import new_id
from tests.support.harness import COMMAND
from tests.support.scripted import done, plan

PANES = ("General", "Model", "Tools", "Routines", "Memory", "Learn", "Permissions", "Connections", "History")
COUNT = plan({"id": "a", "shell": "ls Inbox | wc -l"})
_ROUNDS, _REST_SECONDS = 3, 0.2


class Timer:
    def __init__(self, app: App) -> None:
        self._app, self._shell = app, app.shell
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    async def everything(self) -> dict[str, list[tuple[float, float]]]:
        Path("Inbox").mkdir(exist_ok=True)
        await asyncio.sleep(1)
        await self._tasks(first="The first task after a start")
        for _ in range(_ROUNDS):
            for part in (self._bar, self._tasks, self._terminal):
                await asyncio.sleep(_REST_SECONDS)
                await part()
        await self._panes()
        return self.times

    @contextmanager
    def _timing(self, name: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), _cpu_time()
        yield
        self.times[name].append((1000 * (time.perf_counter() - wall), 1000 * (_cpu_time() - cpu)))

    async def _bar(self) -> None:
        shell, window, friday = self._shell, self._shell.window, self._app.friday
        shell.chat.start_anew()
        window.hide()
        await asyncio.sleep(_REST_SECONDS)
        with self._timing("Hotkey to the painted bar"):
            shell.obey("show")
            await asyncio.sleep(0)
            window.repaint()
        for name, text in (("a typed word", "sort"), ("a rare word", RARE_WORD), ("the empty bar", "")):
            await asyncio.sleep(_REST_SECONDS)
            with self._timing(f"Suggestions for {name}"):
                window.composer.input.replace(text)
                await until(lambda text=text: shell._suggester._found_for == text)  # type: ignore[misc]
        for name, text in (("a common word", "the"), ("a rare word", RARE_WORD)):
            with self._timing(f"Search the history for {name}"):
                friday.history.search(text, 50)
        with self._timing("Search the tools"):
            friday.tools.search("put my pictures in order", 50)
        with self._timing("Search the facts"):
            friday.facts.containing(RARE_WORD)

    async def _tasks(self, first: str = "") -> None:
        app, request = self._app, f"count the files in Inbox for {new_id()}"
        with self._timing(first or "A task that reads"):
            app.send(request, COUNT, done() | {"again": "There are {a}."})
            await app.ends("done")
        await asyncio.sleep(_REST_SECONDS)
        with self._timing("A routine"):
            app.send(request)  # the model has nothing to say
            await app.ends("done")
        await asyncio.sleep(_REST_SECONDS)
        with self._timing("A task that changes a file"):
            app.send("write a note", plan({"id": "a", "shell": "echo hello > Inbox/note.txt"}), done())
            await app.ends("done")
        await asyncio.sleep(_REST_SECONDS)
        with self._timing("Undo"):
            await asyncio.to_thread(app.friday.undo)

    async def _terminal(self) -> None:
        with self._timing("`friday history`"):
            subprocess.run([*COMMAND, "history"], check=True, capture_output=True)
        variables = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        with self._timing("Start to the tray"):
            process = subprocess.Popen([*COMMAND, "start"], env=variables, stdout=-1, stderr=subprocess.DEVNULL)
            assert process.stdout and b"in the tray" in process.stdout.readline()
            process.kill()
            process.communicate()

    async def _panes(self) -> None:
        """From asking for a pane for the first time to its painted rows. The first also makes the window."""
        for name in PANES:
            await asyncio.sleep(2 * _REST_SECONDS)
            with self._timing(f"Open {name}"):
                self._shell.open_settings(name)
                settings = self._shell.settings
                assert settings
                pane = next(each for each in settings.findChildren(Pane) if each.isVisible())
                await until(lambda pane=pane: _is_filled(pane))  # type: ignore[misc]
                settings.repaint()


def _cpu_time() -> float:
    """With that of the children that have ended."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _is_filled(pane: Pane) -> bool:
    if isinstance(pane, ToolsPane):
        return any(each.rows for each in pane.findChildren(ToolList))
    return not (isinstance(pane, ListPane) and pane.list.placeholder == "Loading…")


if __name__ == "__main__":
    print(json.dumps(drive(lambda app: Timer(app).everything())))
