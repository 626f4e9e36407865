"""Starts, follows, pauses and resumes a course. The pane outlives its window's closing, and so does the study."""

import asyncio

from PySide6.QtCore import QSignalBlocker
from shiboken6 import isValid

from friday_desktop.app.friday import Friday
from friday_desktop.errors import UsageError
from friday_desktop.gui import jobs
from friday_desktop.gui.settings.learn.goal import GoalForm
from friday_desktop.gui.settings.learn.progress import LessonList, Meters
from friday_desktop.gui.settings.pane import Pane
from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.dialogs import confirm
from friday_desktop.gui.widgets.layout import column, frame, hidden
from friday_desktop.gui.widgets.select import Select
from friday_desktop.language import tr
from friday_desktop.learning.courses import Course
from friday_desktop.memory.excerpts import excerpt
from friday_desktop.text import printable


class LearnPane(Pane):
    def __init__(self, friday: Friday) -> None:
        super().__init__()
        self._friday = friday
        self._courses: list[Course] | None = None  # until they are read
        self._course: Course | None = None
        self._study: asyncio.Task[object] | None = None
        self._form = GoalForm(self._start, self._pause)
        self._meters, self._lessons = hidden(Meters()), LessonList()
        self._goals = hidden(Select(tr("Earlier goals")))
        self._goals.setPlaceholderText(tr("Earlier goals"))
        self._goals.setFixedWidth(200)
        self._delete = hidden(IconButton(tr("Delete this goal"), self._ask_to_delete, "trash"))
        self._new = hidden(Button(tr("New goal"), self._begin_anew, icon="plus"))
        self._headings = hidden(frame("header", self._lessons.headings()))
        table = frame("box", column(self._headings, column(self._lessons, margins=4), gap=0))
        body = column(self._form, self._meters, table, gap=12, margins=16)
        body.setStretch(2, 1)
        self.lay_out(frame("", body), self._goals, self._delete, self._new)
        self.subtitle.setText(tr("Friday teaches itself a subject and keeps the tools that pass"))
        self._form.fill_in(None)
        self._lessons.explain(tr("Loading…"))
        self._form.goal.textChanged.connect(self._offer)
        self._goals.currentIndexChanged.connect(lambda number: self._choose((self._courses or [])[number]))
        self._lessons.activated.connect(self._show_tool)
        self._offer()

    async def refresh(self) -> None:
        is_first, self._courses = self._courses is None, self._courses or []
        try:
            self._courses = await asyncio.to_thread(self._friday.courses.all)
        finally:
            if self._study:
                self._offer()
            elif is_first and not self._form.goal.text():
                self._choose(next(iter(self._courses), None))
            else:  # a terminal may have taken it further
                key = self._course.id if self._course else ""
                self._show(next((each for each in self._courses if each.id == key), None))

    async def shut_down(self) -> None:
        if self._study:
            self._pause()
            await asyncio.wait([self._study])

    def _start(self) -> None:
        if not self._study:
            self.say("")
            self._study = jobs.start(self, self._take_course(), self._end_badly)
            self._study.add_done_callback(self._ended)
            self._offer()

    def _pause(self) -> None:
        if self._study and not self._study.cancelling():
            self._study.cancel()

    async def _take_course(self) -> None:
        form, courses = self._form, self._friday.courses
        if not (goal := form.goal.text()).strip():
            raise UsageError(tr("Say what Friday should learn."))
        course = await asyncio.to_thread(courses.enrol, goal, form.samples, form.budget, int(form.length.value()))
        self._show(course, tr("Starting"))
        course = await self._friday.learn(course, self._show)
        outcome = course.stopped_by or tr("The course is finished.")
        self.say(outcome, "warning" if course.stopped_by else "ok")
        self._call_back(outcome)

    def _end_badly(self, problem: str) -> None:
        self.fail(problem)
        self._call_back(problem)

    def _call_back(self, outcome: str) -> None:
        if not self.isVisible():
            self.missed.emit(tr("Friday has stopped learning"), outcome)

    def _ended(self, _: object) -> None:
        self._study = None
        if isValid(self):
            self._offer()
            jobs.start(self, self.refresh(), self.fail)

    def _choose(self, course: Course | None) -> None:
        self._form.fill_in(course)
        self._show(course)

    def _begin_anew(self) -> None:
        self.say("")
        self._choose(None)
        self._form.goal.setFocus()

    def _show(self, course: Course | None, activity: str = "") -> None:
        self._course, lessons = course, course.lessons if course else []
        self._lessons.follow(lessons, activity)
        invitation = tr("Give Friday a goal. It sets itself lessons, makes practice files, and keeps what works.")
        self._lessons.explain(f"{activity}…" if activity else invitation, "graduation-cap")
        self._headings.setVisible(bool(lessons))
        self._meters.setVisible(course is not None)
        if course:
            self._meters.read(course)
        self._offer()

    def _offer(self) -> None:
        courses, typed = self._courses or [], self._form.goal.text().strip().casefold()
        resumes = any(each.goal.casefold() == typed and not each.is_finished for each in courses)
        self._form.offer(is_studying=self._study is not None, resumes=resumes)
        keys = [each.id for each in courses]
        with QSignalBlocker(self._goals):
            self._goals.clear()
            self._goals.addItems([printable(excerpt(each.goal, "", 60)) for each in courses])
            self._goals.setCurrentIndex(keys.index(self._course.id) if self._course and self._course.id in keys else -1)
        self._goals.setVisible(bool(courses) and not self._study)
        for button in (self._delete, self._new):
            button.setVisible(self._course is not None and not self._study)

    def _show_tool(self) -> None:
        if (lesson := self._lessons.current) and lesson.tools:
            self.place_asked.emit(f"Tools/{lesson.tools[0]}")

    def _ask_to_delete(self) -> None:
        if course := self._course:

            async def remove() -> None:
                await self.change(lambda: self._friday.courses.remove(course))
                self._begin_anew()

            stays = tr("The tools and notes that it gained stay.")
            confirm(self, tr("Delete this goal?"), tr("Delete"), lambda: self.run(remove()), course.goal, stays)
