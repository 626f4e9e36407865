"""Times the real app on the test desktop: python -m benchmarks.window [PART...]"""

import os
import select
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from statistics import median

import psutil
from Xlib import X, error
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage

from friday_desktop.memory.conversations import Turn
from friday_desktop.paths import data_folder
from friday_desktop.storage import database, prepare
from tests.support.desktop import Desktop, friday_command, running
from tests.support.scripted import ScriptedModel, done, plan

HOTKEY, ENTER = (37, 64, 65), (36,)  # keycodes; the hotkey is Ctrl, Alt and Space
FILES, TURNS = 50_000, 500
TABLE = "|Folder|Mostly|Files|\n|-|-|-:|\n"
CODE = "```python\nfor path in files:  # oldest first\n    print(f'{path.name}', len(path.name))\n```\n\n"
WORDS = "The folder is **tidy** now, and `index.md` lists what went where. " * 4 + "\n\n"
ANSWERS = (WORDS, WORDS + TABLE + "|Documents|PDF|19|\n" * 4, WORDS + CODE, "Done.")
LONG_ANSWER = (WORDS + CODE) * 40 + TABLE + "|Documents|PDF|19|\n" * 1000
SORT = """from dataclasses import asdict
from pathlib import Path
Path("photos/sorted").mkdir()
for file in list(Path("photos").glob("*.jpg")):
    file.rename(file.parent / "sorted" / file.name)
"""


def timed(action, finished=lambda: True):
    started = time.perf_counter()
    action()
    while not finished():
        assert time.perf_counter() - started < 10
        time.sleep(0.001)
    return 1000 * (time.perf_counter() - started)


def report(name, times):
    slow = sum(each > 50 for each in times)
    print(f"{name}: median {median(times):.0f} ms, worst {max(times):.0f} ms, {slow} of {len(times)} over 50 ms")


def docked(window, depth=0):
    """Whether Friday has a window inside another program's."""
    try:
        if depth > 1 and "Friday" in (window.get_wm_class() or ()):
            return True
        return any(docked(child, depth + 1) for child in window.query_tree().children)
    except error.BadWindow:
        return False


def focused(x):
    try:
        window = x.get_input_focus().focus
        return not isinstance(window, int) and "Friday" in (window.get_wm_class() or ())
    except error.BadWindow:
        return False


def press(x, keys):
    for kind in (X.KeyPress, X.KeyRelease):
        for key in keys:
            xtest.fake_input(x, kind, key)
    x.sync()


def stalls(x, seconds, until=lambda: True):
    """How long the focused window takes to answer each of a stream of pings, up to `seconds` after `until`."""
    window, ping = x.get_input_focus().focus, x.intern_atom("_NET_WM_PING")
    message = ClientMessage(window=window, client_type=x.intern_atom("WM_PROTOCOLS"), data=(32, [ping, 0, 0, 0, 0]))
    x.screen().root.change_attributes(event_mask=X.StructureNotifyMask)

    def round_trip():
        window.send_event(message)
        x.flush()
        while not (
            x.pending_events() and (reply := x.next_event()).type == X.ClientMessage and reply.data[1][0] == ping
        ):
            if not x.pending_events():
                assert select.select([x], [], [], 10)[0]

    times, end = [], float("inf")
    while time.monotonic() < end:
        times.append(timed(round_trip))
        assert len(times) < 100_000, "The app never got there."
        time.sleep(0.002)
        if end == float("inf") and until():
            end = time.monotonic() + seconds
    return times


@contextmanager
def started(x, times):
    begun = time.perf_counter()
    with running(friday_command(), stdout=subprocess.PIPE) as process:
        timed(lambda: None, lambda: docked(x.screen().root))
        times["tray icon"].append(1000 * (time.perf_counter() - begun))
        process.stdout.readline()
        times["ready for the hotkey"].append(1000 * (time.perf_counter() - begun))
        yield psutil.Process(process.pid)
    time.sleep(0.3)


def report_idle(name, process):
    time.sleep(5)  # past the collection that follows a task
    before, switches = sum(process.cpu_times()[:2]), sum(process.num_ctx_switches())
    time.sleep(10)
    used, woken = sum(process.cpu_times()[:2]) - before, sum(process.num_ctx_switches()) - switches
    print(f"{name}, over 10 s: {1000 * used:.0f} ms of CPU, {woken} wake-ups, {process.memory_info().rss / 1e6:.0f} MB")


def stalls_during(x, *xdotool):
    with subprocess.Popen(["xdotool", *xdotool]) as typist:
        return stalls(x, 0.3, lambda: typist.poll() is not None)


def pressing(*keys):
    return "key", "--delay", "30", *keys


@contextmanager
def opened(x):
    """The app, with its bar open and warmed up."""
    with started(x, defaultdict(list)) as process:
        timed(lambda: press(x, HOTKEY), lambda: focused(x))
        report("Stall while the first opening loads the model client", stalls(x, 4))
        yield process


def opening(desktop, model, home):
    x, starts = desktop.x, defaultdict(list)
    for _ in range(6):
        with started(x, starts):
            pass
    with started(x, starts) as process, desktop.app_beneath():
        for name, times in starts.items():
            report(f"Start to {name}", times)
        report_idle("Idle in the tray", process)
        times = []
        for number in range(20):
            times.append(timed(lambda: press(x, HOTKEY), lambda: focused(x)))
            time.sleep(0.2 if number else 3)
            timed(lambda: press(x, HOTKEY), lambda: not focused(x))
            time.sleep(0.2)
        report("Hotkey to focus", times)
        for name, command in (
            ("friday toggle", friday_command("toggle")),
            ("python -c pass", [sys.executable, "-c", ""]),
        ):
            report(name, [timed(lambda command=command: subprocess.run(command)) for _ in range(20)])


def card(desktop, model, home):
    (home / "photos").mkdir()
    for number in range(FILES):
        (home / f"photos/{number}.jpg").write_text(str(number))
    model.will_say(plan({"id": "a", "python": SORT}), done())
    with opened(x := desktop.x) as process:
        report("Stall while completing a path", stalls_during(x, "type", "--delay", "80", "@photos/4999"))
        desktop.press("ctrl+a")
        desktop.type("Sort them\n")
        report(f"Stall from Enter to a card of {FILES:,} files", stalls(x, 6, lambda: not model.replies))
        keys = "Tab", "Down", "Down", "Down", "Right", *["Next"] * 60, "End"
        report("Stall while unfolding and scrolling it", stalls_during(x, *pressing(*keys)))
        desktop.press("ctrl+Return")
        report("Stall while applying it", stalls(x, 15, (home / "photos/sorted/0.jpg").exists))
        press(x, HOTKEY)
        report_idle("Idle after that task", process)


def long_chat(desktop, model, home):
    prepare(data_folder())
    with database(data_folder() / "conversations/long.json") as db:
        steps = [("Sort the files", "done")]
        turns = (
            Turn(f"t{n}", "long", f"Question {n}", str(home), time.time(), "done", ANSWERS[n % 4], 2, steps=steps)
            for n in range(TURNS)
        )
        db.insert_multiple(map(asdict, turns))
    with opened(x := desktop.x) as process:
        report("Stall while typing, with suggestions", stalls_during(x, "type", "--delay", "80", "Question"))
        desktop.press("Down")
        window = x.get_input_focus().focus
        took = timed(lambda: press(x, ENTER), lambda: window.get_geometry().height > 600)
        print(f"Enter to an open chat of {2 * TURNS:,} messages: {took:.0f} ms")
        report("Stall just after", stalls(x, 1))
        report("Stall while paging through all of it", stalls_during(x, *pressing(*["Prior"] * 250)))
        wheel = "mousemove", "680", "300", "click", "--repeat", "200", "--delay", "16", "5"
        report("Stall while turning the wheel", stalls_during(x, *wheel))
        report_idle("Idle with it open", process)


def long_task(desktop, model, home):
    steps = [{"id": f"s{n}", "shell": "seq 2000", "needs": [f"s{n - 4}"] * (n > 3)} for n in range(100)]
    model.will_say(plan(*steps), done(LONG_ANSWER))
    with opened(x := desktop.x):
        desktop.type("Do a lot\n")
        report("Stall during a plan of 100 steps", stalls(x, 0, lambda: not model.replies))
        report(f"Stall while showing an answer of {len(LONG_ANSWER):,} characters", stalls(x, 6))
        report("Stall while paging through it", stalls_during(x, *pressing(*["Next"] * 80)))


PARTS = {part.__name__: part for part in (opening, card, long_chat, long_task)}


def main():
    path = os.environ["PATH"]
    for name in sys.argv[1:] or PARTS:
        with ExitStack() as stack:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            desktop, model = Desktop(stack), stack.enter_context(ScriptedModel())
            os.environ.clear()
            os.environ.update(desktop.variables, PATH=path, HOME=str(home), FRIDAY_LOCAL_SERVERS="")
            os.environ.update(OPENAI_BASE_URL=model.url, FRIDAY_MODEL="m")
            PARTS[name](desktop, model, home)


if __name__ == "__main__":
    main()
