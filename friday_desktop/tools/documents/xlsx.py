"""The formulas and formats of an xlsx file's cells.

Sheets are scanned as bytes, because building a tree of a large one takes seconds.
"""

import io
import re
from functools import cache, cached_property
from html import unescape
from typing import BinaryIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from friday_desktop.tools.documents import xlsx_parts
from friday_desktop.tools.documents.package import Package, parsed
from friday_desktop.tools.documents.sheets import Place, Sheet, address, column_of, ranges, shifted
from friday_desktop.tools.documents.source import Holdings, Source

_WORKBOOK = "xl/workbook.xml"
_SMALL_BYTES, _LAST_ROWS, _MAX_CELLS = 100_000, 5, 30_000_000
_CELL = rb'<c (?=[^>]*?\br="([A-Z]+)(\d+)")'
_FORMULA = re.compile(_CELL + rb"([^>]*)>\s*<f\b([^>]*?)(?:/>|>([^<]*)</f>)\s*(<v>[^<]|<is>)?")
_STYLED = re.compile(_CELL + rb'[^>]*?\bs="(\d+)"')
_FILLED = re.compile(_CELL + rb"[^>]*(?<!/)>\s*<[fvi]")
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*?\bhidden="[1t])[^>]*?\br="(\d+)"')
_ROW = re.compile(rb'<row [^>]*?\br="(\d+)"')


class Xlsx:
    def __init__(self, source: Source, sample_bytes: int) -> None:
        self._source, self._package, self._sample_bytes = source, Package(source), sample_bytes
        self._tree, links = self._package.tree(_WORKBOOK), self._package.links(_WORKBOOK)
        self._parts = {each.attrib["name"]: links[each.attrib["rid"]][1] for each in self._tree.iter("sheet")}
        self._samples: dict[str, tuple[bytes, range]] = {}

    def for_values(self) -> BinaryIO:
        """The file, or for a sample a copy without the middle of its large sheets."""
        parts = self._parts.values()
        share = self._sample_bytes // max(1, sum(self._package.sizes.get(part, 0) > _SMALL_BYTES for part in parts))
        large = [part for part in parts if self._package.sizes.get(part, 0) > share]
        if not (self._sample_bytes and large):
            return self._source.rewound()
        self._samples = {part: _without_middle(self._package.read(part), share) for part in large}
        with ZipFile(copy := io.BytesIO(), "w") as archive:
            for part in self._package.sizes:
                if part in self._samples:
                    archive.writestr(part, self._samples[part][0])
                elif part.endswith((".xml", ".rels")) and not re.search("calcChain|pivotCacheRecords", part):
                    archive.writestr(part, self._package.read(part))
        copy.seek(0)
        return copy

    def fill(self, sheet: Sheet, *, with_looks: bool) -> None:
        part = self._parts[sheet.name]
        xml, sheet.unread = self._samples.get(part) or (self._package.read(part), range(0))
        if prefixed := re.search(rb"<(\w+:)worksheet\b", xml[:500]):
            xml = xml.replace(b"<" + prefixed[1], b"<").replace(b"</" + prefixed[1], b"</")
        start, end = xml.find(b"<sheetData"), xml.rfind(b"</sheetData>")
        frame = parsed(xml[:start] + xml[end + len(b"</sheetData>") :] if end > 0 else xml)
        self._refuse_if_vast(sheet.name, xml)
        sheet.holds = xlsx_parts.of_sheet(self._package, part, frame, lambda: self._styles)
        if b' hidden="' in xml and (hidden := [(int(row) - 1, 0) for row in _HIDDEN_ROW.findall(xml)]):
            sheet.holds["set of hidden rows"].append(ranges(hidden).replace("A", ""))
        if re.search(rb"<f[ >]", xml):
            _add_formulas(sheet, xml)
        if with_looks:
            looks = self._looks
            styled = ((_place(column, row), int(style)) for column, row, style in _STYLED.findall(xml))
            sheet.looks = {place: looks[style] for place, style in styled if style < len(looks) and looks[style]}

    def holdings(self) -> Holdings:
        return xlsx_parts.of_workbook(self._package, self._tree)

    @cached_property
    def _styles(self) -> Element:
        parts = self._package.linked(_WORKBOOK, "styles")
        return self._package.tree(parts[0]) if parts else Element("styleSheet")

    @cached_property
    def _looks(self) -> list[tuple[str, ...]]:
        return xlsx_parts.looks(self._styles)

    def _refuse_if_vast(self, name: str, xml: bytes) -> None:
        """Values are read into a full grid, so one stray cell far away could take all the memory."""
        last_row = _ROW.match(xml, max(0, xml.rfind(b"<row ")))
        columns = 16_384 if re.search(rb' r="[A-Z]{3}', xml) else 702 if re.search(rb' r="[A-Z]{2}', xml) else 26
        if last_row and int(last_row[1]) * columns <= _MAX_CELLS:
            return
        bottom = right = 0
        for found in _FILLED.finditer(xml):
            bottom, right = max(bottom, int(found[2])), max(right, _column(found[1]) + 1)
        if bottom * right > _MAX_CELLS:
            raise self._source.refusal(
                f'has a sheet, "{name}", that reaches {address((bottom - 1, right - 1))}: over {_MAX_CELLS:,} cells.'
                " Delete any stray cells, or stream it with openpyxl's read_only mode."
            )


def _without_middle(xml: bytes, kept: int) -> tuple[bytes, range]:
    """The first rows and the last, and which rows lay between."""
    tail = max(xml.rfind(b"</v>"), xml.rfind(b"</is>"), 0)
    end = xml.find(b"</row>", tail) + len(b"</row>")  # any rows after it have only formats
    for _ in range(_LAST_ROWS):
        tail = max(0, xml.rfind(b"<row ", 0, tail))
    first, last = _ROW.search(xml, kept), _ROW.match(xml, tail)
    if not first or not last or first.start() >= tail:
        return xml, range(0)
    skipped = range(int(first[1]) - 1, int(last[1]) - 1)
    return xml[: first.start()] + xml[tail:end] + xml[xml.rfind(b"</sheetData>") :], skipped


def _add_formulas(sheet: Sheet, xml: bytes) -> None:
    shared: dict[bytes, Place] = {}  # a filled range spells its formula out only in its first cell
    for column, row, cell, attributes, text, value in _FORMULA.findall(xml):
        place, group = _place(column, row), attributes and re.search(rb'\bsi="(\d+)"', attributes)
        formula = "=" + unescape(text.decode())
        if group and text:
            shared[group[1]] = place
        elif group and (origin := shared.get(group[1])):
            formula = shifted(sheet.formulas[origin], place[0] - origin[0], place[1] - origin[1])
        sheet.formulas[place] = formula
        if not value and b't="str"' not in cell:
            sheet.uncomputed.add(place)


def _place(column: bytes, row: bytes) -> Place:
    return int(row) - 1, _column(column)


@cache
def _column(name: bytes) -> int:
    return column_of(name.decode())
