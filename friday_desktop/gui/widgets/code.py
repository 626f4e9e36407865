"""Code with colours, line numbers and Copy. Long lines wrap, so none of it can hide off to the side."""

from pygments.token import Token, _TokenType
from PySide6.QtCore import QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QWidget

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.button import IconButton
from friday_desktop.gui.widgets.labels import Label, Line
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, row
from friday_desktop.gui.widgets.text import UNLIMITED, Text
from friday_desktop.language import tr
from friday_desktop.text import printable

_COLOURED = 8_000  # characters; the rest stays plain, since colouring runs on the UI thread
_LINE_HEIGHT = 20
_ACRONYMS = ("json", "csv", "html", "css", "sql", "xml", "yaml", "toml")
_TONES = {
    Token.Keyword: "accent_text",
    Token.Operator.Word: "accent_text",
    Token.String: "ok",
    Token.Number: "warning",
    Token.Comment: "third",
    Token.Name.Function: "text",
    Token.Name.Builtin: "text",
}


def load_lexers() -> None:
    """A lexer's first use is slow, so call this in a thread beforehand."""
    for language in ("python", "shell", "json"):
        pieces("", language)


def pieces(code: str, language: str) -> list[tuple[str, str]]:
    """The code in order, each piece with the name of its colour."""
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        tokens = list(get_lexer_by_name(language).get_tokens_unprocessed(code[:_COLOURED]))
    except ClassNotFound:
        tokens = []
    found = [(text, _tone(kind)) for _, kind, text in tokens]
    covered = "".join(text for text, _ in found)
    return [*found, (code[len(covered) :], "second")] if code.startswith(covered) else [(code, "second")]


def _tone(kind: _TokenType) -> str:
    return _TONES.get(kind) or (_tone(kind.parent) if kind.parent else "second")


class CodeView(Text):
    def __init__(self, code: str, language: str, tallest: int = UNLIMITED) -> None:
        super().__init__(look="mono", tallest=tallest)
        self._pieces = pieces(printable(code).removesuffix("\n"), language)
        self._numbers = _LineNumbers(self)
        self.setViewportMargins(28 + 8 * len(str(code.count("\n") + 1)), 6, 8, 10)
        self.setTabStopDistance(29)
        self.setAccessibleName(tr("Code"))
        self.verticalScrollBar().valueChanged.connect(self._numbers.update)
        self.recolour()

    def recolour(self) -> None:
        self.clear()
        cursor, spacing, styles = QTextCursor(self.document()), QTextBlockFormat(), {}
        for tone in {tone for _, tone in self._pieces}:
            styles[tone] = QTextCharFormat()
            styles[tone].setForeground(QColor(theme.colours()[tone]))
        spacing.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        cursor.beginEditBlock()
        cursor.setBlockFormat(spacing)
        for text, tone in self._pieces:
            cursor.insertText(text, styles[tone])
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        text = self.viewport().geometry()
        self._numbers.setGeometry(0, text.top(), text.left() - 12, text.height())


class _LineNumbers(QWidget):
    def __init__(self, view: CodeView) -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        layout, scrolled = self._view.document().documentLayout(), self._view.verticalScrollBar().value()
        block = self._view.cursorForPosition(QPoint(0, event.rect().top())).block()
        with QPainter(self) as painter:
            painter.setFont(theme.font(theme.MONO, 12))
            painter.setPen(theme.colours()["third"])
            while block.isValid() and (top := layout.blockBoundingRect(block).top() - scrolled) < event.rect().bottom():
                place = QRectF(0, top + block.layout().lineAt(0).y(), self.width(), _LINE_HEIGHT)
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(block.blockNumber() + 1))
                block = block.next()


class CopyButton(IconButton):
    def __init__(self, text: str) -> None:
        super().__init__(tr("Copy"), lambda: self._copy(text), "copy")

    def _copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.symbol.become("check", "ok")
        QTimer.singleShot(1200, self, lambda: self.symbol.become("copy", "second"))


class CodeBlock(QFrame):
    def __init__(self, title: str, language: str, code: str, tallest: int = UNLIMITED) -> None:
        super().__init__()
        self.setObjectName("code")
        self._tallest = tallest
        heading = row(
            Line(title, "meta strong second"),
            Label(language.upper() if language in _ACRONYMS else language[:24].capitalize(), "meta"),
            STRETCH,
            CopyButton(code),
            margins=(12, 2, 4, 2),
        )
        self._parts = column(frame("header", heading), CodeView(code, language, tallest), gap=0)
        self.setLayout(self._parts)

    def add_part(self, title: str, text: str = "") -> Text:
        """Plain text beneath the code, such as its arguments or its output."""
        view = Text(text, "mono second", self._tallest)
        view.setAccessibleName(title)
        self._parts.addWidget(frame("ruled", column(Label(title, "meta strong second"), view, gap=6, margins=(12, 10))))
        return view
