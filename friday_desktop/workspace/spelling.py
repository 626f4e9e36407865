"""On Windows and macOS a file answers to its name in any case. What is hidden or journalled goes by its own."""

import os
import unicodedata
from contextlib import suppress


class Speller:
    def __init__(self) -> None:
        self._names: dict[str, dict[str, list[str]]] = {}

    def as_on_disk(self, path: str) -> str:
        """An absolute path with each part that exists spelled as its folder lists it."""
        folder, name = os.path.split(path)
        if not name:
            return path
        folder = self.as_on_disk(folder)
        if os.path.lexists(os.path.join(folder, name)):
            alike = self._listing(folder).get(_folded(name), [name])
            name = name if name in alike else alike[0]
        return os.path.join(folder, name)

    def _listing(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._names:
            names = self._names[folder] = {}
            with suppress(OSError):
                for name in os.listdir(folder):
                    names.setdefault(_folded(name), []).append(name)
        return self._names[folder]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
