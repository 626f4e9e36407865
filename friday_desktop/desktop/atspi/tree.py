"""One bounded walk over a window's accessibility tree."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain

from friday_desktop.desktop.atspi.bus import Bus, Node
from friday_desktop.desktop.atspi.tables import cells_in_view
from friday_desktop.desktop.protocols import Box, Element

ACTIVE, SHOWING = 1 << 1, 1 << 25
_EDITABLE, _SENSITIVE, _VISIBLE, _MANAGES_DESCENDANTS = 1 << 7, 1 << 8 | 1 << 24, 1 << 30, 1 << 31
_STATES = {"checked": 1 << 4 | 1 << 20, "editable": _EDITABLE, "focused": 1 << 12, "multiline": 1 << 17}
_STATES |= {"selected": 1 << 23, "default": 1 << 39}
_ROLES = {
    **dict.fromkeys(("push button", "toggle button", "push button menu"), "button"),
    **dict.fromkeys(("check menu item", "radio menu item"), "menu item"),
    **dict.fromkeys(("text", "entry", "spin button"), "field"),
    **dict.fromkeys(("static", "caption"), "label"),
    **dict.fromkeys(("table column header", "column header"), "header"),
    **dict.fromkeys(("filler", "panel", "section", "scroll pane", "viewport", "split pane", "root pane"), "group"),
    "password text": "password",
    "page tab": "tab",
    "table cell": "cell",
    "tree table": "table",
    "document web": "page",
}
_SKIPPED = ("separator", "scroll bar")
_LEAVES = ("field", "password", "check box", "radio button", "slider")
_MAX_NODES, _MAX_CHILDREN, _TEXT_CHARS = 2000, 500, 3000
_LABELLED_BY, _PASSWORD = 2, 40  # a relation and a role


class Walk:
    """`place` turns a box as the app reports it into a place on the screen."""

    def __init__(self, bus: Bus, place: Callable[[Box], Box]) -> None:
        self._bus, self._place, self._seen = bus, place, set[Node]()

    async def read(self, nodes: Iterable[Node], depth: int = 0, needed: int = SHOWING) -> list[Element]:
        """The nodes that have the needed states, and all that lies in them."""
        self._seen.clear()
        return await self._all(nodes, depth, needed)

    async def one(self, node: Node, depth: int) -> Element:
        return await self._element(node, depth, await self._bus.states(node))

    async def _all(self, nodes: Iterable[Node], depth: int, needed: int) -> list[Element]:
        return list(chain.from_iterable(await asyncio.gather(*(self._from(node, depth, needed) for node in nodes))))

    async def _from(self, node: Node, depth: int, needed: int) -> list[Element]:
        states = await self._bus.states(node)
        if states & needed != needed or node in self._seen or len(self._seen) > _MAX_NODES:
            return []
        self._seen.add(node)
        element = await self._element(node, depth, states)
        if element.role in _SKIPPED or (element.role == "menu bar" and not element.box):
            return []
        is_closed = element.role == "menu" and needed == SHOWING and depth > 1 and "selected" not in element.states
        if element.role in _LEAVES or is_closed:
            return [element]
        if element.role == "table" and states & _MANAGES_DESCENDANTS:
            cells = await self._all(await cells_in_view(self._bus, node), depth + 1, SHOWING)
            return [element, *(each for each in cells if each.name or each.value)]
        if (await self._bus.get(node, "Accessible.ChildCount") or 0) not in range(1, _MAX_CHILDREN):
            return [element]
        # Of a page, what is below the fold counts too.
        needed = _VISIBLE if element.role == "page" else needed
        return _joined(element, await self._all(await self._bus.children(node), depth + 1, needed))

    async def _element(self, node: Node, depth: int, states: int) -> Element:
        kind = await self._bus.ask(node, "Accessible.GetRoleName") or ""
        role, name = _ROLES.get(kind, kind), await self._bus.get(node, "Accessible.Name") or ""
        if role == "field" and await self._bus.ask(node, "Accessible.GetRole") == _PASSWORD:  # Qt calls it text
            role = "password"
        named = {state for state, bits in _STATES.items() if states & bits}
        named |= set() if states & _SENSITIVE else {"disabled"}
        element = Element(node, role, name, depth, states=frozenset(named))
        if role == "group" or role in _SKIPPED:
            return element
        if role == "combo box":  # GTK names it after its choice
            name = await self._label(node) or name
        name = name or await self._label(node) or await self._bus.get(node, "Accessible.Description") or ""
        box = await self._box(node) if states & SHOWING else None
        return replace(element, name=name.strip(), value=await self._value(element), box=box)

    async def _box(self, node: Node) -> Box | None:
        extents = await self._bus.ask(node, "Component.GetExtents", "u", 0)
        is_placed = extents and min(extents[2:]) > 0 and min(extents[:2]) > -(2**30)
        return self._place(Box(*extents)) if is_placed else None

    async def _label(self, node: Node) -> str:
        for relation, others in await self._bus.ask(node, "Accessible.GetRelationSet") or ():
            if relation == _LABELLED_BY and others:
                return str(await self._bus.get(Node(*others[0]), "Accessible.Name") or "")
        return ""

    async def _value(self, element: Element) -> str:
        if element.role in ("slider", "progress bar"):
            return f"{await self._bus.get(element.handle, 'Value.CurrentValue') or 0:g}"
        if element.role == "combo box":
            return await self._text(element.handle) or await self._choice(element.handle)
        has_text = element.role in ("field", "cell", "paragraph") or "editable" in element.states
        return await self._text(element.handle) if has_text and element.role != "password" else ""

    async def _choice(self, combo: Node) -> str:
        for node in (combo, *(await self._bus.children(combo))[:1]):
            chosen = await self._bus.ask(node, "Selection.GetSelectedChild", "i", 0)
            if chosen and chosen[0] and (name := await self._bus.get(Node(*chosen), "Accessible.Name")):
                return str(name)
        return ""

    async def _text(self, node: Node) -> str:
        if not (length := await self._bus.get(node, "Text.CharacterCount")):
            return ""
        text = await self._bus.ask(node, "Text.GetText", "ii", 0, min(length, _TEXT_CHARS)) or ""
        return text.replace("\ufffc", "") + ("…" if length > _TEXT_CHARS else "")  # that one stands for a child


def _joined(parent: Element, parts: list[Element]) -> list[Element]:
    """An element and its parts, each making up for what the other lacks."""
    if parent.role == "page" and (view := parent.box):
        parts = [replace(each, box=each.box and each.box.shared_with(view)) for each in parts]
    elif parent.role == "paragraph" and parts and "editable" not in parent.states:
        parent = replace(parent, value="")
    elif parent.role == "button" and not parent.name:
        labels = [each.name for each in parts if each.role == "label"]
        parent = replace(parent, name=" ".join(labels))
    return [parent, *parts]
