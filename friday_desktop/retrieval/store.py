"""The index's file: a SQLite database in which removed text leaves no trace.

SQLite leaves stale copies of rows behind as it rebalances pages, even with `secure_delete`. So the rows that hold text
are only appended, and a removed one is overwritten with zeros where it lies. Neither moves any other row.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import FileLock

from friday_desktop.errors import FridayError

VERSION = 5  # of the tables, and of how their words and vectors are made
VECTOR_BYTES = 512
T = TypeVar("T")

_CONTENTS = "(id INTEGER PRIMARY KEY, vector BLOB NOT NULL, words BLOB NOT NULL)"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
_SPARE_ROWS = 100


class Entry(NamedTuple):
    key: str
    vector: bytes
    words: str


class Tables:
    """What can be done within one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def create(self) -> None:
        self._db.execute(f"CREATE TABLE contents {_CONTENTS}")
        self._db.execute("CREATE TABLE keys (id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE)")
        self._db.execute("CREATE TABLE state AS SELECT random() AS stamp, 0 AS removed")

    def put(self, entry: Entry) -> None:
        self.remove(entry.key)
        row = self._db.execute("INSERT INTO contents VALUES (NULL, ?, ?)", [entry.vector, _bytes(entry.words)])
        self._db.execute("INSERT INTO keys VALUES (?, ?)", [row.lastrowid, _bytes(entry.key)])
        self._db.execute("UPDATE state SET stamp = random()")

    def remove(self, key: str) -> None:
        for row in self._db.execute("SELECT id FROM keys WHERE key = ?", [_bytes(key)]).fetchall():
            zeros = "vector = zeroblob(length(vector)), words = zeroblob(length(words))"
            self._db.execute(f"UPDATE contents SET {zeros} WHERE id = ?", row)
            self._db.execute("DELETE FROM keys WHERE id = ?", row)
            self._db.execute("UPDATE state SET stamp = random(), removed = removed + 1")
            if self._db.execute(
                f"SELECT 1 FROM state WHERE removed > {_SPARE_ROWS} + (SELECT count(*) FROM keys)"
            ).fetchall():
                self._compact()

    def stamp(self) -> object:
        """Differs after every change."""
        return self._db.execute("SELECT stamp FROM state").fetchone()

    def vectors(self) -> tuple[list[str], bytes]:
        """The keys, latest first, and their vectors end to end."""
        rows = self._select("key, vector", "typeof(vector) = 'blob' AND length(vector) = ?", VECTOR_BYTES).fetchall()
        return [_text(key) for key, _ in rows], b"".join(vector for _, vector in rows)

    def holding(self, words: Iterable[str]) -> Iterator[str]:
        """The keys whose words contain all of these, latest first."""
        longest, *others = sorted(map(_bytes, words), key=len, reverse=True) or [b""]
        for key, held in self._select("key, CAST(words AS BLOB)", "instr(words, ?)", longest):
            if all(word in held for word in others):
                yield _text(key)

    def _select(self, columns: str, condition: str, value: object) -> sqlite3.Cursor:
        rows = f"keys CROSS JOIN contents USING (id) WHERE typeof(key) = 'blob' AND {condition}"
        return self._db.execute(f"SELECT {columns} FROM {rows} ORDER BY keys.id DESC", [value])

    def _compact(self) -> None:
        self._db.execute(f"CREATE TABLE kept {_CONTENTS}")
        self._db.execute("INSERT INTO kept SELECT * FROM contents WHERE id IN (SELECT id FROM keys) ORDER BY id")
        self._db.execute("DROP TABLE contents")
        self._db.execute("ALTER TABLE kept RENAME TO contents")
        self._db.execute("UPDATE state SET removed = 0")


class Store:
    """Fills its file from `entries` whenever that is missing, damaged or of another version."""

    def __init__(self, path: Path, entries: Callable[[], Iterable[Entry]]) -> None:
        self._path, self._entries = path, entries

    def use(self, work: Callable[[Tables], T], *, anew: bool = False) -> T:
        """Do all of the work or none, while no other thread or process has the file."""
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(f"{self._path}.lock", mode=0o600).acquire(poll_interval=0.005):
                try:
                    if not anew:
                        return self._transact(work, is_new=False)
                except sqlite3.DatabaseError as error:
                    # The low byte is the primary code. An error without a code is about text that isn't UTF-8.
                    if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _DAMAGE:
                        raise
                except (_Outdated, UnicodeDecodeError):
                    pass
                for file in (self._path, Path(f"{self._path}-journal")):
                    file.unlink(missing_ok=True)
                self._path.touch(0o600)
                return self._transact(work, is_new=True)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            advice = "If the disk is full, free some space."
            raise FridayError(f"Friday couldn't use its search index {self._path}: {cause}. {advice}") from error

    def _transact(self, work: Callable[[Tables], T], *, is_new: bool) -> T:
        if not self._path.exists():
            raise _Outdated
        with closing(sqlite3.connect(self._path, isolation_level=None)) as db, db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA temp_store = MEMORY")
            db.execute("BEGIN")
            tables = Tables(db)
            if is_new:
                tables.create()
                for entry in self._entries():
                    tables.put(entry)
                db.execute(f"PRAGMA user_version = {VERSION}")
            elif db.execute("PRAGMA user_version").fetchone() != (VERSION,):
                raise _Outdated
            return work(tables)


class _Outdated(Exception):
    """The file is missing, unfinished or of another version."""


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _text(data: bytes) -> str:
    return data.decode(errors="surrogatepass")
