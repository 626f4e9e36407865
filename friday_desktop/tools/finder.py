"""Searches the kept and the connected tools by what they do."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from friday_desktop.storage import MISSHAPEN, locked, write_atomically
from friday_desktop.tools.functions import Function
from friday_desktop.tools.records import Version
from friday_desktop.tools.shelf import Shelf
from friday_desktop.tools.tool import Tool

if TYPE_CHECKING:
    from friday_desktop.retrieval.index import Index


class Finder:
    """Gives names, of which some may be of tools that are gone."""

    def __init__(self, folder: Path, shelf: Shelf, connected: Callable[[], list[Tool]]) -> None:
        self._folder, self._shelf, self._connected = folder, shelf, connected

    def note(self, version: Version) -> None:
        self._index.put(version.function.name, text_of(version.function, version.keywords))

    def forget(self, name: str) -> None:
        self._index.remove(name)

    def related(self, text: str, limit: int) -> list[str]:
        return [hit.key for hit in self._index.related(text, limit)] if self._is_ready() else []

    def containing(self, text: str, limit: int) -> list[str]:
        return self._index.containing(text, limit) if self._is_ready() else []

    @cached_property
    def _index(self) -> "Index":
        from friday_desktop.retrieval.index import Index

        return Index(self._folder / "index.db", self._everything)

    def _everything(self) -> Iterator[tuple[str, str]]:
        for record in filter(None, map(self._shelf.sound, self._shelf.keys())):
            yield record.name, text_of(record.current.function, record.current.keywords)
        yield from ((tool.name, text_of(tool.function)) for tool in self._connected())

    def _is_ready(self) -> bool:
        """Take in what has changed among the connections. False if there has never been anything to find."""
        offered, seen = {tool.name: text_of(tool.function) for tool in self._connected()}, {}
        with suppress(OSError, *MISSHAPEN):
            noted = json.loads((self._folder / "connected.json").read_bytes())
            seen = {name: str(text) for name, text in noted.items()}
        if offered != seen:
            for name in seen.keys() - offered.keys():
                self._index.remove(name)
            for name, text in offered.items() - seen.items():
                self._index.put(name, text)
            with locked(file := self._folder / "connected.json"):
                write_atomically(file, json.dumps(offered))
        return self._folder.is_dir()


def text_of(function: Function, keywords: str = "") -> str:
    return f"{function.name}: {function.description}\n{keywords}".rstrip()
