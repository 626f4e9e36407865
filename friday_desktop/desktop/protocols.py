"""What driving an app needs of a platform.

A handler is cheap to make and imports its libraries only when used. Its methods block, because they run in the
driver's own process. All places are in one coordinate space, the one that `Input.move` takes.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image

BANNER_TITLE = "Friday banner"  # it lets clicks through, so it covers nothing
Button = Literal["left", "middle", "right"]
WindowState = Literal["normal", "maximized", "minimized"]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.left + self.width and self.top <= y < self.top + self.height

    def shared_with(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        width = min(self.left + self.width, other.left + other.width) - left
        height = min(self.top + self.height, other.top + other.height) - top
        return Box(left, top, width, height) if width > 0 and height > 0 else None


@dataclass(frozen=True, slots=True)
class Window:
    id: str
    title: str
    app: str  # its class, app id or program name
    pid: int
    box: Box  # what the app draws, without the frame where that is known
    is_focused: bool = False


@dataclass(frozen=True, slots=True)
class App:
    """An installed app."""

    name: str
    command: Sequence[str]
    aliases: Sequence[str] = ()  # what else it and its windows are called
    kinds: Sequence[str] = ()  # such as "Text Editor"


@dataclass(frozen=True, slots=True)
class Element:
    """One node of a window's accessibility tree."""

    handle: Any  # the handler's own
    role: str
    name: str
    depth: int
    value: str = ""  # never a password
    states: frozenset[str] = frozenset()  # of checked, selected, focused, disabled, editable, multiline, default
    box: Box | None = None  # none if it is scrolled out of view


class Handler(Protocol):
    def fits(self) -> bool:
        """Whether this is the handler for the current desktop."""

    def missing(self) -> str:
        """What it lacks here and how to get that, as a sentence, or the empty string. It reads nothing on screen."""


class Windows(Handler, Protocol):
    def all(self) -> list[Window]:
        """Apps' windows and dialogs, from the bottom to the top."""

    def covering(self, window: Window) -> list[Box]:
        """Where other programs' windows lie above this one. Nothing is clicked or pictured there."""

    def screens(self) -> list[Box]:
        """The part of each screen that windows may use."""

    def focus(self, window: Window) -> None:
        """Ask for it to be shown, raised and focused. The caller waits for that, as it does after the next two."""

    def place(self, window: Window, where: Box | WindowState) -> None: ...

    def close(self, window: Window) -> None:
        """As its close button would."""


class Input(Handler, Protocol):
    def move(self, x: int, y: int) -> None: ...

    def button(self, button: Button, *, is_down: bool) -> None: ...

    def scroll(self, right: int, down: int) -> None:
        """In notches of the wheel."""

    def press(self, keys: Sequence[str]) -> None:
        """Press these in order and let them go. Each is one character or a name in `chords.NAMED`."""

    def write(self, text: str) -> bool:
        """Type one line exactly. If that can't be done, type none of it and return False: it is then pasted."""

    def release_all(self) -> None:
        """Let go of whatever a driver may have left held, even one that was killed."""


class Screen(Handler, Protocol):
    def grab(self, box: Box) -> "Image":
        """At any resolution: the caller scales by the picture's size."""


class Clipboard(Handler, Protocol):
    def read(self) -> str: ...

    def write(self, text: str) -> None: ...

    def lending(self, text: str) -> AbstractContextManager[None]:
        """Hold the text while the block presses the paste keys, until the app has it. Then restore what was there."""


class Accessibility(Handler, Protocol):
    def read(self, window: Window) -> list[Element]:
        """What shows of the window and its open menus, in tree order. Empty if the app offers no tree."""

    def refreshed(self, element: Element) -> Element:
        """As it is now."""

    def options(self, element: Element) -> list[Element]:
        """The items of a menu or a drop-down list, even a closed one."""

    def cell(self, table: Element, row: int, column: int) -> Element | None:
        """Counting from 0."""

    def press(self, element: Element) -> bool:
        """This and the next two return whether the element took it."""

    def set_text(self, element: Element, text: str) -> bool: ...

    def focus(self, element: Element) -> bool: ...


class Watch(Handler, Protocol):
    """Notices the user's own hands."""

    def start(self, moved: Callable[[int, int], None], pressed: Callable[[str], None]) -> None:
        """Report each move and press, Friday's own too, from any thread. A press is "pointer" for a button or the
        wheel, one of `chords.STOPPING`, or else the empty string."""


class Launcher(Handler, Protocol):
    def apps(self) -> list[App]: ...

    def default_for(self, target: str) -> App | None:
        """The app that opens this absolute path or URL."""

    def launch(self, app: App, target: str = "") -> None:
        """Start it so that it outlives Friday, with a path or URL to open if given."""
