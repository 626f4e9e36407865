"""The list of a task's changes, in which folders and diffs unfold."""

import os

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent

from friday_desktop.cards import Change
from friday_desktop.gui import theme
from friday_desktop.gui.chat.change_rows import FEW, DiffLine, Folder, Outline, Row, Section, diff_lines, verb
from friday_desktop.gui.chat.findings import in_users_words, is_alarming
from friday_desktop.gui.widgets.button import ENTER_KEYS, is_plain
from friday_desktop.gui.widgets.rows import Pen, RowView
from friday_desktop.language import tr
from friday_desktop.text import short_path, size

_ICONS = {
    "create": "plus",
    "move": "arrow-right",
    "change": "pencil-simple",
    "permissions": "lock-simple",
    "setting": "sliders-horizontal",
    "delete": "trash",
}
_DIFF_TONES = {"+": "ok", "-": "danger", " ": "second", "@": "third"}
_MIDDLE = Qt.TextElideMode.ElideMiddle


class ChangeList(RowView[Row]):
    def __init__(self, outline: Outline, *, open_first_diff: bool = False) -> None:
        super().__init__(tr("Changes"), row_height=30)
        self._unfolded: dict[int, int] = {}  # the id of an unfolded row, and how many rows it added
        self._inside: set[int] = set()  # the ids of changes that are shown beneath their folder
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.show_rows(outline.rows)
        self.clicked.connect(lambda index: self.toggle(index.row()))
        for at, row in enumerate(self.rows[: 4 * FEW] if open_first_diff else []):
            diff = row.diff if isinstance(row, Change) and row.kind != "create" else ""
            if 0 < diff.count("\n") <= 12 or diff.startswith("@@ LOST"):
                self.toggle(at)
                break

    def toggle(self, at: int) -> None:
        row = self.rows[at]
        if added := self._unfolded.pop(id(row), 0):
            if isinstance(row, Folder):
                added += sum(self._unfolded.pop(id(change), 0) for change in row.group.changes)
            self.remove(at + 1, added)
        elif isinstance(row, Folder):
            self._inside.update(map(id, row.group.changes))
            self._unfolded[id(row)] = len(row.group.changes)
            self.insert(at + 1, row.group.changes)
        elif isinstance(row, Change) and (lines := list(diff_lines(row.diff)) if row.diff else []):
            self._unfolded[id(row)] = len(lines)
            self.insert(at + 1, lines)
            for offset in range(len(lines)):
                self.setRowHeight(at + 1 + offset, 20)
        self.viewport().update()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, min(self.verticalHeader().length() + 2 * self.frameWidth(), 2000))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.current, event.key()
        arrow = Qt.Key.Key_Left if id(row) in self._unfolded else Qt.Key.Key_Right
        if row and is_plain(event) and key in (arrow, Qt.Key.Key_Space, *ENTER_KEYS):
            self.toggle(self.currentIndex().row())
        elif event.text().isprintable() and event.text():
            event.ignore()  # Qt's search-as-you-type would visit every row
        else:
            super().keyPressEvent(event)

    def describe(self, row: Row) -> str:
        match row:
            case Section():
                return f"{verb(row.kind)} {row.tally}, {size(row.size)}"
            case Folder(group=group):
                return f"{_route(group.source_folder, group.folder)}: {row.tally}, {size(row.size)}"
            case Change():
                return ", ".join(filter(None, (_route(row.source, row.path), in_users_words(row.note), size(row.size))))
            case DiffLine():
                return f"{row.sign.strip('@')} {row.text}"

    def highlight(self, pen: Pen) -> None:
        if self.hasFocus():
            pen.fill(pen.space.adjusted(2, 0, -2, 0), "", 6, "accent_text")

    def draw(self, pen: Pen, row: Row) -> None:
        match row:
            case Section():
                self._draw_section(pen, row)
            case Folder():
                self._draw_folder(pen, row)
            case Change():
                self._draw_change(pen, row)
            case DiffLine():
                self._draw_diff(pen, row)

    def _draw_section(self, pen: Pen, section: Section) -> None:
        area = pen.space.adjusted(-12, 0, 12, 0)
        if section is self.rows[0]:
            pen.fill(area, "raised", 7)
        pen.fill(area.adjusted(0, 8 * (section is self.rows[0]), 0, 0), "raised")
        if section is self.current:
            self.highlight(Pen(pen.painter, area))
        pen.icon(_ICONS[section.kind], "danger" if section.kind == "delete" else "third")
        pen.write(verb(section.kind), weight=600)
        pen.write(section.tally, "third", size=12)
        pen.write(size(section.size) if section.size else "", "third", size=12, right=True)

    def _draw_folder(self, pen: Pen, folder: Folder) -> None:
        group = folder.group
        pen.icon(self._caret(folder), size=13)
        pen.write(folder.tally, "second", size=12, right=True, gap=16)
        if group.source_folder not in ("", group.folder):
            _write_source(pen, short_path(group.source_folder))
        _write_path(pen, short_path(group.folder))
        pen.write(folder.sample, "third", size=12, elide=_MIDDLE)

    def _draw_change(self, pen: Pen, change: Change) -> None:
        inside = id(change) in self._inside
        pen.space.adjust(22 * inside, 0, 0, 0)
        if change.diff:
            pen.icon(self._caret(change), size=13)
            for sign, shown in (("-", "−"), ("+", "+")):
                if lines := f"\n{change.diff}".count(f"\n{sign}"):
                    pen.write(f"{shown}{lines:,}", _DIFF_TONES[sign], size=12, weight=500, right=True)
        else:
            pen.icon("toggle-right" if change.kind == "setting" else "folder" if change.is_folder else "file")
            pen.write(size(change.size) if change.size else "", "second", size=12, right=True, gap=16)
        tone = "danger" if is_alarming(change.note) else "third"
        pen.write(in_users_words(change.note), tone, size=12, right=True, share=0.4, gap=16, elide=_MIDDLE)
        shown = short_path(change.path)
        if change.source:
            folder, old_name = os.path.split(source := short_path(change.source))
            if not inside or old_name != os.path.basename(shown):
                _write_source(pen, old_name if inside else source)
            if inside or folder == os.path.dirname(shown):
                shown = os.path.basename(shown)
        _write_path(pen, shown)

    def _draw_diff(self, pen: Pen, line: DiffLine) -> None:
        tone = _DIFF_TONES[line.sign]
        pen.space.adjust(22, 0, 0, 0)
        pen.fill(pen.space, f"{tone}_soft" if line.sign in "+-" else "sunken")
        pen.write(line.number.rjust(5), "third", family=theme.MONO, size=12, width=40, gap=4)
        pen.write(line.sign.strip("@"), tone, family=theme.MONO, size=12, width=10, gap=6)
        pen.write(line.text, tone, family=theme.MONO, size=12)

    def _caret(self, row: Row) -> str:
        return "caret-down" if id(row) in self._unfolded else "caret-right"


def _route(source: str, target: str) -> str:
    return f"{short_path(source)} → {short_path(target)}" if source else short_path(target)


def _write_source(pen: Pen, path: str) -> None:
    pen.write(path, "second", share=0.42, elide=_MIDDLE)
    pen.write("→", "third", size=12)


def _write_path(pen: Pen, path: str) -> None:
    folder, separator, last = path.rpartition(os.sep)
    pen.write(folder + separator, "second", share=0.6, gap=0, elide=_MIDDLE)
    pen.write(last, weight=600, gap=16, elide=_MIDDLE)
