"""A step's line in the plan. It is painted, since a plan may have a hundred."""

import re
import time
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.button import ENTER_KEYS, is_plain
from friday_desktop.gui.widgets.labels import plain_tip
from friday_desktop.gui.widgets.rows import Pen
from friday_desktop.gui.widgets.status import FRAME_MS, draw_spinner, state_look
from friday_desktop.language import tr
from friday_desktop.text import printable

_LINE, _TILE, _BAR = 32, 58, 96
_NUMBER = r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})"
_COUNTED = re.compile(rf"(?<![\w/.,-]){_NUMBER} ?(?:/|of|out of) ?{_NUMBER}(?![\d/]|[.,]\w)", re.ASCII)
_PERCENT = re.compile(r"(?<![\d.])(\d{1,3}(?:\.\d+)?) ?%", re.ASCII)


def fraction_in(line: str) -> float | None:
    """How far a line of output says that the work has come: "31 of 43", "31/43" or "72%"."""
    if counted := _COUNTED.search(line):
        done, total = (int(number.replace(",", "")) for number in counted.groups())
        if total and done <= total:
            return done / total
    return percent / 100 if (found := _PERCENT.search(line)) and (percent := float(found[1])) <= 100 else None


class StepHead(QPushButton):
    def __init__(self, title: str, toggle: Callable[[], object]) -> None:
        super().__init__()
        self.state, self.is_open, self.opens, self._is_tile = "waiting", False, True, False
        self.fraction: float | None = None
        self._remark, self._started, self._seconds = "", 0.0, 0.0
        self._next_frame = QTimer(self, singleShot=True, interval=FRAME_MS)
        self._next_frame.timeout.connect(self.update)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedHeight(_LINE)
        self.clicked.connect(lambda: toggle())
        self.rename(title)

    def rename(self, title: str) -> None:
        self.setAccessibleName(printable(title))
        self.setToolTip(plain_tip(title) if len(title) > 30 else "")
        self.update()

    def set_state(self, state: str, seconds: float = 0) -> None:
        self.state, self._seconds, self._started, self.fraction = state, seconds, time.monotonic(), None
        self.remark("" if state == "running" else self._remark)

    def remark(self, text: str) -> None:
        self._remark = printable(text[:300])
        if self.state == "running" and (fraction := fraction_in(self._remark)) is not None:
            self.fraction = fraction
        self.setAccessibleDescription(f"{state_look(self.state)[0]} {self._remark}".strip())
        self.update()

    def set_tile(self, is_tile: bool) -> None:
        """A tile is half as wide, and has two lines."""
        self._is_tile = is_tile
        self.setFixedHeight(_TILE if is_tile else _LINE)

    def sizeHint(self) -> QSize:
        return QSize(100, self.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and is_plain(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            is_marked = self.hasFocus() or (self._is_tile and self.is_open)
            outline = "accent_text" if is_marked else "line" * self._is_tile
            is_raised = self._is_tile or (self.underMouse() and self.opens)
            Pen(painter, self.rect()).fill(self.rect(), "raised" * is_raised, 8, outline)
            upper = Pen(painter, QRect(8, 2 * self._is_tile, self.width() - 16, _LINE))
            self._draw_title(upper)
            self._draw_progress(Pen(painter, QRect(32, 30, self.width() - 44, 20)) if self._is_tile else upper)
        if self.state == "running":
            self._next_frame.start()

    def _draw_title(self, pen: Pen) -> None:
        words, icon, tone = state_look(self.state)
        if self.state == "running":
            draw_spinner(pen.painter, QPointF(16, pen.space.center().y() + 1))
            pen.space.adjust(24, 0, 0, 0)
        else:
            pen.icon(icon, tone, 16)
        caret = theme.glyph("caret-down" if self.is_open else "caret-right") * self.opens
        pen.write(caret, "third", family=theme.ICONS, width=13, right=True)
        seconds = time.monotonic() - self._started if self.state == "running" else self._seconds
        timed = self.opens and self.state in ("running", "done", "failed")
        pen.write(duration(seconds) if timed else words, "third", size=12, right=True, gap=12)
        is_idle = self.state in ("waiting", "skipped")
        share = 0.65 if self._remark and not self._is_tile else 1
        pen.write(self.accessibleName(), "third" if is_idle else "text", weight=400 if is_idle else 500, share=share)

    def _draw_progress(self, pen: Pen) -> None:
        if self.fraction is not None:
            track = QRect(pen.space.right() - _BAR, pen.space.center().y() - 1, _BAR, 4)
            pen.fill(track, "line", 2)
            pen.fill(track.adjusted(0, 0, -round((_BAR - 4) * (1 - self.fraction)), 0), "accent_text", 2)
            pen.space.adjust(0, 0, -_BAR - 12, 0)
        pen.write(self._remark, "danger" if self.state == "failed" else "third", size=12)


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return tr("{m} min {s} s", m=minutes, s=rest) if minutes else tr("{s:.1f} s", s=seconds)
