"""A frameless window that floats near the top of the active screen, and is as tall as its content."""

import math
from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCursor, QGuiApplication, QHideEvent, QMouseEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from friday_desktop.gui.widgets.layout import column, frame

_TALLEST = 860
_EDGE = 24


class Panel(QWidget):
    went_away = Signal()

    def __init__(self, width: int = 680) -> None:
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self.setWindowTitle("Friday")
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setFixedWidth(width)
        self._lift = 0  # how far it has moved up to stay on the screen
        self.content = column(gap=0)
        self._outer = column(frame("window", self.content))
        self._outer.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._outer)

    @property
    def has_keyboard(self) -> bool:
        """`isActiveWindow` stays false if the window is hidden and shown again within a tenth of a second."""
        return self.isVisible() and self.windowHandle().isActive()

    def prepare(self) -> None:
        """Do the slow first layout and paint now, so that the first press of the hotkey is as quick as the rest."""
        self.winId()
        self.grab()

    def present(self) -> None:
        if not self.isVisible():
            screen = QGuiApplication.screenAt(QCursor.pos()) or QGuiApplication.primaryScreen()
            area = screen.availableGeometry()
            self.setScreen(screen)
            self.move(area.center().x() - self.width() // 2, area.top() + area.height() // 7)
            self._lift = 0
            self._fit(is_placed_anew=True)
        self.showNormal()
        self.raise_()
        self.activateWindow()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab follows what is on the screen, not the order in which it was built."""
        stops = [each for each in _in_reading_order(self) if not each.focusProxy()]
        for one, following in pairwise(each for each in stops if each.focusPolicy() != Qt.FocusPolicy.NoFocus):
            self.setTabOrder(one, following)
        return super().focusNextPrevChild(forward)

    def hideEvent(self, event: QHideEvent) -> None:
        self.went_away.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        round_off(self, 11)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and event.position().y() < 48:
            self._lift = 0
            self.windowHandle().startSystemMove()

    def _fit(self, *, is_placed_anew: bool = False) -> None:
        area = self.screen().availableGeometry()
        wraps = self.hasHeightForWidth()
        wanted = self._outer.totalHeightForWidth(self.width()) if wraps else self.sizeHint().height()
        height = min(wanted, _TALLEST, area.height() - 2 * _EDGE)
        if height != self.height() or is_placed_anew:
            top = min(home := self.y() + self._lift, area.bottom() - _EDGE - height)
            self._lift = home - top
            self.setFixedHeight(height)
            if top != self.y():
                self.move(self.x(), top)


def round_off(window: QWidget, radius: int) -> None:
    """With no compositor, the clear corners would be black."""
    shape = QRegion()
    for down in range(radius):
        across = round(radius - math.sqrt(radius**2 - (radius - down - 0.5) ** 2))
        shape += window.rect().adjusted(across, down, -across, -down)
    window.setMask(shape)


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    lines: list[list[QWidget]] = []
    for child in sorted(filter(QWidget.isVisible, children), key=QWidget.y):
        if not lines or child.y() > lines[-1][0].geometry().bottom():
            lines.append([])
        lines[-1].append(child)
    for line in lines:
        for child in sorted(line, key=QWidget.x):
            yield from _in_reading_order(child)
