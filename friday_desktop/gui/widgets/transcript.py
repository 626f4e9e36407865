"""Exactly what a task sent to the model, and what came back."""

import asyncio

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from friday_desktop.errors import FridayError
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.code import CopyButton
from friday_desktop.gui.widgets.labels import Label, set_look
from friday_desktop.gui.widgets.layout import STRETCH, column, row
from friday_desktop.language import tr
from friday_desktop.memory.transcripts import KEPT_TASKS, Transcripts, as_text


async def show_transcript(parent: QWidget, transcripts: Transcripts, task: str) -> None:
    if not (calls := await asyncio.to_thread(transcripts.calls, task)):
        raise FridayError(
            tr("What this task sent is no longer kept. Friday keeps it for the latest {n} tasks.", n=KEPT_TASKS)
        )
    text = await asyncio.to_thread(as_text, calls)
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title := tr("What was sent"))
    view = QPlainTextEdit(text, readOnly=True)  # it lays out only what is in view
    view.setAccessibleName(title)
    view.setObjectName("code")
    view.document().setDocumentMargin(12)
    set_look(view, "mono second")
    about = Label(tr("Every prompt and reply, in full"), "meta")
    close = Button(tr("Close"), dialog.reject, key="Esc")
    dialog.setLayout(column(row(Label(title, "title"), about, STRETCH, CopyButton(text), close), view, margins=16))
    dialog.resize(QSize(860, 680).boundedTo(parent.screen().availableSize() * 0.9))
    view.setFocus()
    dialog.open()
