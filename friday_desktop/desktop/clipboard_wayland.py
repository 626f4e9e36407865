"""The clipboard on Wayland, through wl-clipboard."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from friday_desktop.desktop.programs import output_of, text_of, to_install
from friday_desktop.desktop.session import is_wayland
from friday_desktop.errors import FridayError

_TEXT = "text/plain;charset=utf-8"
_SECONDS = 5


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
        command = ["wl-copy", "--foreground", "--paste-once", "--type", _TEXT]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as lender:
            try:
                assert lender.stdin
                with lender.stdin:
                    lender.stdin.write(text.encode())
                deadline = time.monotonic() + _SECONDS
                while not _kinds() and time.monotonic() < deadline:
                    time.sleep(0.01)
                if lender.poll() is not None:
                    raise FridayError("A clipboard manager took the text before it could be pasted. Type it instead.")
                yield
                lender.wait(_SECONDS)
            except subprocess.TimeoutExpired:
                raise FridayError("The app didn't take the pasted text.") from None
            finally:
                lender.terminate()
                if kind:
                    _offer(earlier, kind)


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
