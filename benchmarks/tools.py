"""Times the tool library and its pane with many kept tools: `python -m benchmarks.tools [COUNT]`."""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, product
from unittest.mock import patch

from PySide6.QtWidgets import QApplication
from qasync import QEventLoop  # type: ignore[import-untyped]

from friday_desktop.app.friday import Friday
from friday_desktop.gui.settings.tools import ToolsPane
from friday_desktop.gui.settings.tools_details import ToolDetails
from friday_desktop.gui.theme import Theme
from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.examples import Example
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.trial import Trial

VERBS = "count sort merge split rename resize archive compare export tag"
NOUNS = "photos invoices songs notes slides emails logs receipts videos contacts"
KEYS = "date size owner title colour length author month project language"


def draft(verb: str, noun: str, key: str, number: int) -> Draft:
    return Draft.of_code(
        f'def {verb}_{noun}_by_{key}_{number}(n: int):\n    """{verb} {noun} by {key}."""\n    return n'
    )


def fill(library: ToolLibrary, size: int) -> None:
    jobs = ((*job, number) for number in count() for job in product(VERBS.split(), NOUNS.split(), KEYS.split()))
    with patch("os.fsync"):  # only while filling
        for each in (draft(*job) for job in islice(jobs, size)):
            library.shelf.store(each.version("", score=9), each.write, "learned")


def report(title: str, seconds: list[float]) -> None:
    print(f"{title:<28}{statistics.median(seconds) * 1000:8.1f} ms, median of {len(seconds)}")


def measure(title: str, work: Callable[[int], object]) -> None:
    seconds = []
    for number in range(21):
        started = time.perf_counter()
        work(number)
        seconds.append(time.perf_counter() - started)
    report(title, seconds)


async def open_pane(friday: Friday) -> float:
    """From nothing to the list and the first tool's details, painted."""
    started, pane = time.perf_counter(), ToolsPane(friday, print)
    pane.resize(964, 720)
    pane.show()
    await pane.refresh()
    while not pane.findChild(ToolDetails):
        await asyncio.sleep(0.001)
    pane.repaint()
    seconds = time.perf_counter() - started
    pane.close()
    return seconds


async def try_one(library: ToolLibrary) -> float:
    started, example = time.perf_counter(), Example(setup="pass", args={"n": 1}, check="assert result == 1")
    if failure := await Trial(library, "rehearsal").failure(draft("a", "b", "c", 0), example):
        raise SystemExit(failure)
    return time.perf_counter() - started


async def main(size: int) -> None:
    friday = Friday()
    library, name = friday.tools, "sort_photos_by_date_0"
    fill(library, size)
    measure("get", lambda _: library.get(name))
    measure("relevant", lambda _: library.relevant("put my pictures in order of the day they were taken"))
    measure("count", lambda _: library.count(name, has_worked=True))
    measure("store a new tool", lambda number: library.kept.create(draft("new", "things", "kind", number), "learned"))
    report("open the pane, first time", [await open_pane(friday)])
    report("open the pane", [await open_pane(friday) for _ in range(7)])
    report("run one test", [await try_one(library) for _ in range(7)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "FRIDAY_HOME": f"{home}/data", "QT_QPA_PLATFORM": "offscreen"}
        app = QApplication([])
        app.setQuitOnLastWindowClosed(False)
        Theme(app).choose("dark")
        with QEventLoop(app) as loop:
            loop.set_default_executor(ThreadPoolExecutor())
            loop.run_until_complete(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
