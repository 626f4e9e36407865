"""A window as compact, bounded text."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from friday_desktop.desktop.driver.elements import FIELDS, PRESSABLE, cell_position, inside, plain
from friday_desktop.desktop.protocols import Element

MAX_CHARS = 3950
_SHOWN_STATES = ("focused", "checked", "selected", "disabled")
_ALWAYS = (*FIELDS, "button", "combo box", "slider", "check box", "radio button", "table")  # even with no name
_NEVER = ("frame", "menu bar", "tool bar", "page tab list")
# From the fullest form to the shortest: the most characters of a value and of a name, and the most rows of a table.
_FORMS = ((3000, 400, 60), (1200, 160, 30), (400, 80, 16), (120, 50, 8))


def outline(elements: Sequence[Element], limit: int = MAX_CHARS) -> str:
    """Each element as `role "name"`, with its number among namesakes, its value and its states."""
    numbered = list(_numbered(elements))
    for form in _FORMS:
        if len(text := "\n".join(_lines(numbered, *form))) <= limit:
            return text
    in_view = [(each, number) for each, number in numbered if each.box]
    lines = list(_lines(in_view, *_FORMS[-1]))
    note = "(More is left out. Scroll, or name an element anyway.)"
    while len(text := "\n".join([*lines, note])) > limit:
        longest = max(range(len(lines)), key=lambda index: len(lines[index]))
        if len(lines[longest]) > limit // 10:
            lines[longest] = f"{lines[longest][: len(lines[longest]) // 2]}…"
        else:
            lines.pop()
    return text


def without_tools(elements: Sequence[Element]) -> list[Element]:
    """For judging a result, which the idle buttons of tool bars say nothing about."""
    tools = {each.handle for bar in elements if bar.role == "tool bar" for each in inside(elements, bar)}
    return [each for each in elements if each.handle not in tools or each.role != "button" or "checked" in each.states]


def _numbered(elements: Sequence[Element]) -> Iterator[tuple[Element, int]]:
    """Those worth showing. The number is 0 for one that has no namesake."""
    totals, seen = Counter(map(_key, elements)), Counter[tuple[str, str]]()
    controls = {plain(each.name) for each in elements if each.role != "label"}
    for each in elements:
        seen[_key(each)] += 1
        is_echo = each.role == "label" and plain(each.name) in controls
        says_something = each.name.strip() or each.value.strip() or each.role in _ALWAYS
        if each.role not in _NEVER and not is_echo and says_something:
            yield each, seen[_key(each)] if totals[_key(each)] > 1 and each.role != "label" else 0


def _key(element: Element) -> tuple[str, str]:
    return element.role, plain(element.name)


def _lines(numbered: Sequence[tuple[Element, int]], value_chars: int, name_chars: int, rows: int) -> Iterator[str]:
    for role, run in groupby(numbered, lambda pair: pair[0].role):
        if role == "cell":
            yield from _rows([each for each, _ in run], name_chars, rows)
        else:
            yield f"{role} " + ", ".join(_entry(*pair, value_chars, name_chars) for pair in run)


def _entry(element: Element, number: int, value_chars: int, name_chars: int) -> str:
    has_value = element.role == "field" or (element.value.strip() and element.value != element.name)
    name_chars = name_chars if element.role not in PRESSABLE else max(name_chars, 100)  # it must be copied whole
    parts = [
        _quoted(element.name, name_chars),
        f"#{number}" if number else "",
        f"= {_quoted(element.value, value_chars)}" if has_value else "",
        *(f"[{state}]" for state in _SHOWN_STATES if state in element.states),
    ]
    return " ".join(filter(None, parts))


def _rows(cells: Sequence[Element], chars: int, most: int) -> Iterator[str]:
    rows = [", ".join(_cell(each, chars) for each in row) for _, row in groupby(cells, _row_of)]
    if len(rows) > most:
        rows[most - 3 : -3] = [f"… {len(rows) - most} more rows"]
    return (f"cell {row}" for row in rows)


def _row_of(cell: Element) -> int | None:
    position = cell_position(cell.name) if cell.name != cell.value else None
    return position[0] if position else cell.box and cell.box.top


def _cell(cell: Element, chars: int) -> str:
    mark = " [selected]" if "selected" in cell.states else ""
    if cell.value not in ("", cell.name) and cell_position(cell.name):
        return f"{cell.name}={_quoted(cell.value, chars)}{mark}"
    return _quoted(cell.name or cell.value, chars) + mark


def _quoted(text: str, chars: int) -> str:
    """On one line, and with nothing that could pass for the end of the listing."""
    short = text if len(text) <= chars else f"{text[: chars * 3 // 4]}…{text[-chars // 4 :]}"
    return json.dumps(short, ensure_ascii=False).replace("</", "<\\/")
