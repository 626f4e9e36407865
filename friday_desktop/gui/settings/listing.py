"""A pane that is a searchable list, with buttons for the chosen row."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QDateTime, QEvent, QLocale, Qt
from PySide6.QtWidgets import QFrame, QLayout

from friday_desktop.gui import jobs
from friday_desktop.gui.settings.pane import Pane, footer
from friday_desktop.gui.widgets.dialogs import save_as
from friday_desktop.gui.widgets.inputs import SearchField
from friday_desktop.gui.widgets.layout import Item, column, hidden, row, shortcut
from friday_desktop.gui.widgets.rows import RowView
from friday_desktop.language import tr
from friday_desktop.text import short_path

T = TypeVar("T")


class ListPane(Pane, Generic[T]):
    def __init__(self, rows: RowView[T], search: str, when_empty: str, icon: str) -> None:
        super().__init__()
        self.list, self.search = rows, SearchField(search, rows)
        self._when_empty = when_empty, icon
        self._reading = asyncio.Lock()
        self._shown: str | None = None  # the search that the rows answer
        self._actions, self._headings = QFrame(), hidden(QFrame())
        rows.explain(tr("Loading…"))
        rows.chosen.connect(self._show_chosen)
        self.search.textChanged.connect(lambda: jobs.start(self, self._follow_search(), self.fail))

    def read(self, text: str) -> Sequence[T]:
        """The rows for a search, or all of them. It is called in a thread."""
        raise NotImplementedError

    def key(self, row: T) -> str:
        raise NotImplementedError

    def is_subject(self, row: T, subject: str) -> bool:
        return self.key(row) == subject

    def summary(self, number: int) -> str:
        """How many rows there are, in words."""
        raise NotImplementedError

    def offer(self, row: T | None) -> None:
        """Suit the buttons and the details to the chosen row."""

    def ask_to_delete(self) -> None:
        raise NotImplementedError

    def listing(self, headings: QLayout) -> QLayout:
        shortcut(self.list, self.ask_to_delete, "Del").setContext(Qt.ShortcutContext.WidgetShortcut)
        self._headings.setLayout(headings)
        return column(row(self.search, margins=(8, 0)), self._headings, self.list, margins=(8, 16, 8, 8))

    def buttons(self, *items: Item) -> QFrame:
        self._actions = hidden(footer(*items))
        return self._actions

    async def refresh(self) -> None:
        async with self._reading:
            await self._show()

    async def reveal(self, subject: str) -> None:
        if subject:
            self.search.clear()
        async with self._reading:
            await self._show(subject)

    def event(self, event: QEvent) -> bool:
        """The chat or a terminal may have added to the list while another window was in front."""
        if event.type() == QEvent.Type.WindowActivate and self._shown is not None and not self._reading.locked():
            jobs.start(self, self.refresh(), self.fail)
        return super().event(event)

    def export(self, name: str, text: Callable[[], str]) -> None:
        async def write(file: Path) -> None:
            await asyncio.to_thread(lambda: file.write_text(text(), "utf-8"))
            self.say(tr("Exported to {path}.", path=short_path(str(file))))

        save_as(self, tr("Export"), name, lambda file: self.run(write(file)))

    async def _follow_search(self) -> None:
        """However fast the typing, one search runs at a time, and for the latest text."""
        async with self._reading:
            if self._shown != self.search.text():
                await self._show()

    async def _show(self, subject: str = "") -> None:
        text = self.search.text()
        try:
            rows = await asyncio.to_thread(self.read, text)
        except Exception:
            self.list.show_rows([])
            self.list.explain(tr("This list couldn't be read."), "warning-circle")
            self.subtitle.clear()
            raise
        if subject or text != self._shown or not self.list.rows:
            self.list.show_rows(rows, keep=lambda row: not subject or self.is_subject(row, subject))
        elif rows != self.list.rows:
            self._update(rows)
        self._shown = text
        self.list.explain(*((tr("Nothing matches."), "magnifying-glass") if text.strip() else self._when_empty))
        self.subtitle.setText(self.summary(len(rows)) if rows else "")

    def _update(self, rows: Sequence[T]) -> None:
        """The view stays where it is. If the chosen row has gone, the nearest one is chosen."""
        at, scrolled = self.list.currentIndex().row(), self.list.verticalScrollBar().value()
        present = {self.key(row) for row in rows}
        nearest = map(self.key, [*self.list.rows[at:], *reversed(self.list.rows[:at])])
        chosen = next((key for key in nearest if key in present), "")
        self.list.show_rows(rows, keep=lambda row: self.key(row) == chosen)
        self.list.updateGeometries()
        self.list.verticalScrollBar().setValue(scrolled)

    def _show_chosen(self) -> None:
        for part in (self._actions, self._headings):
            part.setVisible(self.list.current is not None)
        self.offer(self.list.current)


def when(seconds: float) -> str:
    """A moment, as briefly as it can be told from the present."""
    moment, today = QDateTime.fromSecsSinceEpoch(int(seconds)), QDateTime.currentDateTime().date()
    if moment.date() == today:
        return tr("Today, {time}", time=moment.toString("HH:mm"))
    form = tr("d MMM, HH:mm") if moment.date().year() == today.year() else tr("d MMM yyyy")
    return QLocale().toString(moment, form)
