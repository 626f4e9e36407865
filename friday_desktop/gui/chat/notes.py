"""What Friday learned from a task."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from friday_desktop.events import MemoryChanged, RoutineSaved, ToolLearned
from friday_desktop.gui.chat.chips import Chip, Chips
from friday_desktop.gui.widgets.labels import plain_tip
from friday_desktop.language import tr

_WIDEST = 640


class Notes(Chips):
    forget_asked = Signal(MemoryChanged)

    def __init__(self, open_settings: Callable[[str], object]) -> None:
        super().__init__()
        self._open_settings = open_settings
        self._facts: dict[str, Chip] = {}
        self._routine: Chip | None = None

    def take(self, event: ToolLearned | RoutineSaved | MemoryChanged) -> None:
        match event:
            case ToolLearned(name=name):
                words = tr("Learned: {name}", name=name) if event.version == 1 else tr("Improved: {name}", name=name)
                chip = self._chip(words, f"Tools/{name}", "graduation-cap")
                tested = tr("tested") if event.is_tested else tr("not tested")
                chip.add_remark(tested if event.version == 1 else f"v{event.version} · {tested}")
            case RoutineSaved():
                chip = self._routine = self._chip(tr("Saved as a routine"), f"Routines/{event.name}", "repeat")
                chip.setToolTip(plain_tip(tr("Next time, “{name}” runs with no model call.", name=event.name)))
            case MemoryChanged():
                chip = self._fact(event)
        self.add(chip)

    def withdraw_routine(self) -> None:
        """Undoing a task takes its routine away."""
        if self._routine:
            self.remove(self._routine)
        self._routine = None

    def _fact(self, event: MemoryChanged) -> Chip:
        if event.fact in self._facts:
            self.remove(self._facts[event.fact])
        if event.change == "forgotten":
            chip = self._chip(tr("Forgotten: {fact}", fact=event.text), "Memory", "eraser", look="")
        else:
            is_noted = event.change == "noted"
            words = tr("Noted: {fact}", fact=event.text) if is_noted else tr("Remembered: {fact}", fact=event.text)
            chip = self._chip(words, f"Memory/{event.fact}", "brain")
            chip.add_button(tr("Forget this"), partial(self.forget_asked.emit, event), "trash")
        self._facts[event.fact] = chip
        return chip

    def _chip(self, words: str, place: str, icon: str, look: str = "accent") -> Chip:
        return Chip(words, partial(self._open_settings, place), icon, look, _WIDEST)
