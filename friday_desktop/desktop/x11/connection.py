"""What the X11 handlers share."""

import os
import sys
from functools import cached_property
from typing import Any

from friday_desktop.desktop.session import is_wayland

_PID_MASK = 2


def is_x11() -> bool:
    return sys.platform not in ("win32", "darwin") and bool(os.environ.get("DISPLAY")) and not is_wayland()


def pid_of(display: Any, window: int) -> int:
    """The server's word for whose window it is, or 0. A sandboxed app knows itself by another number."""
    if not (window and display.has_extension("X-Resource")):
        return 0
    found = display.res_query_client_ids([{"client": window, "mask": _PID_MASK}]).ids
    return int(found[0].value[0]) if found else 0


class OnX11:
    def fits(self) -> bool:
        return is_x11()

    def missing(self) -> str:
        from Xlib import error

        try:
            lacking = [name for name in ("XTEST", "RECORD") if not self._display.has_extension(name)]
        except (error.DisplayError, error.XauthError, OSError) as problem:
            return f"The X server can't be reached ({problem}). Check DISPLAY."
        return f"Turn on the X server's {lacking[0]} extension." if lacking else ""

    @cached_property
    def _display(self) -> Any:
        import Xlib.threaded  # noqa: F401  # a stop comes from another thread
        from Xlib.display import Display

        return Display()

    @property
    def _root(self) -> Any:
        return self._display.screen().root
