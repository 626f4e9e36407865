"""The clipboard on X11, which lives in whichever process owns it. Here that is `clipboard_keeper`."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from friday_desktop.desktop.x11.connection import OnX11
from friday_desktop.errors import FridayError


class X11Clipboard(OnX11):
    def read(self) -> str:
        return self._ask("read")

    def write(self, text: str) -> None:
        self._ask("write", text)

    @contextmanager
    def lending(self, text: str) -> Iterator[None]:
        self._ask("lend", text)
        try:
            yield
            if not self._ask("wait"):
                raise FridayError("The app didn't take the pasted text.")
        finally:
            self._ask("restore")

    @cached_property
    def _keeper(self) -> "subprocess.Popen[str]":
        command, pipe = [sys.executable, "-P", "-m", f"{__package__}.clipboard_keeper"], subprocess.PIPE
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, start_new_session=True
        )

    def _ask(self, order: str, text: str = "") -> str:
        assert self._keeper.stdin and self._keeper.stdout
        print(json.dumps([order, text]), file=self._keeper.stdin, flush=True)
        if not (line := self._keeper.stdout.readline()):
            raise FridayError("The clipboard couldn't be reached.")
        return str(json.loads(line))
