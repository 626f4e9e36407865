"""Friday's use of the mouse and keyboard, told apart from the user's."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

from friday_desktop.desktop.chords import STOPPING
from friday_desktop.desktop.handlers import Handlers, usable, working
from friday_desktop.desktop.protocols import Button, Input

_NUDGE_PIXELS = 12  # a knock against the desk is not a wish to stop
_STILL_SECONDS, _MOST_WAIT_SECONDS = 0.25, 3
_ECHO_SECONDS = 1  # Friday's own presses are reported too, a little later
_RISING_SECONDS = 0.2
_DRAG_STEPS, _DRAG_STEP_SECONDS = 12, 0.015


class Hands:
    """`interrupt` is called from another thread when the user takes over."""

    def __init__(self, handlers: Handlers, interrupt: Callable[[], None]) -> None:
        self._handlers, self._interrupt = handlers, interrupt
        self.can_act = usable(handlers.input) is not None  # if not, only the tree can
        self._using = threading.Lock()
        self._expected: deque[tuple[int, int]] = deque(maxlen=2 * _DRAG_STEPS)
        self._struck_at: dict[str, float] = {}
        self._is_driving = False
        self._echoes: list[str] = []
        self._stirred_at, self._echoes_until = time.monotonic(), 0.0
        if watch := usable(handlers.watch):
            watch.start(self._moved, self._pressed)

    @cached_property
    def _device(self) -> Input:
        return working(self._handlers.input, "use the mouse and keyboard")

    def take_over(self) -> None:
        """Begin once the hand that answered the card has come to rest."""
        deadline = time.monotonic() + _MOST_WAIT_SECONDS
        while (left := min(self._stirred_at + _STILL_SECONDS, deadline) - time.monotonic()) > 0:
            time.sleep(left)
        self._is_driving = True

    def hand_back(self) -> None:
        self._is_driving = False
        self._expected.clear()

    def let_go(self) -> None:
        """For good: whatever is under way ends, and nothing more is sent."""
        self._using.acquire()
        if self.can_act:
            self._device.release_all()

    def press(self, keys: Sequence[str], check: Callable[[], object]) -> None:
        """`check` is called at the last moment, and raises if the keys would go astray."""
        self._let_rise(keys[0] if len(keys) == len(keys[0]) == 1 else "")
        check()
        with self._sending(*(key for key in keys if key in STOPPING), ""):
            self._device.press(keys)

    def write(self, text: str, check: Callable[[], object]) -> bool:
        self._let_rise(text)
        check()
        with self._sending(""):
            return self._device.write(text)

    def move(self, x: int, y: int) -> None:
        with self._using:
            self._expected.append((x, y))
            self._device.move(x, y)

    def click(self, button: Button, count: int) -> None:
        for _ in range(count):
            with self._sending("pointer"):
                self._device.button(button, is_down=True)
                self._device.button(button, is_down=False)

    def scroll(self, right: int, down: int) -> None:
        with self._sending(*["pointer"] * (abs(right) + abs(down))):
            self._device.scroll(right, down)

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        """In steps, as a hand does, for apps begin a drag only once the pointer has travelled."""
        self.move(*start)
        with self._sending("pointer"):
            self._device.button("left", is_down=True)
        try:
            for step in range(1, _DRAG_STEPS + 1):
                self.move(*(one + (other - one) * step // _DRAG_STEPS for one, other in zip(start, end, strict=True)))
                time.sleep(_DRAG_STEP_SECONDS)
        finally:
            with self._using:
                self._device.button("left", is_down=False)

    def _let_rise(self, characters: str) -> None:
        """Some apps drop a key that comes again faster than a finger could bring it."""
        last = max((self._struck_at.get(each, 0) for each in characters), default=0)
        time.sleep(max(0, last + _RISING_SECONDS - time.monotonic()))
        self._struck_at |= dict.fromkeys(characters, time.monotonic())

    @contextmanager
    def _sending(self, *presses: str) -> Iterator[None]:
        """Named presses are counted, so one more is the user's. Of other keys, all are taken for Friday's."""
        with self._using:
            if time.monotonic() > self._echoes_until:
                self._echoes.clear()
            self._echoes += (each for each in presses if each or each not in self._echoes)
            self._echoes_until = math.inf
            try:
                yield
            finally:
                self._echoes_until = time.monotonic() + _ECHO_SECONDS

    def _moved(self, x: int, y: int) -> None:
        if not self._is_driving:
            self._stirred_at = time.monotonic()
        elif not self._expected:
            self._expected.append((x, y))
        elif all(math.dist((x, y), point) > _NUDGE_PIXELS for point in tuple(self._expected)):
            self._interrupt()

    def _pressed(self, name: str) -> None:
        if not self._is_driving:
            self._stirred_at = time.monotonic()
        elif name not in self._echoes or (not name and time.monotonic() > self._echoes_until):
            self._interrupt()
        elif name:
            with suppress(ValueError):  # they have just been cleared
                self._echoes.remove(name)
