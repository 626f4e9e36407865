"""How two versions of a document differ."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from friday_desktop.text import shared_start
from friday_desktop.tools.documents.difference import LINE_CHARS, Difference
from friday_desktop.tools.documents.reading import TABLE_KINDS, document_of
from friday_desktop.tools.documents.source import Document, Unreadable, opened

if TYPE_CHECKING:
    from friday_desktop.tools.documents.workbook import Workbook

_SAMPLE_BYTES, _READ_LINES, _SHOWN_LINES, _LINES_PER_HUNK = 8_000_000, 20_000, 120, 20
_PLACE = re.compile(r"\[((?:page|slide) \d+)]")
_LOOKS = re.compile(r" \{[^{}]*}")


def compare(name: str, before: str, after: str) -> tuple[str, str]:
    """A note on what is lost or broken, and a diff."""
    try:
        old_kind, old = _load(name, before)
    except Unreadable as error:
        return "not compared", f"@@ Before the change, {error}"
    try:
        new_kind, new = _load(name, after)
    except Unreadable as error:
        return "unreadable afterwards", f"@@ After the change, {error}"
    difference = Difference()
    if old_kind != new_kind:
        difference.lose("file format", 1, f": it was {old_kind} and is now {new_kind}, under the same name")
    if isinstance(old, Document) and isinstance(new, Document):
        about = [f"-{old.about}", f"+{new.about}"] * (old.about != new.about)
        difference.add("document", about + difference.holdings(old.holds, new.holds))
        lines = list(islice(_hunks(list(old.lines), list(new.lines)), _SHOWN_LINES + 1))
        difference.lines += lines[:_SHOWN_LINES] + ["@@ later differences are not shown"] * (len(lines) > _SHOWN_LINES)
    elif not isinstance(old, Document) and not isinstance(new, Document):
        from friday_desktop.tools.documents.changed_cells import compare_workbooks

        compare_workbooks(old, new, difference)
        if new_kind != "xlsx":
            difference.alarms.append("only values were compared")
    return difference.written()


def _load(name: str, path: str) -> "tuple[str, Document | Workbook]":
    with opened(path, name) as source:
        if source.kind in TABLE_KINDS:
            from friday_desktop.tools.documents.workbook import read_workbook

            return source.kind, read_workbook(source, sample_bytes=_SAMPLE_BYTES, with_looks=True)
        document = document_of(source, with_looks=True)
        document.lines = list(islice(document.lines, _READ_LINES))
        return source.kind, document


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    for tag, i, j, k, m in _differences(old, new):
        yield f"@@ {_place(old, i, j) if tag == 'delete' else _place(new, k, m)}"
        # A long paragraph is shown from near its first difference.
        alike = shared_start(old[i], new[k]) if tag == "replace" else 0
        start = alike - 60 if alike > LINE_CHARS // 2 else 0
        for sign, lines in (("-", old[i:j]), ("+", new[k:m])):
            for at, line in enumerate(lines[:_LINES_PER_HUNK]):
                yield sign + _excerpt(line, 0 if at else start)
            if more := len(lines[_LINES_PER_HUNK:]):
                yield f"{sign}… {more:,} more lines"
    if _READ_LINES in (len(old), len(new)):
        yield f"@@ only the first {_READ_LINES:,} lines were compared"


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    """As difflib's opcodes. Pages and slides are paired by their text first, so that no change runs across two."""
    (before, old_texts), (after, new_texts) = _pages(old), _pages(new)
    # One insertion would change their numbers throughout.
    was, now = ([_PLACE.sub("[]", line, 1) for line in lines] for lines in (old, new))
    for _, a, b, c, d in SequenceMatcher(None, old_texts, new_texts).get_opcodes():
        for (top, end), (start, stop) in zip(pairwise(before[a : b + 1]), pairwise(after[c : d + 1]), strict=False):
            for tag, i, j, k, m in SequenceMatcher(None, was[top:end], now[start:stop]).get_opcodes():
                if tag != "equal":
                    yield tag, top + i, top + j, start + k, start + m
        if b - a > d - c:
            yield "delete", before[a + d - c], before[b], after[d], after[d]
        elif b - a < d - c:
            yield "insert", before[b], before[b], after[c + b - a], after[d]


def _pages(lines: list[str]) -> tuple[list[int], list[str]]:
    """The edges of the pages or slides, and their text without formats. A document that has none is one."""
    edges = [0, *(at for at, line in enumerate(lines) if at and _PLACE.match(line)), len(lines)]
    return edges, [_LOOKS.sub("", "\n".join(lines[start + 1 : end])) for start, end in pairwise(edges)]


def _place(lines: list[str], start: int, end: int) -> str:
    first, last = (_page_of(lines, at) for at in (start, end - 1))
    if first:
        return first if first == last else f"{first} to {last}"
    return f"after “{lines[start - 1][:50]}”".replace("\n", " ") if start else "at the start"


def _page_of(lines: list[str], at: int) -> str:
    return next((mark[1] for earlier in range(at, -1, -1) if (mark := _PLACE.match(lines[earlier]))), "")


def _excerpt(line: str, start: int) -> str:
    """The end is kept, since that is where a paragraph's formats stand."""
    text = "…" * bool(start) + line[start:].replace("\n", " ↵ ")
    return text if len(text) <= LINE_CHARS else f"{text[: LINE_CHARS - 80]} … {text[-80:]}"
