"""A dialog to edit a tool in. It stays open until the new version is saved, so a failed test loses nothing."""

from collections.abc import Awaitable, Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from friday_desktop.gui import jobs
from friday_desktop.gui.settings.tools_details import Dossier
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.code_editor import CodeEditor
from friday_desktop.gui.widgets.dialogs import confirm
from friday_desktop.gui.widgets.labels import Line
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, row, shortcut
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr


class ToolEditor(QDialog):
    def __init__(self, parent: QWidget, dossier: Dossier, save: Callable[[str, str], Awaitable[object]]) -> None:
        """`save` takes the source and a note."""
        super().__init__(parent)
        self._save, self._problem = save, Banner()
        self._code = CodeEditor(dossier.source, dossier.language, tallest=420)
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
