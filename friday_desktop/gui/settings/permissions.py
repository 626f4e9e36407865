"""How Friday is held back, what it may do unasked, what it must not read, and how long undo lasts."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QFileDialog

from friday_desktop.app.friday import Friday
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.settings.pane import NumberSetting, Pane, field, form, section
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.dialogs import pick
from friday_desktop.gui.widgets.labels import Label, Line
from friday_desktop.gui.widgets.layout import STRETCH, clear, column, frame, row
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr, translated
from friday_desktop.text import short_path
from friday_desktop.workspace.rules import Rule


class PermissionsPane(Pane):
    def __init__(self, friday: Friday, preferences: Preferences) -> None:
        super().__init__()
        self._friday, self._preferences = friday, preferences
        self._mode, self._rules, self._folders = Banner(), column(gap=0), column(gap=0)
        self._mode.say(tr("Checking…"))
        days = NumberSetting(self, preferences, "undo_days", tr("days"))
        space = NumberSetting(self, preferences, "undo_gigabytes", "GB", decimals=1)
        self.lay_out(
            form(
                self._mode,
                section(tr("Standing rules")),
                frame("box", self._rules),
                section(tr("Private folders")),
                frame("box", self._folders),
                row(Button(tr("Add a folder"), self._ask_for_folder, icon="plus"), STRETCH),
                section(tr("Undo")),
                field(tr("Keep tasks for"), tr("After that, what a task replaced or deleted goes to the trash."), days),
                field(tr("Use at most"), tr("Beyond this, the oldest tasks go first."), space),
            )
        )

    async def refresh(self) -> None:
        await self._preferences.reload()
        self.fail(self._preferences.file_problem)
        rules = await asyncio.to_thread(self._friday.rules.all)
        _fill(
            self._rules,
            [(rule.label, partial(self._revoke, rule)) for rule in rules],
            tr("Revoke"),
            tr("None. A card can offer a rule, so that Friday doesn't ask about the same thing again."),
        )
        folders = self._preferences.current.private_folders
        _fill(
            self._folders,
            [(short_path(one), partial(self._set_folders, [f for f in folders if f != one])) for one in folders],
            tr("Remove"),
            tr("None. Friday asks before it reads a folder on this list, even when your request names it."),
        )
        protection = await self._friday.protection()
        summary, tone = {
            "rehearsal": (tr("Rehearsal is on."), "ok"),
            "guarded": (tr("Guarded: code can't be rehearsed, so you approve it before it runs."), "warning"),
        }[protection.mode]
        self._mode.say(
            "\n".join(filter(None, (summary, translated(protection.reason), translated(protection.advice)))), tone
        )

    def _revoke(self, rule: Rule) -> None:
        self._change(asyncio.to_thread(self._friday.rules.revoke, rule))

    def _ask_for_folder(self) -> None:
        def add(chosen: list[str]) -> None:
            folders = [*self._preferences.current.private_folders, *map(os.path.normpath, chosen)]
            self._set_folders(list(dict.fromkeys(folders)))

        pick(self, tr("Choose a private folder"), QFileDialog.FileMode.Directory, add)

    def _set_folders(self, folders: list[str]) -> None:
        self._change(self._preferences.change(private_folders=folders))

    def _change(self, change: Awaitable[object]) -> None:
        async def change_and_show() -> None:
            await change
            await self.refresh()

        self.run(change_and_show())


def _fill(box: QBoxLayout, entries: list[tuple[str, Callable[[], None]]], verb: str, when_empty: str) -> None:
    clear(box)
    for position, (text, action) in enumerate(entries):
        button = Button(verb, action, look="quiet", tone="accent")
        button.setAccessibleDescription(text)
        box.addWidget(frame("ruled" if position else "", row(Line(text), STRETCH, button, margins=(12, 4, 4, 4))))
    if not entries:
        box.addWidget(frame("", row(Label(when_empty, "meta", wrap=True), margins=12)))
