"""How long it takes to read a window and to stop, and how long a reading is."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import openpyxl

from benchmarks.driving.stage import Stage
from friday_desktop.desktop.driver.outline import outline
from friday_desktop.desktop.handlers import Handlers, working

_READINGS, _STOPS = 15, 7


def readings(stage: Stage) -> None:
    book = openpyxl.Workbook()
    for row in range(200):
        book.active.append([f"Item {row}", *range(row, row + 7)])
    book.save(file := stage.home / "table.xlsx")
    targets = {"mousepad": "", "galculator": "", "chromium": f"{stage.site.url}/workshop", "calc": str(file)}
    handlers = Handlers()
    windows, tree = working(handlers.windows, "list windows"), working(handlers.accessibility, "read windows")
    for app, target in targets.items():
        stage.use(app, target=target)
        window = next(each for each in windows.all() if app in each.app.lower())
        samples = []
        for _ in range(_READINGS):
            started = time.perf_counter()
            windows.all()
            text = outline(tree.read(window))
            samples.append(time.perf_counter() - started)
        _report(f"Read {app}, {len(text):,} characters", samples)


def stops(stage: Stage) -> None:
    """From the user's act to the end of the driver's process, which is typing at the time."""
    x = stage.desktop.x

    def move_the_mouse(_: subprocess.Popen[str]) -> None:
        for place in (700, 900):
            x.xtest_fake_input(6, x=place, y=place)  # a MotionNotify
        x.sync()

    def stop_the_task(host: subprocess.Popen[str]) -> None:
        assert host.stdin
        host.stdin.close()

    for name, stop in (("the mouse", move_the_mouse), ("the hotkey or Ctrl+C, once Friday has it", stop_the_task)):
        _report(f"Stop by {name}", [_time_to_stop(stage, stop) for _ in range(_STOPS)])


def _time_to_stop(stage: Stage, stop: Callable[[subprocess.Popen[str]], None]) -> float:
    command, pipe = [sys.executable, "-m", "friday_desktop.desktop.driver.host"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as host:
        assert host.stdout
        send = partial(print, file=host.stdin, flush=True)
        send(json.dumps({"order": "begin", "app": "galculator", "target": ""}))
        host.stdout.readline()
        send(json.dumps({"order": "act", "actions": [{"do": "keys", "text": "1 backspace", "count": 50}]}))
        time.sleep(0.5)
        started = time.perf_counter()
        stop(host)
        host.stdout.read()
        seconds = time.perf_counter() - started
    assert not any(stage.desktop.x.query_keymap()), "a key is held"
    return seconds


def _report(what: str, samples: list[float]) -> None:
    print(f"{what}: median {statistics.median(samples) * 1000:.0f} ms, most {max(samples) * 1000:.0f} ms", flush=True)
