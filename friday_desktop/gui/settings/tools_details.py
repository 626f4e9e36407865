"""All about one tool: its standing, its parameters, its source and its versions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QDate, QDateTime, QLocale
from PySide6.QtWidgets import QFrame, QWidget

from friday_desktop.gui.settings.pane import section
from friday_desktop.gui.settings.tools_form import ToolForm
from friday_desktop.gui.settings.tools_list import score_of
from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.code import CodeView, CopyButton, pieces
from friday_desktop.gui.widgets.labels import Label, Line, Tag
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, row
from friday_desktop.gui.widgets.text import Text
from friday_desktop.language import tr, translated
from friday_desktop.text import clip
from friday_desktop.tools.library import Tool, ToolLibrary
from friday_desktop.tools.records import Version

_SHOWN_CHARS, _SHOWN_VERSIONS = 20_000, 30


@dataclass(frozen=True, slots=True)
class Dossier:
    tool: Tool
    source: str
    versions: Sequence[Version] = ()
    request: str = ""  # that it was learned from

    @staticmethod
    def read(library: ToolLibrary, name: str) -> "Dossier":
        """Called in a thread, so it also loads the lexer, whose first use is slow."""
        dossier = Dossier(tool := library.find(name), library.source(tool))
        pieces("", dossier.language)
        if not tool.is_kept:
            return dossier
        record = library.shelf.get(name)
        return replace(dossier, versions=record.versions, request=library.shelf.request(record.versions[0].task))

    @property
    def language(self) -> str:
        return "json" if self.tool.is_connected else "markdown" if self.tool.is_skill else "python"


class ToolDetails(QFrame):
    def __init__(
        self, dossier: Dossier, edit: Callable[[], object], test: Callable[[], object], restore: Callable[[int], object]
    ) -> None:
        super().__init__()
        self.dossier, tool = dossier, dossier.tool
        self.form = ToolForm([] if tool.is_skill else tool.function.parameters)
        origin = [tr("Learned from “{request}”.", request=dossier.request)] if dossier.request else []
        about = Text(" ".join([translated(tool.description), *origin]), "second", tallest=120)
        parts = column(column(row(Line(tool.name, "name"), STRETCH, *_tags(tool)), about, gap=4))
        if tool.function.parameters and not tool.is_skill:
            parts.addLayout(column(section(tr("Parameters")), self.form, gap=10))
        title = tr("Definition") if tool.is_connected else tr("Instructions") if tool.is_skill else tr("Source")
        buttons = [IconButton(tr("Run the tests"), test, "flask")] if tool.tests else []
        buttons += [IconButton(tr("Edit"), edit, "pencil-simple")] if tool.is_kept else []
        heading = row(Label(title, "meta strong second"), STRETCH, *buttons, CopyButton(dossier.source), gap=0)
        code = CodeView(clip(dossier.source, _SHOWN_CHARS), dossier.language, tallest=336)
        parts.addLayout(column(heading, frame("code", column(code)), gap=2, margins=(0, 6, 0, 0)))
        if versions := dossier.versions[::-1][:_SHOWN_VERSIONS]:
            rows = [_version(each, tool, restore, is_first=each is versions[0]) for each in versions]
            parts.addLayout(column(section(tr("Versions")), frame("box", column(*rows, gap=0))))
        self.setLayout(parts)


def _tags(tool: Tool) -> list[QWidget]:
    tags: list[QWidget] = []
    if score := score_of(tool):
        tags.append(Tag(tr("Score {score}/10", score=score), "warning" if tool.is_failing else "second"))
    if tool.is_untested:
        tags.append(Tag(tr("Untested"), "warning"))
    elif tool.passed is not None:
        several = tr("{passed} of {tests} tests pass", passed=tool.passed, tests=tool.tests)
        text = several if tool.tests > 1 else tr("1 test passes") if tool.passed else tr("1 test fails")
        tags.append(Tag(text, "ok", "check") if tool.is_tested else Tag(text, "danger", "x"))
    return tags


def _version(version: Version, tool: Tool, restore: Callable[[int], object], *, is_first: bool) -> QFrame:
    state: QWidget
    if version.number == tool.version:
        state = frame("", row(STRETCH, Tag(tr("Current")), margins=(0, 0, 10, 0)))
    else:
        state = Button(tr("Restore"), partial(restore, version.number), look="quiet", tone="accent")
        state.setAccessibleName(tr("Restore version {number}", number=version.number))
        state.setFixedHeight(26)
    end = frame("", row(STRETCH, state, gap=0))
    end.setMinimumWidth(76)
    number, day = Label(f"v{version.number}", "mono"), Label(_day(version.made), "meta")
    number.setMinimumWidth(24)
    line = frame(
        "" if is_first else "ruled", row(number, Line(version.note, "second"), STRETCH, day, end, margins=(12, 0, 2, 0))
    )
    line.setFixedHeight(33)
    return line


def _day(seconds: float) -> str:
    day, today = QDateTime.fromSecsSinceEpoch(int(seconds)).date(), QDate.currentDate()
    if day == today:
        return tr("Today")
    return QLocale().toString(day, tr("d MMM") if day.year() == today.year() else tr("d MMM yyyy"))
