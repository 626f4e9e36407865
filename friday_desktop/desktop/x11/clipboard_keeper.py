"""Owns the X11 clipboard for a driver. It restores the user's copy even if the driver is killed, and then serves that
until something else is copied."""

import json
import select
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from Xlib import X, Xatom, error
from Xlib.display import Display
from Xlib.protocol.event import SelectionNotify

from friday_desktop.desktop.x11.connection import pid_of

_TEXT = ("UTF8_STRING", "text/plain;charset=utf-8")
_NOT_CONTENT = ("TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS", "DELETE", "INSERT_SELECTION", "INSERT_PROPERTY")
_UNRECORDED = "x-kde-passwordManagerHint"  # clipboard histories leave out what has this format
_CHUNK_BYTES = 200_000  # a request can't be much larger
_SAVING_SECONDS, _PASTING_SECONDS, _OWED_SECONDS = 3, 5, 30

Content = tuple[int, int, Any]  # its type, its bits an item, and its items


class Keeper:
    def __init__(self) -> None:
        self._display: Any = Display()
        self._display.set_error_handler(lambda *_: None)  # whoever asked may be gone
        self._atom: Callable[[str], int] = self._display.get_atom
        self._window = self._display.screen().root.create_window(0, 0, 1, 1, 0, 0, event_mask=X.PropertyChangeMask)
        self._clipboard, self._inbox = self._atom("CLIPBOARD"), self._atom("FRIDAY_INBOX")
        self._offered: dict[int, Content] = {}
        self._saved: dict[int, Content] | None = None
        self._lent: dict[int, Content] = {}
        self._borrower, self._owed_until = 0, 0.0  # the app that is to paste, and until when it may still ask

    def run(self) -> None:
        orders = {"read": self._read, "write": self._write, "lend": self._lend, "wait": self._wait}
        with suppress(BrokenPipeError):
            while line := self._next_order():
                order, text = json.loads(line)
                print(json.dumps(orders.get(order, self._restore)(text) or ""), flush=True)
        self._restore("")
        while self._is_owner():
            self._next(lambda event: event.type == X.SelectionClear, None)

    def _read(self, _: str) -> str:
        content = self._fetch(self._atom(_TEXT[0]), time.monotonic() + _SAVING_SECONDS)
        return bytes(content[2]).decode(errors="replace") if content else ""

    def _write(self, text: str) -> None:
        self._offer({self._atom(name): (self._atom(name), 8, text.encode(errors="replace")) for name in _TEXT})

    def _lend(self, text: str) -> None:
        self._saved = self._offered if self._is_owner() else self._everything()
        self._write(text)
        self._offered[self._atom(_UNRECORDED)] = Xatom.STRING, 8, b"secret"
        self._lent, self._owed_until = self._offered, time.monotonic() + _OWED_SECONDS
        self._borrower = self._program(self._display.get_input_focus().focus)

    def _wait(self, _: str) -> str:
        if self._owed_until:
            self._next(lambda _event: not self._owed_until, time.monotonic() + _PASTING_SECONDS)
        return "" if self._owed_until else "taken"

    def _restore(self, _: str) -> None:
        if self._saved is not None and self._is_owner():
            self._offer(self._saved)
        self._saved = None

    def _program(self, window: Any) -> int:
        """Its process, or failing that its connection."""
        number = getattr(window, "id", 0)
        return pid_of(self._display, number) or int(number & ~self._display.display.info.resource_id_mask)

    def _is_owner(self) -> bool:
        return bool(self._display.get_selection_owner(self._clipboard) == self._window)

    def _offer(self, contents: dict[int, Content]) -> None:
        self._offered = contents
        owner = self._window if contents else self._display.create_resource_object("window", X.NONE)
        owner.set_selection_owner(self._clipboard, X.CurrentTime)
        self._display.sync()

    def _everything(self) -> dict[int, Content]:
        """The clipboard in all of its formats, text first in case time runs out."""
        deadline = time.monotonic() + _SAVING_SECONDS
        listed = self._fetch(self._atom("TARGETS"), deadline)
        formats = [each for each in (listed[2] if listed else ()) if each not in map(self._atom, _NOT_CONTENT)]
        formats.sort(key=lambda each: each not in map(self._atom, _TEXT))
        return {each: content for each in formats if (content := self._fetch(each, deadline))}

    def _fetch(self, target: int, deadline: float) -> Content | None:
        self._window.convert_selection(self._clipboard, target, self._inbox, X.CurrentTime)
        answer = self._next(lambda event: event.type == X.SelectionNotify and event.target == target, deadline)
        if not (answer and answer.property and (found := self._take_delivery())):
            return None
        if found.property_type != self._atom("INCR"):
            return found.property_type, found.format, found.value
        pieces: list[bytes] = []
        while self._next(lambda event: event.type == X.PropertyNotify and event.state == X.PropertyNewValue, deadline):
            if not (piece := self._take_delivery()) or piece.format != 8:
                break
            if not piece.value:
                return piece.property_type, 8, b"".join(pieces)
            pieces.append(piece.value)
        return None

    def _take_delivery(self) -> Any:
        return self._window.get_property(self._inbox, X.AnyPropertyType, 0, 1 << 28, delete=True)

    def _next_order(self) -> str:
        while True:
            self._next(lambda _event: False, 0)
            if sys.stdin in select.select([sys.stdin, self._display], [], [])[0]:
                return sys.stdin.readline()

    def _next(self, is_wanted: Callable[[Any], bool], deadline: float | None) -> Any:
        """Serve requests until an event is the wanted one. None if time runs out."""
        while True:
            self._display.flush()
            while self._display.pending_events():
                if (event := self._display.next_event()).type == X.SelectionRequest:
                    self._serve(event)
                if is_wanted(event):
                    return event
            left = None if deadline is None else max(0, deadline - time.monotonic())
            if not select.select([self._display], [], [], left)[0]:
                return None

    def _serve(self, request: Any) -> None:
        targets = self._atom("TARGETS")
        # A clipboard manager's request is no paste. An app that pastes late must still not get the user's copy.
        is_owed = time.monotonic() < self._owed_until and self._program(request.requestor) == self._borrower
        offered = self._lent if is_owed else self._offered
        contents = {targets: (Xatom.ATOM, 32, [targets, *offered]), **offered}
        place = (request.property or request.target) if request.target in contents else X.NONE
        if place:
            kind, bits, items = contents[request.target]
            step = _CHUNK_BYTES * 8 // bits
            for start in range(0, len(items) or 1, step):
                mode = X.PropModeAppend if start else X.PropModeReplace
                request.requestor.change_property(place, kind, bits, items[start : start + step], mode)
            if is_owed and request.target in map(self._atom, _TEXT):
                self._owed_until = 0
        fields = {name: getattr(request, name) for name in ("time", "requestor", "selection", "target")}
        request.requestor.send_event(SelectionNotify(property=place, **fields))
        self._display.flush()


if __name__ == "__main__":
    with suppress(error.ConnectionClosedError):
        Keeper().run()
