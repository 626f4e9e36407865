"""Questions about a list of elements: which is meant, which has the focus, what lies in what."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from friday_desktop.desktop.driver.actions import Place, Surprise
from friday_desktop.desktop.protocols import Element

FIELDS = ("field", "password")
PRESSABLE = ("button", "check box", "radio button", "link", "menu item")
_PASSIVE = ("label", "group", "frame", "dialog", "alert", "heading", "paragraph", "tool bar", "icon", "image", "page")
_PLAINER = str.maketrans("’–—", "'--")
_CELL = re.compile(r"([A-Z]{1,3})([1-9]\d{0,6})", re.IGNORECASE)


def plain(name: str) -> str:
    """A name without what varies from one listing of it to the next: case, spacing, "…", ":" and "*"."""
    words = " ".join(name.casefold().translate(_PLAINER).split())
    return words.rstrip(" .…:：*") or words


def holds(value: str, text: str) -> bool:
    """Whether a field took all of a text. It may have added to it, or given it a form of its own."""
    shown, given = (re.sub(r"^https?://|[\W_]", "", each.casefold()) for each in (value, text))
    with suppress(ValueError):
        if float(value) == float(text):
            return True
    return (given in shown and bool(given or not shown)) or (value.endswith("…") and given.startswith(shown))


def namesakes(elements: Sequence[Element], role: str, name: str) -> list[Element]:
    return [each for each in elements if each.role == role and plain(each.name) == plain(name)]


def find(elements: Sequence[Element], place: Place) -> Element | None:
    """The name decides, since the role of something not yet seen is a guess. Raises Surprise if several fit."""
    found = namesakes(elements, place.role, place.name)
    if place.name and not found:
        named = [each for each in elements if plain(each.name) == plain(place.name)]
        named = named or [each for each in elements if each.role == "cell" and plain(each.value) == plain(place.name)]
        found = [each for each in named if each.role not in _PASSIVE] or named
    elif not found:
        found = [each for each in elements if each.role == place.role]
    if len(found) > 1 and not place.nth:
        raise Surprise(f"{len(found)} elements are {place.label}: say which with role and nth")
    return next(iter(found[max(place.nth - 1, 0) :]), None)


def field_for(elements: Sequence[Element], element: Element) -> Element:
    """A label or a group stands for the field that follows it."""
    if element.role in ("label", "group", "combo box") and element in elements:
        following = elements[elements.index(element) + 1 :]
        if (after := next((each for each in following if each.role != "group"), None)) and after.role in FIELDS:
            return after
    return element


def inside(elements: Sequence[Element], parent: Element) -> Iterator[Element]:
    for each in elements[elements.index(parent) + 1 :]:
        if each.depth <= parent.depth:
            return
        yield each


def is_in_a_page(elements: Sequence[Element], element: Element) -> bool:
    return any(element in inside(elements, page) for page in elements if page.role == "page")


def is_in_a_menu(elements: Sequence[Element], element: Element) -> bool:
    """Unlike the headings of a menu bar."""
    menus = (each for each in elements if each.role in ("menu", "popup menu"))
    return element.role == "menu item" or any(element in inside(elements, menu) for menu in menus)


def focused(elements: Sequence[Element]) -> Element | None:
    """What a key would go to: the chosen item of an open menu, or else the innermost element with the focus."""
    holders = sorted((each for each in elements if "focused" in each.states), key=lambda each: each.depth)
    menus = [each for each in elements if each.role == "menu" and "selected" in each.states]
    chosen = [each for menu in menus for each in inside(elements, menu) if "selected" in each.states]
    return next(reversed(chosen or holders), None)


def under(elements: Sequence[Element], x: int, y: int) -> list[Element]:
    return [each for each in elements if each.role in PRESSABLE and each.box and each.box.holds(x, y)]


def cell_position(name: str) -> tuple[int, int] | None:
    """The row and the column of a name such as B7, from 0."""
    if not (found := _CELL.fullmatch(name)):
        return None
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(found[1].upper())))
    return int(found[2]) - 1, column - 1
