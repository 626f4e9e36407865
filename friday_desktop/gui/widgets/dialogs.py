"""Dialogs that call back, because `exec()` would run a second event loop inside the first."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from friday_desktop.gui import jobs
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.file_dialog import FileDialog
from friday_desktop.gui.widgets.labels import Label
from friday_desktop.gui.widgets.layout import STRETCH, Item, column, row
from friday_desktop.gui.widgets.text import Banner, Text
from friday_desktop.language import tr


def pick(
    parent: QWidget, title: str, mode: QFileDialog.FileMode, picked: Callable[[list[str]], object], kinds: str = ""
) -> None:
    dialog = FileDialog(parent, title, kinds)
    dialog.setFileMode(mode)
    dialog.accepted.connect(lambda: picked(dialog.selectedFiles()))
    dialog.open()


def save_as(parent: QWidget, title: str, name: str, picked: Callable[[Path], object]) -> None:
    """The dialog itself asks before a file is replaced."""
    dialog = FileDialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.accepted.connect(lambda: picked(Path(dialog.selectedFiles()[0])))
    dialog.open()


def confirm(parent: QWidget, question: str, yes: str, confirmed: Callable[[], object], *details: str) -> None:
    """Cancel has the focus, so a stray Enter destroys nothing."""
    dialog = _dialog(parent, yes)
    cancel = Button(tr("Cancel"), dialog.reject, key="Esc")
    words = column(Text(question, "title", tallest=120), *(Text(each, "second", tallest=120) for each in details))
    dialog.setAccessibleDescription("\n".join((question, *details)))
    dialog.accepted.connect(confirmed)
    _open(dialog, words, cancel, Button(yes, dialog.accept, tone="danger"))
    cancel.setFocus()


def ask_for_text(
    parent: QWidget, title: str, text: str, save: Callable[[str], Awaitable[object]], *extras: Item
) -> None:
    """It stays open until `save` has worked, so a refusal loses nothing that was typed."""
    dialog, entry, problem = _dialog(parent, title), QLineEdit(text), Banner()

    async def attempt() -> None:
        await save(entry.text())
        dialog.accept()

    done = Button(tr("Save"), lambda: jobs.start(dialog, attempt(), problem.fail), key="Enter", look="primary")
    done.setDefault(True)
    entry.setAccessibleName(title)
    entry.selectAll()
    dialog.setFixedWidth(560)
    body = column(Label(title, "title"), entry, *extras, problem, gap=12)
    _open(dialog, body, Button(tr("Cancel"), dialog.reject, key="Esc"), done)
    entry.setFocus()


def _dialog(parent: QWidget, title: str) -> QDialog:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setFixedWidth(440)
    return dialog


def _open(dialog: QDialog, body: Item, *buttons: Button) -> None:
    layout = column(body, row(STRETCH, *buttons), gap=20, margins=16)
    layout.setVerticalSizeConstraint(layout.SizeConstraint.SetFixedSize)
    dialog.setLayout(layout)
    dialog.open()
