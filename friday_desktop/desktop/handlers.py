"""Every handler for driving apps, and the choice among them."""

from collections.abc import Sequence
from typing import TypeVar

from friday_desktop.desktop.atspi.accessibility import Atspi
from friday_desktop.desktop.launcher_xdg import XdgLauncher
from friday_desktop.desktop.macos.driving import MacInput, MacLauncher, MacScreen, MacWindows
from friday_desktop.desktop.portable.clipboard import PortableClipboard
from friday_desktop.desktop.portable.input import PortableInput
from friday_desktop.desktop.portable.screen import MssScreen
from friday_desktop.desktop.portable.watch import PynputWatch
from friday_desktop.desktop.protocols import Accessibility, Clipboard, Handler, Input, Launcher, Screen, Watch, Windows
from friday_desktop.desktop.wayland.clipboard import WaylandClipboard
from friday_desktop.desktop.wayland.input import WlrootsInput
from friday_desktop.desktop.wayland.screen import GrimScreen, PortalScreen
from friday_desktop.desktop.wayland.sway import SwayWindows
from friday_desktop.desktop.wayland.windows import AtspiWindows
from friday_desktop.desktop.win32.launcher import Win32Launcher
from friday_desktop.desktop.win32.windows import Win32Windows
from friday_desktop.desktop.x11.clipboard import X11Clipboard
from friday_desktop.desktop.x11.input import X11Input
from friday_desktop.desktop.x11.windows import X11Windows
from friday_desktop.errors import UsageError

H = TypeVar("H", bound=Handler)


class Handlers:
    """For each need, the first that fits is used."""

    def __init__(self) -> None:
        atspi = Atspi()
        self.windows: list[Windows] = [X11Windows(), SwayWindows(), AtspiWindows(atspi), Win32Windows(), MacWindows()]
        self.input: list[Input] = [MacInput(), PortableInput(), X11Input(), WlrootsInput()]
        self.screen: list[Screen] = [MacScreen(), MssScreen(), GrimScreen(), PortalScreen()]
        self.clipboard: list[Clipboard] = [X11Clipboard(), WaylandClipboard(), PortableClipboard()]
        self.accessibility: list[Accessibility] = [atspi]
        self.watch: list[Watch] = [PynputWatch()]
        self.launcher: list[Launcher] = [XdgLauncher(), Win32Launcher(), MacLauncher()]


def fitting(handlers: Sequence[H]) -> H | None:
    return next((handler for handler in handlers if handler.fits()), None)


def usable(handlers: Sequence[H]) -> H | None:
    """For a need that can be done without."""
    return handler if (handler := fitting(handlers)) and not handler.missing() else None


def working(handlers: Sequence[H], need: str) -> H:
    """The handler for this desktop, or else an error that says what is missing. `need` is such as "list windows"."""
    if (handler := fitting(handlers)) is None:
        raise UsageError(f"Friday can't {need} on this desktop. See `friday doctor`.")
    if lack := handler.missing():
        raise UsageError(f"Friday can't {need} yet. {lack}")
    return handler
