"""A table's rows as data."""

import datetime
import math
import re
from dataclasses import dataclass, field
from itertools import islice

from friday_desktop.text import count, some
from friday_desktop.tools.documents import values
from friday_desktop.tools.documents.columns import Column, convert
from friday_desktop.tools.documents.delimited import read_delimited
from friday_desktop.tools.documents.reading import TABLE_KINDS
from friday_desktop.tools.documents.sheets import Cell, Error, Sheet, address, letters, shown, trimmed
from friday_desktop.tools.documents.source import Source

TOTALS = ("total", "totals", "grand total", "sum", "subtotal", "合计", "总计")
_JUDGED_ROWS = 200
_DATE_NAME = re.compile(r"(\b|_)date|日期", re.IGNORECASE)
_AS_TEXT = (datetime.date, datetime.time, datetime.timedelta, Error)  # so that a step's JSON result is the same


@dataclass
class Table:
    source: Source
    decimal: str = ""
    date_order: str = ""
    remarks: list[str] = field(default_factory=list)  # what the caller should know about the rows

    def records(self, name: str, header_row: int | None) -> list[dict[str, Cell]]:
        sheet, separator = self._sheet(name)
        if not sheet.filled:
            return []
        header = self._header(sheet, header_row)
        rows = self._body(sheet, header)
        plain = _stripped if separator else _plain
        columns = [
            Column(name, {at: plain(row[position]) for at, row in rows.items()})
            for position, name in enumerate(self._names(sheet, header))
            if name != letters(position) or any(sheet.row(at)[position] is not None for at in (*rows, max(0, header)))
        ]
        if separator:
            self._check_widths(sheet, header, list(rows))
        else:
            self._check_cells(sheet, header)
        converted = convert(self.source, columns, {"decimal": self.decimal, "date_order": self.date_order}, separator)
        if converted and not separator:
            self.remarks.append(f"Text was read as numbers or dates in: {some([each.name for each in converted])}.")
        for column in columns:
            column.cells = {
                at: shown(cell) if isinstance(cell, _AS_TEXT) else cell for at, cell in column.cells.items()
            }
        body = self._without_total(columns, rows)
        for column in columns:
            self._remark_on(column, body)
        return [{column.name: column.cells[at] for column in columns} for at in body]

    def _sheet(self, name: str) -> tuple[Sheet, str]:
        source = self.source
        if source.kind in ("delimited", "text"):
            if source.rewound().read(100).lstrip().startswith((b"[", b"{", b"<")) and source.kind == "text":
                raise source.refusal("looks like JSON or XML. Parse it as such.")
            return read_delimited(source)
        if source.kind not in TABLE_KINDS:
            raise source.refusal("is neither a workbook nor delimited text. Use read_document.")
        from friday_desktop.tools.documents.workbook import read_workbook

        sheets = read_workbook(source, name).sheets
        filled = [sheet for sheet in sheets if sheet.filled]
        if len(filled) > 1:
            raise source.refusal(
                f"has several sheets. Choose one as sheet: {some([each.name for each in filled], 30)}."
            )
        return (filled or sheets)[0], ""

    def _header(self, sheet: Sheet, header_row: int | None) -> int:
        """From 0, or -1 if there is none."""
        if header_row is not None:
            if header_row and header_row - 1 not in sheet.filled:
                raise self.source.refusal(f"has nothing in row {header_row}. Give the header's row, or 0 for none.")
            return header_row - 1
        if sheet.header is None:
            start = sheet.line(sheet.filled[0], cell_chars=30)[:200]
            raise self.source.refusal(f"has no clear header (row {start}). Give header_row, or 0 for none.")
        if above := sheet.filled.index(sheet.header):
            self.remarks.append(f"The header is row {sheet.header + 1}; {count(above, 'row')} above it left out.")
        return sheet.header

    def _names(self, sheet: Sheet, header: int) -> list[str]:
        """A column with no name goes by its letter, and one with a name already taken by both."""
        names: list[str] = []
        for at, cell in enumerate(sheet.row(header) if header >= 0 else [None] * sheet.width):
            name = " ".join((cell if isinstance(cell, str) else shown(cell)).split()) or letters(at)
            names.append(f"{name} ({letters(at)})" if name in names else name)
        return names

    def _body(self, sheet: Sheet, header: int) -> dict[int, list[Cell]]:
        rows, heading = {}, sheet.row(header) if header >= 0 and sheet.width > 1 else None
        for at in (at for at in sheet.filled if at > header):
            if (row := sheet.row(at)) == heading:
                self.remarks.append(f"Row {at + 1} repeats the header and is left out.")
            elif (label := _label(row)) is not None and label != "```":  # the end of a table pasted from a chat
                rows[at] = row
        return rows

    def _without_total(self, columns: list[Column], rows: dict[int, list[Cell]]) -> list[int]:
        """A last row that is called a total, and is one, would double every sum."""
        body = list(rows)
        for at in [at for at in body if str(_label(rows[at])).strip(" :").casefold() in TOTALS]:
            is_total = at == body[-1] and any(_is_sum([each.cells[row] for row in body]) for each in columns)
            outcome = "is a total, and is left out" if is_total else "looks like a total, but is among the rows"
            self.remarks.append(f"Row {at + 1} {outcome}.")
            body = body[:-1] if is_total else body
        return body

    def _check_widths(self, sheet: Sheet, header: int, body: list[int]) -> None:
        width = len(sheet.rows[header]) if header >= 0 else sheet.width
        for at in body:
            if (found := len(trimmed(sheet.rows[at]))) > width:
                raise self.source.refusal(
                    f"has {found} values in row {at + 1}, under a header of {width}. Quote any value that holds the"
                    " separator, or give the right header_row."
                )
        if short := [str(at + 1) for at in body if len(sheet.rows[at]) < len(trimmed(sheet.rows[header]))]:
            self.remarks.append(f"Shorter than the header, and filled up with None: row {some(short)}.")

    def _check_cells(self, sheet: Sheet, header: int) -> None:
        if missing := [place for place in sheet.uncomputed if place[0] >= header]:
            raise self.source.refusal(
                f"has {count(len(missing), 'formula')} saved without a value, first in {address(min(missing))}."
                " Recalculate and save it first."
            )
        if hidden := sheet.holds["set of hidden rows"]:
            self.remarks.append(f"Hidden rows are included: {hidden[0]}.")

    def _remark_on(self, column: Column, body: list[int]) -> None:
        texts = [(at, cell) for at in body if isinstance(cell := column.cells[at], str)]
        judged = [text for _, text in islice(texts, _JUDGED_ROWS)]
        if texts and any(type(column.cells[at]) in (int, float) for at in body):
            self.remarks.append(f'"{column.name}" has text among its numbers: {judged[0]!r} in row {texts[0][0] + 1}.')
        elif body and _DATE_NAME.search(column.name) and (day := _serial_day(column.cells[body[0]])):
            self.remarks.append(f'"{column.name}" may hold Excel\'s day numbers: {column.cells[body[0]]} is {day}.')
        elif sum(bool(values.resembled(text)) and not values.is_iso(text) for text in judged) * 2 > len(judged):
            self.remarks.append(f'"{column.name}" is left as text, though it has values such as {judged[0]!r}.')


def _label(row: list[Cell]) -> Cell:
    return next((cell for cell in row if cell is not None and str(cell).strip()), None)


def _serial_day(cell: Cell) -> datetime.date | None:
    if isinstance(cell, int | float) and 20_000 < cell < 80_000:
        return datetime.date(1899, 12, 30) + datetime.timedelta(int(cell))
    return None


def _is_sum(cells: list[Cell]) -> bool:
    *parts, last = cells
    numbers = [cell for cell in parts if isinstance(cell, int | float)]
    return isinstance(last, int | float) and len(numbers) > 1 and math.isclose(sum(numbers), last, rel_tol=1e-4)


def _stripped(cell: Cell) -> Cell:
    return str(cell or "").strip() or None


def _plain(cell: Cell) -> Cell:
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell
