"""The field in which a request is typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.button import ENTER_KEYS
from friday_desktop.gui.widgets.text import Text, qt_length
from friday_desktop.language import tr

_LONGEST_PASTE = 20_000  # characters; more become an attachment


def is_attachable(data: QMimeData) -> bool:
    """Files, a picture or a great deal of text. A spreadsheet's cells come with a picture too, and are text."""
    urls = data.urls()
    if urls and all(url.isLocalFile() for url in urls):
        return True
    text = data.text()
    is_address = text.startswith(("http://", "https://", "data:"))
    return len(text) > _LONGEST_PASTE or (data.hasImage() and (not text or is_address))


class Input(Text):
    """Grows with its text. `steer` is offered each key first, and says whether it took it."""

    entered = Signal()
    pasted = Signal(QMimeData)

    def __init__(self, steer: Callable[[QKeyEvent], bool], holds_escape: Callable[[], bool]) -> None:
        super().__init__(tallest=160)
        self._steer, self._holds_escape, self._is_composing = steer, holds_escape, False
        self.make_editable()
        self.setAccessibleName(tr("Request"))
        self.setAcceptDrops(False)  # the whole window takes them

    @property
    def before_cursor(self) -> str:
        """Within its line."""
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText().rpartition("\u2028")[2]

    def replace(self, text: str) -> None:
        """Ctrl+Z brings back what was there."""
        self.selectAll()
        self.insertPlainText(text)

    def replace_before_cursor(self, old: str, new: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(cursor.position() - qt_length(old), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(new)
        self.setTextCursor(cursor)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            is_escape = event.key() == Qt.Key.Key_Escape
            if event.type() == QEvent.Type.ShortcutOverride and is_escape:
                event.setAccepted(self._is_composing or self._holds_escape())
                return True
            if event.type() == QEvent.Type.KeyPress and not self._is_composing and self._steer(event):
                return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own placeholder sinks and is cut off if it has Chinese in it, so the stylesheet hides that one."""
        super().paintEvent(event)
        if self.document().isEmpty() and not self._is_composing:
            with QPainter(self.viewport()) as painter:
                painter.setFont(self.font())
                painter.setPen(theme.colours()["third"])
                painter.drawText(1, self.fontMetrics().ascent(), self.placeholderText())

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            QTextEdit.keyPressEvent(self, event)
        elif not self._is_composing and not event.isAutoRepeat():  # while composing, Enter is the input method's
            self.entered.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return is_attachable(source) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if is_attachable(source):
            self.pasted.emit(source)
        else:
            super().insertFromMimeData(source)
