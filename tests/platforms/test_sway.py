"""Wayland, under a real compositor."""

import os
import subprocess
from contextlib import ExitStack
from io import BytesIO

import pytest
from PIL import Image

from friday_desktop.desktop.errands import wayland_screenshot
from friday_desktop.desktop.handlers import Handlers, working
from friday_desktop.desktop.hotkey import Hotkey
from friday_desktop.desktop.protocols import Box
from friday_desktop.errors import UsageError
from tests.platforms.sway import Sway
from tests.support.desktop import friday_command, running, until
from tests.support.harness import run

TEXT = "-x <a> Привет, 你好 é€ 🙂"


@pytest.fixture
def sway(home, monkeypatch):
    with ExitStack() as stack:
        sway = Sway(stack)
        for name, value in sway.variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
        yield sway


def handler(need):
    return working(getattr(Handlers(), need), need)


def window_called(words):
    return next((each for each in handler("windows").all() if words in each.title), None)


def editor(sway, name):
    (sway.folder / name).touch()
    (sway.folder / name).chmod(0o666)
    process = sway.start("mousepad", "--disable-server", name, GSETTINGS_BACKEND="memory", NO_AT_BRIDGE="1")
    window = until(lambda: window_called(name))
    assert (window.pid, window.is_focused) == (process.pid, True)
    return window


def saved(sway, name):
    until(lambda: window_called("*"))
    handler("input").press(("ctrl", "s"))
    until(lambda: not window_called("*"))
    return (sway.folder / name).read_text()


def test_typing_and_pasting_are_exact_and_the_clipboard_comes_back(sway):
    editor(sway, "note.txt")
    keyboard, clipboard = handler("input"), handler("clipboard")
    assert clipboard.read() == ""
    clipboard.write("the user's own\n")
    keyboard.write(TEXT)
    keyboard.press(("enter",))
    with clipboard.lending("two\nlines"):
        keyboard.press(("ctrl", "v"))
    keyboard.write("!")
    assert saved(sway, "note.txt") == f"{TEXT}\ntwo\nlines!"
    assert clipboard.read() == "the user's own\n"


def test_windows_are_arranged_pictured_and_closed(sway):
    windows = handler("windows")
    below, above = editor(sway, "below.txt"), editor(sway, "above.txt")
    windows.place(above, Box(100, 100, 500, 400))
    until(lambda: windows.covering(window_called("below")) and window_called("above").box.width in range(490, 501))
    windows.focus(below)
    assert window_called("below").is_focused
    windows.close(above)
    until(lambda: not window_called("above"))
    windows.place(below, Box(200, 150, 400, 300))
    until(lambda: window_called("below").box.width <= 400)
    box = window_called("below").box
    assert windows.screens() == [Box(0, 0, 1000, 700)]
    until(lambda: handler("screen").grab(box).getpixel((200, 200)) == (255, 255, 255))  # the empty page
    whole = Image.open(BytesIO(wayland_screenshot()))
    assert (whole.size, whole.getpixel(box.centre)) == ((1000, 700), (255, 255, 255))
    assert whole.getpixel((20, 20)) != (255, 255, 255)
    windows.place(below, "minimized")
    assert windows.covering(hidden := window_called("below")) == [hidden.box]


async def test_with_no_portal_the_hotkey_is_a_line_for_the_config_which_toggles_the_window(sway, model, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":none")  # as with Xwayland, whose grab would miss most presses
    with pytest.raises(UsageError, match="friday toggle") as refusal:
        await Hotkey(print).bind("Ctrl+Alt+Space")
    binding, _, toggle = str(refusal.value).partition("config: ")[2].partition(" exec ")
    assert toggle.endswith(" toggle")
    # Sway may be another user, who can't reach this Friday, so the press is passed on through a file.
    assert sway.tell(f"{binding} exec touch pressed") == [{"success": True}]

    def press():
        handler("input").press(("ctrl", "alt", "space"))
        until((pressed := sway.folder / "pressed").exists)
        pressed.unlink()
        subprocess.run(friday_command("toggle"), check=True, timeout=30)

    with running(friday_command("show"), env=os.environ | {"QT_QPA_PLATFORM": "wayland"}) as app:
        assert until(lambda: window_called("Friday")).pid == app.pid
        press()
        until(lambda: not window_called("Friday"))
        press()
        until(lambda: (window := window_called("Friday")) and window.is_focused)


@pytest.mark.parametrize("session", ["sway", "GNOME"])
async def test_a_flow_is_replayed_by_keys_under_sway_and_by_element_elsewhere(sway, bus, home, monkeypatch, session):
    monkeypatch.setenv("AT_SPI_BUS_ADDRESS", bus.address)
    bus.serve("org.a11y.atspi.Registry", "/usr/libexec/at-spi2-registryd")
    actions = [{"do": "type", "text": TEXT}, {"do": "keys", "text": "ctrl+s"}]
    if session == "GNOME":  # which offers neither sway's socket nor a way to type
        monkeypatch.delenv("SWAYSOCK")
        monkeypatch.setenv("XDG_CURRENT_DESKTOP", session)
        actions = [{"do": "fill", "role": "field", "text": TEXT}, {"do": "choose", "name": "File", "text": "Save"}]
    (note := home / "note.txt").touch()
    with running(["mousepad", "--disable-server", note], env=os.environ | {"GSETTINGS_BACKEND": "memory"}):
        until(lambda: sway.tell("-t", "get_workspaces")[0]["focus"])
        user = await run({"tool": "replay_flow", "args": {"app": "mousepad", "actions": actions}}, "approve")
        assert user.status == "done", user.answer
        assert until(note.read_text) == TEXT
