"""Things that the user can do, each of which is a line in a menu and perhaps a shortcut."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from friday_desktop.gui import theme
from friday_desktop.gui.chat.panel import round_off
from friday_desktop.text import columns, printable, wrapped


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    run: Callable[[], object]
    icon: str = ""
    keys: str = ""
    is_offered: Callable[[], object] = lambda: True
    tone: str = "second"


def menu_text(text: str) -> str:
    """Anyone's words as one short line, in which nothing passes for a shortcut."""
    line = " ".join(printable(text[:200]).split())
    return (line if columns(line) <= 60 else f"{wrapped(line, 59)[0]}…").replace("&", "&&")


def pop_up(button: QWidget, *groups: Sequence[Action]) -> None:
    menu = QMenu(button.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setObjectName("actions")
    for group in groups:
        menu.addSeparator()  # Qt leaves out those that separate nothing
        for action in filter(lambda action: action.is_offered(), group):
            keys = QKeySequence(action.keys).toString(QKeySequence.SequenceFormat.NativeText)
            icon = theme.icon(action.icon, action.tone, button.devicePixelRatio())
            menu.addAction(icon, f"{menu_text(action.name)}\t{keys}".strip()).triggered.connect(_plain(action.run))
    menu.popup(button.mapToGlobal(QPoint(button.width() - menu.sizeHint().width(), button.height() + 4)))
    round_off(menu, 7)
    menu.setActiveAction(next(action for action in menu.actions() if not action.isSeparator()))


def _plain(run: Callable[[], object]) -> Callable[[], object]:
    return lambda: run()
