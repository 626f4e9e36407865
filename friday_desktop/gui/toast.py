"""A notice in the corner of the screen, for desktops with no notifications. It never takes the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.labels import Label, Line, Logo
from friday_desktop.gui.widgets.layout import column, frame, row
from friday_desktop.language import tr

_Kind = Qt.WindowType
_SHOWN_MS = 10_000


class Toast(QWidget):
    def __init__(self, open_chat: Callable[[], None]) -> None:
        super().__init__()
        self.setWindowFlags(
            _Kind.Tool | _Kind.FramelessWindowHint | _Kind.WindowStaysOnTopHint | _Kind.WindowDoesNotAcceptFocus
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle(tr("Friday notice"))
        self._title, self._text = Label("", "strong"), Line("", "meta")
        self._leaving = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._leaving.timeout.connect(self.hide)
        self.setFixedWidth(380)
        buttons = Button(tr("Open"), open_chat, look="primary"), IconButton(tr("Dismiss"), self.hide, "x")
        content = row(Logo(), column(self._title, self._text, gap=2), *buttons, gap=10, margins=12)
        content.setStretch(1, 1)
        self.setLayout(column(frame("toast", content)))

    def notify(self, title: str, text: str, *, stays: bool) -> None:
        if not stays:
            self._leaving.start()
        self._text.setText(text)
        self._title.setText(title)
        self.adjustSize()
        self.move(self.screen().availableGeometry().topRight() + QPoint(-self.width() - 16, 16))
        self.show()
