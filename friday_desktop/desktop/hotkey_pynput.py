"""The hotkey on macOS. pynput listens in a child process, because it crashes beside Qt."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

from friday_desktop.desktop.keys import Combination
from friday_desktop.desktop.macos.permissions import how_to_allow
from friday_desktop.errors import UsageError
from friday_desktop.language import tr

_READY = "ready"
_RESTART_SECONDS = 0.5


class PynputHandler:
    def fits(self) -> bool:
        return sys.platform == "darwin"

    async def grab(self, keys: Combination, pressed: Callable[[], None]) -> Callable[[], None]:
        lines, lifeline = await _start(keys)

        async def relay() -> None:
            nonlocal lines, lifeline
            with suppress(UsageError):
                while True:
                    async for _ in lines:
                        pressed()
                    lifeline.close()  # it died, as Caps Lock can make it
                    await asyncio.sleep(_RESTART_SECONDS)
                    lines, lifeline = await _start(keys)

        relaying = asyncio.create_task(relay())

        def release() -> None:
            relaying.cancel()
            lifeline.close()

        return release


async def _start(keys: Combination) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-u", "-m", __name__, str(keys), stdin=pipe, stdout=pipe
    )
    assert child.stdout and child.stdin
    try:
        if (greeting := (await child.stdout.readline()).decode(errors="replace").strip()) != _READY:
            await child.communicate(b"\n")
            raise UsageError(
                greeting or tr("The hotkey listener didn't start. Bind a key to the command: friday toggle")
            )
    except asyncio.CancelledError:
        child.stdin.close()
        raise
    return child.stdout, child.stdin


def _listen(keys: Combination) -> None:
    """Print a line at each press, until the parent closes our input or dies."""
    from pynput.keyboard import GlobalHotKeys

    names = ["cmd" if name == "Super" else name.lower() for name in (*keys.modifiers, keys.key)]
    spelling = "+".join(name if len(name) == 1 else f"<{name}>" for name in names)
    listener = GlobalHotKeys({spelling: lambda: print("pressed")})
    listener.start()
    listener.wait()
    if sys.platform == "darwin" and not getattr(listener, "IS_TRUSTED", False):
        print(f"The hotkey needs your permission. {how_to_allow('Accessibility and Input Monitoring')}")
    else:
        print(_READY)
        sys.stdin.read()


if __name__ == "__main__":
    _listen(Combination.parse(sys.argv[1]))
