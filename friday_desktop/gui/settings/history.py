"""Earlier tasks: search, undo, redo, take up the conversation again, or delete it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from friday_desktop.app.friday import Friday
from friday_desktop.gui.settings.listing import ListPane, when
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.dialogs import confirm
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, hidden
from friday_desktop.gui.widgets.rows import Pen, RowView, headings
from friday_desktop.gui.widgets.status import state_look
from friday_desktop.gui.widgets.transcript import show_transcript
from friday_desktop.gui.widgets.undo import UndoButton
from friday_desktop.language import tr
from friday_desktop.memory.conversations import Record
from friday_desktop.memory.excerpts import excerpt

if TYPE_CHECKING:
    from friday_desktop.gui.chat.chat import Chat

_PAGE = 50


class TaskList(RowView[Record]):
    def __init__(self) -> None:
        super().__init__(tr("Tasks"), row_height=50)
        self.columns, self.sought = {tr("Status"): 90, tr("When"): 110}, ""

    def describe(self, row: Record) -> str:
        return row.problem or "\n".join(filter(None, (row.turn.request, _state(row)[0], row.changes)))

    def draw(self, pen: Pen, row: Record) -> None:
        words, icon, tone = _state(row)
        pen.icon(icon, tone)
        pen.columns(self.columns, words, when(row.turn.started))
        request = tr("This conversation can't be read") if row.problem else excerpt(row.turn.request, self.sought)
        remark = row.problem or ("" if self.sought else row.changes) or excerpt(row.turn.answer, self.sought)
        upper, lower = pen.two_lines()
        (upper if remark else pen).write(request, weight=500)
        lower.write(remark, "third", size=12)


class HistoryPane(ListPane[Record]):
    def __init__(self, friday: Friday, chat: "Chat") -> None:
        nothing = tr("No tasks yet. What you ask Friday to do is listed here, where you can undo it.")
        super().__init__(tasks := TaskList(), tr("Search requests and answers"), nothing, "clock-counter-clockwise")
        self._friday, self._chat, self._tasks, self._limit = friday, chat, tasks, _PAGE
        self._older = hidden(Button(tr("Show older tasks"), self._show_older, look="quiet", tone="accent"))
        self._undo = UndoButton(lambda: self.run(self._undo_or_redo()))
        self._sent = Button(tr("What was sent"), self._show_transcript)
        self._open_chat = Button(tr("Open in the chat"), self._open, key="Enter", look="primary")
        self._clear = hidden(Button(tr("Delete all"), self._ask_to_delete_all, icon="trash"))
        delete = Button(tr("Delete conversation"), self.ask_to_delete, icon="trash", look="quiet", tone="danger")
        buttons = self.buttons(delete, self._older, STRETCH, self._sent, self._undo, self._open_chat)
        self.lay_out(frame("", column(self.listing(headings(tr("Task"), tasks.columns)), buttons, gap=0)), self._clear)
        tasks.activated.connect(self._open)

    def read(self, text: str) -> Sequence[Record]:
        return self._friday.history.search(text, self._limit, with_damaged=True)

    def key(self, row: Record) -> str:
        return row.turn.task

    def summary(self, number: int) -> str:
        if number >= self._limit:
            return tr("The latest {count:,} tasks", count=number)
        return tr("1 task") if number == 1 else tr("{count:,} tasks", count=number)

    def offer(self, row: Record | None) -> None:
        self._tasks.sought = self.search.text()
        self._clear.setVisible(bool(row) and not self.search.text())  # it would seem to mean all that match
        self._older.setVisible(len(self.list.rows) >= self._limit)
        self._undo.offer(row.undo if row else None)
        self._sent.setVisible(bool(row and row.turn.model_calls))
        self._open_chat.setVisible(bool(row and not row.problem))

    def ask_to_delete(self) -> None:
        if record := self.list.current:
            conversation = record.turn.conversation

            async def delete() -> None:
                self._chat.drop(conversation)
                await self._delete(lambda: self._friday.history.delete(conversation))

            quoted = [] if record.problem else [f"“{excerpt(record.turn.request, '')}”"]
            question = tr("Delete this task's whole conversation?")
            confirm(self, question, tr("Delete"), lambda: self.run(delete()), *quoted, _consequences())

    def _ask_to_delete_all(self) -> None:
        async def delete() -> None:
            self._chat.drop()
            await self._delete(self._friday.history.delete_all)

        confirm(self, tr("Delete every conversation?"), tr("Delete"), lambda: self.run(delete()), _consequences())

    async def _delete(self, delete: Callable[[], str]) -> None:
        self.say(tr("Deleting…"), "second")
        warning = await self.change(delete)
        self.say(warning or tr("Deleted."), "warning" if warning else "ok")

    def _show_transcript(self) -> None:
        if record := self.list.current:
            self.run(show_transcript(self, self._friday.transcripts, record.turn.task))

    def _show_older(self) -> None:
        self._limit *= 4
        self.run(self.refresh())

    def _open(self) -> None:
        if record := self.list.current:
            self.run(self._chat.resume(record.turn.conversation))

    async def _undo_or_redo(self) -> None:
        if record := self.list.current:
            try:
                self.say(await self._undo.perform(self._friday, record.turn.task))
            finally:
                await self.refresh()


def _consequences() -> str:
    return tr(
        "The requests, the answers and the routines made from them go for good. The tasks can no longer be undone: "
        "files that they replaced or deleted go to the trash. Tools stay, and so does what you asked to be remembered."
    )


def _state(record: Record) -> tuple[str, str, str]:
    if record.problem:
        return tr("Damaged"), "warning-circle", "danger"
    status = record.turn.status or "unfinished"
    return state_look(record.undo if record.undo and status == "done" else status)
