"""The sidebar, and the pane it selects."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from friday_desktop.app.friday import Friday
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.settings.connections import ConnectionsPane
from friday_desktop.gui.settings.general import GeneralPane
from friday_desktop.gui.settings.history import HistoryPane
from friday_desktop.gui.settings.learn.pane import LearnPane
from friday_desktop.gui.settings.memory import MemoryPane
from friday_desktop.gui.settings.model import ModelPane
from friday_desktop.gui.settings.pane import Pane
from friday_desktop.gui.settings.permissions import PermissionsPane
from friday_desktop.gui.settings.routines import RoutinesPane
from friday_desktop.gui.settings.tools import ToolsPane
from friday_desktop.gui.widgets.labels import Label, Logo
from friday_desktop.gui.widgets.layout import column, frame, row, shortcut
from friday_desktop.gui.widgets.rows import Pen, RowView
from friday_desktop.language import tr

if TYPE_CHECKING:
    from friday_desktop.gui.chat.chat import Chat


@dataclass(frozen=True, slots=True)
class Place:
    name: str  # the same in every language
    title: str
    icon: str
    build: Callable[[], Pane]


def _places(friday: Friday, preferences: Preferences, chat: "Chat") -> list[Place]:
    return [
        Place("General", tr("General"), "gear", lambda: GeneralPane(friday, preferences)),
        Place("Model", tr("Model"), "cpu", lambda: ModelPane(friday.models, preferences)),
        Place("Tools", tr("Tools"), "wrench", lambda: ToolsPane(friday, chat.run)),
        Place("Routines", tr("Routines"), "repeat", lambda: RoutinesPane(friday.routines, preferences, chat.send)),
        Place("Memory", tr("Memory"), "bookmark-simple", lambda: MemoryPane(friday.facts)),
        Place("Learn", tr("Learn"), "graduation-cap", lambda: LearnPane(friday)),
        Place("Permissions", tr("Permissions"), "shield-check", lambda: PermissionsPane(friday, preferences)),
        Place("Connections", tr("Connections"), "link", lambda: ConnectionsPane(friday.tools.connections)),
        Place("History", tr("History"), "clock-counter-clockwise", lambda: HistoryPane(friday, chat)),
    ]


class Sidebar(RowView[Place]):
    def describe(self, row: Place) -> str:
        return row.title

    def draw(self, pen: Pen, row: Place) -> None:
        chosen = row is self.current
        pen.icon(row.icon, "accent_text" if chosen else "third")
        pen.write(row.title, "text" if chosen else "second", weight=600 if chosen else 400)


class SettingsWindow(QWidget):
    missed = Signal(str, str)  # the title and text of something that happened out of view

    def __init__(self, friday: Friday, preferences: Preferences, chat: "Chat") -> None:
        super().__init__()
        self._panes: dict[str, Pane] = {}  # each is built when first shown
        self._stack, self._sidebar = QStackedWidget(), Sidebar(tr("Panes"), row_height=34)
        self._sidebar.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._sidebar.show_rows(_places(friday, preferences, chat))
        self._sidebar.chosen.connect(self._show_chosen)
        brand = row(Logo(), Label("Friday", "title"), margins=(10, 8))
        about = row(Label(tr("Version {number}", number=version("friday-desktop")), "meta"), margins=(10, 8))
        side = frame("sidebar", column(brand, self._sidebar, about, margins=8))
        side.setFixedWidth(176)
        self.setLayout(row(side, self._stack, gap=0))
        self.setWindowTitle(tr("Friday Settings"))
        self.resize(QSize(1140, 720).boundedTo(self.screen().availableSize() * 0.92))
        shortcut(self, self.close, "Esc", "Ctrl+W")
        shortcut(self, QApplication.exit, "Ctrl+Q")
        for number in range(len(self._sidebar.rows)):
            shortcut(self, partial(self._sidebar.select, number), f"Ctrl+{number + 1}")

    def present(self, place: str = "") -> None:
        """Show a place such as "Model" or "Tools/zip_folder", or with none, the pane last shown."""
        name, _, subject = place.partition("/")
        with QSignalBlocker(self._sidebar):
            if name:
                self._sidebar.select([each.name for each in self._sidebar.rows].index(name))
        self._show_chosen(subject)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    async def shut_down(self) -> None:
        for pane in list(self._panes.values()):
            await pane.shut_down()

    def _show_chosen(self, subject: str = "") -> None:
        place = self._sidebar.current or self._sidebar.rows[0]
        if not (pane := self._panes.get(place.name)):
            self._panes[place.name] = pane = place.build()
            pane.heading.setText(place.title)
            pane.setAccessibleName(place.title)
            pane.place_asked.connect(self.present)
            pane.missed.connect(self.missed)
            self._stack.addWidget(pane)
        self._sidebar.setFocus()
        self._stack.setCurrentWidget(pane)
        pane.run(pane.reveal(subject))
