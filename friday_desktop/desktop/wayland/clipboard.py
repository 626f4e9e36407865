"""The clipboard on Wayland, through wl-clipboard."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from friday_desktop.desktop.programs import output_of, text_of, to_install
from friday_desktop.desktop.session import is_wayland
from friday_desktop.errors import FridayError

_TEXT = "text/plain;charset=utf-8"
_SECONDS = 5
_SECOND_HELPING_SECONDS = 0.15  # some apps ask for the text twice, which is why --paste-once won't do


class WaylandClipboard:
    def fits(self) -> bool:
        return is_wayland()

    def missing(self) -> str:
        return to_install({"wl-copy": "wl-clipboard"})

    def read(self) -> str:
        has_text = any(kind.startswith("text/plain") for kind in _kinds())
        return _content("text").decode(errors="replace") if has_text else ""

    def write(self, text: str) -> None:
        _offer(text.encode(), _TEXT)

    @contextmanager
    def lending(self, text: str) -> Iterator[None]:
        """wl-copy offers one type at a time, so of several, the text comes back."""
        kinds = _kinds()
        kind = _TEXT if _TEXT in kinds else next((each for each in kinds if "/" in each), "")
        earlier = _content(kind) if kind else b""
        output_of("wl-copy", "--clear")
        command = ["wl-copy", "--foreground", "--type", _TEXT]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as lender:
            try:
                assert lender.stdin
                with lender.stdin:
                    lender.stdin.write(text.encode())
                _await(_kinds, "The compositor didn't let Friday set the clipboard.")
                unpasted = _served(lender.pid)
                yield
                _await(lambda: _served(lender.pid) >= unpasted + len(text), "The app didn't take the pasted text.")
                time.sleep(_SECOND_HELPING_SECONDS)
            finally:
                lender.terminate()
                if kind:
                    _offer(earlier, kind)


def _await(condition: Callable[[], object], failure: str) -> None:
    deadline = time.monotonic() + _SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise FridayError(failure)
        time.sleep(0.01)


def _served(pid: int) -> int:
    """The bytes that wl-copy has written, which is the only sign of a paste that it gives."""
    return int(Path(f"/proc/{pid}/io").read_text().partition("wchar:")[2].split()[0])


def _kinds() -> list[str]:
    with suppress(FridayError):  # it is empty
        return text_of("wl-paste", "--list-types").splitlines()
    return []


def _content(kind: str) -> bytes:
    return output_of("wl-paste", "--no-newline", "--type", kind)


def _offer(content: bytes, kind: str) -> None:
    """wl-copy stays behind to serve it, so it gets no pipe to hold open."""
    quiet = subprocess.DEVNULL
    try:
        command = ["wl-copy", "--type", kind]
        subprocess.run(
            command, input=content, stdout=quiet, stderr=quiet, timeout=_SECONDS, check=True, start_new_session=True
        )
    except subprocess.SubprocessError as error:
        raise FridayError("The compositor didn't let Friday set the clipboard.") from error
