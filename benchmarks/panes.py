"""Times the history and the settings' panes on a year's data: `python -m benchmarks.panes`."""

import asyncio
import json
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication
from qasync import QEventLoop

from friday_desktop.app.friday import Friday
from friday_desktop.gui.settings.listing import ListPane
from friday_desktop.gui.settings.pane import Pane
from friday_desktop.gui.shell import Shell
from friday_desktop.gui.theme import Theme
from friday_desktop.gui.tray import Tray
from friday_desktop.memory.conversations import Turn, new_id
from friday_desktop.memory.facts import Fact

CONVERSATIONS, FACTS = 10_000, 5_000
PANES = ("General", "Model", "Routines", "Memory", "Learn", "Permissions", "Connections", "History")
_RANDOM = random.Random(0)
_WORDS = ["".join(_RANDOM.choices("abcdefghijklmnopqrstuvwxyz", k=_RANDOM.randint(3, 9))) for _ in range(20_000)]


def sentence(words: int) -> str:
    return " ".join(_RANDOM.choices(_WORDS, k=words))


def new_turn(conversation: str) -> Turn:
    return Turn(new_id(), conversation, sentence(12), "/", time.time(), "done", "the " + sentence(60))


def fill(folder: Path) -> None:
    """Writes the files directly, since 15,000 synced writes would take minutes."""

    def write(file: Path, records: Iterable[Any]) -> None:
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps({"_default": dict(enumerate(map(asdict, records), 1))}))

    for key in (new_id() for _ in range(CONVERSATIONS)):
        write(folder / "conversations" / f"{key}.json", [new_turn(key), new_turn(key)])
    shelves = defaultdict(list)
    for fact in (Fact(new_id(), sentence(12), "fact", time.time()) for _ in range(FACTS)):
        shelves[fact.id[0]].append(fact)
    for key, facts in shelves.items():
        write(folder / "memory" / f"{key}.json", facts)


def report(name: str, work: Callable[[], object]) -> None:
    times = []
    for _ in range(7):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = (1000 * statistics.median(each) for each in zip(*times, strict=True))
    print(f"{name:<34}{wall:6.0f} ms{cpu:6.0f} ms of CPU")


def time_history(friday: Friday) -> None:
    def save() -> None:
        friday.conversations.save(turn := new_turn(new_id()))
        friday.history.finish(turn)

    friday.history.search("the", 1)  # makes the index
    report("List the latest 50 tasks", lambda: friday.history.latest(50))
    report("Search for a rare word", lambda: friday.history.search(_RANDOM.choice(_WORDS) + " the", 50))
    report("Search for a word that all have", lambda: friday.history.search("the", 50))
    report("Find the one to --continue", lambda: friday.history.records(next(friday.conversations.latest())))
    report("Save a turn", save)
    report("Delete a conversation", lambda: friday.history.delete(next(friday.conversations.latest())))


async def time_panes(friday: Friday, theme: Theme) -> None:
    """From asking for a pane for the first time to its painted rows. The first also makes the window."""
    shell = Shell(friday, theme, Tray())
    await shell.preferences.reload()
    await friday.warm_up()
    for name in PANES:
        await asyncio.sleep(1)
        wall, cpu = time.perf_counter(), time.process_time()
        shell.open_settings(name)
        assert shell.settings
        pane = next(each for each in shell.settings.findChildren(Pane) if each.isVisible())
        while isinstance(pane, ListPane) and pane.list.placeholder == "Loading…":
            await asyncio.sleep(0.002)
        shell.settings.repaint()
        wall, cpu = 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)
        print(f"{'Open ' + name:<34}{wall:6.0f} ms{cpu:6.0f} ms of CPU")
    await shell.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, FRIDAY_HOME=f"{home}/data", FRIDAY_LOCAL_SERVERS="")
        friday = Friday()
        fill(friday.data_folder)
        time_history(friday)
        app = QApplication(["friday", "-platform", "offscreen"])
        with QEventLoop(app) as loop:
            loop.run_until_complete(time_panes(friday, Theme(app)))


if __name__ == "__main__":
    main()
