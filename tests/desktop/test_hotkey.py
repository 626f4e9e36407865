import asyncio

import psutil
import pytest

from friday_desktop.desktop.hotkey import Hotkey
from friday_desktop.desktop.hotkey_pynput import PynputHandler
from friday_desktop.desktop.keys import Combination
from friday_desktop.errors import UsageError


class Counted(Hotkey):
    def __init__(self, *handlers):
        self._presses = []
        super().__init__(lambda: self._presses.append(1), handlers)

    async def presses(self):
        await asyncio.sleep(0.15)
        number = len(self._presses)
        self._presses.clear()
        return number


@pytest.fixture
async def hotkey(desktop):
    counted = Counted()
    yield counted
    counted.release()


@pytest.mark.parametrize(
    ("text", "meant"),
    [("alt + CTRL + space", "Ctrl+Alt+Space"), ("cmd+k", "Super+K"), ("f9", "F9"), ("Win+Return", "Super+Enter")],
)
def test_any_reasonable_spelling_is_read(text, meant):
    assert str(Combination.parse(text)) == meant


@pytest.mark.parametrize("text", ["", "Ctrl+", "Ctrl+Alt", "Hyper+K", "K", "Shift+Space", "Ctrl+Ж", "Ctrl+A+B"])
def test_keys_that_cannot_serve_are_refused(text):
    with pytest.raises(UsageError, match="Ctrl"):
        Combination.parse(text)


@pytest.mark.parametrize("locks", [(), ("Caps_Lock",), ("Num_Lock",), ("Caps_Lock", "Num_Lock")])
async def test_it_fires_and_does_not_leak(desktop, hotkey, locks):
    await hotkey.bind("Ctrl+Alt+Space")
    with desktop.app_beneath() as received:
        desktop.press(*locks, "ctrl+alt+space", *locks, "x")
        assert await hotkey.presses() == 1
        assert received() == "x"


async def test_holding_it_down_counts_once(desktop, hotkey):
    await hotkey.bind("Ctrl+Alt+Space")
    desktop.run("xdotool", "keydown", "ctrl+alt+space", "sleep", "0.9", "keyup", "ctrl+alt+space")
    assert await hotkey.presses() == 1


async def test_a_shifted_digit_works(desktop, hotkey):
    await hotkey.bind("Ctrl+Shift+1")
    desktop.press("ctrl+shift+1")
    assert await hotkey.presses() == 1


@pytest.mark.parametrize("layout", ["ru", "ru,us"])
async def test_a_letter_works_under_a_russian_layout(desktop, hotkey, layout):
    desktop.run("setxkbmap", layout)
    await hotkey.bind("Ctrl+Alt+F")
    desktop.press("37+64+41")  # the places of Ctrl, Alt and F
    assert await hotkey.presses() == 1


async def test_it_follows_a_change_of_layout(desktop, hotkey):
    await hotkey.bind("Ctrl+Alt+A")
    desktop.run("setxkbmap", "fr")
    await hotkey.presses()
    desktop.press("37+64+24")  # where AZERTY has its A
    assert await hotkey.presses() == 1


async def test_a_clash_is_reported_and_the_old_keys_stay(desktop, hotkey):
    rival = Counted()
    await rival.bind("Ctrl+Alt+J")
    await hotkey.bind("Ctrl+Alt+K")
    with pytest.raises(UsageError, match=r"already uses Ctrl\+Alt\+J"):
        await hotkey.bind("Ctrl+Alt+J")
    desktop.press("ctrl+alt+k")
    assert await hotkey.presses() == 1
    rival.release()
    await hotkey.bind("Ctrl+Alt+J")
    desktop.press("ctrl+alt+k", "ctrl+alt+j")
    assert await hotkey.presses() == 1


async def test_wayland_is_told_what_to_bind_even_with_xwayland(hotkey, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    with pytest.raises(UsageError, match="friday toggle"):
        await hotkey.bind("Ctrl+Alt+Space")


async def test_the_pynput_child_reports_presses_comes_back_if_it_dies_and_ends_on_release(desktop):
    class Anywhere(PynputHandler):
        def fits(self):
            return True

    hotkey, others = Counted(Anywhere()), set(psutil.Process().children())
    await hotkey.bind("Ctrl+Alt+Space")
    (child,) = set(psutil.Process().children()) - others
    await hotkey.presses()
    desktop.press("ctrl+alt+space")
    assert await hotkey.presses() == 1
    child.kill()
    async with asyncio.timeout(20):
        while not await hotkey.presses():
            desktop.press("ctrl+alt+space")
    (child,) = set(psutil.Process().children()) - others
    hotkey.release()
    async with asyncio.timeout(5):
        while child.is_running():
            await asyncio.sleep(0.02)
