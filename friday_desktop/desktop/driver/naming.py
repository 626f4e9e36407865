"""Works out which app a name means, and which windows are that app's."""

import difflib
import re
from collections.abc import Sequence

from friday_desktop.desktop.protocols import App, Window
from friday_desktop.errors import FridayError
from friday_desktop.text import some


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold().removesuffix(".exe"))


def apps_called(name: str, apps: Sequence[App]) -> list[App]:
    """By its name, or else by a word of that ("calc"), its kind ("text editor"), or a slip of one letter."""
    wanted = _squeezed(name)
    ranks = [next((rank for rank, names in enumerate(_names_of(app)) if wanted in names), None) for app in apps]
    best = min((rank for rank in ranks if rank is not None), default=-1)
    found = [app for app, rank in zip(apps, ranks, strict=True) if rank == best]
    return found or [app for app in apps if difflib.get_close_matches(wanted, [_squeezed(app.name)], cutoff=0.9)]


def _names_of(app: App) -> list[set[str]]:
    kinds = [*app.kinds, *(kind.rpartition(" ")[2] for kind in app.kinds)]
    return [set(map(_squeezed, names)) - {""} for names in ([app.name], app.aliases, app.name.split(), kinds)]


def windows_of(name: str, apps: Sequence[App], windows: Sequence[Window]) -> list[Window]:
    """Titles don't count, since a page or a file can take any."""
    names = {_squeezed(each) for app in apps for each in (app.name, *app.aliases)} | {_squeezed(name)}
    return [window for window in windows if _squeezed(window.app) in names - {""}]


def unknown(name: str, apps: Sequence[App]) -> FridayError:
    names = sorted({app.name for app in apps})
    alike = difflib.get_close_matches(name.title(), names)
    advice = f"Did you mean {' or '.join(alike)}?" if alike else f"These are installed: {some(names, 40) or 'none'}."
    return FridayError(f"No app called “{name}” is open or installed. {advice}")
