"""A search field, a number field and a switch."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QApplication, QCheckBox, QDoubleSpinBox, QLineEdit

from friday_desktop.gui.widgets.button import ENTER_KEYS, is_plain
from friday_desktop.gui.widgets.labels import Icon, Key, Label
from friday_desktop.gui.widgets.layout import STRETCH, row, shortcut
from friday_desktop.gui.widgets.rows import Pen

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, *ENTER_KEYS)


class SearchField(QLineEdit):
    """Ctrl+F reaches it. The arrows and Enter work on the `results`, and Esc clears it before it closes anything."""

    def __init__(self, name: str, results: QAbstractItemView) -> None:
        super().__init__(placeholderText=name)
        self._results = results
        self.setAccessibleName(name)
        self.setLayout(row(Icon("magnifying-glass"), STRETCH, hint := Key("Ctrl+F"), margins=(10, 0, 6, 0)))
        self.setTextMargins(22, 0, 46, 0)
        self.textChanged.connect(lambda text: hint.setVisible(not text))
        shortcut(self, self._begin, "Ctrl+F")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self.text():
            if event.type() == QEvent.Type.KeyPress:
                self.clear()
            event.accept()  # or the window's shortcut would get it
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS and is_plain(event):
            QApplication.sendEvent(self._results, event)
        else:
            super().keyPressEvent(event)

    def _begin(self) -> None:
        self.setFocus()
        self.selectAll()


class NumberField(QDoubleSpinBox):
    """A number above zero, with its unit at the right. It changes on Enter, or when the focus leaves."""

    def __init__(self, unit: str, decimals: int = 0, width: int = 132) -> None:
        super().__init__(decimals=decimals, minimum=10**-decimals, maximum=1_000_000)
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedSize(width, 32)
        self.setAccessibleDescription(unit)
        self.setLayout(row(STRETCH, Label(unit, "meta"), margins=(10, 0)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a number must not change it


class Switch(QCheckBox):
    """`clicked` is the user's doing, and `toggled` anyone's."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(38, 24)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def hitButton(self, _: object) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            pen = Pen(painter, self.rect())
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            if self.hasFocus():
                pen.fill(self.rect(), "", 12, "accent_text")
            pen.fill(self.rect().adjusted(2, 2, -2, -2), "accent" if self.isChecked() else "border", 10)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawEllipse(QRect(19 if self.isChecked() else 5, 5, 14, 14))
