"""Takes a course, lesson by lesson, each in a scratch workspace of its own."""

import asyncio
import os
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from friday_desktop.agent.configurator import configure, paths_of
from friday_desktop.agent.counsel import Counsel
from friday_desktop.agent.previews import Preview, previews
from friday_desktop.agent.request import Request
from friday_desktop.agent.templates import render
from friday_desktop.agent.wiring import Means, Wiring
from friday_desktop.errors import FridayError, ModelError, UsageError
from friday_desktop.language import tr
from friday_desktop.learning.classroom import Classroom
from friday_desktop.learning.courses import Course, Courses, Lesson, OnChange
from friday_desktop.learning.tutor import Exercise, next_exercise
from friday_desktop.memory.conversations import Turn, new_id
from friday_desktop.paths import within
from friday_desktop.plan import Plan, Step
from friday_desktop.settings import Settings
from friday_desktop.text import clip, short_path
from friday_desktop.tools.documents.isolated import compare_documents
from friday_desktop.tools.functions import Function
from friday_desktop.workspace.permission import Rejected
from friday_desktop.workspace.rules import Rules
from friday_desktop.workspace.scope import Scope
from friday_desktop.workspace.scratch import scratch
from friday_desktop.workspace.workspace import Workspace

_TROUBLE_CHARS = 600


class Study:
    def __init__(self, course: Course, courses: Courses, means: Means, settings: Settings, on_change: OnChange) -> None:
        self._course, self._courses, self._means = course, courses, means
        self._settings, self._on_change = settings, on_change

    async def run(self) -> Course:
        with self._courses.claimed(self._course):
            while not (self._course.is_finished or self._course.stopped_by):
                await self._take_a_lesson()
        return self._course

    async def _take_a_lesson(self) -> None:
        """However it ends, what it cost is saved, and a lesson that was cut short waits to be set again."""
        course, started = self._course, time.monotonic()

        def spent() -> Course:
            usage = classroom.usage
            dollars = None if usage.dollars is None else (course.dollars or 0) + usage.dollars
            seconds, calls = course.seconds + time.monotonic() - started, course.model_calls + usage.model_calls
            return replace(self._course, dollars=dollars, seconds=seconds, model_calls=calls)

        classroom = Classroom(lambda activity: self._on_change(spent(), activity))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(course.limit.minutes * 60 - course.seconds):
                    async with scratch(self._means.data_folder, compare_documents) as workspace:
                        await self._attend(workspace, classroom)
        finally:
            self._course = _settled(spent())
            self._on_change(self._course, "")
            if self._course.model_calls:
                await asyncio.shield(asyncio.to_thread(self._courses.save, self._course))

    async def _attend(self, workspace: Workspace, classroom: Classroom) -> None:
        course = self._course
        samples = await asyncio.to_thread(self._copy_samples, workspace.scope.home)
        tutor = self._wiring(workspace, classroom, None)
        counsel = await tutor.open_counsel()
        if counsel.model.is_small:
            raise UsageError(tr("This model is too small to write tools. Choose a stronger one in Settings."))
        self._on_change(course, tr("Setting the next lesson"))
        exercise = await next_exercise(counsel, course, await asyncio.to_thread(self._known_tools), samples)
        if not (syllabus := exercise.syllabus[: course.length - len(course.taken)]):
            self._course = replace(course, lessons=course.taken, is_finished=True)
            return

        def mark(lesson: Lesson) -> None:
            self._course = replace(course, lessons=[*course.taken, lesson, *syllabus[1:]])

        mark(lesson := replace(syllabus[0], state="running"))
        pupil, failure = self._wiring(workspace, classroom, counsel), ""
        try:
            await self._make_files(tutor, exercise)
            await self._solve(pupil, exercise)
        except (UsageError, ModelError):  # no lesson could go well
            raise
        except (FridayError, Rejected) as error:
            failure = str(error)
        finally:
            await pupil.close(was_stopped=False)
        if not failure or (course.dollars or 0) + (classroom.usage.dollars or 0) < course.limit.dollars:
            trouble = clip(" ".join([failure, *classroom.remarks]).strip(), _TROUBLE_CHARS)
            tools, notes = classroom.tools, classroom.notes
            mark(replace(lesson, state="failed" if failure else "passed", tools=tools, notes=notes, trouble=trouble))

    async def _make_files(self, tutor: Wiring, exercise: Exercise) -> None:
        if exercise.setup.strip():
            await tutor.task.run(Plan(steps=[Step(id="a", title=tr("Making practice files"), python=exercise.setup)]))

    async def _solve(self, pupil: Wiring, exercise: Exercise) -> None:
        means, scope = self._means, pupil.workspace.scope
        request = Request(exercise.request, Path(scope.folder))
        scope.named += [path for path in paths_of(request) if within(os.path.realpath(path), scope.home)]
        notes = [fact for fact in await asyncio.to_thread(means.facts.relevant, request.text) if fact.kind == "note"]
        memory = await asyncio.to_thread(configure, request, [], notes, scope, means.tools)
        memory.is_lesson, memory.coaching = True, render("practice", {}) or ""
        await pupil.task.answer(await pupil.mind(memory, None))
        if not pupil.task.progress:
            raise FridayError(tr("It was answered in words, with nothing done."))

    def _wiring(self, workspace: Workspace, classroom: Classroom, counsel: Counsel | None) -> Wiring:
        """With none of the user's standing rules, and what is left of the budget as its limit."""
        course, home = self._course, workspace.scope.home
        settings = self._settings.model_copy(update={"task_dollar_limit": course.limit.dollars - (course.dollars or 0)})
        turn = Turn(new_id(), course.id, course.goal, home, time.time())
        wiring = Wiring(self._means, turn, settings, workspace, Rules(Path(home).parent), "", classroom)
        wiring.counsel = counsel
        return wiring

    def _copy_samples(self, home: str) -> list[Preview]:
        users = Scope("/", [], self._settings.private_folders, [str(self._means.data_folder)])
        copies = []
        for path in self._course.samples:
            if users.is_sensitive(path) or users.holds_own(os.path.realpath(path)):
                raise UsageError(tr("{path} is private, so it can't be a sample.", path=short_path(path)))
            try:
                copies.append(shutil.copyfile(path, os.path.join(home, os.path.basename(path))))
            except OSError as error:
                problem = tr("Friday can't read {path}: {cause}.", path=short_path(path), cause=error.strerror)
                raise UsageError(problem) from error
        return [replace(each, text=each.text.removeprefix(home + os.sep)) for each in previews(copies, set())]

    def _known_tools(self) -> list[Function]:
        library, goal = self._means.tools, self._course.goal
        built_in = [each for kit in library.toolkits() if not kit.when or kit.fits(goal) for each in kit.functions]
        names = [*(tool.name for tool in library.relevant(goal)), *self._course.tools]
        return [*built_in, *(library.get(name).function for name in dict.fromkeys(names) if library.fingerprint(name))]


def _settled(course: Course) -> Course:
    lessons = [replace(each, state="waiting") if each.state == "running" else each for each in course.lessons]
    course = replace(course, lessons=lessons)
    if course.is_finished or len(course.taken) >= course.length or (lessons and lessons == course.taken):
        return replace(course, is_finished=True)
    if (course.dollars or 0) >= course.limit.dollars:
        return replace(course, stopped_by=tr("The cost budget is spent."))
    if course.seconds >= course.limit.minutes * 60:
        return replace(course, stopped_by=tr("The time budget is spent."))
    return course
