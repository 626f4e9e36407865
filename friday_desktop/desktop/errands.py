"""What the window asks of the desktop for the user. Each blocks, and raises FridayError with the fix."""

import asyncio
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path

from friday_desktop.desktop.handlers import Handlers, working
from friday_desktop.desktop.portal import Bus, BusError
from friday_desktop.desktop.programs import output_of
from friday_desktop.desktop.wayland.screen import GrimScreen, PortalScreen
from friday_desktop.language import tr

_COPY_SECONDS = 0.6  # with nothing selected, the clipboard never changes


def reveal(path: Path) -> None:
    """Show a file in the file manager, selected if that can be done."""
    if sys.platform == "win32":
        subprocess.Popen(f'explorer /select,"{path}"')  # it parses its own command line, and always exits with 1
    elif sys.platform == "darwin":
        output_of("open", "-R", str(path))
    else:
        try:
            asyncio.run(_show_item(path))
        except BusError:
            if app := (launcher := working(Handlers().launcher, "open a folder")).default_for(str(path.parent)):
                launcher.launch(app, str(path.parent))
            else:
                raise BusError(tr("There is no file manager to show it in. Install one.")) from None


async def _show_item(path: Path) -> None:
    name = "org.freedesktop.FileManager1"
    with await Bus.open() as bus:
        await bus.call(name, "/org/freedesktop/FileManager1", f"{name}.ShowItems", "ass", [path.as_uri()], "")


def wayland_screenshot() -> bytes:
    """Every screen, as a PNG. The desktop may ask the user first."""
    screens: list[GrimScreen | PortalScreen] = [GrimScreen(), PortalScreen()]
    working(screens, "take a screenshot").grab().save(png := BytesIO(), "PNG")
    return png.getvalue()


def copied_selection() -> str:
    """The text selected in the focused app on Windows and macOS, which have no primary selection."""
    handlers = Handlers()
    clipboard, keyboard = working(handlers.clipboard, "copy text"), working(handlers.input, "copy text")
    with clipboard.lending(""):
        if sys.platform == "darwin":  # pynput would crash beside Qt
            output_of("osascript", "-e", 'tell application "System Events" to keystroke "c" using command down')
        else:
            keyboard.press(("ctrl", "insert"))  # Ctrl+C would stop a terminal's job
        deadline = time.monotonic() + _COPY_SECONDS
        while not (text := clipboard.read()) and time.monotonic() < deadline:
            time.sleep(0.02)
    return text
