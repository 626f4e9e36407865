"""What this desktop offers. It runs in a process of its own, which can be ended if a display or a bus hangs."""

import asyncio
import json
import sys
from collections.abc import Sequence
from contextlib import suppress

from friday_desktop.desktop.handlers import Handlers, fitting
from friday_desktop.desktop.portal import Bus, BusError
from friday_desktop.desktop.protocols import Handler
from friday_desktop.desktop.session import is_wayland
from friday_desktop.desktop.x11.connection import is_x11
from friday_desktop.language import marked

_SECONDS = 20

Findings = dict[str, tuple[str, str]]  # for each need: the handler that fits, if any, and what it lacks


async def survey() -> Findings:
    """A need is left out if the desktop hung before its turn."""
    pipe, quiet = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
    command = sys.executable, "-P", "-u", "-m", __name__
    child = await asyncio.create_subprocess_exec(*command, stdin=quiet, stdout=pipe, stderr=quiet)
    assert child.stdout
    findings: Findings = {}
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS):
                async for line in child.stdout:
                    need, name, lack = json.loads(line)
                    findings[need] = name, lack
                await child.wait()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    return findings


def _report(need: str, handlers: Sequence[Handler]) -> None:
    handler = fitting(handlers)
    try:
        lack = handler.missing() if handler else ""
    except Exception as error:  # one broken library shouldn't hide the rest
        lack = f"It failed with {error!r}. Install Friday again, and report this if it stays."
    print(json.dumps([need, type(handler).__name__ if handler else "", lack]))


class Tray:
    def fits(self) -> bool:
        return sys.platform in ("win32", "darwin") or is_x11() or is_wayland()

    def missing(self) -> str:
        if sys.platform in ("win32", "darwin") or asyncio.run(_has_status_notifier()) or (is_x11() and _has_x11_tray()):
            return ""
        return marked("Add a tray to your panel; GNOME needs the AppIndicator extension. The hotkey works without one.")


async def _has_status_notifier() -> bool:
    with suppress(BusError), await Bus.open() as bus:
        return bool((await bus.ask_daemon("NameHasOwner", "org.kde.StatusNotifierWatcher"))[0])
    return False


def _has_x11_tray() -> bool:
    from Xlib import display, error

    with suppress(error.DisplayError, error.XauthError, OSError):
        server = display.Display()
        return bool(server.get_selection_owner(server.intern_atom(f"_NET_SYSTEM_TRAY_S{server.get_default_screen()}")))
    return False


if __name__ == "__main__":
    for need, handlers in {"tray": [Tray()], **vars(Handlers())}.items():
        _report(need, handlers)
