"""The tray icon, which shows whether Friday is working or needs the user."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QColor, QGuiApplication, QIcon, QPainter, QPen
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from friday_desktop.gui import theme
from friday_desktop.gui.chat.menus import menu_text
from friday_desktop.language import tr

_DOTS = {"working": "#FFFFFF", "needs_you": "#FFB02E"}  # they must show on any panel, whatever the theme


@dataclass(frozen=True, slots=True)
class TrayTask:
    title: str
    state: str  # in words
    show: Callable[[], object]
    stop: Callable[[], object] | None


class Tray(QSystemTrayIcon):
    open_asked = Signal()
    settings_asked = Signal(str)
    quit_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._menu = QMenu()
        self._task_lines: list[QAction] = []
        self._menu.addAction(tr("Open Friday"), self.open_asked.emit)
        self._after_tasks = self._menu.addSeparator()
        self._menu.addAction(tr("History"), lambda: self.settings_asked.emit("History"))
        self._menu.addAction(tr("Settings"), lambda: self.settings_asked.emit(""))
        self._menu.addSeparator()
        self._menu.addAction(tr("Quit Friday"), self.quit_asked.emit)
        self.setContextMenu(self._menu)
        self.activated.connect(self._clicked)
        self.set_state("idle")

    @property
    def is_embedded(self) -> bool:
        """In an old X11 tray, where Qt draws a yellow balloon in place of a notification."""
        return QGuiApplication.platformName() == "xcb" and self.geometry().isValid()

    def set_state(self, state: str) -> None:
        picture = theme.logo().pixmap(64)
        if dot := _DOTS.get(state):
            picture.setDevicePixelRatio(picture.width() / 64)
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(Qt.GlobalColor.black, 4))
                painter.setBrush(QColor(dot))
                painter.drawEllipse(QPoint(47, 47), 15, 15)
        self.setIcon(QIcon(picture))
        self.setToolTip({"working": tr("Friday is working"), "needs_you": tr("Friday needs you")}.get(state, "Friday"))

    def set_tasks(self, tasks: Sequence[TrayTask]) -> None:
        while self._task_lines:
            self._menu.removeAction(line := self._task_lines.pop())
            line.deleteLater()  # not at once, since it may have led here
        for task in tasks:
            self._add_line("", lambda: None).setSeparator(True)
            self._add_line(menu_text(tr("{state}: {title}", state=task.state, title=task.title)), task.show)
            if task.stop:
                self._add_line(tr("Stop this task"), task.stop)

    def notify(self, title: str, text: str) -> None:
        self.showMessage(title, text.replace("<", "‹"), theme.logo())  # some desktops read the text as markup

    def _add_line(self, text: str, run: Callable[[], object]) -> QAction:
        self._task_lines.append(line := QAction(text, self._menu))
        line.triggered.connect(lambda: run())
        self._menu.insertAction(self._after_tasks, line)
        return line

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.open_asked.emit()
