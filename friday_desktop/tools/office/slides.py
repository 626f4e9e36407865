"""Shares blocks out among slides, so that nothing runs off one. Lengths are in points."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from friday_desktop.text import columns
from friday_desktop.tools.office.blocks import Block, Picture, Rule, Span, Table, Text, plain

T = TypeVar("T")
WIDTH, HEIGHT, GAP, INDENT, SIDE_WIDTH = 840, 372, 20, 32, 350  # of the area below the title
TABLE_SIZE = 16
_SIZES = (24, 22, 20, 18)
_LETTER_WIDTH, _LINE_HEIGHT = 0.52, 1.25  # in font sizes, and enough for the fonts that stand in for Calibri
_TEXT_ABOVE_TABLE = 120


@dataclass(slots=True)
class Slide:
    title: Sequence[Span]
    texts: list[Text] = field(default_factory=list)
    figure: Picture | Table | None = None  # a picture goes beside the text, and a table below it
    is_cover: bool = False
    notes: str = ""

    @property
    def text_width(self) -> int:
        return SIDE_WIDTH if isinstance(self.figure, Picture) else WIDTH

    @property
    def text_size(self) -> int:
        room = 0 if isinstance(self.figure, Table) else HEIGHT
        return next((size for size in _SIZES if _height(self.texts, size, self.text_width) <= room), _SIZES[-1])

    @property
    def table_top(self) -> float:
        return _height(self.texts, _SIZES[-1], WIDTH) + GAP if self.texts else 0


def slides_of(blocks: Sequence[Block]) -> Iterator[Slide]:
    """A heading of the first two levels in use, or a rule, starts a slide."""
    top = min((block.level for block in blocks if isinstance(block, Text) and block.kind == "heading"), default=1)
    sections: list[tuple[Sequence[Span], list[Block]]] = [((), [])]
    for block in blocks:
        if isinstance(block, Rule):
            sections.append(((), []))
        elif isinstance(block, Text) and block.kind == "heading" and block.level <= max(2, top):
            sections.append((block.spans, []))
        else:
            sections[-1][1].append(block)
    for number, (title, content) in enumerate(section for section in sections if any(section)):
        notes = [each for each in content if isinstance(each, Text) and each.kind == "comment"]
        texts = [each for each in content if isinstance(each, Text) and each.kind != "comment"]
        figures = [each for each in content if isinstance(each, Picture | Table)]
        is_brief = all(text.kind != "item" for text in texts) and _height(texts, _SIZES[0], WIDTH) < 130
        if title and not figures and (not texts or (number == 0 and is_brief)):
            slides = [Slide(title, texts, is_cover=True)]
        else:
            slides = list(_spread(title, texts, figures))
        slides[0].notes = "\n".join(plain(note.spans) for note in notes)
        yield from slides


def row_height(row: Sequence[Sequence[Span]], shares: Sequence[float]) -> float:
    lines = (_lines(plain(cell), TABLE_SIZE, WIDTH * share - 15) for cell, share in zip(row, shares, strict=True))
    return max(lines) * TABLE_SIZE * _LINE_HEIGHT + 14


def title_size(title: Sequence[Span], largest: int) -> int:
    return next((size for size in range(largest, 18, -4) if _lines(plain(title), size * 1.05, WIDTH) <= 2), 18)


def _spread(title: Sequence[Span], texts: list[Text], figures: list[Picture | Table]) -> Iterator[Slide]:
    width, room = (WIDTH, _TEXT_ABOVE_TABLE) if figures and isinstance(figures[0], Table) else (SIDE_WIDTH, HEIGHT)
    if not figures or _height(texts, _SIZES[-1], width) > room:
        pieces = [piece for text in texts for piece in _pieces(text)]
        yield from (Slide(title, page) for page in _pages(pieces, lambda text: _height([text], _SIZES[-1], WIDTH)))
        texts = []
    for figure in figures:
        slide, texts = Slide(title, texts, figure), []
        yield from _table_slides(slide, figure) if isinstance(figure, Table) else [slide]


def _table_slides(first: Slide, table: Table) -> Iterator[Slide]:
    (header, *rows), shares = table.rows, table.shares()
    taken = first.table_top + row_height(header, shares)
    for number, page in enumerate(_pages(rows, lambda row: row_height(row, shares), HEIGHT - taken)):
        yield Slide(first.title, [] if number else first.texts, replace(table, rows=[header, *page]))


def _pages(items: Sequence[T], height: Callable[[T], float], room: float = HEIGHT) -> list[list[T]]:
    """As few pages as hold the items, about equally full."""
    total = sum(map(height, items))
    enough = total / max(1, math.ceil(total / room))
    pages: list[list[T]] = [[]]
    for item in items:
        used = sum(map(height, pages[-1]))
        if pages[-1] and (used >= enough or used + height(item) > room):
            pages.append([])
        pages[-1].append(item)
    return pages


def _pieces(text: Text) -> list[Text]:
    """A paragraph, cut in halves until each fits a slide."""
    if _height([text], _SIZES[-1], WIDTH) <= HEIGHT or len(words := plain(text.spans)) < 2:
        return [text]
    half = len(words) // 2
    cut = next((found + 1 for mark in "\n。 " if (found := words.rfind(mark, half // 2, half)) > 0), half)
    before, after = [], []
    for span in text.spans:
        before.append(replace(span, text=span.text[:cut]))
        after.append(replace(span, text=span.text[cut:]))
        cut = max(0, cut - len(span.text))
    rest = replace(text, spans=after, kind="body" if text.kind == "item" else text.kind)
    return _pieces(replace(text, spans=before)) + _pieces(rest)


def _height(texts: Sequence[Text], size: int, width: int) -> float:
    lines = sum(_lines(plain(text.spans), size, width - INDENT * min(text.level, 5)) for text in texts)
    return size * (lines * _LINE_HEIGHT + len(texts) / 2)


def _lines(text: str, size: float, width: float) -> int:
    return sum(max(1, math.ceil(columns(line) * size * _LETTER_WIDTH / max(width, 1))) for line in text.split("\n"))
