"""Where a request is put together: its text, its attachments, suggestions and earlier requests."""

import asyncio
import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame

from friday_desktop.gui import jobs
from friday_desktop.gui.chat import mentions
from friday_desktop.gui.chat.attachments import Attachments
from friday_desktop.gui.chat.chips import icon_of
from friday_desktop.gui.chat.drafts import Draft
from friday_desktop.gui.chat.input import Input
from friday_desktop.gui.chat.panel import Panel
from friday_desktop.gui.chat.suggestions import MOST, Suggestion, Suggestions
from friday_desktop.gui.widgets.button import ENTER_KEYS, IconButton, is_plain
from friday_desktop.gui.widgets.labels import Label, Logo, set_look
from friday_desktop.gui.widgets.layout import column, frame, hidden, row
from friday_desktop.gui.widgets.text import Banner, announce
from friday_desktop.language import tr
from friday_desktop.text import short_path


class Composer(QFrame):
    submitted = Signal()
    changed = Signal()
    attach_asked = Signal()
    offered = Signal(bool)  # whether there are suggestions

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.earlier: list[str] = []  # requests, the latest first
        self._recalled, self._set_aside = -1, ""
        self._mention: str | None = None
        self.input = Input(self._steer, lambda: self.is_completing)
        self.attachments, self.suggestions = Attachments(panel, self.complain), Suggestions()
        self._logo, self._complaint, self._warning = Logo(), Banner(), Banner()
        self._send = IconButton(tr("Send"), self._submit, "arrow-up", look="primary")
        self.attach_button = IconButton(tr("Attach"), self.attach_asked.emit, "paperclip")
        self._heading = Label("", "meta medium")
        self._heading.setIndent(10)
        self._list = hidden(frame("ruled", column(self._heading, self.suggestions, gap=6, margins=(6, 10, 6, 6))))
        self._beneath = column(self.attachments, self._complaint, self._warning)
        self._logo.setFixedHeight(28)
        line = row(self._logo, self.input, buttons := row(self.attach_button, self._send, gap=6), gap=12)
        line.setAlignment(self._logo, Qt.AlignmentFlag.AlignTop)
        line.setAlignment(buttons, Qt.AlignmentFlag.AlignTop)
        self._field = column(line, self._beneath)
        self.setLayout(column(self._field, self._list, gap=0))
        self.setFocusProxy(self.input)
        self.input.entered.connect(self._submit)
        self.input.pasted.connect(self.attachments.paste)
        self.input.textChanged.connect(self._edited)
        self.input.cursorPositionChanged.connect(self._look_for_mention)
        self.attachments.changed.connect(self._attached)

    @property
    def draft(self) -> Draft:
        return Draft(self.input.typed, self.attachments.files)

    @property
    def is_completing(self) -> bool:
        return self._mention is not None and bool(self.suggestions.rows)

    def put(self, draft: Draft) -> None:
        self.input.replace(draft.text)
        self.attachments.show_files(draft.attachments)

    def take(self) -> Draft:
        text, named = mentions.resolve(self.input.typed.strip())
        taken = Draft(text, tuple(dict.fromkeys([*self.attachments.files, *map(Path, named)])))
        self.earlier = list(dict.fromkeys([text, *self.earlier]))[:200]
        self.attachments.clips.hold(taken.attachments)
        self.put(Draft())
        self._warning.hide()
        return taken

    def set_following_up(self, following_up: bool) -> None:
        self._logo.setVisible(not following_up)
        self.input.setPlaceholderText(tr("Ask a follow-up…") if following_up else tr("What should Friday do?"))
        set_look(self.input, "answer" if following_up else "bar")
        set_look(self, "following" * following_up)
        self._field.setContentsMargins(*((16, 10, 12, 2) if following_up else (16, 14, 14, 14)))
        self._beneath.setContentsMargins(0 if following_up else 32, 0, 0, 0)

    def set_busy(self, busy: bool) -> None:
        """While a task runs, the next request can be typed but not sent."""
        self._send.setEnabled(not busy)

    def warn(self, text: str) -> None:
        """It stays until a request is sent."""
        self._warning.say(text, "warning")
        announce(self, text)

    def complain(self, text: str) -> None:
        """It stays until the next edit."""
        self._complaint.say(text, "warning")
        announce(self, text)

    def suggest(self, rows: list[Suggestion]) -> None:
        if not self.is_completing:
            self._offer(tr("Suggestions"), rows)

    def _offer(self, heading: str, rows: list[Suggestion], *, choose_first: bool = False) -> None:
        self._heading.setText(heading)
        self.suggestions.offer(rows, choose_first=choose_first)
        self._list.setVisible(bool(rows))
        self.offered.emit(bool(rows) and self._logo.isVisibleTo(self))

    def _submit(self) -> None:
        if self.attachments.arriving:  # a picture that was pasted a moment ago
            jobs.start(self, self._submit_later())
        elif self.input.typed.strip() and self._send.isEnabled():
            self.submitted.emit()
        elif self.input.typed.strip():
            self.complain(tr("This chat is still working. Wait, stop it, or press Ctrl+N to start another beside it."))

    async def _submit_later(self) -> None:
        arriving = list(self.attachments.arriving)
        await asyncio.gather(*arriving, return_exceptions=True)
        if not any(task.exception() for task in arriving):
            self._submit()

    def _attached(self) -> None:
        self._complaint.hide()
        self.input.setFocus()
        self.changed.emit()

    def _edited(self) -> None:
        self._recalled = -1
        self._complaint.hide()
        self.suggestions.choose(-1)
        self._look_for_mention()
        self.changed.emit()

    def _steer(self, event: QKeyEvent) -> bool:
        """The arrows, Enter and Tab work on the suggestions, and Up recalls where there is nothing above."""
        key, chosen, at = event.key(), self.suggestions.current, self.suggestions.currentIndex().row()
        if not is_plain(event):
            return False
        if key == Qt.Key.Key_Escape and self.is_completing:
            self._offer("", [])
        elif chosen and key in ENTER_KEYS:
            chosen.take()
        elif chosen and chosen.complete and key == Qt.Key.Key_Tab:
            chosen.complete()
        elif chosen and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.suggestions.choose(at + (1 if key == Qt.Key.Key_Down else -1))
        elif key == Qt.Key.Key_Up and (self._recalled >= 0 or not self._can_move(QTextCursor.MoveOperation.Up)):
            self._recall(self._recalled + 1)
        elif key == Qt.Key.Key_Down and self._recalled >= 0:
            self._recall(self._recalled - 1)
        elif key == Qt.Key.Key_Down and self.suggestions.rows and not self._can_move(QTextCursor.MoveOperation.Down):
            self.suggestions.choose(0)
        elif key == Qt.Key.Key_Backspace and not self.input.typed and not event.isAutoRepeat():
            self.attachments.detach(self.attachments.files[-1:])
        else:
            self._recalled = -1
            return False
        return True

    def _can_move(self, way: QTextCursor.MoveOperation) -> bool:
        return self.input.textCursor().movePosition(way)

    def _recall(self, number: int) -> None:
        if number < len(self.earlier):
            if self._recalled < 0:
                self._set_aside = self.input.typed
            self.input.replace(self.earlier[number] if number >= 0 else self._set_aside)
            self._recalled = number

    def _look_for_mention(self) -> None:
        typed = mentions.being_typed(self.input.before_cursor)
        if typed == self._mention:
            return
        if typed is not None:
            jobs.start(self, self._offer_paths(typed))
        elif self.is_completing:
            self._offer("", [])
        self._mention = typed

    async def _offer_paths(self, typed: str) -> None:
        await asyncio.sleep(0.02)  # keys that come in a burst need one look
        found = await asyncio.to_thread(mentions.completions, typed, MOST) if typed == self._mention else []
        if typed == self._mention and self._recalled < 0:
            self._offer(tr("Files and folders"), [self._path(*each) for each in found], choose_first=True)

    def _path(self, path: str, is_folder: bool) -> Suggestion:
        attach, (folder, name) = partial(self._attach_mention, path), os.path.split(path)
        enter = partial(self._replace_mention, f"@{short_path(path)}{os.sep}") if is_folder else attach
        kind = tr("Tab opens it") if is_folder else ""
        return Suggestion(name, short_path(folder), kind, icon_of(path, is_folder), attach, enter)

    def _attach_mention(self, path: str) -> None:
        self._replace_mention(os.path.basename(path) + " ")
        self.attachments.attach([path])

    def _replace_mention(self, text: str) -> None:
        if self._mention is not None:
            self.input.replace_before_cursor(f"@{self._mention}", text)
