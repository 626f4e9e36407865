"""The hotkey, the look, starting Friday, the time limit, web search and the set-up checks."""

import asyncio

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit

from friday_desktop.app.friday import Friday
from friday_desktop.desktop.launcher import launchers
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.settings.checks import Checks
from friday_desktop.gui.settings.entry_switch import EntrySwitch
from friday_desktop.gui.settings.hotkey_recorder import HotkeyRecorder
from friday_desktop.gui.settings.pane import NumberSetting, Pane, field, form, section
from friday_desktop.gui.widgets.button import Segments
from friday_desktop.gui.widgets.markdown_blocks import is_web_address
from friday_desktop.gui.widgets.select import Select
from friday_desktop.language import tr


class GeneralPane(Pane):
    def __init__(self, friday: Friday, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, recorder = preferences, HotkeyRecorder(preferences)
        themes = {"system": (tr("System"), "desktop"), "light": (tr("Light"), "sun"), "dark": (tr("Dark"), "moon")}
        self._themes = Segments(themes, lambda theme: self.run(preferences.change(theme=theme)))
        self._language = Select(tr("Language"))
        for code, name in (("system", tr("System")), ("en", "English"), ("zh_CN", "简体中文")):
            self._language.addItem(name, code)
        self._language.currentIndexChanged.connect(lambda: self.run(self._save_language(self._language.currentData())))
        self._login = EntrySwitch(launchers().login, self.fail)
        self._menu = EntrySwitch(launchers().menu, self.fail)
        self._menu_field = field(tr("Launcher"), tr("Shows Friday in the menu of apps."), self._menu)
        limit = NumberSetting(self, preferences, "step_time_limit", tr("seconds"))
        self._search = QLineEdit(placeholderText="https://searx.example.com")
        self._search.setFixedWidth(260)
        self._language.setFixedWidth(132)
        self._search.editingFinished.connect(self._save_search)
        checks = Checks(friday, preferences, self.fail)
        page = form(
            field(tr("Hotkey"), tr("Opens Friday from anywhere. Click the keys to change them."), recorder),
            recorder.problem,
            field(tr("Theme"), tr("System follows your desktop."), self._themes),
            field(tr("Language"), tr("Of Friday's windows. Answers come in the language you write."), self._language),
            section(tr("Starting")),
            field(tr("Start at login"), tr("Friday waits in the tray, so the hotkey always works."), self._login),
            self._menu_field,
            section(tr("Tasks")),
            field(tr("Step time limit"), tr("After this long, Friday asks whether to keep waiting for a step."), limit),
            field(tr("Web search"), tr("Your own SearXNG. If empty, Friday asks public search engines."), self._search),
            section(tr("Help")),
            checks,
        )
        checks.reported.connect(lambda: page.scroll_to(checks))
        self.lay_out(page)
        preferences.changed.connect(self._mark_choices)
        self._mark_choices()
        recorder.show_keys()

    async def refresh(self) -> None:
        await self._preferences.reload()
        self.fail(self._preferences.file_problem)
        self._search.setText(self._preferences.current.search_url)
        self._menu_field.setVisible(not await asyncio.to_thread(launchers().menu.is_from_package))
        await asyncio.gather(self._login.refresh(), self._menu.refresh())

    def _save_search(self) -> None:
        if (address := self._search.text().strip()) and not is_web_address(address):
            self.fail(tr("The search address isn't saved: it must start with http:// or https://."))
        elif address != self._preferences.current.search_url:
            self.run(self._preferences.change(search_url=address))

    async def _save_language(self, code: str) -> None:
        await self._preferences.change(language=code)
        self.say(tr("Saved. The language changes when Friday next starts."))

    def _mark_choices(self) -> None:
        self._themes.mark(self._preferences.current.theme)
        with QSignalBlocker(self._language):
            self._language.setCurrentIndex(self._language.findData(self._preferences.current.language))
