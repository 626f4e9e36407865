"""Courses and how far they have come, one TinyDB file each."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from tinydb import where

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.memory.conversations import new_id
from friday_desktop.redaction import redacted
from friday_desktop.storage import database
from friday_desktop.text import short_path

USUAL_LESSONS, MAX_LESSONS, MAX_GOAL_CHARS = 6, 30, 2000
MAX_SAMPLES, MAX_SAMPLE_BYTES = 8, 100_000_000


@dataclass(frozen=True, slots=True)
class Budget:
    dollars: float = 0.5
    minutes: float = 30


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    detail: str
    level: Literal["easy", "medium", "hard"]
    state: Literal["waiting", "running", "passed", "failed"] = "waiting"
    tools: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    trouble: str = ""


@dataclass(frozen=True, slots=True)
class Course:
    id: str
    goal: str
    samples: list[str]
    length: int  # in lessons, at most
    limit: Budget  # what had been spent when it was last taken up, plus the budget given then
    lessons: list[Lesson] = field(default_factory=list)
    dollars: float | None = 0  # None where the price is unknown
    seconds: float = 0
    model_calls: int = 0
    is_finished: bool = False
    stopped_by: str = ""  # which budget, as a sentence
    started: float = field(default_factory=time.time)

    @property
    def taken(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.state in ("passed", "failed")]

    @property
    def tools(self) -> list[str]:
        return list(dict.fromkeys(name for lesson in self.lessons for name in lesson.tools))


OnChange = Callable[[Course, str], None]  # also given what Friday is busy with


class Courses:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "courses"

    def all(self) -> list[Course]:
        """The newest first."""
        courses = [course for file in self._folder.glob("*.json") for course in self._read(file)]
        return sorted(courses, key=lambda course: -course.started)

    def enrol(self, goal: str, samples: Sequence[Path], budget: Budget, length: int | None = None) -> Course:
        """A new course, or the unfinished one with this goal. It is saved once it is studied."""
        if not 0 < len(goal := redacted(goal.strip())) <= MAX_GOAL_CHARS:
            raise UsageError(tr("A goal has 1 to {most} characters.", most=f"{MAX_GOAL_CHARS:,}"))
        if (length or 0) > MAX_LESSONS:
            raise UsageError(tr("A course has at most {most} lessons. Run another afterwards.", most=MAX_LESSONS))
        unfinished = (each for each in self.all() if each.goal.casefold() == goal.casefold() and not each.is_finished)
        course = next(unfinished, Course(new_id(), goal, [], USUAL_LESSONS, budget))
        return replace(
            course,
            samples=_checked(samples or [Path(path) for path in course.samples if os.path.exists(path)]),
            length=length or course.length,
            limit=Budget((course.dollars or 0) + budget.dollars, course.seconds / 60 + budget.minutes),
            stopped_by="",
        )

    def save(self, course: Course) -> None:
        with database(self._file(course.id), _course) as db:
            db.upsert(asdict(course), where("id") == course.id)

    def remove(self, course: Course) -> None:
        """Its tools and notes stay."""
        with self.claimed(course):
            self._file(course.id).unlink(missing_ok=True)

    @contextmanager
    def claimed(self, course: Course) -> Iterator[None]:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        lock = FileLock(self._folder / f".{course.id}.lock", mode=0o600, thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise UsageError(tr("Friday is studying this already. Pause it there first.")) from None
        try:
            yield
        finally:
            lock.release()

    def _read(self, file: Path) -> list[Course]:
        with database(file, _course) as db:
            return list(map(_course, db.all()))

    def _file(self, key: str) -> Path:
        return self._folder / f"{key}.json"


def _course(document: dict[str, Any]) -> Course:
    lessons = [Lesson(**lesson) for lesson in document["lessons"]]
    return Course(**{**document, "limit": Budget(**document["limit"]), "lessons": lessons})


def _checked(samples: Sequence[Path]) -> list[str]:
    paths = list(dict.fromkeys(os.path.abspath(os.path.expanduser(path)) for path in samples))
    if len(paths) > MAX_SAMPLES or len(set(map(os.path.basename, paths))) < len(paths):
        raise UsageError(tr("Attach at most {most} samples, each with a name of its own.", most=MAX_SAMPLES))
    for path in paths:
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_SAMPLE_BYTES:
            raise UsageError(tr("A sample must be a file of at most 100 MB, and {path} isn't.", path=short_path(path)))
    return paths
