"""The foot of a set-up screen: its buttons, which give way to the questions and the progress of what they start."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget
from shiboken6 import isValid

from friday_desktop.cards import Card, Decision, QuestionCard
from friday_desktop.events import Event, Notice, Working
from friday_desktop.gui import jobs
from friday_desktop.gui.chat.cards import QuestionView
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.labels import Line
from friday_desktop.gui.widgets.layout import STRETCH, Item, column, discard, frame, hidden, row
from friday_desktop.gui.widgets.status import StateIcon
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr


class Trial(QWidget):
    """Runs one job at a time. Esc says no to its question, or else cancels it."""

    busy_changed = Signal(bool)
    asked = Signal(str)  # the title of a question

    def __init__(self) -> None:
        super().__init__()
        self.front = _Front(self)
        self._job: asyncio.Task[object] | None = None
        self._question: QuestionView | None = None
        self._if_cancelled = ""
        self._banner, self._activity = Banner(), Line("", "medium")
        self._banner_area = hidden(frame("", column(self._banner, margins=(16, 8, 16, 12))))
        self._progress, self._buttons = QProgressBar(textVisible=False), row()
        self._progress.setAccessibleName(tr("Progress"))
        status = row(StateIcon("running"), self._activity, STRETCH, Button(tr("Cancel"), self.cancel, key="Esc"))
        self._working, self._idle = hidden(frame("", column(status, self._progress))), frame("", self._buttons)
        self._footer = frame("footer", column(self._working, self._idle, margins=(16, 12)))
        self._parts = column(self._banner_area, self._footer, gap=0)
        self.setLayout(self._parts)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def offer(self, *buttons: Item) -> None:
        self._buttons.addLayout(row(*buttons))

    def run(self, activity: str, job: Callable[[], Awaitable[str]]) -> None:
        """The job returns what to tell the user, if anything."""

        async def work() -> None:
            if outcome := await job():
                self.say(outcome)

        if not self._job:
            self.say("")
            self.report(Working(activity))
            self._job = jobs.start(self, work(), self._fail)
            self._job.add_done_callback(self._finished)
            self.busy_changed.emit(True)
            self._arrange()

    def cancel(self) -> None:
        if self._job and not self._job.cancelling():
            self._job.cancel()
            self.say(self._if_cancelled)

    def say(self, text: str, tone: str = "second") -> None:
        self._banner.say(text, tone)
        self._banner_area.setVisible(bool(text))

    def report(self, event: Event) -> None:
        if isinstance(event, Notice):
            self.say(event.text, "warning")
        elif isinstance(event, Working):
            is_measured = event.fraction is not None
            self._activity.setText(event.activity + (f": {event.fraction:.0%}" if is_measured else "…"))
            self._progress.setVisible(is_measured)
            self._progress.setValue(round(100 * (event.fraction or 0)))
            self._if_cancelled = tr("Cancelled. What has arrived is kept, so the download will resume.") * is_measured

    async def ask(self, card: QuestionCard) -> Decision:
        self._question = view = QuestionView(card)
        self._parts.addWidget(view)
        self._footer.hide()
        view.setFocus()
        self.asked.emit(card.title)
        decision = await view.decision()
        self._arrange()
        if decision.approved:
            self.say("")
        return decision

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self._job:
            if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
                (self._question.escape if self._question else self.cancel)()
            event.accept()  # or the window's shortcut would get it
            return True
        return super().event(event)

    def _fail(self, error: str) -> None:
        """Errors send the user to the settings, where they are already."""
        self.say(error.replace(tr("in Settings or with `friday setup`"), tr("above")), "danger")

    def _finished(self, _: object) -> None:
        self._job = None
        if isValid(self):  # the job's last act may have been to close the window
            self._arrange()
            self.busy_changed.emit(False)

    def _arrange(self) -> None:
        if self.is_busy:
            self.setFocus()
        if self._question:
            discard(self._question)
        self._question = None
        self._footer.show()
        self._idle.setVisible(not self.is_busy)
        self._working.setVisible(self.is_busy)


class _Front:
    """The trial as a download sees it. A widget can't be a `Front` itself, since its `show` means something else."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial

    def show(self, event: Event) -> None:
        self._trial.report(event)

    async def ask(self, card: Card) -> Decision:
        assert isinstance(card, QuestionCard)
        return await self._trial.ask(card)
