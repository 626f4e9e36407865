"""The real `friday` process on a real desktop, worked with keys and clicks and read as a screen reader would."""

import signal
import subprocess
import tempfile
import threading
from pathlib import Path

import psutil
import pytest
from PIL import Image

from friday_desktop.llm.keys import Keys
from friday_desktop.paths import data_folder
from friday_desktop.settings import SettingsFile
from tests.support.desktop import friday_command, until
from tests.support.scripted import done, plan

HOTKEY = "ctrl+alt+space"
ARCHIVE = '''def archive_notes(folder: str) -> int:
    """Move the text files of a folder into its archive."""
    from pathlib import Path

    notes = list(Path(folder).glob("*.txt"))
    Path(folder, "archive").mkdir()
    for note in notes:
        note.rename(note.parent / "archive" / note.name)
    return len(notes)
'''
EXAMPLE = {
    "setup": "import os; os.mkdir('f'); open('f/x.txt', 'w').close()",
    "args": {"folder": "f"},
    "check": "import os; assert result == 1 and os.listdir('f/archive') == ['x.txt']",
}
BEFORE, AFTER = {"a.txt", "b.txt"}, {"archive/a.txt", "archive/b.txt"}


@pytest.fixture
def notes(home):
    """Returns where the notes are now."""
    (folder := home / "notes").mkdir()
    for name in BEFORE:
        (folder / name).write_text(name)
    return lambda: {str(file.relative_to(folder)) for file in folder.rglob("*.txt")}


def will_archive(model):
    step = {"id": "a", "title": "Archive the notes", "python": ARCHIVE, "args": {"folder": "notes"}}
    model.will_say(plan(step), done("I archived **2** notes.", a=9) | {"examples": {"a": EXAMPLE}})


def ask(desktop, app, request):
    app.wait_in_tray()
    desktop.press(HOTKEY)
    until(lambda: desktop.focused() == "Friday")
    desktop.type(request + "\n")


def open_pane(desktop, number):
    desktop.press("ctrl+comma")
    until(lambda: desktop.focused() == "Friday Settings")
    desktop.press(f"ctrl+{number}")


def test_approve_learn_undo_and_undo_again_after_a_restart(desktop, model, notes):
    will_archive(model)
    with desktop.friday() as app:
        ask(desktop, app, "Archive my notes")
        app.button("Apply")
        assert notes() == BEFORE
        desktop.press("ctrl+Return")
        app.wait_for("I archived 2 notes.")
        assert notes() == AFTER
        assert "Archive my notes" in model.prompt(0)
        app.click("Undo")
        until(lambda: notes() == BEFORE)
        app.click("Redo")
        until(lambda: notes() == AFTER)
        app.click("Learned: archive_notes")
        until(lambda: desktop.focused() == "Friday Settings")
        app.wait_for("def archive_notes(folder: str)")
        desktop.press("ctrl+q")
        assert app.process.wait(10) == 0
    with desktop.friday("toggle") as app:
        until(lambda: desktop.focused() == "Friday")
        desktop.press("ctrl+h")
        app.click("Undo")
        until(lambda: notes() == BEFORE)
        app.click("Open in the chat")
        until(lambda: desktop.focused() == "Friday")
        app.wait_for("Undone")


def test_reject_changes_nothing(desktop, model, notes):
    will_archive(model)
    with desktop.friday() as app:
        ask(desktop, app, "Archive my notes")
        app.button("Reject")
        desktop.press("Escape")
        app.wait_for("Rejected")
        assert notes() == BEFORE
        assert not app.sees("Learned")


def test_guarded_mode_shows_the_code_first(desktop, model, notes):
    SettingsFile(data_folder()).update(rehearse=False)
    will_archive(model)
    with desktop.friday() as app:
        ask(desktop, app, "Archive my notes")
        app.button("Allow once")
        desktop.press("ctrl+Return")
        assert app.sees(ARCHIVE.strip())
        assert notes() == BEFORE
        app.click("Allow once")
        app.wait_for("I archived 2 notes.")
        assert notes() == AFTER


@pytest.mark.parametrize("way", ["Stop", "SIGTERM"])
def test_stop_and_quit_end_a_running_step(desktop, model, way):
    model.will_say(plan({"id": "a", "title": "Wait", "shell": "sleep 987"}))
    with desktop.friday() as app:
        ask(desktop, app, "Wait a while")
        tree = psutil.Process(app.process.pid)
        sleepers = until(lambda: [child for child in tree.children(recursive=True) if _is_sleep(child)])
        if way == "Stop":
            app.click("Stop")
            app.wait_for("Stopped")
        else:
            app.process.send_signal(signal.SIGTERM)
            assert app.process.wait(10) == 0
        until(lambda: not any(map(_is_sleep, sleepers)), seconds=3)


def _is_sleep(process):
    try:
        return process.cmdline() == ["sleep", "987"]
    except psutil.Error:
        return False


def test_the_hotkey_toggle_and_a_second_start_all_reach_one_app(desktop, model):
    with desktop.friday() as app, desktop.app_beneath() as received:
        app.wait_in_tray()
        for action, focused in [
            (lambda: desktop.press(HOTKEY), "Friday"),
            (lambda: desktop.press(HOTKEY), "Beneath"),
            (lambda: subprocess.check_call(friday_command("toggle"), timeout=10), "Friday"),
            (lambda: subprocess.check_call(friday_command("toggle"), timeout=10), "Beneath"),
            (lambda: subprocess.check_call(friday_command(), timeout=10), "Friday"),
            (lambda: desktop.press("Escape"), "Beneath"),
        ]:
            action()
            until(lambda focused=focused: desktop.focused() == focused)
        desktop.type("x")
        assert received() == "x"
        assert model.requests == []


@pytest.mark.parametrize("tray", [True, False])
def test_a_card_that_comes_while_hidden_leaves_the_keyboard_alone(desktop, model, notes, tray):
    will_archive(model)
    hidden, planned = threading.Event(), model.replies.popleft()
    model.replies.appendleft(lambda _: hidden.wait(20) and planned)
    if not tray:
        desktop.stop_tray()
    with desktop.app_beneath() as received, desktop.friday(*["toggle"] * tray) as app:
        until(lambda: desktop.focused() == "Friday")  # with no tray, a plain start shows the window
        desktop.type("Archive my notes\n")
        desktop.press("Escape")
        until(lambda: desktop.focused() == "Beneath")
        hidden.set()
        app.wait_for("Friday needs you")
        desktop.type("x")
        assert received() == "x"
        desktop.press(HOTKEY)
        until(lambda: desktop.focused() == "Friday")
        app.click("Apply")
        until(lambda: notes() == AFTER)


def test_the_first_run_ends_in_the_bar_with_the_key_in_the_keyring_only(desktop, model, home, monkeypatch):
    key = "dummy-key-7f3a9c"
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY", "FRIDAY_MODEL"):
        monkeypatch.delenv(name)
    model.will_say({"ok": True}, {"answer": "Yes, ready."}, {"answer": "Hello there."})
    with desktop.friday() as app:
        until(lambda: desktop.focused() == "Set up Friday")
        desktop.press(HOTKEY)
        until(lambda: not desktop.windows("Set up Friday"))
        desktop.press(HOTKEY)
        app.click("API key")
        desktop.press("Tab", "End", "Tab")
        desktop.type(model.url)
        app.wait_for(model.url)
        desktop.type(f"\t{key}\n")
        until(lambda: desktop.focused() == "Friday")
        desktop.type("Ready?\n")
        app.wait_for("Yes, ready.")
    with desktop.friday() as app:
        ask(desktop, app, "Hello")
        app.wait_for("Hello there.")
        open_pane(desktop, 2)
        app.click("Remove the saved key")
        app.wait_for("The key is removed.")
    assert not Keys(data_folder()).is_saved(model.url)
    assert model.headers[-1]["Authorization"] == f"Bearer {key}"
    files = [file for folder in (home, desktop.folder) for file in folder.rglob("*") if file.is_file()]
    assert not [file for file in files if key.encode() in file.read_bytes()]


def test_a_recorded_hotkey_replaces_the_old_one(desktop, model):
    with desktop.app_beneath() as received, desktop.friday("toggle") as app:
        until(lambda: desktop.focused() == "Friday")
        open_pane(desktop, 1)
        app.click("Ctrl + Alt + Space")
        app.wait_for("Press the new keys")
        desktop.press("ctrl+shift+1")
        app.button("Ctrl + Shift + 1")
        desktop.press("Escape")
        until(lambda: desktop.focused() == "Beneath")
        desktop.press(HOTKEY, "ctrl+shift+1")
        until(lambda: desktop.focused() == "Friday")
        assert received() == " "
    assert SettingsFile(data_folder()).load().hotkey == "Ctrl+Shift+1"


def test_a_screenshot_is_attached_and_the_draft_outlives_the_app(desktop, model):
    with desktop.friday("toggle") as app:
        until(lambda: desktop.focused() == "Friday")
        desktop.press("ctrl+shift+t")
        app.wait_for("No text is selected in another app.")
        desktop.press("ctrl+shift+s")
        app.button("Remove Screenshot.png")
        (file,) = Path(tempfile.gettempdir()).glob(f"friday-clip-{app.process.pid}-*/*")
        with Image.open(file) as picture:
            assert picture.size == (1366, 768)
            assert picture.getpixel((683, 130))[:3] == picture.getpixel((683, 20))[:3]  # the bar isn't in it
        until(lambda: desktop.focused() == "Friday")
        desktop.type("What is on my screen")
        app.wait_for("What is on my screen")
    assert not file.exists()
    with desktop.friday("toggle") as app:
        app.wait_for("What is on my screen")
        assert not app.sees("Screenshot.png")


def test_with_no_display_the_terminal_is_suggested():
    result = subprocess.run(friday_command(), capture_output=True, text=True, timeout=30)
    assert result.returncode == 2
    assert "friday ask" in result.stderr
