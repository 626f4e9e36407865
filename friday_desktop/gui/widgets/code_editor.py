"""A field for editing code."""

import re

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.button import ENTER_KEYS, is_plain
from friday_desktop.gui.widgets.code import CodeView, pieces
from friday_desktop.gui.widgets.labels import set_look
from friday_desktop.gui.widgets.text import qt_length


class CodeEditor(CodeView):
    """Its colours lie over the text, so they are no part of what Undo takes back."""

    def __init__(self, code: str, language: str, tallest: int) -> None:
        self._language = language
        super().__init__("\n" * 99, language, tallest)  # which makes room for the line numbers
        set_look(self, "mono second")
        super().recolour()  # for its line spacing
        cursor, spacing = self.textCursor(), self.textCursor().blockFormat()
        self.setPlainText(code)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.setBlockFormat(spacing)
        self.document().clearUndoRedoStacks()
        self.make_editable()
        self.document().setModified(False)
        self._as_given = self.typed
        pause = QTimer(self, singleShot=True, interval=150)
        pause.timeout.connect(self.recolour)
        self.textChanged.connect(pause.start)
        self.textChanged.connect(self._numbers.update)
        self.recolour()

    @property
    def edited(self) -> str | None:
        """None while it is as it was given."""
        return None if self.typed == self._as_given else self.typed

    def recolour(self) -> None:
        spans, start = [], 0
        for text, tone in pieces(self.typed, self._language):
            end = start + qt_length(text)
            if tone != "second":
                spans.append(self._span(start, end, tone))
            start = end
        self.setExtraSelections(spans)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and is_plain(event):
            before = self.textCursor().block().text()[: self.textCursor().positionInBlock()]
            self.insertPlainText("\n" + re.split(r"\S", before)[0] + "    " * before.endswith(":"))
            self.ensureCursorVisible()
        else:
            QTextEdit.keyPressEvent(self, event)  # a browser would keep some keys for its links

    def _span(self, start: int, end: int, tone: str) -> QTextEdit.ExtraSelection:
        span, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        span.cursor = cursor
        span.format.setForeground(QColor(theme.colours()[tone]))
        return span
