"""How the state of a step or a task is shown."""

import time

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.labels import Icon
from friday_desktop.language import tr

FRAME_MS = 50


def _looks() -> dict[str, tuple[str, str, str]]:
    return {
        "waiting": (tr("Waiting"), "circle", "third"),
        "running": (tr("Running"), "spinner-gap", "accent_text"),
        "needs_you": (tr("Needs you"), "pause-circle-fill", "warning"),
        "done": (tr("Done"), "check-circle-fill", "ok"),
        "failed": (tr("Failed"), "x-circle-fill", "danger"),
        "skipped": (tr("Skipped"), "minus-circle", "third"),
        "rejected": (tr("Rejected"), "minus-circle", "third"),
        "stopped": (tr("Stopped"), "minus-circle", "third"),
        "unfinished": (tr("Not finished"), "circle", "third"),
        "applied": (tr("Applied"), "check-circle-fill", "ok"),
        "undone": (tr("Undone"), "arrow-counter-clockwise", "third"),
    }


def state_look(state: str) -> tuple[str, str, str]:
    """A state's words, icon and tone."""
    return _looks()[state]


def draw_spinner(painter: QPainter, centre: QPointF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme.colours()["accent_text"]), 2, c=Qt.PenCapStyle.RoundCap))
    painter.drawArc(QRectF(-6, -6, 12, 12).translated(centre), int(-time.monotonic() % 1 * 360 * 16), 270 * 16)


class StateIcon(Icon):
    """Spins while running. Each frame asks for the next, so out of view it costs nothing."""

    def __init__(self, state: str) -> None:
        super().__init__("circle")
        self._next_frame = QTimer(self, singleShot=True, interval=FRAME_MS)
        self._next_frame.timeout.connect(self.update)
        self.set_state(state)

    def set_state(self, state: str) -> None:
        self.state = state
        words, icon, tone = state_look(state)
        self.setAccessibleName(words)
        self.become(icon, tone)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.state != "running":
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            draw_spinner(painter, QRectF(self.rect()).center())
        self._next_frame.start()
