"""How a task stands, with its plan beneath."""

from collections.abc import Callable, Sequence
from functools import cached_property

from PySide6.QtWidgets import QWidget

from friday_desktop import events
from friday_desktop.gui.chat.steps import PlanView
from friday_desktop.gui.widgets.button import Disclosure
from friday_desktop.gui.widgets.labels import Line, Tag, plain_tip
from friday_desktop.gui.widgets.layout import STRETCH, clear, column, hidden, row
from friday_desktop.gui.widgets.status import StateIcon, state_look
from friday_desktop.gui.widgets.undo import UndoButton
from friday_desktop.language import tr


class StatusLine(QWidget):
    def __init__(self, undo: Callable[[], object]) -> None:
        super().__init__()
        self.routine, self.is_applied, self.has_steps = "", False, False
        self._undo, self._mode = undo, ""
        self._icon, self._words = StateIcon("running"), Line(tr("Starting"), "strong")
        self._tags = row(gap=6)
        self._line = row(self._icon, self._words, STRETCH, self._tags)
        self._line.addStrut(28)
        self._parts = column(self._line, gap=4)
        self.setLayout(self._parts)

    @property
    def state(self) -> str:
        return self._icon.state

    @cached_property
    def undo(self) -> UndoButton:
        self._line.addWidget(button := UndoButton(self._undo))
        button.setFixedHeight(28)
        return button

    @cached_property
    def _plan(self) -> PlanView:
        self._parts.addWidget(plan := hidden(PlanView()))
        return plan

    @cached_property
    def _steps(self) -> Disclosure:
        self._line.insertWidget(2, steps := Disclosure("", self._plan))
        return steps

    def take(self, event: events.Event) -> None:
        match event:
            case events.TaskStarted():
                self._mode = event.mode
            case events.Working():
                self._words.setText(event.activity)
            case events.Replaying():
                self.routine = event.name
                if self.has_steps:  # it failed, and the planner starts over
                    self._plan.show_plan(events.PlanChanged([], []))
                    self.has_steps = False
                    self._steps.hide()
                self._show_tags()
            case events.PlanDrafted() if not self.has_steps:
                self._plan.show_titles([(title, "waiting") for title in event.titles])
                self._plan.show()
            case events.PlanChanged():
                self._plan.show_plan(event)
                self.has_steps = True
                self._steps.unfold(True)
                self._steps.show()
                self._show_tags()
                self._count_steps()
            case events.StepChanged():
                self._plan.change(event)
                self._count_steps()
                if event.state == "running":
                    self._words.setText(tr("Running"))
            case events.StepOutput() if step := self._plan.steps.get(event.step):
                step.add_output(event.text)

    def recall(self, steps: Sequence[tuple[str, str]], routine: str) -> None:
        """Show an earlier task, of whose steps only the titles and outcomes are kept."""
        self.routine = routine
        if steps:
            self._steps.rename(_steps(len(steps)))
            self._steps.clicked.connect(lambda: self._plan.show_titles(steps))

    def set_waiting(self, waiting: bool) -> None:
        self._icon.set_state("needs_you" if waiting else "running")

    def finish(self, state: str) -> None:
        self._mode = ""
        self._show_state(state)
        self._show_tags()
        if "_plan" in vars(self):
            self._plan.settle()
            self._plan.hide()
        if self.has_steps:
            steps = self._plan.steps.values()
            total, warned = _steps(len(steps)), sum(bool(step.warnings) for step in steps)
            self._steps.rename(tr("{steps}, {n} with warnings", steps=total, n=warned) if warned else total)
            self._steps.unfold(state == "failed")

    def show_undo(self, state: str) -> None:
        """`state` is "applied" or "undone"."""
        self.is_applied = state == "applied"
        if self.state in ("done", "applied", "undone"):
            self._show_state(state)
        self.undo.offer(state)

    def _show_state(self, state: str) -> None:
        self._icon.set_state(state)
        self._words.setText(state_look(state)[0])

    def _count_steps(self) -> None:
        self._steps.rename(tr("{done} of {total} done", done=self._plan.done, total=len(self._plan.steps)))

    def _show_tags(self) -> None:
        clear(self._tags)
        if self.routine:
            self._tags.addWidget(tag := Tag(tr("Routine"), "accent", "lightning-fill"))
            tag.setToolTip(plain_tip(tr("Replayed “{name}” without asking the model.", name=self.routine)))
        if self._mode == "rehearsal":
            self._tags.addWidget(tag := Tag(tr("Rehearsal on"), "accent", "shield-check"))
            tag.setToolTip(tr("Steps work on a private copy of your files, unless a card says otherwise."))
        elif self._mode:
            self._tags.addWidget(tag := Tag(tr("Guarded"), "warning", "shield-warning"))
            tag.setToolTip(tr("Friday can't rehearse here, so it shows you code before it runs."))


def _steps(number: int) -> str:
    return tr("1 step") if number == 1 else tr("{n} steps", n=number)
