"""Writes rows of data."""

from copy import copy
from datetime import date, datetime
from typing import Any

from openpyxl.cell import MergedCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries

from friday_desktop.text import columns as width_of
from friday_desktop.tools.workbooks.extent import filled_rows, is_total
from friday_desktop.tools.workbooks.origin import Cell, Sheet, cells_of
from friday_desktop.tools.workbooks.references import LAST_COLUMN, Reference, Span
from friday_desktop.tools.workbooks.saving import say
from friday_desktop.tools.workbooks.tables import filled

_NARROWEST, _WIDEST, _FORMULA_WIDTH, _SAMPLED = 9, 60, 12, 1000
_LONGEST_TEXT, _MOST_DIGITS = 32_767, 15
_WHOLE_NUMBERS = ("0", "#,##0")


def write(sheet: Sheet, corner: tuple[int, int] | None, rows: list[list[Any]]) -> str:
    """With no corner, the rows go below what the sheet has, and look like its last row."""
    if not rows or not all(isinstance(row, list | tuple) for row in rows) or not any(rows):
        raise ValueError("rows must be a list of rows, each a list of cells.")
    used = filled(sheet)
    last = max(used)[0] if used else 0
    top, left = corner or (last + 1, min((column for _, column in used), default=1))
    is_below_data = not corner and len({row for row, _ in used}) > 1
    if is_below_data and is_total(filled_rows(sheet, Span(last, last), Span(1, LAST_COLUMN))[0]):
        say(f"The new rows are below the totals in row {last}, which don't count them.")
    for row, values in enumerate(rows, top):
        for column, value in enumerate(values, left):
            cell = sheet.cell(row, column)
            if is_below_data and not cell.has_style:
                cell._style = copy(sheet.cell(last, column)._style)
                if cell.number_format in _WHOLE_NUMBERS and not isinstance(value, int):  # it would hide decimals
                    cell.number_format = "General"
            _enter(cell, value)
    block = Reference("", Span(top, top + len(rows) - 1), columns := Span(left, left + max(map(len, rows)) - 1))
    if not used and len(rows) > 1 and all(isinstance(value, str) for value in rows[0]):
        for column in columns:
            embolden(sheet.cell(top, column))
    for holder in (sheet.auto_filter, *sheet.tables.values(), *(table.autoFilter for table in sheet.tables.values())):
        if is_below_data and holder and holder.ref and not getattr(holder, "totalsRowCount", 0):
            first, head, final, foot = range_boundaries(holder.ref)
            if foot == last and first in columns:
                holder.ref = str(Reference("", Span(head, last + len(rows)), Span(first, final)))
    widen(sheet, Span(top, top + len(rows) - 1), columns)
    return f"{sheet.title}!{block}"


def put(cell: Cell, value: Any) -> None:
    """Text stays text, whatever it starts with."""
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"


def _enter(cell: Cell, value: Any) -> None:
    match value:
        case _ if isinstance(cell, MergedCell):
            if value not in (None, ""):
                raise ValueError(f"{cell.coordinate} is merged into another cell. Write to the first, or unmerge them.")
        case str() if len(value) > _LONGEST_TEXT:
            raise ValueError(f"{cell.coordinate} can hold {_LONGEST_TEXT:,} characters, not {len(value):,}.")
        case int() if abs(value) >= 10**_MOST_DIGITS:  # as a number it would lose its last digits
            put(cell, str(value))
        case {"formula": str(formula)}:
            cell.value = f"={formula.removeprefix('=')}"
        case {"date": str(text)}:
            cell.value = date.fromisoformat(text) if len(text) <= len("2000-01-31") else datetime.fromisoformat(text)
        case dict() | list():
            raise ValueError(
                f'{cell.coordinate} can\'t hold {value!r}. Use a value, {{"formula": …}} or {{"date": …}}.'
            )
        case _:
            put(cell, value)


def embolden(cell: Cell) -> None:
    font: Font = copy(cell.font)
    font.bold = True
    cell.font = font


def widen(sheet: Sheet, rows: Span, columns: Span) -> None:
    """Make the columns wide enough for what these rows have. None gets narrower."""
    separate_columns(sheet)
    for column in columns:
        cells = (cells_of(sheet).get((row, column)) for row in range(rows.first, rows.last + 1)[:_SAMPLED])
        needed = min(max((_width(cell) for cell in cells if cell), default=0) + 3, _WIDEST)
        known = sheet.column_dimensions.get(letter := get_column_letter(column))
        if needed > (known.width if known else _NARROWEST):
            sheet.column_dimensions[letter].width = needed


def separate_columns(sheet: Sheet) -> None:
    """Give each column its own settings, where the file has one entry for several."""
    for group in list(sheet.column_dimensions.values()):
        if group.min and group.max and group.min < group.max:
            rest = Span(group.min + 1, min(group.max, max(sheet.max_column, group.min) + 1))
            for column in rest:
                single = sheet.column_dimensions[get_column_letter(column)] = copy(group)
                single.index, single.min = get_column_letter(column), column
                single.max = group.max if column == rest.last else column
            group.max = group.min


def _width(cell: Cell) -> int:
    if cell.data_type == "f":
        return _FORMULA_WIDTH
    if cell.data_type == "d":
        return min(len(cell.number_format), 19)
    if isinstance(cell.value, int | float):
        return min(len(f"{cell.value:.10g}"), 11) if cell.number_format == "General" else len(f"${cell.value:,.2f}")
    return max(width_of(line) for line in str(cell.value or "").split("\n"))
