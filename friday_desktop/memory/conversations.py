"""Conversations, one small TinyDB file each."""

import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from tinydb import where

from friday_desktop.events import Status, StepState
from friday_desktop.storage import database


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


@dataclass(frozen=True, slots=True)
class Record:
    """A turn, and the present state of what it changed."""

    turn: Turn
    changes: str = ""
    undo: Literal["applied", "undone"] | None = None


class Conversations:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "conversations"

    def save(self, turn: Turn) -> None:
        with database(self._file(turn.conversation)) as db:
            db.upsert(asdict(turn), where("task") == turn.task)

    def turns(self, conversation: str) -> list[Turn]:
        with database(self._file(conversation)) as db:
            return [Turn(**document) for document in db.all()]

    def latest(self) -> Iterator[str]:
        """The conversations' ids, the one used last first."""
        files = sorted(self._folder.glob("*.json"), key=lambda file: file.stat().st_mtime_ns, reverse=True)
        return (file.stem for file in files)

    def _file(self, conversation: str) -> Path:
        return self._folder / f"{conversation}.json"
