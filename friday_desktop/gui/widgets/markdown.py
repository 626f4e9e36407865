"""A model's Markdown on screen. Links lead only to the web, and only on a click."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from string import Template

from PySide6.QtCore import QUrl
from PySide6.QtGui import QCursor, QDesktopServices
from PySide6.QtWidgets import QToolTip, QWidget

from friday_desktop.gui import jobs, theme
from friday_desktop.gui.widgets.code import CodeBlock
from friday_desktop.gui.widgets.gradually import gradually
from friday_desktop.gui.widgets.labels import plain_tip
from friday_desktop.gui.widgets.layout import column, frame
from friday_desktop.gui.widgets.markdown_blocks import Block, Code, Paragraphs, Picture, Rows, blocks, is_web_address
from friday_desktop.gui.widgets.text import Text
from friday_desktop.language import tr

_SHORT = 2000  # characters; more are parsed in a thread
_STYLE = Template("""
    p, ul, ol, pre, blockquote { margin-top: 0; margin-bottom: 8px; }
    p, li { line-height: 120%; }
    h4 { margin-top: 8px; margin-bottom: 6px; }
    h4, strong { font-weight: 600; }
    a { color: $accent_text; }
    code, pre { font-family: "JetBrains Mono"; font-size: 13px; white-space: pre-wrap; }
    blockquote { color: $second; margin-left: 16px; }
    table { border-collapse: collapse; }
    th, td { padding: 7px 12px; border-bottom: 1px solid $line; font-size: 13px; }
    th { color: $third; font-size: 12px; font-weight: 500; }
    td.last { border-bottom: 1px solid $background; }
""")


class Markdown(QWidget):
    def __init__(self, source: str, picture: Callable[[str], QWidget | None] = lambda _: None) -> None:
        """`picture` is given the path of each image, and decides whether to show it."""
        super().__init__()
        self._picture, self._blocks = picture, column(gap=10)
        self.setLayout(self._blocks)
        if len(source) <= _SHORT:
            gradually(self, self._add(blocks(source)))
        else:
            jobs.start(self, self._add_later(source))

    async def _add_later(self, source: str) -> None:
        gradually(self, self._add(await asyncio.to_thread(list, blocks(source))))

    def _add(self, found: Iterable[Block]) -> Iterator[None]:
        for block in found:
            view: QWidget | None
            place = self._blocks
            match block:
                case Paragraphs():
                    view = Prose(block.html)
                case Code():
                    view = CodeBlock(tr("Code"), block.language, block.text)
                case Rows():
                    if block.is_first:
                        place.addWidget(frame("box", table := column(gap=0, margins=(0, 2))))
                    place, view = table, Prose(block.html)
                case Picture():
                    view = self._picture(block.path)
            if view:
                place.addWidget(view)
                view.show()  # now, so that it counts toward the time taken
            yield


class Prose(Text):
    def __init__(self, html: str) -> None:
        super().__init__(look="answer")
        self._html = html.strip()
        self.setAccessibleName(tr("Answer"))
        self.document().setIndentWidth(20)
        self.anchorClicked.connect(self._open)
        self.highlighted.connect(lambda url: QToolTip.showText(QCursor.pos(), plain_tip(url.toEncoded().toStdString())))
        if "<a " in html:
            self.always_takes_focus()
        self.recolour()

    def recolour(self) -> None:
        self.document().setDefaultStyleSheet(_STYLE.substitute(theme.colours()))
        self.setHtml(self._html)

    def _open(self, url: QUrl) -> None:
        if is_web_address(url.toString()):
            QDesktopServices.openUrl(url)
