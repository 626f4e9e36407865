"""Finds the cells of a table that are worth reading. A sheet claims two billion, so none is ever listed."""

import asyncio

from friday_desktop.desktop.atspi.bus import Bus, Node

_MAX_ROWS, _MAX_COLUMNS, _LEAST_COLUMNS, _HEADING_ROWS, _BLANK_RUN = 60, 26, 8, 3, 4
_SHEET_ROWS = 60_000  # with more, it is a sheet, and mostly blank


async def cell_at(bus: Bus, table: Node, row: int, column: int) -> Node | None:
    found = await bus.ask(table, "Table.GetAccessibleAt", "ii", row, column)
    return Node(*found) if found else None


async def cells_in_view(bus: Bus, table: Node) -> list[Node]:
    """From the first in view until a run of blank rows follows some content."""
    rows, columns = await bus.get(table, "Table.NRows") or 0, await bus.get(table, "Table.NColumns") or 0
    top, left = await _corner(bus, table)

    async def filled(row: int, column: int) -> Node | None:
        cell = await cell_at(bus, table, row, column)
        return cell if cell and (rows < _SHEET_ROWS or await bus.get(cell, "Text.CharacterCount")) else None

    width, widest, blank, cells = min(columns - left, _MAX_COLUMNS), 0, 0, list[Node]()
    for row in range(top, min(rows, top + _MAX_ROWS)):
        found = await asyncio.gather(*(filled(row, left + offset) for offset in range(width)))
        cells += filter(None, found)
        widest = max([widest, *(number for number, cell in enumerate(found, 1) if cell)])
        if (blank := 0 if any(found) else blank + 1) > _BLANK_RUN and cells:
            break
        if row - top >= _HEADING_ROWS:
            width = min(columns - left, _MAX_COLUMNS, max(widest + _BLANK_RUN, _LEAST_COLUMNS))
    return cells


async def _corner(bus: Bus, table: Node) -> tuple[int, int]:
    left, top, *_ = await bus.ask(table, "Component.GetExtents", "u", 0) or (0, 0)
    for down in (3, 40):  # a list has its headers at the top
        if found := await bus.ask(table, "Component.GetAccessibleAtPoint", "iiu", left + 3, top + down, 0):
            index = await bus.ask(Node(*found), "Accessible.GetIndexInParent") or 0
            if (row := await bus.ask(table, "Table.GetRowAtIndex", "i", index) or 0) >= 0:
                return row, max(0, await bus.ask(table, "Table.GetColumnAtIndex", "i", index) or 0)
    return 0, 0
