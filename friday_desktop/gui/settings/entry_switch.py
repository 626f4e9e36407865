"""The switch for the launcher, or for starting at login."""

import asyncio
from collections.abc import Callable

from friday_desktop.desktop.launcher import Entry
from friday_desktop.gui import jobs
from friday_desktop.gui.widgets.inputs import Switch


class EntrySwitch(Switch):
    def __init__(self, entry: Entry, failed: Callable[[str], None]) -> None:
        super().__init__()
        self._entry, self._turning = entry, asyncio.Lock()
        self.clicked.connect(lambda is_on: jobs.start(self, self._turn(is_on), failed))

    async def refresh(self) -> None:
        async with self._turning:
            self.setChecked(await asyncio.to_thread(self._entry.is_on))

    async def _turn(self, is_on: bool) -> None:
        try:
            async with self._turning:
                await asyncio.to_thread(self._entry.turn, is_on)
        finally:
            await self.refresh()
