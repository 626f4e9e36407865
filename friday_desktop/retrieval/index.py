"""An index of texts by key. It is derived data: whatever happens to its file, it is made again from its source."""

from collections.abc import Callable, Iterable
from itertools import islice, starmap
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from friday_desktop.retrieval.store import Entry, Store, Tables
from friday_desktop.retrieval.words import folded

if TYPE_CHECKING:
    from friday_desktop.retrieval.meaning import Meaning


class Hit(NamedTuple):
    key: str
    score: float


class _Loaded(NamedTuple):
    stamp: object
    keys: list[str]
    vectors: bytes


class Index:
    """Threads and processes may share one. Every call blocks. Without `meaning`, it only serves `containing`.

    `source` gives every key and text, oldest first. Any call may run it, so it must not use the index.
    """

    def __init__(self, path: Path, source: Callable[[], Iterable[tuple[str, str]]], *, meaning: bool = True) -> None:
        self._store = Store(path, lambda: starmap(self._entry, source()))
        self._has_meaning = meaning
        self._loaded = _Loaded(object(), [], b"")

    def put(self, key: str, text: str) -> None:
        entry = self._entry(key, text)
        self._store.use(lambda tables: tables.put(entry))

    def remove(self, key: str) -> None:
        """Nothing of its text stays in the file."""
        self._store.use(lambda tables: tables.remove(key))

    def related(self, text: str, limit: int) -> list[Hit]:
        """By meaning, best first. Empty when nothing fits."""
        _, keys, vectors = self._store.use(self._load)
        return [Hit(keys[at], score) for at, score in _meaning().closest(text, vectors, limit)] if keys else []

    def containing(self, text: str, limit: int) -> list[str]:
        """The keys whose text has all of the words, if only as parts of its own. The latest put comes first."""
        return self._store.use(lambda tables: list(islice(tables.holding(set(folded(text).split())), limit)))

    def rebuild(self) -> None:
        self._store.use(lambda tables: None, anew=True)

    def _entry(self, key: str, text: str) -> Entry:
        vector = _meaning().of_entry(text) if self._has_meaning else b""
        return Entry(key, vector, " ".join(dict.fromkeys(folded(text).split())))

    def _load(self, tables: Tables) -> _Loaded:
        if (stamp := tables.stamp()) != self._loaded.stamp:
            self._loaded = _Loaded(stamp, *tables.vectors())
        return self._loaded


def _meaning() -> "Meaning":
    from friday_desktop.retrieval.meaning import meaning  # An index that is empty never pays for NumPy.

    return meaning()
