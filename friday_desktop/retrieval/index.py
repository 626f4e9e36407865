"""An index of texts by key. It is derived data: whatever happens to its file, it is made again from its source."""

import re
import sqlite3
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from friday_desktop.errors import FridayError
from friday_desktop.storage import locked

VERSION = 1
T = TypeVar("T")


class Hit(NamedTuple):
    key: str
    score: float


class Index:
    """Threads and processes may share one. Every call blocks. Without `meaning`, it only serves `containing`."""

    def __init__(self, path: Path, source: Callable[[], Iterable[tuple[str, str]]], *, meaning: bool = True) -> None:
        self._path, self._source = path, source

    def put(self, key: str, text: str) -> None:
        self._use(lambda db: _put(db, key, text))

    def remove(self, key: str) -> None:
        self._use(lambda db: db.execute("DELETE FROM entries WHERE key = ?", [key]))

    def related(self, text: str, limit: int) -> list[Hit]:
        wanted = _terms(text)
        rows = self._use(lambda db: db.execute("SELECT key, words FROM entries").fetchall())
        hits = [Hit(key, len(wanted & terms) / len(terms)) for key, words in rows if wanted & (terms := _terms(words))]
        return sorted(hits, key=lambda hit: -hit.score)[:limit]

    def containing(self, text: str, limit: int) -> list[str]:
        words = _fold(text).split()
        rows = self._use(lambda db: db.execute("SELECT key, words FROM entries ORDER BY id DESC").fetchall())
        return [key for key, held in rows if all(word in held for word in words)][:limit]

    def rebuild(self) -> None:
        self._path.unlink(missing_ok=True)
        self._use(lambda db: None)

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with locked(self._path.with_suffix(".lock") / "x"):
                self._path.touch(0o600)
                with closing(sqlite3.connect(self._path)) as db, db:
                    db.execute("PRAGMA secure_delete = ON")
                    if db.execute("PRAGMA user_version").fetchone()[0] != VERSION:
                        db.execute("CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, key UNIQUE, words)")
                        for key, text in self._source():
                            _put(db, key, text)
                        db.execute(f"PRAGMA user_version = {VERSION}")
                    return work(db)
        except (OSError, sqlite3.Error) as error:
            raise FridayError(f"Friday couldn't use {self._path}: {error}.") from error


def _put(db: sqlite3.Connection, key: str, text: str) -> None:
    db.execute("REPLACE INTO entries (key, words) VALUES (?, ?)", [key, _fold(text)])


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _terms(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}|[\u4e00-\u9fff]", _fold(text))}
