"""Ties the tray, the hotkey and the windows together."""

import asyncio
import importlib
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from friday_desktop.app.friday import Friday
from friday_desktop.app.instance import Command
from friday_desktop.desktop.hotkey import Hotkey
from friday_desktop.gui import jobs
from friday_desktop.gui.attention import Attention
from friday_desktop.gui.chat.chat import Chat
from friday_desktop.gui.chat.commands import Commands
from friday_desktop.gui.chat.panel import Panel
from friday_desktop.gui.chat.suggester import Suggester
from friday_desktop.gui.chat.window import ChatWindow
from friday_desktop.gui.collector import Collector
from friday_desktop.gui.driving import Driving
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.theme import Theme
from friday_desktop.gui.tray import Tray
from friday_desktop.gui.widgets.code import load_lexers
from friday_desktop.gui.widgets.layout import discard
from friday_desktop.language import tr

if TYPE_CHECKING:
    from friday_desktop.gui.settings.window import SettingsWindow
    from friday_desktop.gui.setup.first_run import FirstRun


class Shell(QObject):
    def __init__(self, friday: Friday, theme: Theme, tray: Tray) -> None:
        super().__init__()
        self._friday = friday
        self._hotkey = Hotkey(self._hotkey_pressed)
        self.preferences = Preferences(friday.settings, theme, self._hotkey)
        self.preferences.setParent(self)
        self.window = ChatWindow()
        self.chat = Chat(friday, self.window)
        self._suggester, self.attention = Suggester(friday, self.chat, self.window), Attention(self.chat, tray)
        Commands(friday.history, self.chat, self.window)
        self._driving = Driving(self.chat, self.window, self.preferences)
        self._collector = Collector(self.window)
        self.settings: SettingsWindow | None = None
        self.first_run: FirstRun | None = None
        self._warning = ""  # from the first run, shown in the bar until the first request
        for source in (tray, self.window):
            source.settings_asked.connect(self.open_settings)
            source.quit_asked.connect(QApplication.exit)
        tray.open_asked.connect(partial(self.obey, "show"))
        self.chat.state_changed.connect(self._drop_warning)
        self.chat.state_changed.connect(self._collector.follow)
        self.chat.show_asked.connect(self.present)
        self.preferences.changed.connect(self._show_setup)

    @property
    def front(self) -> Panel:
        """The window that the hotkey opens."""
        return self.first_run if self.first_run and not self.chat.current.timeline.entries else self.window

    async def start(self, *, show: bool, quiet: bool = False) -> None:
        """Stay in the tray, unless the user would have no way in or has yet to choose a model.

        A `quiet` start, at login, doesn't count a missing tray or hotkey.
        """
        await self.preferences.reload()
        if not self.preferences.file_problem and not await self._friday.models.is_set_up():
            from friday_desktop.gui.setup.first_run import FirstRun

            self.first_run = FirstRun(self._friday.models, self.preferences)
            self.first_run.chooser.saved.connect(self._end_first_run)
        problem = self.preferences.file_problem or (not quiet and self.preferences.hotkey_problem)
        if show or problem or self.first_run or not (quiet or Tray.isSystemTrayAvailable()):
            self.present()
        else:
            self.window.prepare()
        jobs.start(self, self.chat.restore())

    async def close(self) -> None:
        for window in QApplication.topLevelWidgets():
            window.hide()
        self._hotkey.release()
        await self.chat.close()
        if self.settings:
            await self.settings.shut_down()
        await self._friday.close()

    def obey(self, command: Command) -> None:
        if command == "toggle" and self.front.isVisible():
            self.front.hide()
        else:
            self.chat.turn_to_a_card()
            self.present()

    def present(self) -> None:
        if self._driving.stop():  # or its keys might land here; the window comes back once it has let go
            return
        self.attention.toast.hide()
        self.front.present()
        jobs.start(self, self._catch_up())

    def open_settings(self, place: str) -> None:
        from friday_desktop.gui.settings.window import SettingsWindow

        if not self.settings:
            self.settings = SettingsWindow(self._friday, self.preferences, self.chat)
            self.settings.missed.connect(partial(self.attention.notify, on_click=partial(self.open_settings, "Learn")))
        self.front.hide()  # it would float over the settings
        self.settings.present(place)

    def _hotkey_pressed(self) -> None:
        self.obey("toggle" if self.front.has_keyboard else "show")

    async def _catch_up(self) -> None:
        """A terminal or an editor may have changed things while the window was away."""
        await self.preferences.reload()
        await asyncio.gather(self.chat.refresh(), self._suggester.refresh())
        if not self.preferences.file_problem:
            await self._friday.warm_up()
        await asyncio.to_thread(importlib.import_module, "friday_desktop.gui.widgets.markdown_blocks")
        await asyncio.to_thread(load_lexers)
        self._collector.spare_what_is_loaded()

    def _show_setup(self) -> None:
        preferences = self.preferences
        settings, problem = preferences.current, preferences.file_problem or preferences.hotkey_problem
        self.window.show_setup(settings.model, "\n".join(filter(None, (problem, self._warning))))
        if self.first_run and (settings.model or settings.base_url) and not self.first_run.chooser.trial.is_busy:
            was_open = self.first_run.isVisible()  # a model was chosen in Settings or in a terminal
            self._drop_first_run()
            if was_open:
                self.present()

    def _end_first_run(self, warning: str) -> None:
        """A download takes minutes. If the user has turned to something else, the bar must not take their typing."""
        is_watched, self._warning = bool(self.first_run and self.first_run.has_keyboard), warning
        self._drop_first_run()
        if is_watched:
            self.present()
        else:
            hint = tr("Press {keys} to open it.", keys=self.preferences.current.hotkey)
            self.attention.notify(tr("Friday is ready"), hint, self.present)

    def _drop_first_run(self) -> None:
        if self.first_run:
            discard(self.first_run)
        self.first_run = None

    def _drop_warning(self) -> None:
        self._warning = ""
