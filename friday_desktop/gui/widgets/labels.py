"""Labels. None of them reads its text as markup, whoever wrote it."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.layout import row
from friday_desktop.text import clip, printable


def set_look(widget: QWidget, look: str) -> None:
    """Give a widget the stylesheet's looks, such as "strong danger"."""
    if (widget.property("look") or []) == look.split():
        return
    widget.setProperty("look", look.split())
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.setStyleSheet("/**/" if not widget.styleSheet() else "")  # any change has the looks read again


def plain_tip(text: str) -> str:
    """A tooltip guesses whether its text is HTML, so it is given HTML that says just this."""
    return f'<p style="white-space: pre-wrap">{html.escape(printable(clip(text, 2000)))}</p>' if text else ""


class Label(QLabel):
    def __init__(self, text: str = "", look: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        set_look(self, look)

    def setText(self, text: str) -> None:
        super().setText(printable(text))


class Line(Label):
    """One line that gives way when space is short. The tooltip then has the whole text."""

    def setText(self, text: str) -> None:
        super().setText(" ".join(text[:2000].splitlines()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(2, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip("" if shown == self.text() else plain_tip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


class Icon(Label):
    def __init__(self, name: str, look: str = "third") -> None:
        super().__init__()
        self.setFixedWidth(16)
        self.setAccessibleName(" ")  # or a screen reader would spell out the glyph
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.become(name, look)

    def become(self, name: str, look: str = "third") -> None:
        self.setText(theme.glyph(name))
        set_look(self, f"icon {look}")


class Key(Label):
    def __init__(self, keys: str) -> None:
        super().__init__(keys, "key")
        self.setIndent(0)
        self.setFixedHeight(20)


class Logo(QWidget):
    """Drawn afresh, so that it is sharp on whichever screen it is."""

    def __init__(self, size: int = 20) -> None:
        super().__init__()
        self._icon = theme.logo()
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


class Tag(QFrame):
    def __init__(self, text: str, tone: str = "second", icon: str = "") -> None:
        super().__init__()
        set_look(self, tone)
        self.setFixedHeight(20)
        icons = [Icon(icon, f"small {tone}")] if icon else []
        self.caption = Label(text, f"tag {tone}")
        self.setLayout(row(*icons, self.caption, gap=2, margins=(4 if icon else 6, 0, 6, 0)))
