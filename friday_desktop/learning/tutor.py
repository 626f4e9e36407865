"""Has the model set the next exercise, and rethink the lessons that are left."""

import ast
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, field_validator

from friday_desktop.agent.counsel import Counsel
from friday_desktop.agent.previews import Preview
from friday_desktop.agent.replies import TEXT, Reply, form_of
from friday_desktop.learning.courses import Course, Lesson
from friday_desktop.text import printable
from friday_desktop.tools.functions import Function

_LEVELS = ("easy", "medium", "hard")


class _Outline(BaseModel):
    title: str
    detail: str = ""
    level: Literal["easy", "medium", "hard"] = "medium"

    @field_validator("level", mode="before")
    @classmethod
    def _known(cls, level: Any) -> str:
        return str(level).lower() if str(level).lower() in _LEVELS else "medium"


class Exercise(Reply):
    form = form_of(
        ["lessons"],
        lessons={"type": "array", "items": form_of(["title"], title=TEXT, detail=TEXT, level={"enum": list(_LEVELS)})},
        setup=TEXT,
        request=TEXT,
    )

    lessons: list[_Outline]  # the first is this exercise's
    setup: str = ""
    request: str = ""

    @property
    def syllabus(self) -> list[Lesson]:
        return [Lesson(printable(each.title)[:100], printable(each.detail)[:300], each.level) for each in self.lessons]


async def next_exercise(
    counsel: Counsel, course: Course, known: Sequence[Function], samples: Sequence[Preview]
) -> Exercise:
    def check(exercise: Exercise) -> None:
        if exercise.lessons and not exercise.request.strip():
            raise ValueError("it has no request for the first lesson")
        try:
            ast.parse(exercise.setup)
        except SyntaxError as error:
            raise ValueError(f"setup isn't valid Python: {error}") from error

    variables = {"course": course, "known": known, "samples": samples}
    return await counsel.consult("tutor", "course", variables, Exercise, check)
