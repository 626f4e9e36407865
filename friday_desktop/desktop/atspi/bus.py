"""Calls on the accessibility bus. They overlap, which is what makes a tree quick to read."""

import asyncio
import os
from typing import Any, NamedTuple, Self

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus

_PREFIX = "org.a11y.atspi."
_AT_ONCE = 64  # more would fill the socket


class Node(NamedTuple):
    owner: str
    path: str


class Bus:
    def __init__(self, connection: MessageBus) -> None:
        self._connection, self._room = connection, asyncio.Semaphore(_AT_ONCE)

    @classmethod
    async def open(cls) -> Self:
        """Raises OSError if the session has no accessibility bus."""
        if not (address := os.environ.get("AT_SPI_BUS_ADDRESS")):
            session = await MessageBus().connect()
            address = await cls(session).call(Node("org.a11y.Bus", "/org/a11y/bus"), "org.a11y.Bus", "GetAddress")
            session.disconnect()
        if not address:
            raise OSError("nothing offers org.a11y.Bus")
        return cls(await MessageBus(bus_address=address).connect())

    async def call(self, node: Node, interface: str, method: str, signature: str = "", *arguments: object) -> Any:
        """The first value of the reply. None if the node is gone or has no such method."""
        async with self._room:
            reply = await self._connection.call(
                Message(node.owner, node.path, interface, method, signature=signature, body=list(arguments))
            )
        return reply.body[0] if reply.message_type is MessageType.METHOD_RETURN and reply.body else None

    async def ask(self, node: Node, method: str, signature: str = "", *arguments: object) -> Any:
        """`method` is such as "Text.GetText"."""
        interface, _, name = method.partition(".")
        return await self.call(node, _PREFIX + interface, name, signature, *arguments)

    async def get(self, node: Node, name: str) -> Any:
        """`name` is such as "Accessible.Name"."""
        interface, _, name = name.partition(".")
        found = await self.call(node, "org.freedesktop.DBus.Properties", "Get", "ss", _PREFIX + interface, name)
        return found.value if found else None

    async def children(self, node: Node) -> list[Node]:
        return [Node(*child) for child in await self.ask(node, "Accessible.GetChildren") or ()]

    async def states(self, node: Node) -> int:
        low, high = await self.ask(node, "Accessible.GetState") or (0, 0)
        return int(low | high << 32)

    async def apps(self) -> list[tuple[Node, int]]:
        """Each with its pid, or 0. Only the bus is asked, so no app is disturbed, and one that hangs holds none up."""
        daemon = Node("org.freedesktop.DBus", "/org/freedesktop/DBus")
        apps = await self.children(Node(f"{_PREFIX}Registry", "/org/a11y/atspi/accessible/root"))
        pids = [self.call(daemon, daemon.owner, "GetConnectionUnixProcessID", "s", app.owner) for app in apps]
        return [(app, pid or 0) for app, pid in zip(apps, await asyncio.gather(*pids), strict=True)]
