"""Keys and exact text, sent only while the app has the keyboard."""

import re
import sys
from collections.abc import Sequence

from friday_desktop.desktop.driver import finality
from friday_desktop.desktop.driver.actions import Surprise
from friday_desktop.desktop.driver.consent import Consent
from friday_desktop.desktop.driver.elements import FIELDS, focused
from friday_desktop.desktop.driver.hands import Hands
from friday_desktop.desktop.driver.limits import leaves_the_app
from friday_desktop.desktop.driver.target import QUIET_SECONDS, Target
from friday_desktop.desktop.driver.waiting import until
from friday_desktop.desktop.handlers import Handlers, working
from friday_desktop.desktop.protocols import Element

COMMAND = "super" if sys.platform == "darwin" else "ctrl"
PAUSE_SECONDS = 0.2  # many apps take in what was typed only once the typing has paused
_SHOWING_SECONDS = 2
_AT_A_TIME = 16  # characters between two checks of the focus, none of them twice
_KEYS = {"\n": "enter", "\t": "tab"}
_HARMLESS = {"tab", "left", "right", "up", "down", "home", "end", "page_up", "page_down", "esc"}


class Typist:
    def __init__(self, handlers: Handlers, target: Target, hands: Hands, consent: Consent) -> None:
        self._handlers, self._target, self._hands, self._consent = handlers, target, hands, consent
        self.has_typed_a_password = False

    def press(self, chord: Sequence[str]) -> None:
        if leaves_the_app(chord):
            raise Surprise(f"{'+'.join(chord)} belongs to the desktop, and only this app may be used")
        self._clear(chord, [] if chord[-1] in _HARMLESS else self._elements())
        self._send(chord)

    def type(self, text: str) -> None:
        """A line break or a tab is a key, except in a box for several lines."""
        window, elements = self._target.front(), self._elements()
        is_sheet = finality.is_in_a_sheet(elements)
        pieces = [piece for piece in re.split(r"([\n\t])", text.replace("\r\n", "\n")) if piece]
        for index, piece in enumerate(pieces):
            if self._target.front().id != window.id:
                raise Surprise(f"another window came up before {''.join(pieces[index:])[:40]!r} was typed")
            if index and not is_sheet:
                elements = self._elements()
            holder = focused(elements)
            self.has_typed_a_password |= bool(holder and holder.role == "password")
            if holder and not is_sheet and {"editable", "multiline"} <= holder.states:
                self._paste("".join(pieces[index:]), holder)
                return
            if piece in _KEYS:
                self._target.settle(PAUSE_SECONDS if index and piece == "\n" and not is_sheet else 0)
                self._clear([_KEYS[piece]], elements)
                self._send([_KEYS[piece]])
            elif is_sheet or (holder and holder.role in FIELDS and "editable" in holder.states):
                self._paste(piece, holder)  # keys would be autocorrected, completed, or taken by an input method
            else:
                self._strike(piece, elements)

    def replace(self, text: str, field: Element | None) -> None:
        """Put text in place of all that is in the focused field."""
        self._send([COMMAND, "a"])
        if text:
            self._paste(text, field)
        else:
            self._send(["backspace"])

    def _clear(self, chord: Sequence[str], elements: Sequence[Element]) -> None:
        act = finality.of_keys(chord, elements)
        was_asked = self._consent.require(act or self._consent.of_clipboard("+".join(chord)))
        if was_asked and elements and finality.of_keys(chord, self._elements()) != act:
            raise Surprise("the window changed while the user was being asked")

    def _strike(self, text: str, elements: Sequence[Element]) -> None:
        chords = [["space" if character == " " else character] for character in sorted(set(text))]
        if risky := next((chord for chord in chords if finality.of_keys(chord, elements)), None):
            self._clear(risky, elements)
        while text:
            run = next(text[:end] for end in range(_AT_A_TIME, 0, -1) if len(set(text[:end])) == len(text[:end]))
            if not self._hands.write(run, self._target.ready_for_keys):
                self._paste(text)
                return
            text = text[len(run) :]
        self._target.settle(QUIET_SECONDS)

    def _paste(self, text: str, holder: Element | None = None) -> None:
        with working(self._handlers.clipboard, "paste text").lending(text):
            self._send([COMMAND, "v"])
            # A browser may fetch the clipboard once before it pastes, so the field is the better witness.
            if holder and holder.role == "field" and holder.value != text and (tree := self._target.tree):
                until(lambda: tree.refreshed(holder).value != holder.value, _SHOWING_SECONDS)
        self._target.settle(QUIET_SECONDS)

    def _send(self, chord: Sequence[str]) -> None:
        self._hands.press(chord, self._target.ready_for_keys)
        self._target.settle(QUIET_SECONDS)

    def _elements(self) -> list[Element]:
        return self._target.read(self._target.front())
