"""The tools: search, read, run, edit, test, restore, disable, import, export and delete."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel

from friday_desktop.app.friday import Friday
from friday_desktop.errors import FridayError
from friday_desktop.gui import jobs
from friday_desktop.gui.settings.listing import ListPane
from friday_desktop.gui.settings.tools_details import Dossier, ToolDetails
from friday_desktop.gui.settings.tools_editor import ToolEditor
from friday_desktop.gui.settings.tools_list import ToolList
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.dialogs import confirm, pick
from friday_desktop.gui.widgets.layout import STRETCH, Page, clear, column, frame, row, shortcut
from friday_desktop.gui.widgets.rows import headings
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr
from friday_desktop.plan import Plan
from friday_desktop.text import short_path
from friday_desktop.tools.arguments import plan_calling
from friday_desktop.tools.library import Tool
from friday_desktop.tools.skills import key_of
from friday_desktop.tools.toolkits import toolkit_of
from friday_desktop.tools.workshop import Workshop

_FOUND, _FIRST_ROWS = 200, 14


class ToolsPane(ListPane[str]):
    def __init__(self, friday: Friday, run: Callable[[Plan, str], None]) -> None:
        self._rows = rows = ToolList(friday.tools)
        super().__init__(rows, tr("Search tools"), "", "wrench")
        self._friday, self._library, self._run_plan = friday, friday.tools, run
        self._details: ToolDetails | None = None
        self._loaded: str | None = None
        self._loading: asyncio.Task[object] | None = None
        self._delete = Button(tr("Delete"), self.ask_to_delete, icon="trash", look="quiet", tone="danger")
        self._export = Button(tr("Export"), self._ask_to_export, icon="export")
        self._switch = Button(tr("Disable"), lambda: self.run(self._toggle()), icon="prohibit")
        self._call = Button(tr("Run"), self._run_tool, icon="play-fill", key="Ctrl+Enter", look="primary")
        buttons = self.buttons(self._delete, STRETCH, self._export, self._switch, self._call)
        self._side, titles = column(), headings(tr("Name"), rows.columns)
        if (origin := titles.itemAt(2)) and isinstance(label := origin.widget(), QLabel):
            label.setAlignment(Qt.AlignmentFlag.AlignLeft)
        side = column(Page(column(self._side, STRETCH, margins=16)), buttons, gap=0, margins=(1, 0, 0, 0))
        body = row(gap=0)
        body.addWidget(frame("", self.listing(titles)), 17)
        body.addWidget(frame("details", side), 23)
        self.lay_out(frame("", body), Button(tr("Import"), self._ask_to_import, icon="download-simple"))
        shortcut(self._call, self._run_tool, "Ctrl+Return", "Ctrl+Enter")

    def read(self, text: str) -> Sequence[str]:
        names = self._library.search(text, _FOUND) if text.strip() else self._library.names()
        self._rows.read_anew(names[:_FIRST_ROWS])
        return names

    def key(self, row: str) -> str:
        return row

    async def refresh(self) -> None:
        """The rows are only names, so they stay the same when a tool changes."""
        await super().refresh()
        self._rows.viewport().update()
        self.offer(self.list.current)

    async def reveal(self, subject: str) -> None:
        is_kept = "." not in subject and subject not in await asyncio.to_thread(lambda: self._library.built_in)
        await super().reveal(key_of(subject) if is_kept else subject)

    def summary(self, number: int) -> str:
        return tr("1 tool") if number == 1 else tr("{count:,} tools", count=number)

    def offer(self, row: str | None) -> None:
        if self._loading:
            self._loading.cancel()
        self._actions.setEnabled(row == self._loaded)  # only once the details beside them are this row's
        self._loading = jobs.start(self, self._load(row), self.fail)

    def ask_to_delete(self) -> None:
        if (name := self.list.current) and self._delete.isVisible() and self._delete.isEnabled():
            shown = self._details.dossier.tool.name if self._details else name

            async def remove() -> None:
                await self.change(lambda: self._library.remove(name))
                self.say(tr("Deleted {name}.", name=shown))

            question, outcome = tr("Delete the tool {name}?", name=shown), tr("All its versions go with it.")
            confirm(self, question, tr("Delete"), lambda: self.run(remove()), outcome)

    async def _load(self, name: str | None) -> None:
        try:
            dossier, problem = await asyncio.to_thread(Dossier.read, self._library, name) if name else None, ""
        except FridayError as error:
            dossier, problem = None, str(error)
        if not (self._details and self._details.dossier == dossier):  # so a refresh keeps what was filled in
            clear(self._side)
            self._details = ToolDetails(dossier, self._edit, self._test, self._restore) if dossier else None
            self._side.addWidget(shown := self._details or Banner())
            if isinstance(shown, Banner):
                shown.fail(problem)
        self._loaded = name
        self._suit_buttons(dossier.tool if dossier else None)

    def _suit_buttons(self, tool: Tool | None) -> None:
        self._actions.setEnabled(True)
        self._delete.setVisible(not tool or tool.is_kept)
        self._export.setVisible(bool(tool and tool.is_kept))
        self._switch.setVisible(bool(tool and not tool.is_connected))
        self._call.setVisible(bool(tool and not tool.is_skill))
        if tool:
            self._switch.rename(tr("Enable") if tool.is_disabled else tr("Disable"))
            self._switch.symbol.become("check-circle" if tool.is_disabled else "prohibit", "second")
            self._call.setEnabled(not tool.is_disabled)

    @property
    def _shown_details(self) -> ToolDetails:
        assert self._details, "only a tool's own controls lead here"
        return self._details

    @property
    def _tool(self) -> Tool:
        return self._shown_details.dossier.tool

    async def _workshop(self) -> Workshop:
        return Workshop(self._library, (await self._friday.protection()).mode)

    def _run_tool(self) -> None:
        self.say("")
        try:
            texts = self._shown_details.form.texts()
            title = " ".join([tr("Run {name}", name=self._tool.name), *(f"{key}={texts[key]}" for key in texts)])
            self._run_plan(plan_calling(self._tool, texts), title)
        except FridayError as error:
            self.fail(str(error))

    async def _toggle(self) -> None:
        tool = self._tool
        await self.change(lambda: self._library.switch(tool.name, is_on=tool.is_disabled))
        if tool.origin == "built-in" and len(together := toolkit_of(tool.name).functions) > 1:
            self.say(tr("These are switched together: {names}.", names=", ".join(each.name for each in together)), "")

    def _edit(self) -> None:
        tool = self._tool

        async def save(source: str, note: str) -> None:
            await (await self._workshop()).edit(tool, source, note)
            self.run(self.refresh())

        ToolEditor(self, self._shown_details.dossier, save).open()

    def _test(self) -> None:
        async def test(tool: Tool) -> None:
            self.say(tr("Testing…"), "")
            failure = next(filter(None, await (await self._workshop()).test(tool)), "")
            await self.refresh()
            if failure:
                self.fail(tr("A test of {name} failed: {reason}", name=tool.name, reason=failure))
            else:
                self.say(tr("{name} passes its tests.", name=tool.name))

        self.run(test(self._tool))

    def _restore(self, number: int) -> None:
        name = self._tool.name
        self.run(self.change(lambda: self._library.kept.restore(name, number)))

    def _ask_to_import(self) -> None:
        async def add(file: Path) -> None:
            tool = await asyncio.to_thread(self._library.add, file)
            await self.reveal(tool.name)
            self.say(tr("Imported {name}.", name=tool.name))

        mode, kinds = QFileDialog.FileMode.ExistingFile, tr("A Python file or a skill") + " (*.py SKILL.md)"
        pick(self, tr("Import a tool"), mode, lambda files: self.run(add(Path(files[0]))), kinds)

    def _ask_to_export(self) -> None:
        name, mode = self._tool.name, QFileDialog.FileMode.Directory

        async def export(folder: Path) -> None:
            exported = await asyncio.to_thread(self._library.export, name, folder)
            self.say(tr("Exported to {path}.", path=short_path(str(exported))))

        pick(self, tr("Export into a folder"), mode, lambda folders: self.run(export(Path(folders[0]))))
