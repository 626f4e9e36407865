"""The sign that Friday has the mouse and keyboard. It takes neither the focus nor a click.

For a task in a terminal it is a program of its own, which ends with its input.
"""

import os
import sys
import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from friday_desktop.desktop.protocols import BANNER_TITLE
from friday_desktop.desktop.session import is_wayland
from friday_desktop.gui.theme import Theme
from friday_desktop.gui.widgets.labels import Key, Label, Logo
from friday_desktop.gui.widgets.layout import row
from friday_desktop.language import tr

_Kind = Qt.WindowType
_NAME_CHARS = 40


class DrivingBanner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        flags = _Kind.Tool | _Kind.FramelessWindowHint | _Kind.WindowStaysOnTopHint | _Kind.BypassWindowManagerHint
        self.setWindowFlags(flags | _Kind.WindowDoesNotAcceptFocus | _Kind.WindowTransparentForInput)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setWindowTitle(BANNER_TITLE)
        self._title, self._advice, self._hotkey = Label("", "strong"), Label("", "second"), Key("")
        frame = QFrame()
        frame.setObjectName("driving")
        frame.setLayout(row(Logo(16), self._title, self._advice, self._hotkey, margins=(10, 4, 10, 4)))
        self.setLayout(row(frame))

    def show_for(self, app: str, hotkey: str = "") -> None:
        """With no app, hide."""
        if not app:
            self.hide()
            return
        self._title.setText(tr("Friday is using {app}", app=" ".join(app.split())[:_NAME_CHARS]))
        self._advice.setText(_how_to_stop(has_hotkey=bool(hotkey)))
        self._hotkey.setText(hotkey)
        self._hotkey.setVisible(bool(hotkey))
        self.setFixedSize(self.sizeHint())
        area = (QApplication.screenAt(QCursor.pos()) or self.screen()).availableGeometry()
        self.move(QPoint(area.center().x() - self.width() // 2, area.top()))
        self.show()
        self.raise_()


def _how_to_stop(*, has_hotkey: bool) -> str:
    if is_wayland():  # no app may watch the mouse there
        return tr("To stop, press") if has_hotkey else tr("To stop, press Ctrl+C in the terminal")
    return tr("To stop, move the mouse or press") if has_hotkey else tr("To stop, move the mouse")


def _stand_alone(app: str) -> None:
    def end_with_input() -> None:
        sys.stdin.read()
        os._exit(0)

    threading.Thread(target=end_with_input, daemon=True).start()
    application = QApplication(sys.argv[:1])
    Theme(application).choose("system")
    banner = DrivingBanner()
    banner.show_for(app)
    application.exec()


if __name__ == "__main__":
    _stand_alone(sys.argv[1])
