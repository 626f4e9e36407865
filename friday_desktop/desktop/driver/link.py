"""Friday's end of the driver's process."""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from friday_desktop.desktop.driver.actions import FinalAct
from friday_desktop.desktop.interrupted import Interrupted
from friday_desktop.errors import FridayError, UsageError
from friday_desktop.language import tr

T = TypeVar("T")
_LINE_BYTES = 32_000_000
_PARTING_SECONDS, _RELEASING_SECONDS = 0.5, 10


class Failed(FridayError):
    """The driver couldn't do it, though another attempt might."""


class Link:
    """`confirm` asks the user about a final act, and raises unless the answer is yes."""

    def __init__(self, host: asyncio.subprocess.Process, confirm: Callable[[FinalAct], Awaitable[None]] | None) -> None:
        self._host, self._confirm = host, confirm
        self._one_at_a_time = asyncio.Lock()

    async def ask(self, order: str, **arguments: object) -> Any:
        async with self._one_at_a_time:
            reply = await self._exchange({"order": order, **arguments})
            while "confirm" in reply and self._confirm:
                await self._confirm(FinalAct(*reply["confirm"]))
                reply = await self._exchange({})
        if "error" in reply:
            raise (UsageError if reply["is_misuse"] else Failed)(reply["error"])
        return reply["result"]

    async def while_alive(self, work: Awaitable[T]) -> T:
        """Await something else, such as the model, and give that up as soon as the user takes over."""
        tasks = asyncio.ensure_future(work), asyncio.ensure_future(self._host.wait())
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if tasks[1].done():
                raise await self._ending()
            return tasks[0].result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _exchange(self, message: dict[str, object]) -> dict[str, Any]:
        assert self._host.stdin and self._host.stdout
        self._host.stdin.write(f"{json.dumps(message)}\n".encode())
        if not (line := await self._host.stdout.readline()).endswith(b"\n"):
            raise await self._ending()
        return dict(json.loads(line))

    async def _ending(self) -> FridayError:
        if await self._host.wait() == Interrupted.exit_status:
            return Interrupted(tr("Stopped, because you used the mouse or the keyboard."))
        return FridayError(tr("The process that drives apps ended unexpectedly. Try again."))


@asynccontextmanager
async def driver(confirm: Callable[[FinalAct], Awaitable[None]] | None = None) -> AsyncIterator[Link]:
    """However this ends, no key or button is left held."""
    host = await _start()
    try:
        yield Link(host, confirm)
    finally:
        await asyncio.shield(_part_from(host))


async def _start() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.host"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        limit=_LINE_BYTES,
        start_new_session=True,  # Ctrl+C must not end it before it has let go
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


async def _part_from(host: asyncio.subprocess.Process) -> None:
    if await _ended(host) not in (0, Interrupted.exit_status):
        cleaner = await _start()
        with suppress(FridayError, TimeoutError):
            await asyncio.wait_for(Link(cleaner, None).ask("release"), _RELEASING_SECONDS)
        await _ended(cleaner)


async def _ended(host: asyncio.subprocess.Process) -> int:
    assert host.stdin
    host.stdin.close()
    try:
        return await asyncio.wait_for(host.wait(), _PARTING_SECONDS)
    except TimeoutError:
        with suppress(ProcessLookupError):
            host.kill()
        return await host.wait()
