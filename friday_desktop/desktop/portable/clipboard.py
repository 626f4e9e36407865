"""The clipboard on Windows and macOS, through pyperclip, which knows only text."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

_PASTE_SECONDS = 0.5  # neither system tells when an app has read the clipboard


class PortableClipboard:
    def fits(self) -> bool:
        return sys.platform in ("win32", "darwin")

    def missing(self) -> str:
        return ""

    def read(self) -> str:
        return str(_pyperclip().paste())

    def write(self, text: str) -> None:
        _pyperclip().copy(text)

    @contextmanager
    def lending(self, text: str) -> Iterator[None]:
        earlier = self.read()
        self.write(text)
        try:
            yield
            time.sleep(_PASTE_SECONDS)
        finally:
            self.write(earlier)


def _pyperclip() -> Any:
    return import_module("pyperclip")
