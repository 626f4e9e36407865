"""Many small records, spread over TinyDB files by the first character of their ids so that each file stays small."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from tinydb import TinyDB, where

from friday_desktop.storage import Check, database

Document = dict[str, Any]


class Shelf:
    def __init__(self, folder: Path, check: Check) -> None:
        self._folder, self._check = folder, check

    def holding(self, key: str) -> AbstractContextManager[TinyDB]:
        """The file for an id, locked."""
        return database(self._file(key), self._check)

    def get(self, key: str) -> Document | None:
        return next((each for each in self.beside(key) if each["id"] == key), None)

    def beside(self, key: str) -> list[Document]:
        """All that shares a file with an id."""
        if not self._file(key).exists():
            return []
        with self.holding(key) as db:
            return list(db.all())

    def all(self) -> Iterator[Document]:
        for file in sorted(self._folder.glob("?.json")):
            yield from self.beside(file.stem)

    def put(self, document: Document) -> None:
        with self.holding(document["id"]) as db:
            db.upsert(document, where("id") == document["id"])

    def remove(self, key: str) -> None:
        with self.holding(key) as db:
            db.remove(where("id") == key)

    def _file(self, key: str) -> Path:
        return self._folder / f"{key[0] if key[:1].isalnum() else '_'}.json"
