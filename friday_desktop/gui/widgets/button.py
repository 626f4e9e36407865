"""Buttons with an icon, a text and a key hint."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from friday_desktop.gui.widgets.labels import Icon, Key, Line, plain_tip, set_look
from friday_desktop.gui.widgets.layout import row

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_plain(event: QKeyEvent) -> bool:
    """Whether a key came with no Ctrl, Alt, Shift or Super."""
    return not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier


class Button(QPushButton):
    """`look` is "primary" or "quiet"; `tone` colours the content."""

    def __init__(
        self, text: str, action: Callable[[], object], *, icon: str = "", key: str = "", look: str = "", tone: str = ""
    ) -> None:
        super().__init__()
        self.caption = Line(text, f"medium {tone}")
        self.symbol = Icon(icon or "circle", tone or "second")
        self.content = row(self.symbol, self.caption, gap=6, margins=(10, 0, 6 if key else 12, 0))
        if key:
            self.content.addWidget(Key(key))
            self.setAccessibleDescription(key)
        if not icon:
            self.symbol.hide()
        self.setLayout(self.content)
        self.setAccessibleName(self.caption.text())
        self.setFixedHeight(32)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: action())
        set_look(self, look)

    def rename(self, text: str) -> None:
        self.caption.setText(text)
        self.setAccessibleName(self.caption.text())

    def sizeHint(self) -> QSize:
        return self.content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(180, 32))  # only a long caption gives way

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Space presses it, but not with Ctrl: that habit must never land on "Allow once"."""
        if event.key() not in (*ENTER_KEYS, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif is_plain(event) and not event.isAutoRepeat():
            self.click()


class IconButton(Button):
    def __init__(self, name: str, action: Callable[[], object], icon: str, look: str = "quiet") -> None:
        super().__init__(name, action, icon=icon, look=look)
        self.caption.hide()
        self.content.setContentsMargins(6, 0, 6, 0)
        self.setFixedSize(28, 28)
        self.setToolTip(plain_tip(name))


class Segments(QFrame):
    """A row of buttons, of which one is chosen. `choices` has the caption and the icon of each value."""

    def __init__(self, choices: Mapping[str, tuple[str, str]], choose: Callable[[str], object]) -> None:
        super().__init__()
        self.setObjectName("segments")
        self._buttons = {value: Button(text, lambda: None, icon=icon) for value, (text, icon) in choices.items()}
        for value, button in self._buttons.items():
            button.toggled.connect(lambda is_on, value=value: is_on and choose(value))  # the arrows don't click
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.setFixedHeight(26)
        self.setLayout(row(*self._buttons.values(), gap=2, margins=2))
        self.setFixedHeight(32)

    def mark(self, value: str) -> None:
        with QSignalBlocker(button := self._buttons[value]):
            button.setChecked(True)


class Disclosure(Button):
    """Shows and hides another widget, which starts hidden."""

    def __init__(self, text: str, details: QWidget) -> None:
        super().__init__(text, lambda: self.unfold(details.isHidden()), look="quiet", tone="meta")
        self._details, self._caret = details, Icon("caret-right", "small third")
        self.content.addWidget(self._caret)
        self.content.setContentsMargins(6, 0, 4, 0)
        self.setFixedHeight(26)

    def unfold(self, unfolded: bool) -> None:
        self._details.setVisible(unfolded)
        self._caret.become("caret-down" if unfolded else "caret-right", "small third")
