"""A dialog to edit a tool in. It stays open until the new version is saved, so a failed test loses nothing."""

import re
from collections.abc import Awaitable, Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QLineEdit, QTextEdit, QWidget

from friday_desktop.gui import jobs, theme
from friday_desktop.gui.settings.tools_details import Dossier
from friday_desktop.gui.widgets.button import ENTER_KEYS, Button, is_plain
from friday_desktop.gui.widgets.code import CodeView, pieces
from friday_desktop.gui.widgets.dialogs import confirm
from friday_desktop.gui.widgets.labels import Line, set_look
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, row, shortcut
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr


class CodeEditor(CodeView):
    """Its colours lie over the text, so they are no part of what Undo takes back."""

    def __init__(self, code: str, language: str) -> None:
        self._language = language
        super().__init__("\n" * 99, language, tallest=420)  # which makes room for the line numbers
        set_look(self, "mono second")
        super().recolour()  # for its line spacing
        cursor, spacing = self.textCursor(), self.textCursor().blockFormat()
        self.setPlainText(code)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.setBlockFormat(spacing)
        self.document().clearUndoRedoStacks()
        self.make_editable()
        self.document().setModified(False)
        pause = QTimer(self, singleShot=True, interval=150)
        pause.timeout.connect(self.recolour)
        self.textChanged.connect(pause.start)
        self.recolour()

    def recolour(self) -> None:
        spans, start = [], 0
        for text, tone in pieces(self.typed, self._language):
            end = start + len(text.encode("utf-16-le", "surrogatepass")) // 2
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


class ToolEditor(QDialog):
    def __init__(self, parent: QWidget, dossier: Dossier, save: Callable[[str, str], Awaitable[object]]) -> None:
        """`save` takes the source and a note."""
        super().__init__(parent)
        self._save, self._problem = save, Banner()
        self._code = CodeEditor(dossier.source, dossier.language)
        self._note = QLineEdit(placeholderText=tr("What changed (optional)"), maxLength=200)
        self._note.setAccessibleName(tr("What changed"))
        caption = tr("Test and save") if dossier.tool.tests else tr("Save")
        self._done = Button(caption, self._submit, key="Ctrl+Enter", look="primary")
        cancel = Button(tr("Cancel"), self.reject, key="Esc")
        for button in (self._done, cancel):
            button.setAutoDefault(False)
        title = tr("Edit {name}", name=dossier.tool.name)
        parts = (Line(title, "title"), frame("code", column(self._code)), self._note, self._problem)
        layout = column(*parts, row(STRETCH, cancel, self._done), gap=12, margins=16)
        layout.setVerticalSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.setWindowTitle(title)
        self.setFixedWidth(800)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        shortcut(self._done, self._submit, "Ctrl+Return", "Ctrl+Enter")
        self._code.setFocus()

    def reject(self) -> None:
        if self._code.document().isModified():
            confirm(self, tr("Discard your changes?"), tr("Discard"), lambda: self.done(0))
        else:
            super().reject()

    def _submit(self) -> None:
        async def attempt() -> None:
            try:
                await self._save(self._code.typed, self._note.text().strip())
            finally:
                self._done.setEnabled(True)
            self.accept()

        self._done.setEnabled(False)
        self._problem.say(tr("Checking…"))
        jobs.start(self, attempt(), self._problem.fail)
