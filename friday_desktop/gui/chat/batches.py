"""Hands a task's events to the window in batches, since each one would cost a layout and a paint."""

import asyncio

from friday_desktop import events
from friday_desktop.cards import Card, Decision

_SECONDS = 0.1  # what is over sooner is too quick to read


class Batched:
    def __init__(self, front: events.Front) -> None:
        self._front = front
        self._waiting: list[events.Event] = []
        self._timer: asyncio.TimerHandle | None = None

    def show(self, event: events.Event) -> None:
        self._waiting.append(event)
        if isinstance(event, events.Driving | events.TaskFinished):
            self._flush()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_SECONDS, self._flush)

    async def ask(self, card: Card) -> Decision:
        self._flush()
        return await self._front.ask(card)

    def _flush(self) -> None:
        if self._timer:
            self._timer.cancel()
        waiting, self._waiting, self._timer = self._waiting, [], None
        for event in waiting:
            self._front.show(event)
