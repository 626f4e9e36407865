"""The MCP servers: add, refresh and remove."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame, QTextEdit

from friday_desktop.errors import FridayError
from friday_desktop.gui import jobs
from friday_desktop.gui.settings.pane import Pane, form, section
from friday_desktop.gui.widgets.button import Button, Disclosure
from friday_desktop.gui.widgets.dialogs import confirm, pick
from friday_desktop.gui.widgets.labels import Label, Line, Tag, set_look
from friday_desktop.gui.widgets.layout import STRETCH, Item, clear, column, frame, hidden, row
from friday_desktop.gui.widgets.status import StateIcon
from friday_desktop.gui.widgets.text import Banner, Text
from friday_desktop.language import tr, translated
from friday_desktop.text import some
from friday_desktop.tools.connections.link import Unreachable
from friday_desktop.tools.connections.servers import Server, read_block, servers_in
from friday_desktop.tools.connections.store import WARNING, Connection, Connections

_EXAMPLE = '{"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]}}}'


class ConnectionsPane(Pane):
    def __init__(self, connections: Connections) -> None:
        super().__init__()
        self._connections = connections
        self._refreshing: set[str] = set()
        self._list, self._review = column(), column()
        self._block = QTextEdit(placeholderText=_EXAMPLE, acceptRichText=False, tabChangesFocus=True)
        self._block.setAccessibleName(tr("An mcpServers block"))
        self._block.setObjectName("field")
        self._block.setFixedHeight(150)
        set_look(self._block, "mono")
        from_file = Button(tr("Open a file"), self._ask_for_file, icon="folder-open")
        review = Button(tr("Review"), lambda: self.run(self._propose(self._block.toPlainText())), look="primary")
        review.setEnabled(False)
        self._block.textChanged.connect(lambda: review.setEnabled(bool(self._block.toPlainText().strip())))
        hint = Line(tr("Variables, headers and keys in an address go to the system keyring."), "meta")
        buttons = row(hint, STRETCH, from_file, review)
        self._editor = frame("", column(section(tr("Paste an mcpServers block")), self._block, buttons))
        self.lay_out(form(self._list, self._editor, self._review))

    async def refresh(self) -> None:
        connections = await asyncio.to_thread(self._connections.all)
        number = len(connections)
        counted = tr("1 connection") if number == 1 else tr("{count:,} connections", count=number)
        self.subtitle.setText(counted if connections else "")
        clear(self._list)
        for connection in connections:
            self._list.addWidget(self._box(connection))
        if not connections:
            none = tr("None yet. A connection gives Friday an MCP server's tools, and Friday asks before it uses one.")
            self._list.addWidget(frame("box", row(Label(none, "meta", wrap=True), margins=12)))

    def _box(self, connection: Connection) -> QFrame:
        name, problem = connection.server.name, Banner()
        buttons = [
            Button(tr("Refresh"), lambda: self.run(self._relist(name)), look="quiet", tone="accent"),
            Button(tr("Remove"), lambda: self._ask_to_remove(name), look="quiet", tone="danger"),
        ]
        for button in buttons:
            button.setAccessibleDescription(name)
        actions = _busy(tr("Listing its tools…")) if name in self._refreshing else buttons
        state = [Tag(tr("Failed"), "danger")] if connection.problem else []
        names = hidden(Text(", ".join(tool.definition["name"] for tool in connection.tools), "mono third"))
        heading = row(Line(name, "strong"), *state, Disclosure(_tools(connection), names), STRETCH)
        summary = Text(connection.server.summary, "mono second")
        box = frame("box", column(row(heading, *actions), summary, names, problem, margins=(12, 6, 12, 12)))
        problem.fail(connection.problem)
        return box

    async def _relist(self, name: str) -> None:
        self._refreshing.add(name)
        try:
            await self.refresh()
            self.say(tr("{name} has {tools}.", name=name, tools=_tools(await self._connections.refresh(name))))
        except Unreachable:
            pass  # its box says why
        finally:
            self._refreshing.discard(name)
            await self.refresh()

    def _ask_to_remove(self, name: str) -> None:
        async def remove() -> None:
            try:
                await self._connections.remove(name)
            finally:
                await self.refresh()
            self.say(tr("Removed {name}.", name=name))

        question = tr("Remove {name}, with its tools and its secrets?", name=name)
        confirm(self, question, tr("Remove"), lambda: self.run(remove()))

    def _ask_for_file(self) -> None:
        async def propose(file: str) -> None:
            await self._propose(await asyncio.to_thread(read_block, Path(file)))

        mode = QFileDialog.FileMode.ExistingFile
        pick(self, tr("Open a file with an mcpServers block"), mode, lambda files: self.run(propose(files[0])))

    async def _propose(self, block: str) -> None:
        servers = await asyncio.to_thread(servers_in, block)
        parts: list[Item] = []
        for server in servers:
            heading = await asyncio.to_thread(self._connections.heading_for, server)
            parts += [Line(heading, "strong"), Text(server.summary, "mono second")]
        cancel = Button(tr("Cancel"), self._edit)
        add = Button(tr("Start and add"), lambda: self._start(servers), look="primary")
        warning = Banner()
        title = tr("Add 1 connection?") if len(servers) == 1 else tr("Add {count} connections?", count=len(servers))
        self._show_instead(title, *parts, warning, row(STRETCH, cancel, add))
        warning.say(translated(WARNING), "warning")
        cancel.setFocus()

    def _start(self, servers: list[Server]) -> None:
        def cancel() -> None:
            adding.cancel()
            self._edit()

        adding = jobs.start(self, self._add(servers), self.fail)
        waiting = _busy(tr("Starting {names}…", names=some([server.name for server in servers])))
        self._show_instead(tr("Adding"), row(*waiting, STRETCH, Button(tr("Cancel"), cancel)))

    async def _add(self, servers: list[Server]) -> None:
        """The block stays in the editor unless all of it was added."""
        said, has_failed = [], False
        for server in servers:
            try:
                tools = _tools(await self._connections.add(server))
                said.append(tr("Added {name}, with {tools}.", name=server.name, tools=tools))
            except FridayError as error:
                said.append(str(error))
                has_failed = True
            await self.refresh()
        if not has_failed:
            self._block.clear()
        self._edit()
        self.say("\n".join(said), "danger" if has_failed else "ok")

    def _show_instead(self, title: str, *items: Item) -> None:
        clear(self._review)
        self._editor.hide()
        self._review.addWidget(frame("", column(section(title), frame("box", column(*items, margins=12)))))

    def _edit(self) -> None:
        clear(self._review)
        self._editor.show()
        self._block.setFocus()


def _tools(connection: Connection) -> str:
    return tr("1 tool") if len(connection.tools) == 1 else tr("{count:,} tools", count=len(connection.tools))


def _busy(activity: str) -> list[Label]:
    label = Line(activity, "second")
    label.setFixedHeight(32)
    return [StateIcon("running"), label]
