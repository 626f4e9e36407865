"""What every card has: its heading, its answers, and its guard against keys meant for something else."""

import asyncio
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QInputMethodEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from friday_desktop.cards import Decision
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.labels import Tag
from friday_desktop.gui.widgets.layout import STRETCH, Item, column, frame, hidden, row, shortcut
from friday_desktop.gui.widgets.text import Text
from friday_desktop.language import tr
from friday_desktop.text import printable

SETTLING_MS = 500


class CardView(QWidget):
    """Takes no answer until it has been in view for a moment with no typing, and hands stray typing back."""

    decided = Signal(Decision)
    typed = Signal(str)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(printable(title))
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._answers = QWidget()
        self._answers.setEnabled(False)
        self._settling = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._settling.timeout.connect(lambda: self._answers.setEnabled(True))
        self._feedback = QLineEdit(placeholderText=tr("What should be different?"))
        self._feedback.setAccessibleName(self._feedback.placeholderText())
        self._feedback.returnPressed.connect(self._revise)
        send = Button(tr("Send"), self._revise, key="Enter", look="primary")
        self._revising = hidden(frame("", row(self._feedback, Button(tr("Back"), self.escape, key="Esc"), send)))
        self._choices = QWidget()

    async def decision(self) -> Decision:
        answer: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self.decided.connect(lambda decision: None if answer.done() else answer.set_result(decision))
        return await answer

    def escape(self) -> None:
        if self._revising.isVisible():
            self._ask_for_changes(False)
        elif self._answers.isEnabled():
            self.decided.emit(Decision("reject"))

    def showEvent(self, event: QShowEvent) -> None:
        self._settling.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._settling.stop()
        self._answers.setEnabled(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() and event.text().isprintable():
            self._hand_back(event.text())
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._hand_back(event.commitString())

    def _hand_back(self, text: str) -> None:
        self.typed.emit(text)
        self._settle_anew()

    def _settle_anew(self) -> None:
        if self._settling.isActive():
            self._settling.start()

    def _quick_yes(self, name: str) -> Button:
        """Only for what can be taken back."""
        button = Button(name, self._approve, key="Ctrl+Enter", look="primary")
        shortcut(button, self._approve, "Ctrl+Return", "Ctrl+Enter")
        return button

    def _lay_out(self, body: QWidget, yes: Button, no: str = "", rule: str = "", revisable: bool = True) -> None:
        asking = [Button(tr("Ask for changes…"), partial(self._ask_for_changes, True), icon="chat-text")] * revisable
        lines = [row(*asking, STRETCH, Button(no or tr("Reject"), self.escape, key="Esc"), yes)]
        if rule:
            always = partial(self.decided.emit, Decision("always"))
            lines.append(row(STRETCH, Button(rule, always, icon="shield-check", look="quiet", tone="accent")))
        self._choices.setLayout(column(*lines))
        self._answers.setLayout(column(self._choices, self._revising))
        self.setLayout(column(body, frame("footer", column(self._answers, margins=(16, 12))), gap=0))

    def _approve(self) -> None:
        self.decided.emit(Decision("approve"))

    def _ask_for_changes(self, asking: bool) -> None:
        self._revising.setVisible(asking)
        (self._feedback if asking else self).setFocus()
        self._choices.setVisible(not asking)

    def _revise(self) -> None:
        if feedback := self._feedback.text().strip():
            self.decided.emit(Decision("revise", feedback))


def heading(title: str, tag: Tag, explanation: Item) -> Item:
    return column(row(Text(title, "headline", tallest=96), column(tag, STRETCH), gap=12), explanation, gap=6)
