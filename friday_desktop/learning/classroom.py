"""Stands in for the user during a lesson."""

from collections.abc import Callable

from friday_desktop import events
from friday_desktop.cards import Card, ChangesCard, Decision


class Classroom:
    """It approves changes to the practice files, and nothing else: a lesson gets no network, desktop or system."""

    def __init__(self, on_activity: Callable[[str], None]) -> None:
        self._on_activity = on_activity
        self.usage = events.UsageChanged(0, 0, 0, 0)
        self.tools: list[str] = []
        self.notes: list[str] = []
        self.remarks: list[str] = []
        self._titles: dict[str, str] = {}

    def show(self, event: events.Event) -> None:
        match event:
            case events.UsageChanged():
                self.usage = event
            case events.Working():
                self._on_activity(event.activity)
            case events.PlanChanged():
                self._titles = {step.id: step.title for step in event.steps}
            case events.StepChanged(state="running"):
                self._on_activity(self._titles[event.step])
            case events.ToolLearned():
                self.tools.append(event.name)
            case events.MemoryChanged():
                self.notes.append(event.text)
            case events.Notice():
                self.remarks.append(event.text)

    async def ask(self, card: Card) -> Decision:
        if isinstance(card, ChangesCard) and all(change.kind != "setting" for change in card.changes):
            return Decision("approve")
        self.remarks.append(f"Not allowed in a lesson: {card.title}")
        return Decision("reject")
