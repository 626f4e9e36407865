"""Uses an installed Friday as a person would, with a scripted model on loopback. Needs only the standard library."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))
from tests.support.scripted import ScriptedModel, done, plan

NOTES = Path.home() / "notes"
ARCHIVE = {"id": "a", "title": "Archive the notes", "shell": "cd ~/notes && mkdir archive && mv *.txt archive"}
# Loads the native libraries that the package strips or thins out, and one that Friday must install.
LIBRARIES = """
import av, formualizer, numpy, pypdfium2, tabulate, typst, xllamacpp
from matplotlib.figure import Figure
Figure().add_subplot().figure.savefig("chart.png")
print(len(pypdfium2.PdfDocument(typst.compile(b"One #pagebreak() Two"))), tabulate.tabulate([[7]], tablefmt="plain"))
"""


def terminal(model: ScriptedModel, friday: str) -> None:
    def task(*words: str) -> list[dict[str, object]]:
        ran = subprocess.run([friday, *words, "--json", "--approve", "all"], cwd=NOTES, stdout=subprocess.PIPE)
        assert ran.returncode == 0, ran.stdout.decode()
        return [json.loads(line) for line in ran.stdout.splitlines()]

    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
        assert task("ask", "Archive my notes")[-1]["answer"] == "I archived 2 notes."
        assert is_archived()
        subprocess.run([friday, "undo"], check=True)  # a shell step can be undone only if it was rehearsed
        assert sorted(os.listdir(NOTES)) == ["a.txt", "b.txt"]
        step = {"id": "a", "title": "Use libraries", "python": LIBRARIES, "packages": ["tabulate"]}
        (file := Path(folder, "plan.json")).write_text(json.dumps(plan(step)))
        assert str(task("run", str(file))[-1]["answer"]).startswith("2 7")
    print("ok: in the terminal, a rehearsed task, its undo, and a step that installs a library")


def window(model: ScriptedModel, applications: str, name: str) -> None:
    with desktop(Path(applications)):
        try:
            until(has_keyboard)
            press("ctrl+alt+space")
            until(lambda: not has_keyboard())
            press("ctrl+alt+space")
            until(has_keyboard)
            xdotool("type", "Archive my notes\r")
            until(lambda: not model.replies)
            time.sleep(3)
            assert not is_archived()
            until(lambda: press("ctrl+Return") or is_archived())
            time.sleep(2)
        finally:
            subprocess.run(["scrot", "--overwrite", f"/srv/out/{name}.png"])
    print("ok: from the launcher, by hotkey, a task approved in the window")


def login(model: ScriptedModel) -> None:
    with desktop(Path.home() / ".config" / "autostart") as output:
        until(lambda: "in the tray" in output.read_text())
        assert not has_keyboard()
        press("ctrl+alt+space")
        until(has_keyboard)
    print("ok: started at login, it waits in the tray for the hotkey")


@contextmanager
def desktop(entries: Path) -> Iterator[Path]:
    """A desktop on which GLib starts Friday's entry, as GNOME and Xfce do. Yields a file of what Friday prints."""
    with ExitStack() as stack:

        def start(*command: str) -> str:
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.terminate)
            return process.stdout.readline().strip()

        os.environ["XDG_RUNTIME_DIR"] = folder = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ["DISPLAY"] = ":" + start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24")
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = start("dbus-daemon", "--session", "--print-address")
        start("openbox", "--startup", "echo ready")
        start("sh", "-c", "echo; exec tint2 2>/dev/null")
        with (output := Path(folder, "output")).open("w") as file:
            subprocess.run(["gio", "launch", next(entries.glob("*.Friday.desktop"))], stdout=file, check=True)
        yield output
        press("ctrl+q")
        until(lambda: not Path.home().joinpath(".local/share/friday-desktop/app.socket").exists())


def is_archived() -> bool:
    return sorted(file.name for file in NOTES.glob("archive/*")) == ["a.txt", "b.txt"]


def has_keyboard() -> bool:
    return xdotool("getwindowfocus", "getwindowname") == "Friday"


def press(keys: str) -> None:
    xdotool("key", keys)


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "It didn't happen in time."
        time.sleep(0.5)


def main(way: str, *arguments: str) -> None:
    data = Path.home() / ".local/share/friday-desktop"
    for folder in (NOTES, data) if way != "login" else (NOTES,):  # or a routine learned earlier would answer
        shutil.rmtree(folder, ignore_errors=True)
    NOTES.mkdir()
    for name in ("a.txt", "b.txt"):
        (NOTES / name).write_text(name)
    with ScriptedModel() as model:
        os.environ.update(OPENAI_BASE_URL=model.url, OPENAI_API_KEY="scripted", FRIDAY_MODEL="scripted")
        model.will_say(plan(ARCHIVE), done("I archived 2 notes."))
        {"terminal": terminal, "window": window, "login": login}[way](model, *arguments)
    log = data / "logs" / "friday.log"
    assert not log.exists() or " ERROR " not in log.read_text(), log.read_text()


if __name__ == "__main__":
    main(*sys.argv[1:])
