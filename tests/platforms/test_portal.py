import asyncio
from io import BytesIO

import pytest
from PIL import Image

from friday_desktop.desktop.errands import wayland_screenshot
from friday_desktop.desktop.hotkey import Hotkey
from friday_desktop.desktop.portal import PORTAL
from friday_desktop.errors import FridayError, UsageError
from tests.platforms.portal_backend import PORTAL_FILE, Backend
from tests.support.files import make
from tests.support.harness import until


@pytest.fixture
async def backend(bus, home, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    make(tmp_path, {"portals/test.portal": PORTAL_FILE, "portals/portals.conf": "[preferred]\ndefault=test\n"})
    await (backend := Backend(home / "Screenshot from 今天.png")).start()
    portals = str(tmp_path / "portals")
    await asyncio.to_thread(bus.serve, PORTAL, "/usr/libexec/xdg-desktop-portal", XDG_DESKTOP_PORTAL_DIR=portals)
    yield backend
    backend.bus.disconnect()


async def test_the_hotkey_comes_through_the_portal_and_an_open_dialog_holds_nothing_up(backend):
    presses = []
    await (hotkey := Hotkey(lambda: presses.append(1))).bind("Ctrl+Alt+Space")
    backend.answer.set_result(0)
    await until(lambda: backend.bound)
    backend.press("CTRL+ALT+space")
    await until(lambda: presses == [1])
    await hotkey.bind("Super+K")
    await until(lambda: list(backend.bound) == ["LOGO+k"])
    hotkey.release()
    await until(lambda: not backend.bound)


@pytest.mark.parametrize("is_late", [False, True])
async def test_after_a_no_the_user_is_told_what_to_bind_and_not_asked_again(backend, is_late):
    hotkey = Hotkey(print)
    if is_late:
        await hotkey.bind("Ctrl+Alt+Space")
    backend.answer.set_result(1)
    for _ in range(2):
        with pytest.raises(UsageError, match=r"declined.*Custom Shortcuts.*friday toggle"):
            async with asyncio.timeout(10):
                while True:
                    await hotkey.bind("Ctrl+Alt+Space")
                    await asyncio.sleep(0.02)
    assert backend.dialogs == 1


async def test_a_screenshot_leaves_no_file_behind(backend):
    backend.answer.set_result(0)
    picture = Image.open(BytesIO(await asyncio.to_thread(wayland_screenshot)))
    assert (picture.size, picture.getpixel((0, 0)), backend.picture.exists()) == ((40, 30), (255, 0, 0), False)


async def test_a_declined_screenshot_says_so(backend):
    backend.answer.set_result(1)
    with pytest.raises(FridayError, match=r"declined.*privacy settings"):
        await asyncio.to_thread(wayland_screenshot)
