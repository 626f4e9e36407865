"""The user's connections: their tools on disk, and their secrets in the keyring."""

import asyncio
import hashlib
import json
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tinydb import where

from friday_desktop.errors import FridayError, UsageError
from friday_desktop.language import marked, tr
from friday_desktop.llm.keys import SERVICE, in_keyring
from friday_desktop.storage import database
from friday_desktop.tools.connections.link import Link, Unreachable
from friday_desktop.tools.connections.servers import Server
from friday_desktop.tools.functions import Function
from friday_desktop.workspace.proposals import connected_rule, connection_of
from friday_desktop.workspace.rules import Rules

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

WARNING = marked(
    "A command runs with all your rights, outside the rehearsal: now, to list its tools, and when you use one."
)


@dataclass(frozen=True, slots=True)
class ConnectedTool:
    function: Function
    definition: dict[str, Any]  # as the server gave it
    uses: int


@dataclass(frozen=True, slots=True)
class Connection:
    id: str  # new each time it is added
    server: Server  # without its secrets
    has_secrets: bool
    tools: list[ConnectedTool]
    problem: str  # why it last failed to start, until it next succeeds

    def tool(self, name: str) -> ConnectedTool:
        if tool := next((tool for tool in self.tools if tool.function.name == name), None):
            return tool
        raise UsageError(tr("There is no tool called {name!r}. See `friday tools list`.", name=name))

    def code(self, tool: ConnectedTool) -> str:
        """What stands for the tool's code: it changes when the tool does, or what is started."""
        return f"{self.id} {hashlib.sha256(json.dumps(tool.definition, sort_keys=True).encode()).hexdigest()}"


class Connections:
    def __init__(self, data_folder: Path, rules: Rules) -> None:
        self._file, self._rules = data_folder / "connections" / "records.json", rules

    def all(self) -> list[Connection]:
        if not self._file.exists():
            return []
        with database(self._file, _from_record) as db:
            return sorted(map(_from_record, db.all()), key=lambda connection: connection.server.name)

    def find(self, name: str) -> Connection | None:
        return next((connection for connection in self.all() if connection.server.name == name), None)

    def get(self, name: str) -> Connection:
        if connection := self.find(name):
            return connection
        raise UsageError(tr("There is no connection called {name!r}. See `friday connections`.", name=name))

    def offering(self, tool: str) -> Connection:
        return self.get(connection_of(tool))

    def heading_for(self, server: Server) -> str:
        return (
            tr("{name} (replaces the connection of that name)", name=server.name)
            if self.find(server.name)
            else server.name
        )

    async def add(self, server: Server) -> Connection:
        """Start the server to list its tools. Only if that works is it kept, in the place of any namesake."""
        link = Link(server)
        try:
            tools = await link.tools()
        finally:
            await link.close()
        key, has_secrets = uuid.uuid4().hex, server != server.public
        if has_secrets:
            await _save_secrets(key, server)
        record = {"id": key, "server": asdict(server.public), "has_secrets": has_secrets, "tools": tools}
        await self._replace(server.name, record | {"uses": {}, "problem": ""})
        return await asyncio.to_thread(self.get, server.name)

    async def remove(self, name: str) -> None:
        await asyncio.to_thread(self.get, name)
        if not await self._replace(name, None):
            raise FridayError(
                tr(
                    "“{name}” was removed, but the keyring kept its secrets. Delete them under {service} there.",
                    name=name,
                    service=SERVICE,
                )
            )

    async def refresh(self, name: str) -> Connection:
        connection = await asyncio.to_thread(self.get, name)
        link = await self.link(connection)
        try:
            await self.relist(connection, link)
        finally:
            await link.close()
        return await asyncio.to_thread(self.get, name)

    async def link(self, connection: Connection) -> Link:
        if not connection.has_secrets:
            return Link(connection.server)
        if secrets := await in_keyring(lambda keyring: keyring.get_password(SERVICE, _account(connection.id))):
            return Link(replace(connection.server, **json.loads(secrets)))
        raise UsageError(
            tr(
                "The keyring didn't give the secrets of “{name}”. Unlock it, or add the server again.",
                name=connection.server.name,
            )
        )

    async def relist(self, connection: Connection, link: Link) -> set[str]:
        """Bring the cached tools up to date. Returns those that lost a standing rule by changing."""
        try:
            tools = await link.tools()
        except Unreachable as error:
            problem = str(error)
            await asyncio.to_thread(self._update, connection, lambda _: {"problem": problem})
            raise
        await asyncio.to_thread(self._update, connection, lambda _: {"tools": tools, "problem": ""})
        return await asyncio.to_thread(self._end_stale_rules, connection.server.name)

    def count_use(self, tool: str) -> None:
        if "." not in tool or not (connection := self.find(connection_of(tool))):
            return
        self._update(connection, lambda record: {"uses": record["uses"] | {tool: record["uses"].get(tool, 0) + 1}})

    def _update(self, connection: Connection, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        with database(self._file, _from_record) as db:
            for record in db.search(where("id") == connection.id):
                if (changed := record | change(record)) != record:
                    db.update(changed, doc_ids=[record.doc_id])

    async def _replace(self, name: str, record: dict[str, Any] | None) -> bool:
        """False if the keyring didn't give up the earlier secrets."""

        def swap() -> list[str]:
            with database(self._file, _from_record) as db:
                earlier = db.search(is_named := where("server")["name"] == name)
                if record:
                    db.upsert(record, is_named)
                else:
                    db.remove(is_named)
            self._end_stale_rules(name)
            return [each["id"] for each in earlier if each["has_secrets"]]

        return all([await _delete_secrets(key) for key in await asyncio.to_thread(swap)])

    def _end_stale_rules(self, name: str) -> set[str]:
        found = self.find(name)
        current = [connected_rule(tool.function.name, found.code(tool)) for tool in found.tools] if found else []
        its_rules = [rule for rule in self._rules.all() if rule.kind == "tool" and rule.target.startswith(f"{name}.")]
        for rule in (stale := [rule for rule in its_rules if rule not in current]):
            self._rules.revoke(rule)
        return {rule.target for rule in stale}


def _account(key: str) -> str:
    return f"connection/{key}"


async def _save_secrets(key: str, server: Server) -> None:
    secrets = json.dumps({"env": server.env, "headers": server.headers, "url": server.url})

    def save(keyring: "KeyringBackend") -> str:
        keyring.set_password(SERVICE, _account(key), secrets)
        return key

    if await in_keyring(save) is None:
        raise UsageError(
            tr(
                "“{name}” wasn't added: there is no unlocked keyring for its variables, headers or address, and "
                "Friday keeps those nowhere else. Install or unlock one, such as GNOME Keyring, and try again.",
                name=server.name,
            )
        )


async def _delete_secrets(key: str) -> bool:
    def delete(keyring: "KeyringBackend") -> str:
        keyring.delete_password(SERVICE, _account(key))
        return key

    return await in_keyring(delete) is not None


def _from_record(record: dict[str, Any]) -> Connection:
    tools = [
        ConnectedTool(
            Function.from_dict(tool["function"]), tool["definition"], record["uses"].get(tool["function"]["name"], 0)
        )
        for tool in record["tools"]
    ]
    return Connection(record["id"], Server(**record["server"]), record["has_secrets"], tools, record["problem"])
