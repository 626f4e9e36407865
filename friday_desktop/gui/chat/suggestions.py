"""The list beneath the bar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QCursor

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.rows import Pen, RowView
from friday_desktop.gui.widgets.text import announce
from friday_desktop.language import tr

MOST, _HEIGHT = 6, 40


@dataclass(frozen=True, slots=True)
class Suggestion:
    title: str
    detail: str
    kind: str
    icon: str
    take: Callable[[], object]  # on Enter or a click
    complete: Callable[[], object] | None = None  # on Tab
    tone: str = "third"
    is_instant: bool = False
    is_code: bool = False


class Suggestions(RowView[Suggestion]):
    """The keyboard stays in the input, which steers this."""

    def __init__(self) -> None:
        super().__init__(tr("Suggestions"), _HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: self.rows[index.row()].take())

    def offer(self, rows: Sequence[Suggestion], *, choose_first: bool = False) -> None:
        """Unless asked, none is chosen, so that Enter sends what was typed. One that the user chose stays chosen."""
        earlier = (self.current.title, self.current.kind) if self.current else None
        self.show_rows(rows[:MOST])
        names = [(row.title, row.kind) for row in self.rows]
        self.choose(names.index(earlier) if earlier in names else 0 if choose_first and rows else -1)
        self.setFixedHeight(_HEIGHT * len(self.rows))

    def choose(self, number: int) -> None:
        if number < 0:
            self.setCurrentIndex(QModelIndex())
        else:
            self.select(number := min(number, len(self.rows) - 1))
            announce(self, self.describe(self.rows[number]))
        self.viewport().update()

    def describe(self, row: Suggestion) -> str:
        return ", ".join(filter(None, (row.title, row.detail, row.kind)))

    def highlight(self, pen: Pen) -> None:
        pen.fill(pen.space, "selected", 8)

    def draw(self, pen: Pen, row: Suggestion) -> None:
        area = pen.space.adjusted(-12, 0, 12, 0)
        if row is not self.current and self.underMouse() and area.contains(self.mapFromGlobal(QCursor.pos())):
            pen.fill(area, "raised", 8)  # the pointer doesn't choose, or Enter might run what it happens to lie on
        pen.icon(row.icon, row.tone, 16)
        pen.space.adjust(6, 0, 0, 0)
        pen.write(row.kind, row.tone, size=12, right=True, gap=12)
        if row.is_instant:
            self._draw_badge(pen)
        family, weight = (theme.MONO, 400) if row.is_code else (theme.SANS, 500)
        pen.write(row.title, family=family, weight=weight, share=0.72 if row.detail else 1)
        pen.write(row.detail, "third")

    def _draw_badge(self, pen: Pen) -> None:
        pen.painter.setFont(theme.font(size=11, weight=500))
        width = pen.painter.fontMetrics().horizontalAdvance(words := tr("instant")) + 30
        badge = QRect(pen.space.right() - width, pen.space.center().y() - 9, width, 20)
        pen.fill(badge, "accent_soft", 4)
        inner = Pen(pen.painter, badge.adjusted(6, 0, 0, 0))
        inner.write(theme.glyph("lightning-fill"), "accent_text", family=theme.ICONS, size=12, gap=4)
        inner.write(words, "accent_text", size=11, weight=500)
        pen.space.adjust(0, 0, -width - 12, 0)
