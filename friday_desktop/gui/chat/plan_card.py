"""The card on which a plan is edited before any of it runs."""

import asyncio
import json
from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from friday_desktop.agent.jobs import check_steps
from friday_desktop.cards import Decision, PlanCard
from friday_desktop.gui import jobs
from friday_desktop.gui.chat.card import CardView, heading
from friday_desktop.gui.chat.plan_edits import Edit, StepProblem, edited
from friday_desktop.gui.widgets.button import Disclosure, IconButton
from friday_desktop.gui.widgets.code_editor import CodeEditor
from friday_desktop.gui.widgets.gradually import gradually
from friday_desktop.gui.widgets.labels import Label, Tag, set_look
from friday_desktop.gui.widgets.layout import STRETCH, Page, column, frame, hidden, row, turn_by_keys
from friday_desktop.gui.widgets.text import Banner, Text, announce
from friday_desktop.language import tr
from friday_desktop.plan import Step
from friday_desktop.text import printable
from friday_desktop.tools.library import ToolLibrary


class StepEditor(QWidget):
    def __init__(self, step: Step) -> None:
        super().__init__()
        self._step = step
        self._code: CodeEditor | None = None  # both are built when first unfolded
        self._arguments: CodeEditor | None = None
        self.keep = IconButton(tr("Run “{title}”", title=step.title), lambda: None, "check-square-fill")
        self.keep.setCheckable(True)
        self._title = QLineEdit(printable(step.title), cursorPosition=0)
        self._title.setObjectName("flat")
        self._title.setAccessibleName(tr("The step's title"))
        self._fields = column(gap=4, margins=(36, 2, 4, 8))
        self._details = hidden(frame("", self._fields))
        kind = (
            step.tool or {"python": "Python", "shell": tr("Shell")}.get(step.kind or "", step.kind) or tr("Open step")
        )
        self._more = Disclosure(kind, self._details)
        self._more.clicked.connect(self._fill)
        uses = {"network": tr("Network"), "desktop": tr("Desktop"), "system": tr("System")}
        tags = [Tag(uses[use], "warning") for use in step.uses]
        self.setLayout(column(row(self.keep, self._title, *tags, self._more, gap=4), self._details, gap=0))
        self.keep.toggled.connect(self._show_kept)
        self.keep.setChecked(True)

    @property
    def edit(self) -> Edit:
        code, arguments = (field.edited if field else None for field in (self._code, self._arguments))
        return Edit(self._title.text() if self._title.isModified() else self._step.title, code, arguments)

    def unfold(self) -> None:
        self._fill()
        self._more.unfold(True)

    def _show_kept(self, is_kept: bool) -> None:
        self.keep.symbol.become(*(("check-square-fill", "accent") if is_kept else ("square", "third")))
        set_look(self._title, "medium" if is_kept else "third struck")

    def _fill(self) -> None:
        step = self._step
        if self._fields.count():
            return
        if not step.kind:
            self._fields.addWidget(Text(tr("The model works this out from its title, once it is due."), "meta"))
            return
        if not step.tool:
            self._code = self._field(tr("Code"), step.action, step.kind)
        self._arguments = self._field(tr("Arguments"), json.dumps(step.args, ensure_ascii=False, indent=2), "json")

    def _field(self, name: str, text: str, language: str) -> CodeEditor:
        editor = CodeEditor(printable(text).removesuffix("\n"), language, tallest=300)
        editor.setAccessibleName(name)
        self._fields.addWidget(Label(name, "meta"))
        self._fields.addWidget(frame("code", column(editor, margins=1)))
        return editor


class PlanEditor(CardView):
    """Dropping a step drops all that wait for it too. They can be ticked again, unless they take its result."""

    def __init__(self, card: PlanCard, tools: ToolLibrary) -> None:
        super().__init__(card.title)
        self._plan, self._tools = card.plan, tools
        self._editors: dict[str, StepEditor] = {}
        self._message = Banner()
        explanation = Text(tr("Untick a step to drop it, or change its title, code or arguments."), "second")
        top = heading(card.title, Tag(tr("Nothing has run"), "accent", "list-numbers"), explanation)
        assumed = [Text(tr("Assumed: {what}", what=each), "meta") for each in card.plan.assumptions]
        box = frame("box", steps := column(gap=2, margins=6))
        self._page = Page(column(top, box, column(*assumed, gap=2), STRETCH, gap=12, margins=(16, 16, 16, 8)))
        turn_by_keys(self._page)
        body = frame("", column(self._page, row(self._message, margins=(16, 0)), 8))
        self._lay_out(body, self._quick_yes(tr("Run the plan")))
        gradually(self, self._list(steps))

    def _list(self, steps: QBoxLayout) -> Iterator[None]:
        for step in self._plan.steps:
            self._settle_anew()
            editor = self._editors[step.id] = StepEditor(step)
            editor.keep.clicked.connect(partial(self._follow_tick, step.id))
            steps.addWidget(editor)
            editor.show()
            yield

    def _follow_tick(self, ticked: str, *_: object) -> None:
        self._message.say("")
        if self._editors[ticked].keep.isChecked():
            return
        after = [each.keep for key, each in self._editors.items() if ticked in self._plan.ancestors(key)]
        if dropped := [keep for keep in after if keep.isChecked()]:
            for keep in dropped:
                keep.setChecked(False)
            self._say(tr("The steps that wait for it are dropped too. Tick any that should still run."), "second")

    def _approve(self) -> None:
        jobs.start(self, self._check_and_approve(), partial(self._say, tone="danger"))

    async def _check_and_approve(self) -> None:
        kept = {key: editor.edit for key, editor in self._editors.items() if editor.keep.isChecked()}
        try:
            plan = edited(self._plan, kept)
            for step in (step for step in plan.steps if step not in self._plan.steps):
                try:
                    await asyncio.to_thread(check_steps, [step], self._tools)
                except ValueError as error:
                    raise StepProblem(step.id, step.title, str(error)) from error
        except StepProblem as problem:
            self._editors[problem.step].unfold()
            self._page.ensureWidgetVisible(self._editors[problem.step])
            raise
        self.decided.emit(Decision("approve", plan=plan))

    def _say(self, text: str, tone: str) -> None:
        self._message.say(text, tone)
        announce(self, text)
