"""One app per data folder, and the two commands that other processes can send it.

The app listens on a socket inside the private data folder. Python has no such sockets on Windows, so there it listens
on a loopback port, and a caller must quote a secret that is kept in that folder.
`friday toggle` imports this module, so whatever only the app needs is imported late.
"""

import os
import socket
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from friday_desktop.paths import data_folder

if TYPE_CHECKING:
    import asyncio

    from filelock import FileLock

Command = Literal["show", "toggle"]
LOCAL_SOCKETS = hasattr(socket, "AF_UNIX")
_ADDRESS = "app.socket"
_ACCEPTED = b"ok\n"
_PATIENCE = 10  # seconds; an app that is still starting answers once it is up


def tell(command: Command) -> bool:
    """Send a command to the running app. False if there is none."""
    address, secret = data_folder() / _ADDRESS, ""
    try:
        with _new_socket() as connection:
            connection.settimeout(_PATIENCE)
            if LOCAL_SOCKETS:
                with _shortened(address) as name:
                    connection.connect(name)
            else:
                port, secret = address.read_text().split()
                connection.connect(("127.0.0.1", int(port)))
            connection.sendall(_line(secret, command))
            return connection.recv(len(_ACCEPTED)) == _ACCEPTED
    except (OSError, ValueError):
        return False


class Instance:
    """The app's side. Only the holder of the lock touches the address, so a stale one is simply replaced."""

    def __init__(self, folder: Path) -> None:
        self._address = folder / _ADDRESS
        self._lock = _lock_in(folder)
        self._listener = _new_socket()
        self._server: asyncio.Server | None = None
        self._secret = "" if LOCAL_SOCKETS else os.urandom(16).hex()

    def claim(self) -> bool:
        """Become the one app and start queueing commands. False if another process already is."""
        try:
            self._lock.acquire(timeout=0.3)  # time for a rival that has just won to start listening
        except TimeoutError:
            self._listener.close()
            return False
        self._address.unlink(missing_ok=True)
        if LOCAL_SOCKETS:
            with _shortened(self._address) as name:
                self._listener.bind(name)
        else:
            self._listener.bind(("127.0.0.1", 0))
            self._address.write_text(f"{self._listener.getsockname()[1]} {self._secret}")
        self._address.chmod(0o600)
        self._listener.listen()
        return True

    async def serve(self, obey: Callable[[Command], None]) -> None:
        """Pass each command to `obey` from now on. Anything else gets no answer."""
        import asyncio

        commands = {_line(self._secret, command): command for command in get_args(Command)}

        async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with suppress(OSError, ValueError):
                if command := commands.get(await asyncio.wait_for(reader.readline(), _PATIENCE)):
                    writer.write(_ACCEPTED)
                    obey(command)
            writer.close()

        self._server = await asyncio.start_server(answer, sock=self._listener, limit=128)

    def stop_serving(self) -> None:
        (self._server or self._listener).close()

    def release(self) -> None:
        self.stop_serving()
        self._address.unlink(missing_ok=True)
        self._lock.release()


def is_running(folder: Path) -> bool:
    with suppress(TimeoutError), _lock_in(folder).acquire(timeout=0):
        return False
    return True


def _lock_in(folder: Path) -> "FileLock":
    from filelock import FileLock

    return FileLock(folder / "app.lock", mode=0o600)


def _new_socket() -> socket.socket:
    return socket.socket(socket.AF_UNIX if LOCAL_SOCKETS else socket.AF_INET)


def _line(secret: str, command: str) -> bytes:
    return f"{secret}{command}\n".encode()


@contextmanager
def _shortened(address: Path) -> Iterator[str]:
    """A socket's path may have about 100 bytes, so a longer one is reached from its own folder."""
    if len(os.fsencode(address)) < 100:
        yield str(address)
    else:
        with chdir(address.parent):
            yield address.name
