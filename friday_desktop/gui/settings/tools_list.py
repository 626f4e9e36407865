"""The list of tools. Its rows are names, and a tool is read only when its row comes into view."""

import asyncio
from collections.abc import Iterable

from PySide6.QtCore import QRect

from friday_desktop.errors import FridayError
from friday_desktop.gui import jobs, theme
from friday_desktop.gui.widgets.rows import Pen, RowView
from friday_desktop.language import tr, translated
from friday_desktop.tools.library import Tool, ToolLibrary


class ToolList(RowView[str]):
    def __init__(self, library: ToolLibrary) -> None:
        super().__init__(tr("Tools"), row_height=52)
        self.columns = {tr("Origin"): 64, tr("Score"): 34, tr("Uses"): 32}
        self._library = library
        self._known: dict[str, Tool | None] = {}  # None for one that can't be read
        self._asked: set[str] = set()  # since the rows were last read
        self._waiting: list[str] = []

    def read_anew(self, names: Iterable[str]) -> None:
        """Read these now, and the others when they are next drawn. It is called in a thread."""
        self._asked = set(names)
        self._read(list(self._asked))

    def describe(self, row: str) -> str:
        tool = self._known.get(row)
        return f"{tool.name}: {translated(tool.description)}" if tool else row

    def draw(self, pen: Pen, row: str) -> None:
        self._ask_for(row)
        if tool := self._known.get(row):
            self._draw_tool(pen, tool)
        elif row in self._known:
            upper, lower = pen.two_lines()
            upper.write(row, "third", family=theme.MONO)
            lower.write(tr("This tool can't be read"), "danger", size=12)

    def _draw_tool(self, pen: Pen, tool: Tool) -> None:
        origin, score, uses = self.columns.values()
        pen.write("–" if tool.origin == "built-in" else f"{tool.uses:,}", "second", size=12, width=uses, right=True)
        pen.write(score_of(tool) or "–", "warning" if tool.is_failing else "second", size=12, width=score, right=True)
        pen.space.adjust(0, 0, -origin - 8, 0)
        Pen(pen.painter, pen.space.translated(pen.space.width() + 8, 0)).write(origin_of(tool), "second", size=12)
        upper, lower = pen.two_lines()
        label = tr("Disabled") if tool.is_disabled else tr("Untested") if tool.is_untested else ""
        pen.painter.setFont(theme.font(size=11, weight=500))
        width = pen.painter.fontMetrics().horizontalAdvance(label) + 12 if label else 0
        share = 1 - (width + 8) / max(1, upper.space.width()) if label else 1
        upper.write(tool.name, "third" if tool.is_disabled else "text", family=theme.MONO, share=share)
        lower.write(translated(tool.description).removesuffix(".").removesuffix("。"), "third", size=12)
        if label:
            tag = QRect(upper.space.left(), upper.space.top() - 1, width, 19)
            pen.fill(tag, "line", 4)
            Pen(pen.painter, tag.adjusted(6, 0, 0, 0)).write(label, "second", size=11, weight=500)

    def _ask_for(self, name: str) -> None:
        if name not in self._asked:
            self._asked.add(name)
            self._waiting.append(name)
            if len(self._waiting) == 1:
                jobs.start(self, self._load())

    async def _load(self) -> None:
        names, self._waiting = self._waiting, []
        await asyncio.to_thread(self._read, names)
        self.viewport().update()

    def _read(self, names: list[str]) -> None:
        for name in names:
            try:
                self._known[name] = self._library.find(name)
            except FridayError:
                self._known[name] = None


def score_of(tool: Tool) -> str:
    return "" if tool.score is None else f"{round(tool.score, 1):g}"


def origin_of(tool: Tool) -> str:
    return {
        "built-in": tr("Built-in"),
        "connected": tr("Connected"),
        "learned": tr("Learned"),
        "lesson": tr("Lesson"),
        "imported": tr("Imported"),
    }[tool.origin]
