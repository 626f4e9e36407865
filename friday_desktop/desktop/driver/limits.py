"""What Friday never operates, whatever it is asked: itself, a terminal, and the desktop's own shortcuts."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from friday_desktop.desktop.protocols import Window

_FRIDAY = re.compile(r"friday([-_]desktop(\..*)?|w?(\.exe)?)", re.IGNORECASE)
_CONSOLES = re.compile(r"(windowsterminal|openconsole|cmd|powershell|pwsh|mintty|wsl)\.exe", re.IGNORECASE)
# Known by name as well, for the shell of some is no child of theirs.
_TERMINALS = re.compile(
    r"(.*[. -])?(\w*terminal|u?xterm|iterm2|foot(client)?|kitty|alacritty|[kc]onsole|conhost|ptyxis|wezterm|ghostty)"
    r"|warp",
    re.IGNORECASE,
)
# Besides holding Friday's cards, a terminal would run any command with no card at all.
_TERMINAL = "Friday doesn't operate a terminal, or an app that has one open. Commands belong in a shell step."


def refusal(window: Window) -> str:
    """Why this window is off limits, or the empty string."""
    try:
        process = psutil.Process(window.pid or -1)
        if _is_friday(process):
            return "Friday never operates its own windows."
        return _TERMINAL if _TERMINALS.fullmatch(window.app) or _holds_a_terminal(process) else ""
    except (psutil.Error, ValueError):
        return "Friday can't tell which program this window belongs to, so it leaves it alone."


def leaves_the_app(chord: Sequence[str]) -> bool:
    """Whether the desktop would take these keys, to start, lock or switch to something else."""
    held, key = set(chord[:-1]), chord[-1]
    if sys.platform == "darwin":
        return {"ctrl", "alt"} <= held or ("super" in held and key in ("tab", "space"))
    is_switch = "alt" in held and key in ("tab", "esc", "space", "f1", "f2", "f3")
    return "super" in chord or {"ctrl", "alt"} <= held or is_switch or ("ctrl" in held and key == "esc")


def _is_friday(process: psutil.Process) -> bool:
    words = process.cmdline()
    is_python = bool(words) and "python" in os.path.basename(words[0]).lower()
    programs = [word for word in words if not word.startswith("-")][: 2 if is_python else 1]
    return process.pid == os.getppid() or any(_FRIDAY.fullmatch(os.path.basename(word)) for word in programs)


def _holds_a_terminal(process: psutil.Process) -> bool:
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            if _CONSOLES.fullmatch(member.name()) or _terminal_of(member) not in (None, _terminal_of(process)):
                return True
    return False


def _terminal_of(process: psutil.Process) -> str | None:
    if sys.platform != "linux":
        return None if sys.platform == "win32" else process.terminal()
    try:  # psutil lists Linux's terminals once, and misses any that is opened later
        fields = Path(f"/proc/{process.pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return None
    return None if fields[4] == b"0" else fields[4].decode()
