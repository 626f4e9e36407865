"""Exactly what was sent to the model and what it replied, for the latest tasks."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from friday_desktop.llm.model import Message
from friday_desktop.memory.erasing import erase, erase_all
from friday_desktop.storage import blaming, database
from friday_desktop.text import printable

KEPT_TASKS = 50


@dataclass(slots=True)
class Call:
    messages: Sequence[Message]
    schema: dict[str, Any]
    reply: str | None = None  # None if none came


class Transcripts:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "transcripts"

    def save(self, task: str, calls: Sequence[Call]) -> None:
        with database(self._folder / f"{task}.json") as db:
            db.insert_multiple(map(asdict, calls))
            for file in sorted(self._folder.glob("*.json"), key=lambda file: file.stat().st_mtime_ns)[:-KEPT_TASKS]:
                file.unlink()

    def calls(self, task: str) -> list[Call]:
        with blaming(file := self._folder / f"{Path(task).name}.json"), database(file) as db:
            return [Call(**document) for document in db.all()]

    def delete(self, task: str) -> None:
        erase(self._folder / f"{task}.json")

    def delete_all(self) -> None:
        erase_all(self._folder)


def as_text(calls: Sequence[Call]) -> str:
    sections = []
    for number, call in enumerate(calls, 1):
        parts: list[tuple[str, str]] = [(message["role"], message["content"]) for message in call.messages]
        parts += [("reply form", json.dumps(call.schema)), ("reply", "(none)" if call.reply is None else call.reply)]
        sections += [f"── Call {number}: {label} ──\n{text}" for label, text in parts]
    return printable("\n\n".join(sections))
