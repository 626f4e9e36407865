"""The XDG desktop portal, through which a Wayland desktop grants a hotkey or a screenshot."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from friday_desktop.desktop.launcher import APP_ID
from friday_desktop.errors import FridayError

if TYPE_CHECKING:
    from dbus_fast import Message
    from dbus_fast.aio import MessageBus

PORTAL, _PATH, _PREFIX = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal."
_DAEMON = "org.freedesktop.DBus"
_SECONDS = 5  # for an answer that no person has to give


class BusError(FridayError):
    """The session bus, or a service on it, is absent or said no."""


class Bus:
    """A connection to the session bus, on which nothing waits for ever."""

    def __init__(self, connection: "MessageBus") -> None:
        self._connection = connection

    @classmethod
    async def open(cls) -> Self:
        from dbus_fast.aio import MessageBus

        runtime = os.environ.get("XDG_RUNTIME_DIR")
        if not (address := os.environ.get("DBUS_SESSION_BUS_ADDRESS") or (runtime and f"unix:path={runtime}/bus")):
            raise BusError("There is no session bus.")
        try:
            return cls(await asyncio.wait_for(MessageBus(address).connect(), _SECONDS))
        except (OSError, ValueError, EOFError) as error:
            raise BusError(f"The session bus can't be reached ({error!r}).") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.disconnect()

    async def call(self, service: str, path: str, method: str, signature: str = "", *arguments: object) -> list[Any]:
        """`method` begins with its interface."""
        from dbus_fast import Message

        interface, _, member = method.rpartition(".")
        message = Message(service, path, interface, member, signature=signature, body=list(arguments))
        try:
            reply = await asyncio.wait_for(self._connection.call(message), _SECONDS)
        except (OSError, EOFError) as error:
            raise BusError(f"{service} didn't answer.") from error
        if reply.error_name:
            raise BusError(f"{service} said: {str(reply.body[0] if reply.body else reply.error_name).rstrip('.')}.")
        return list(reply.body)

    async def ask_daemon(self, method: str, argument: str) -> list[Any]:
        return await self.call(_DAEMON, "/org/freedesktop/DBus", f"{_DAEMON}.{method}", "s", argument)


class Portal(Bus):
    """Closing it ends its sessions and open dialogs."""

    @classmethod
    async def open(cls) -> Self:
        portal = await super().open()
        with suppress(BusError):  # older portals have no registry, and newer ones want it before anything else
            await portal.call(PORTAL, _PATH, "org.freedesktop.host.portal.Registry.Register", "sa{sv}", APP_ID, {})
        return portal

    @classmethod
    async def offers(cls, interface: str) -> bool:
        with suppress(BusError), await Bus.open() as bus:
            await bus.call(PORTAL, _PATH, f"{_DAEMON}.Properties.Get", "ss", _PREFIX + interface, "version")
            return True
        return False

    async def listen(self, signal: str, heard: "Callable[[Message], object]") -> None:
        """Any program can send a signal, so only the portal's own count."""
        interface, _, member = (_PREFIX + signal).rpartition(".")
        (owner,) = await self.ask_daemon("GetNameOwner", PORTAL)

        def sift(message: "Message") -> None:
            if (message.sender, message.interface, message.member) == (owner, interface, member):
                heard(message)

        self._connection.add_message_handler(sift)
        await self.ask_daemon("AddMatch", f"type='signal',sender='{PORTAL}',interface='{interface}',member='{member}'")

    async def request(self, method: str, signature: str, *arguments: object, **options: str) -> dict[str, Any]:
        """Call a method whose answer may follow a dialog. `signature` is of what precedes the options."""
        from dbus_fast import Variant, unpack_variants

        responses: asyncio.Queue[Message] = asyncio.Queue()
        await self.listen("Request.Response", responses.put_nowait)
        named = {name: Variant("s", value) for name, value in {"handle_token": new_token(), **options}.items()}
        (handle,) = await self.call(PORTAL, _PATH, _PREFIX + method, signature + "a{sv}", *arguments, named)
        while (response := await responses.get()).path != handle:
            pass
        code, results = response.body
        if code:
            raise BusError("The request was declined." if code == 1 else "The desktop refused the request.")
        return dict(unpack_variants(results))


def new_token() -> str:
    return f"friday_{os.urandom(8).hex()}"
