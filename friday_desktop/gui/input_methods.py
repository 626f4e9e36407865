"""Typing Chinese with Fcitx 5. PySide has no plugin for it, but it also speaks IBus's protocol."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

_AS_IBUS = {"QT_IM_MODULE": "ibus", "QT_IM_MODULES": "ibus", "IBUS_USE_PORTAL": "1"}


@contextmanager
def reaching_fcitx() -> Iterator[None]:
    """Create the QApplication within this. The variables are put back, for the apps that Friday starts."""
    chosen = os.environ.get("QT_IM_MODULE") or os.environ.get("XMODIFIERS", "") * ("WAYLAND_DISPLAY" not in os.environ)
    names = _AS_IBUS if "fcitx" in chosen else {}
    earlier = {name: os.environ[name] for name in names if name in os.environ}
    os.environ.update(names)
    try:
        yield
    finally:
        for name in names:
            del os.environ[name]
        os.environ.update(earlier)
