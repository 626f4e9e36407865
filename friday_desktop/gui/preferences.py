"""The settings as the running app has put them into effect."""

import asyncio
from typing import Any

from PySide6.QtCore import QObject, Signal

from friday_desktop.desktop.hotkey import Hotkey
from friday_desktop.desktop.keys import Combination
from friday_desktop.errors import FridayError
from friday_desktop.gui.theme import Theme
from friday_desktop.settings import Settings, SettingsFile


class Preferences(QObject):
    changed = Signal()

    def __init__(self, file: SettingsFile, theme: Theme, hotkey: Hotkey) -> None:
        super().__init__()
        self._file, self._theme, self._hotkey = file, theme, hotkey
        self._hotkey_paused = False
        self._saving = asyncio.Lock()  # quick changes are written in the order they were made
        self.current = Settings.model_validate({})
        self.file_problem = self.hotkey_problem = ""

    async def reload(self) -> None:
        """Take up what the file says now. While it is unreadable, the last good settings hold."""
        try:
            self.current, self.file_problem = await asyncio.to_thread(self._file.load), ""
        except (FridayError, OSError) as error:
            self.file_problem = str(error)
        self._theme.choose(self.current.theme)
        if not self._hotkey_paused:
            try:
                await self._hotkey.bind(self.current.hotkey)
                self.hotkey_problem = ""
            except FridayError as error:
                self.hotkey_problem = str(error)
        self.changed.emit()

    async def change(self, **values: Any) -> None:
        async with self._saving:
            try:
                await asyncio.to_thread(self._file.update, **values)
            finally:
                await self.reload()  # a control whose change wasn't saved goes back

    def pause_hotkey(self) -> None:
        """Let go of the hotkey, so that its keys can reach the recorder."""
        self._hotkey_paused = True
        self._hotkey.release()

    async def resume_hotkey(self, keys: str = "") -> None:
        """Take the hotkey again. New keys are saved only if they can be had."""
        try:
            if keys:
                await self._hotkey.bind(keys)
                await self.change(hotkey=str(Combination.parse(keys)))
        finally:
            self._hotkey_paused = False
            await self.reload()
