"""Every handler for driving apps, and the choice among them."""

from collections.abc import Sequence
from typing import TypeVar

from friday_desktop.desktop.protocols import Accessibility, Clipboard, Handler, Input, Launcher, Screen, Watch, Windows
from friday_desktop.errors import UsageError

H = TypeVar("H", bound=Handler)


class Handlers:
    """For each need, the first that fits is used."""

    def __init__(self) -> None:
        self.windows: list[Windows] = []
        self.input: list[Input] = []
        self.screen: list[Screen] = []
        self.clipboard: list[Clipboard] = []
        self.accessibility: list[Accessibility] = []
        self.watch: list[Watch] = []
        self.launcher: list[Launcher] = []


def fitting(handlers: Sequence[H]) -> H | None:
    return next((handler for handler in handlers if handler.fits()), None)


def working(handlers: Sequence[H], need: str) -> H:
    """The handler for this desktop, or else an error that says what is missing. `need` is such as "list windows"."""
    if (handler := fitting(handlers)) is None:
        raise UsageError(f"Friday can't {need} on this desktop. See `friday doctor`.")
    if lack := handler.missing():
        raise UsageError(f"Friday can't {need} yet. {lack}")
    return handler
