"""While a task has the mouse and keyboard, the window gives way to a banner."""

from PySide6.QtCore import QObject

from friday_desktop.gui.banner import DrivingBanner
from friday_desktop.gui.chat.chat import Chat
from friday_desktop.gui.chat.conversation import OpenConversation
from friday_desktop.gui.chat.window import ChatWindow
from friday_desktop.gui.preferences import Preferences


class Driving(QObject):
    def __init__(self, chat: Chat, window: ChatWindow, preferences: Preferences) -> None:
        super().__init__(window)
        self._chat, self._window, self._preferences = chat, window, preferences
        self._banner = DrivingBanner()
        self._driver: OpenConversation | None = None
        self._comes_back = False
        chat.driving.connect(self._follow)

    def stop(self) -> bool:
        """Returns whether there was anything to stop."""
        if self._driver:
            self._comes_back = True
            self._chat.visit(self._driver)
            self._driver.stop()
        return self._driver is not None

    def _follow(self, conversation: OpenConversation, app: str) -> None:
        if not app and conversation is not self._driver:
            return
        self._driver = conversation if app else None
        self._banner.show_for(app, self._preferences.current.hotkey)
        if app:
            self._comes_back |= self._window.isVisible()
            self._window.hide()
        elif self._comes_back:
            self._comes_back = False
            self._chat.show_asked.emit()
