"""What an endpoint has taught us about a model, kept so that the next run doesn't pay to learn it again."""

import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel
from tinydb import where

from friday_desktop.errors import FridayError
from friday_desktop.storage import database

_KEPT_SECONDS = 24 * 3600  # Servers get upgraded and reconfigured.


class Lessons(BaseModel):
    refused: list[str] = []  # formats and request fields
    context_tokens: int | None = None


class _Record(Lessons):
    subject: str
    until: float


class LessonBook:
    """The lessons about one model at one endpoint. They can be learned again, so no trouble with them is told."""

    def __init__(self, data_folder: Path, base_url: str, model: str) -> None:
        self._path, self._subject = data_folder / "endpoints.json", f"{base_url} {model}"

    def read(self) -> Lessons:
        with suppress(FridayError, OSError), database(self._path, _Record.model_validate) as db:
            for record in db.search((where("subject") == self._subject) & (where("until") > time.time())):
                return Lessons.model_validate(record)
        return Lessons()

    def write(self, lessons: Lessons) -> None:
        record = {"subject": self._subject, "until": time.time() + _KEPT_SECONDS, **lessons.model_dump()}
        with suppress(FridayError, OSError), database(self._path, _Record.model_validate) as db:
            db.upsert(record, where("subject") == self._subject)
