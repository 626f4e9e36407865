"""Private files that survive a kill, a full disk and other processes writing at the same time."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from tinydb import Storage, TinyDB

from friday_desktop.errors import FridayError, UsageError

FORMAT = 1


def prepare(folder: Path) -> None:
    """Create the data folder, and refuse one that a newer Friday wrote."""
    marker = folder / "format"
    try:
        if not marker.exists():
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
            with locked(marker):
                write_atomically(marker, f"{FORMAT}\n")
        found = marker.read_text().strip()
    except OSError as error:
        raise UsageError(f"Friday can't use {folder}: {error.strerror}. Set FRIDAY_HOME to another folder.") from error
    if found != str(FORMAT):
        raise UsageError(f"{folder} holds data in format {found}, and this Friday reads {FORMAT}. Update Friday.")


def locked(path: Path) -> FileLock:
    """The lock to hold over a whole read-modify-write of `path`. Files in one folder share it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(path.parent / ".lock", mode=0o600)


def write_atomically(path: Path, text: str) -> None:
    """Replace a file, whose lock the caller holds, so that a reader finds all of the old text or all of the new."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with open(partial, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise FridayError(f"Friday couldn't save {path}: {error.strerror}. What was saved before is kept.") from error


class Damaged(FridayError):
    pass


class AtomicStorage(Storage):
    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> dict[str, dict[str, Any]] | None:
        try:
            tables: dict[str, dict[str, Any]] = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return None
        except ValueError as error:
            raise Damaged(f"{self._path} is damaged ({error}). Mend it, or move it away to start anew.") from error
        return tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        write_atomically(self._path, json.dumps(data))


@contextmanager
def database(path: Path) -> Iterator[TinyDB]:
    """A TinyDB under its lock. It is opened afresh each time, so no cache or counter outlives the lock."""
    with locked(path), TinyDB(path, storage=AtomicStorage) as db:
        yield db
