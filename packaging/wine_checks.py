"""Friday on Windows, as far as Wine can show. `wine.sh` runs this. It writes to the registry."""

import asyncio
import os
import subprocess
import sys
import time
import winreg
from pathlib import Path

import psutil
import pytest

from friday_desktop.app.friday import Friday
from friday_desktop.desktop.handlers import Handlers, working
from friday_desktop.desktop.hotkey import Hotkey
from friday_desktop.desktop.protocols import Box
from friday_desktop.desktop.win32 import user32
from friday_desktop.errors import UsageError
from friday_desktop.llm.keys import Keys
from friday_desktop.paths import data_folder
from tests.support.harness import friday, json_lines, run, until
from tests.support.scripted import ScriptedModel, done, plan

CTRL, ALT, SPACE, KEY_UP = 0x11, 0x12, 0x20, 2
# Qt asks for the system's theme through an interface that Wine lacks.
START_APP = """
import sys
from PySide6.QtWidgets import QApplication
QApplication.setDesktopSettingsAware(False)
from friday_desktop.__main__ import main
sys.exit(main())
"""


@pytest.fixture(autouse=True)
def home(monkeypatch):
    user32.GetDesktopWindow()  # starts Wine's desktop now, or it would inherit a command's pipes and hold them open
    folder = Path(f"C:/homes/Zoë 李 {time.time_ns()}")
    (folder / "AppData").mkdir(parents=True)
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "FRIDAY_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("FRIDAY_HOME", str(folder / "AppData" / "friday-desktop"))
    monkeypatch.setenv("FRIDAY_LOCAL_SERVERS", "")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def model(home, monkeypatch):
    with ScriptedModel() as scripted:
        monkeypatch.setenv("OPENAI_BASE_URL", scripted.url)
        monkeypatch.setenv("OPENAI_API_KEY", "test-key")
        monkeypatch.setenv("FRIDAY_MODEL", "scripted")
        yield scripted


def files(home):
    shown = [path for path in home.rglob("*") if path.is_file() and "AppData" not in path.parts]
    return {path.relative_to(home).as_posix(): path.read_text("utf-8") for path in shown}


def tool(name, /, **arguments):
    return {"tool": name, "args": arguments}


def handler(need):
    return working(getattr(Handlers(), need), need)


def window_called(words):
    return next((each for each in handler("windows").all() if words in each.title), None)


def press_hotkey():
    for key, flags in [(CTRL, 0), (ALT, 0), (SPACE, 0), (SPACE, KEY_UP), (ALT, KEY_UP), (CTRL, KEY_UP)]:
        user32.keybd_event(key, 0, flags, None)


def test_a_guarded_task_goes_from_request_to_undo_and_redo(home, model):
    (home / "Notes").mkdir()
    (home / "Notes" / "计划.txt").write_text("old é", "utf-8")
    before = files(home)
    steps = [
        {"id": "a", "title": "Think", "python": "print('新 é')"},
        {"id": "b", "title": "Write", **tool("write_file", path="Notes\\计划.txt", text={"$from": "a"})},
        {"id": "c", "title": "Add", **tool("write_file", path="~/New/more.txt", text="more")},
    ]
    model.will_say(plan(*steps), done("Updated 计划."))
    events = json_lines(process := friday("ask", "Update Notes\\计划.txt", "--approve", "all", "--json"))
    assert (process.returncode, events[0]["mode"], events[-1]["answer"]) == (0, "guarded", "Updated 计划.")
    assert "old é" in model.prompt(0)
    assert "PowerShell" in model.prompt(0)
    assert files(home) == (after := {"Notes/计划.txt": "新 é", "New/more.txt": "more"})
    assert (friday("undo").returncode, files(home)) == (0, before)
    assert (friday("redo").returncode, files(home)) == (0, after)


@pytest.mark.parametrize(
    ("step", "after"),
    [
        (tool("write_file", path="go.bat", text="echo"), {"a.txt": "a", "go.bat": "echo"}),
        (tool("rename_file", path="a.txt", new_name="a.cmd"), {"a.cmd": "a"}),
        (tool("write_file", path="A.TXT", text="b"), {"a.txt": "b"}),
        (tool("delete_files", paths=["a.txt"]), {}),
    ],
)
async def test_names_that_mean_something_to_windows_are_undone_too(home, step, after):
    (home / "a.txt").write_text("a")
    user = await run(step, "approve")
    assert (user.status, files(home)) == ("done", after), user.answer
    Friday().undo()
    assert files(home) == {"a.txt": "a"}


async def test_a_file_that_is_open_elsewhere_changes_nothing(home):
    (home / "a.txt").write_text("a")
    with (home / "a.txt").open():
        user = await run([tool("write_file", path=name, text="new") for name in ("a.txt", "b.txt")], "approve")
    assert (user.status, files(home)) == ("failed", {"a.txt": "a"})


@pytest.mark.parametrize("spelling", ["AppData\\token.txt", "appdata/TOKEN.txt"])
async def test_tools_stay_out_of_app_data(home, spelling):
    (home / "AppData" / "token.txt").write_text("s3cret")
    assert "s3cret" not in (await run(tool("read_document", path=spelling))).output
    assert (await run(tool("copy_files", paths=["APPDATA"], folder="Copies"), "approve")).status == "failed"


async def test_a_workbook_is_written_and_read():
    from openpyxl import Workbook

    (book := Workbook()).active.append(["总计", 42])
    book.save("a.xlsx")
    assert "总计" in (await run(tool("read_document", path="a.xlsx"))).answer


async def test_stop_ends_a_grandchild_whose_parent_has_gone(home):
    sleeper = "import os, time; open('pid', 'w').write(str(os.getpid())); time.sleep(100)"
    unmarked = {"SYSTEMROOT": os.environ["SYSTEMROOT"]}  # so that only the job can find it
    starter = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {sleeper!r}], env={unmarked})"
    code = f"import subprocess, sys, time; subprocess.run([sys.executable, '-c', {starter!r}]); time.sleep(100)"
    task = asyncio.create_task(run({"python": code}, "approve"))
    await until(lambda: (home / "pid").exists() and (home / "pid").read_text())
    orphan = psutil.Process(int((home / "pid").read_text()))
    task.cancel()
    assert (await task).status == "stopped"
    orphan.wait(5)


async def test_dark_mode_is_set_and_undone():
    def is_light():
        personalize = r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
        return winreg.QueryValueEx(winreg.OpenKey(winreg.HKEY_CURRENT_USER, personalize), "AppsUseLightTheme")[0]

    assert (await run(tool("set_system", name="dark_mode", on=True), "approve")).status == "done"
    assert not is_light()
    Friday().undo()
    assert is_light()


async def test_a_key_is_kept_in_the_credential_store(home):
    address = "http://127.0.0.1:9/v1"
    assert await Keys(data_folder()).set(address, "test-key-1234")
    assert await Keys(data_folder()).get(address) == "test-key-1234"
    assert not [path for path in home.rglob("*") if path.is_file() and b"test-key" in path.read_bytes()]
    await Keys(data_folder()).delete(address)


def test_doctor_finds_the_handlers(model):
    report = friday("doctor").stdout
    print(report)
    assert {line.split()[1] for line in report.splitlines() if line.startswith("--")} == {"Sandbox", "Accessibility"}


async def test_a_hotkey_that_is_taken_is_reported():
    await (first := Hotkey(print)).bind("Ctrl+Alt+J")
    with pytest.raises(UsageError, match="already uses"):
        await Hotkey(print).bind("Ctrl+Alt+J")
    first.release()
    await first.bind("Ctrl+Alt+J")
    first.release()


async def test_the_hotkey_opens_the_window_where_a_request_is_carried_out(home, model):
    model.will_say(plan({"id": "a", "title": "Write", **tool("write_file", path="~/a.txt", text="a")}), done())
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, "-c", START_APP, "start"], **options) as app:
        try:
            await until(lambda: (data_folder() / "app.socket").exists(), 60)
            assert friday("show").returncode == 0
            await until(lambda: window_called("Friday"))
            assert friday("toggle").returncode == 0
            await until(lambda: not window_called("Friday"))
            press_hotkey()
            await until(lambda: (window := window_called("Friday")) and window.is_focused)
            handler("input").write("Write a note")
            handler("input").press(("enter",))
            await until((home / "a.txt").exists, 60)
            assert "Write a note" in model.prompt(0)
        finally:
            app.kill()
            print(app.stdout.read())


async def test_notepad_is_opened_placed_typed_in_and_pictured(home):
    (note := home / "my note.txt").touch()
    windows, keyboard, clipboard, launcher = map(handler, ("windows", "input", "clipboard", "launcher"))
    assert launcher.default_for("http://127.0.0.1/").aliases == ["winebrowser"]
    assert launcher.default_for(str(home / "script.vbs")) is None
    launcher.launch(next(app for app in launcher.apps() if app.name == "Notepad"), str(note))
    await until(lambda: window_called("my note"))
    windows.place(window := window_called("my note"), box := Box(100, 100, 500, 400))
    windows.focus(window)
    await until(lambda: (window := window_called("my note")).is_focused and window.box == box)
    assert (window.app, windows.screens()[0].holds(*box.centre)) == ("notepad", True)
    assert not [each for each in windows.covering(window) if each.holds(*box.centre)]
    keyboard.move(*box.centre)
    keyboard.button("left", is_down=True)
    keyboard.button("left", is_down=False)
    clipboard.write("the user's own")
    keyboard.write("<a> é")
    with clipboard.lending(" pasted"):
        keyboard.press(("ctrl", "v"))
    keyboard.press(("ctrl", "s"))
    await until(lambda: note.stat().st_size)
    assert (note.read_text(), clipboard.read()) == ("<a> é pasted", "the user's own")
    assert handler("screen").grab(box).getpixel((250, 250)) == (255, 255, 255)
    windows.close(window)
    await until(lambda: not window_called("my note"))


async def test_a_flow_is_replayed_in_notepad(home):
    (note := home / "flow.txt").touch()
    actions = [{"do": "type", "text": "typed é"}, {"do": "keys", "text": "ctrl+s"}]
    user = await run(tool("replay_flow", app="Notepad", target=str(note), actions=actions), "approve")
    assert user.status == "done", user.answer
    await until(lambda: note.read_text() == "typed é")
