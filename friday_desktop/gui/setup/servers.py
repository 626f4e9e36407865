"""The model servers that are running on this computer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from friday_desktop.events import Front
from friday_desktop.gui.setup.option import Choice, Option
from friday_desktop.gui.widgets.labels import Tag
from friday_desktop.gui.widgets.select import Select
from friday_desktop.language import tr
from friday_desktop.text import printable

if TYPE_CHECKING:
    from friday_desktop.llm.discovery import LocalServer


class ServerOption(Option):
    def __init__(self) -> None:
        super().__init__("", tr("Free and private. No account needed."))
        self._choices: list[Choice] = []
        self._model = Select(tr("Model on this computer"))
        self._heading.addWidget(Tag(tr("Running"), "ok"))
        self._lay_out(self._model)
        self.hide()

    def offer(self, servers: "Sequence[LocalServer]") -> None:
        earlier = self._choices[self._model.currentIndex()] if self._choices else None
        found = [(server, model) for server in servers for model in server.models]
        self._choices = [Choice(server.base_url, model) for server, model in found]
        self._model.clear()
        for server, model in found:
            self._model.addItem(printable(model) + (f"  ·  {server.name}" if len(servers) > 1 else ""))
        names = ", ".join(dict.fromkeys(server.name for server in servers))
        self.radio.setText(tr("Found on this computer: {servers}", servers=names))
        self.setVisible(bool(servers))
        if earlier:
            self.show_choice(earlier)

    def show_choice(self, choice: Choice) -> bool:
        """Whether it is on offer."""
        if choice in self._choices:
            self._model.setCurrentIndex(self._choices.index(choice))
        return choice in self._choices

    async def choice(self, front: Front) -> Choice:
        return self._choices[self._model.currentIndex()]
