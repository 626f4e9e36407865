"""What every pane has, and the rows that forms are made of."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from friday_desktop.gui import jobs
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.widgets.inputs import NumberField, Switch
from friday_desktop.gui.widgets.labels import Label, Line
from friday_desktop.gui.widgets.layout import STRETCH, Item, Page, column, frame, hidden, row
from friday_desktop.gui.widgets.text import Banner

T = TypeVar("T")
_FORM_WIDTH = 720


class Pane(QWidget):
    place_asked = Signal(str)  # such as "Tools/zip_folder"
    missed = Signal(str, str)  # the title and text of something that happened out of view

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.subtitle, self._banner = Label("", "title"), Line("", "meta"), Banner()
        self._banner_area = hidden(frame("", column(self._banner, margins=(16, 16, 16, 0))))

    async def refresh(self) -> None:
        """Read again what the pane shows. Called whenever it comes into view."""
        raise NotImplementedError

    async def reveal(self, subject: str) -> None:
        """Refresh, and select `subject` if the pane has such a thing."""
        await self.refresh()

    async def shut_down(self) -> None:
        """Friday is quitting: bring work that goes on in the background to a tidy end."""

    def lay_out(self, body: QWidget, *actions: QWidget) -> None:
        header = frame("header", row(self.heading, self.subtitle, STRETCH, *actions, margins=(16, 0)))
        header.setFixedHeight(52)
        layout = column(header, self._banner_area, gap=0)
        layout.addWidget(body, 1)
        if isinstance(body, Page):
            self._banner_area.setMaximumWidth(_FORM_WIDTH + 32)
        self.setLayout(layout)

    def run(self, job: Coroutine[Any, Any, object]) -> None:
        self.say("")
        jobs.start(self, job, self.fail)

    async def change(self, work: Callable[[], T]) -> T:
        """Do something in a thread, and show how things stand after it, even if it failed."""
        try:
            return await asyncio.to_thread(work)
        finally:
            await self.refresh()

    def fail(self, text: str) -> None:
        self.say(text, "danger")

    def say(self, text: str, tone: str = "ok") -> None:
        self._banner.say(text, tone)
        self._banner_area.setVisible(bool(text))


def form(*items: Item) -> Page:
    content = frame("", column(*items, STRETCH, gap=8))
    content.setMaximumWidth(_FORM_WIDTH)
    layout = row(STRETCH, margins=(16, 16, 16, 24))
    layout.insertWidget(0, content, 100)
    return Page(layout)


def section(title: str) -> QLayout:
    return column(Label(title, "meta strong second"), margins=(0, 8, 0, 0))


def field(title: str, explanation: str, *controls: QWidget) -> QFrame:
    """A setting's name and meaning, with its controls on the right."""
    layout = row(*controls, margins=12)
    layout.insertLayout(0, column(Label(title, "strong"), Label(explanation, "meta", wrap=True), gap=2), 1)
    layout.insertSpacing(1, 8)
    for control in controls:
        control.setAccessibleName(control.accessibleName() or title)
        control.setAccessibleDescription(f"{control.accessibleDescription()} {explanation}".strip())
    return frame("box", layout)


def footer(*items: Item) -> QFrame:
    return frame("footer", row(*items, margins=(16, 12)))


class NumberSetting(NumberField):
    def __init__(self, pane: Pane, preferences: Preferences, name: str, unit: str, decimals: int = 0) -> None:
        super().__init__(unit, decimals)
        self._preferences, self._name = preferences, name
        self._load()
        self.valueChanged.connect(
            lambda value: pane.run(preferences.change(**{name: value if decimals else int(value)}))
        )
        preferences.changed.connect(self._load)

    def _load(self) -> None:
        with QSignalBlocker(self):
            if self.value() != (saved := getattr(self._preferences.current, self._name)):
                self.setValue(saved)


class SwitchSetting(Switch):
    def __init__(self, pane: Pane, preferences: Preferences, name: str) -> None:
        super().__init__()
        self._preferences, self._name = preferences, name
        self._load()
        self.clicked.connect(lambda is_on: pane.run(preferences.change(**{name: is_on})))
        preferences.changed.connect(self._load)

    def _load(self) -> None:
        self.setChecked(getattr(self._preferences.current, self._name))
