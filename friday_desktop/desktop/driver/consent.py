"""Asks the user about what the app's card didn't cover: a final act, or the use of their clipboard."""

from collections.abc import Callable

from friday_desktop.desktop.driver.actions import FinalAct, Surprise
from friday_desktop.desktop.driver.finality import use_of_clipboard
from friday_desktop.desktop.driver.target import Target
from friday_desktop.desktop.handlers import Handlers, usable


class Consent:
    """`ask` returns only if the answer is yes."""

    def __init__(self, handlers: Handlers, target: Target, ask: Callable[[FinalAct], None]) -> None:
        self._handlers, self._target, self._ask = handlers, target, ask
        self.said_to_be_final: FinalAct | None = None  # by the model, of the action under way
        self.has_asked = False
        self._users_copy: str | None = None  # once the app has copied over it
        self._has_pasted = False

    def require(self, act: FinalAct | None) -> bool:
        """Returns whether the user was asked, after which the window must be read afresh."""
        act, self.said_to_be_final = act or self.said_to_be_final, None
        if act:
            window, self.has_asked = self._target.front(), True
            self._ask(act)
            if (now := self._target.bring_forward()).id != window.id or now.box != window.box:
                raise Surprise("the window changed while the user was being asked")
        return bool(act)

    def of_clipboard(self, name: str) -> FinalAct | None:
        """Call this before pressing an element or keys. What Friday copied itself may be pasted freely."""
        use = use_of_clipboard(name)
        if use == "copies" and self._users_copy is None:
            clipboard = usable(self._handlers.clipboard)
            self._users_copy = clipboard.read() if clipboard else ""
        if use:
            self._has_pasted = use == "pastes"
        return FinalAct(pastes=True) if use == "pastes" and self._users_copy is None else None

    def give_clipboard_back(self) -> None:
        """A copy that was never pasted is taken to be the goal, and stays."""
        if self._users_copy and self._has_pasted and (clipboard := usable(self._handlers.clipboard)):
            clipboard.write(self._users_copy)
