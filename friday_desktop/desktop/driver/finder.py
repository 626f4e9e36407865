"""Gets from a name to an element of the live window, and from that to the keyboard or the pointer."""

from friday_desktop.desktop.driver.actions import Place, Surprise
from friday_desktop.desktop.driver.elements import cell_position, find, holds, plain
from friday_desktop.desktop.driver.hands import Hands
from friday_desktop.desktop.driver.target import QUIET_SECONDS, Target
from friday_desktop.desktop.driver.waiting import until
from friday_desktop.desktop.protocols import Box, Element

APPEARING_SECONDS, _TOGGLING_SECONDS, _TAKING_SECONDS = 6, 2, 1


class Finder:
    def __init__(self, target: Target, hands: Hands) -> None:
        self._target, self._hands = target, hands
        self.elements: list[Element] = []  # as last read
        self._entered: Box | None = None  # the window that the pointer has been in

    def read(self) -> list[Element]:
        self.elements = self._target.read(self._target.front())
        return self.elements

    def find(self, place: Place, seconds: float = APPEARING_SECONDS) -> Element:
        """Wait for an element to be there and enabled."""
        found: list[Element | None] = []

        def look() -> Element | None:
            found.append(element := find(self.read(), place) or self._cell(place))
            return element if element and "disabled" not in element.states else None

        if not (element := until(look, seconds)):
            raise Surprise("it is disabled" if found[-1] else "there is no such element")
        self._target.expect(self._target.front())
        return element

    def refreshed(self, element: Element) -> Element:
        return self._target.tree.refreshed(element) if self._target.tree else element

    def require_value(self, element: Element, text: str) -> None:
        if not until(lambda: holds(self.refreshed(element).value, text), _TOGGLING_SECONDS):
            raise Surprise(f"it holds {self.refreshed(element).value[:80]!r} instead")

    def require_toggled(self, element: Element) -> None:
        """A form must not go on to be sent with a box that didn't take its click."""
        if element.role not in ("check box", "radio button"):
            return
        wanted = element.role == "radio button" or "checked" not in element.states

        def has_taken() -> bool:
            now = self.refreshed(element)
            return now.role != element.role or ("checked" in now.states) == wanted

        if not until(has_taken, _TOGGLING_SECONDS):
            raise Surprise(f"it was clicked, but stays {'unchecked' if wanted else 'checked'}")

    def options(self, menu: Element) -> list[Element]:
        return [each for each in self._target.tree.options(menu) if each.name] if self._target.tree else []

    def option(self, menu: Element, name: str) -> Element:
        def named() -> list[Element]:
            return [each for each in self.options(menu) if plain(each.name) == plain(name)]

        if not (found := until(named, _TAKING_SECONDS)):
            options = self.options(menu)
            top = min((each.depth for each in options), default=0)
            offered = ", ".join(each.name for each in options if each.depth == top)
            raise Surprise(f"it offers no {name!r}, only: {offered[:1000]}")
        if "disabled" in (option := min(found, key=lambda each: each.depth)).states:
            raise Surprise(f"{name!r} is disabled")
        return option

    def focus(self, element: Element) -> bool:
        """Whether it has the keyboard now."""
        if not (tree := self._target.tree):
            return False
        if element.role != "cell" and "focused" in element.states:
            return True
        return tree.focus(element) and bool(until(lambda: self._has_keyboard(element), _TAKING_SECONDS))

    def point_at(self, place: Place | Element) -> tuple[int, int]:
        """Move the pointer there. Some apps shift things under it, or only then learn where their window is."""
        element = place if isinstance(place, Element) else None if place.at else self.find(place)
        if element and element.box:
            window = self._target.front()
            if window.box != self._entered and not element.role.startswith("menu"):
                self._entered = window.box
                element = self._after_moving(window.box.centre, element)
            element = self._after_moving(self.locate(element), element)
        self._hands.move(*(point := self.locate(element or place)))
        return point

    def locate(self, place: Place | Element) -> tuple[int, int]:
        if isinstance(place, Place):
            if not place.at:
                return self.locate(self.find(place))
            point, is_menu = self._target.on_screen(place.at), False
        elif place.box:
            is_menu = place.role in ("menu", "menu item")
            point = (place.box if is_menu else place.box.shared_with(self._target.front().box) or place.box).centre
        else:
            raise Surprise("it is out of view, so scroll to it or go there by keys")
        self._target.ready_for_pointer(*point, may_overhang=is_menu)
        return point

    def _after_moving(self, point: tuple[int, int], element: Element) -> Element:
        self._hands.move(*point)
        self._target.settle(QUIET_SECONDS)
        now = self.refreshed(element)
        return now if now.box else element

    def _has_keyboard(self, element: Element) -> bool:
        return "focused" in self.refreshed(element).states

    def _cell(self, place: Place) -> Element | None:
        """Blank cells and those out of view aren't listed, but can be named."""
        sheet = next((each for each in self.elements if each.role == "table" and "editable" in each.states), None)
        position, tree = cell_position(place.name), self._target.tree
        return tree.cell(sheet, *position) if tree and sheet and position else None
