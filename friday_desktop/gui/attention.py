"""Keeps the user told of tasks while the window is away, without taking the keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from friday_desktop.gui.chat.chat import Chat
from friday_desktop.gui.chat.conversation import OpenConversation
from friday_desktop.gui.toast import Toast
from friday_desktop.gui.tray import Tray, TrayTask
from friday_desktop.gui.widgets.status import state_look
from friday_desktop.language import tr
from friday_desktop.redaction import redacted
from friday_desktop.text import printable


class Attention(QObject):
    def __init__(self, chat: Chat, tray: Tray) -> None:
        super().__init__(chat)
        self._chat, self._tray = chat, tray
        self._on_click: Callable[[], object] = chat.show_asked.emit
        self._listed: list[tuple[str, str, str]] = []
        self.toast = Toast(self._answer)
        tray.messageClicked.connect(self._answer)
        chat.state_changed.connect(tray.set_state)
        chat.changed.connect(self._list_tasks)
        chat.missed.connect(self._call_back)

    def notify(self, title: str, text: str, on_click: Callable[[], object]) -> None:
        self._on_click = on_click
        has_tray = Tray.isSystemTrayAvailable()
        if has_tray and not self._tray.is_embedded:
            self._tray.notify(title, text)
        else:
            self.toast.notify(title, text, stays=not has_tray)

    def _call_back(self, caller: OpenConversation) -> None:
        titles = {"needs_you": tr("Friday needs you"), "failed": tr("The task failed")}
        self.notify(titles.get(caller.state, tr("Friday is done")), _title(caller), partial(self._show, caller))

    def _answer(self) -> None:
        self.toast.hide()
        self._on_click()

    def _show(self, conversation: OpenConversation) -> None:
        self._chat.visit(conversation)
        self._chat.show_asked.emit()

    def _list_tasks(self) -> None:
        tasks = self._chat.tasks
        if (listed := [(each.id, each.title, each.state) for each in tasks]) != self._listed:
            self._listed = listed
            self._tray.set_tasks(list(map(self._in_tray, tasks)))

    def _in_tray(self, task: OpenConversation) -> TrayTask:
        stop = task.stop if task.running else None
        return TrayTask(_title(task), state_look(task.state)[0], partial(self._show, task), stop)


def _title(conversation: OpenConversation) -> str:
    return " ".join(printable(redacted(conversation.title[:1000])).split())[:120]
