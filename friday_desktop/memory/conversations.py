"""Conversations, one small TinyDB file each."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from tinydb import TinyDB, where
from tinydb.table import Document

from friday_desktop.events import Status, StepState
from friday_desktop.memory.erasing import erase, erase_all
from friday_desktop.storage import blaming, database

_RECENT = 150
_TASK = re.compile(r'"task": *"(\w+)"')


def new_id() -> str:
    """A name for a conversation or a task, short enough to type."""
    return secrets.token_hex(5)


@dataclass(frozen=True, slots=True)
class Turn:
    """One task and what came of it. It has no status while it runs, or if Friday was killed meanwhile."""

    task: str
    conversation: str
    request: str
    folder: str
    started: float
    status: Status | None = None
    answer: str = ""
    model_calls: int = 0
    attachments: list[str] = field(default_factory=list)
    steps: list[tuple[str, StepState]] = field(default_factory=list)  # each one's title, and how it ended
    seconds: float = 0
    dollars: float | None = None
    routine: str = ""  # the name of the one that it replayed
    made: list[str] = field(default_factory=list)  # the first paths that it created, changed or moved to


@dataclass(frozen=True, slots=True)
class Record:
    """A turn, and the present state of what it changed."""

    turn: Turn
    changes: str = ""
    undo: Literal["applied", "undone"] | None = None
    problem: str = ""  # if so, this stands for a whole conversation that can't be read


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str
    turns: list[Turn]
    name: str = ""  # the user's own for it
    is_pinned: bool = False

    @property
    def title(self) -> str:
        return self.name or (" ".join(self.turns[0].request[:200].split()) if self.turns else "")

    @property
    def updated(self) -> float:
        return self.turns[-1].started if self.turns else 0


class Conversations:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "conversations"
        self._pins = self._folder / "pinned"  # an empty file for each, so that finding them opens no conversation
        self._recent = self._folder / "recent"  # the same for the latest few, so that listing them looks at no other

    def save(self, turn: Turn) -> None:
        with self._open(turn.conversation) as db:
            self._note_use(turn.conversation)
            db.upsert(asdict(turn), where("task") == turn.task)

    def update(self, turn: Turn) -> bool:
        """Save a turn again, unless it has been deleted. Returns whether it was there."""
        with self._open(turn.conversation) as db:
            if is_there := db.contains(same := where("task") == turn.task):
                self._note_use(turn.conversation)
                db.update(asdict(turn), same)
            return bool(is_there)

    def get(self, conversation: str) -> Conversation:
        """One that doesn't exist has no turns."""
        with self._open(conversation) as db:
            turns, names = [Turn(**document) for document in db], [each["name"] for each in db.table("name")]
        return Conversation(conversation, turns, "".join(names), (self._pins / conversation).exists())

    def turns(self, conversation: str) -> list[Turn]:
        return self.get(conversation).turns

    def rename(self, conversation: str, name: str) -> None:
        with self._open(conversation) as db:
            if len(db):
                self._note_use(conversation)
                db.table("name").upsert(Document({"name": " ".join(name.split())[:200]}, doc_id=1))

    def pin(self, conversation: str, is_pinned: bool) -> None:
        if is_pinned:
            self._pins.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._pins / conversation).touch(0o600)
        else:
            (self._pins / conversation).unlink(missing_ok=True)

    def pinned(self) -> set[str]:
        return {file.name for file in self._pins.glob("*")}

    def changed(self, conversation: str) -> int:
        """When, in nanoseconds, or 0 if it doesn't exist."""
        try:
            return os.stat(f"{self._folder}/{conversation}.json").st_mtime_ns
        except FileNotFoundError:
            return 0

    def latest(self) -> Iterator[str]:
        """The conversations' ids, the one used last first."""
        yield from self.newest_first(recent := _names(self._recent))
        others = {name[:-5] for name in _names(self._folder) if name.endswith(".json")} - recent
        yield from self.newest_first(others)

    def newest_first(self, conversations: set[str]) -> list[str]:
        times = {key: time for key in conversations if (time := self.changed(key))}
        return sorted(times, key=times.__getitem__, reverse=True)

    def tasks(self, conversation: str) -> set[str]:
        """The ids of its tasks, as far as they can be made out even in a damaged file."""
        try:
            return set(_TASK.findall(self._file(conversation).read_text("ascii", "replace")))
        except FileNotFoundError:
            return set()

    def delete(self, conversation: str) -> None:
        erase(self._file(conversation))
        self.pin(conversation, False)
        (self._recent / conversation).unlink(missing_ok=True)

    def delete_all(self) -> None:
        erase_all(self._folder)

    def _note_use(self, conversation: str) -> None:
        if len(recent := _names(self._recent)) > 2 * _RECENT:
            for key in recent.difference(self.newest_first(recent)[:_RECENT]):
                (self._recent / key).unlink(missing_ok=True)
        self._recent.mkdir(mode=0o700, exist_ok=True)
        (self._recent / self._file(conversation).stem).touch(0o600)

    @contextmanager
    def _open(self, conversation: str) -> Iterator[TinyDB]:
        with blaming(file := self._file(conversation)), database(file) as db:
            yield db

    def _file(self, conversation: str) -> Path:
        return self._folder / f"{Path(conversation).name}.json"


def _names(folder: Path) -> set[str]:
    return set(os.listdir(folder)) if folder.exists() else set()
