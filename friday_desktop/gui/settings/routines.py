"""The plans that replay with no model: read, run, rename, export and delete."""

import asyncio
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from friday_desktop.agent.request import Request
from friday_desktop.gui import jobs
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.settings.listing import ListPane, when
from friday_desktop.gui.settings.pane import SwitchSetting, section
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.code import CodeBlock
from friday_desktop.gui.widgets.dialogs import ask_for_text, confirm
from friday_desktop.gui.widgets.labels import Label, Line
from friday_desktop.gui.widgets.layout import STRETCH, Page, clear, column, frame, hidden, row, shortcut
from friday_desktop.gui.widgets.rows import Pen, RowView, headings
from friday_desktop.gui.widgets.text import Text
from friday_desktop.language import tr
from friday_desktop.memory.routines import Routine, Routines
from friday_desktop.plan import Step
from friday_desktop.text import short_path

_LISTED = 200


class RoutineList(RowView[Routine]):
    def __init__(self) -> None:
        super().__init__(tr("Routines"), row_height=50)
        self.columns = {tr("Steps"): 44, tr("Replays"): 56}

    def describe(self, row: Routine) -> str:
        return f"{row.name}\n{short_path(row.folder)}"

    def draw(self, pen: Pen, row: Routine) -> None:
        pen.columns(self.columns, str(len(row.plan.steps)), f"{row.uses:,}")
        upper, lower = pen.two_lines()
        upper.write(row.name, weight=500)
        lower.write(short_path(row.folder), "third", size=12)


class RoutinesPane(ListPane[Routine]):
    def __init__(self, routines: Routines, preferences: Preferences, send: Callable[[Request], None]) -> None:
        nothing = tr("No routines yet. When a plan works and can be repeated, Friday saves it to replay with no model.")
        super().__init__(rows := RoutineList(), tr("Search routines"), nothing, "repeat")
        self._routines, self._preferences, self._send = routines, preferences, send
        self._details, switch = column(), SwitchSetting(self, preferences, "routines")
        switch.setAccessibleName(caption := tr("Save and replay routines"))
        self._run = Button(tr("Run"), self._replay, icon="play-fill", key="Ctrl+Enter", look="primary")
        buttons = self.buttons(
            Button(tr("Delete"), self.ask_to_delete, icon="trash", look="quiet", tone="danger"),
            STRETCH,
            Button(tr("Rename"), self._ask_for_name, icon="pencil-simple"),
            Button(tr("Export"), self._ask_to_export, icon="export"),
            self._run,
        )
        page = Page(column(self._details, STRETCH, margins=16))
        page.take_focus(tr("Steps"))
        self._side = hidden(frame("details", column(page, buttons, gap=0, margins=(1, 0, 0, 0))))
        body = row(gap=0)
        body.addWidget(frame("", self.listing(headings(tr("Name"), rows.columns))), 9)
        body.addWidget(self._side, 11)
        self.lay_out(frame("", body), Label(caption, "second"), switch)
        shortcut(self._run, self._replay, "Ctrl+Return", "Ctrl+Enter")
        shortcut(self, self._ask_for_name, "F2")
        switch.toggled.connect(self._run.setEnabled)
        self._run.setEnabled(switch.isChecked())

    async def reveal(self, subject: str) -> None:
        await super().reveal(subject)
        await self._preferences.reload()

    def read(self, text: str) -> Sequence[Routine]:
        return self._routines.containing(text, _LISTED)

    def key(self, row: Routine) -> str:
        return row.id

    def is_subject(self, row: Routine, subject: str) -> bool:
        return subject in (row.id, row.name)

    def summary(self, number: int) -> str:
        if number == _LISTED:
            return tr("The {count} most used. Search for the others.", count=number)
        return tr("1 routine") if number == 1 else tr("{count:,} routines", count=number)

    def offer(self, row: Routine | None) -> None:
        clear(self._details)
        self._side.setVisible(bool(row or self.search.text()))  # the field keeps its width while it is typed in
        if row:
            self._details.addWidget(_details(row))

    def ask_to_delete(self) -> None:
        if routine := self.list.current:

            def remove() -> None:
                self.run(self.change(lambda: self._routines.remove(routine.id)))

            outcome = tr("The next time you ask this, the model plans it anew.")
            confirm(self, tr("Delete the routine “{name}”?", name=routine.name), tr("Delete"), remove, outcome)

    def _replay(self) -> None:
        if routine := self.list.current:
            self._send(Request(routine.request, Path(routine.folder), [Path(each) for each in routine.attachments]))

    def _ask_for_name(self) -> None:
        if routine := self.list.current:

            async def rename(name: str) -> None:
                await asyncio.to_thread(self._routines.rename, routine.id, name)
                self.run(self.reveal(routine.id))

            ask_for_text(self, tr("Rename the routine"), routine.name, rename)

    def _ask_to_export(self) -> None:
        if routine := self.list.current:
            name = "-".join(re.findall(r"\w+", routine.name.lower()))[:60] or "plan"
            self.export(f"{name}.json", lambda: routine.plan_file)


def _details(routine: Routine) -> QWidget:
    steps, place = routine.plan.steps, short_path(routine.folder)
    parts = column(
        Text(routine.name, "headline"),
        Line(tr("Saved: {when}. Runs in {folder}", when=when(routine.saved), folder=place), "meta"),
        section(tr("Request")),
        frame("request", column(Text(routine.request[:2000], tallest=160), margins=(12, 8))),
        *(Line(tr("Attached: {path}", path=short_path(path)), "meta") for path in routine.attachments),
        section(tr("Steps")),
    )
    details = frame("", parts)

    async def add_steps() -> None:
        for number, step in enumerate(steps, 1):
            parts.addWidget(CodeBlock(f"{number}. {step.title}", *_code(step), tallest=320))
            await asyncio.sleep(0.005)  # the window keeps answering, however long the plan

    jobs.start(details, add_steps())
    return details


def _code(step: Step) -> tuple[str, str]:
    """A step's language and text."""
    arguments = ", ".join(f"{name}={value!r}" for name, value in step.args.items())
    if step.tool:
        return "python", f"{step.tool}({arguments})"
    return step.kind or "", step.action.rstrip() + (f"\n\n# {arguments}" if arguments else "")
