"""The button that undoes a task, and then redoes it."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from friday_desktop.gui.widgets.button import Button
from friday_desktop.language import tr

if TYPE_CHECKING:
    from friday_desktop.app.friday import Friday


class UndoButton(Button):
    def __init__(self, asked: Callable[[], object]) -> None:
        super().__init__(tr("Undo"), lambda: self._working or asked(), icon="arrow-counter-clockwise")
        self._undone = self._working = False
        self.hide()

    def offer(self, state: str | None) -> None:
        """Follow a task's place in the journal: "applied", "undone" or None."""
        self._undone = state == "undone"
        self.rename(tr("Redo") if self._undone else tr("Undo"))
        self.symbol.become("arrow-clockwise" if self._undone else "arrow-counter-clockwise", "second")
        self.setVisible(state is not None)

    async def perform(self, friday: "Friday", task: str) -> str:
        """Returns a sentence that says what happened."""
        self._working = True
        try:
            return await asyncio.to_thread(friday.redo if self._undone else friday.undo, task)
        finally:
            self._working = False
