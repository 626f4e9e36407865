"""How two versions of a workbook differ."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from friday_desktop.text import count, some
from friday_desktop.tools.documents.difference import LINE_CHARS, Difference
from friday_desktop.tools.documents.sheets import (
    Cell,
    Error,
    Place,
    Sheet,
    address,
    letters,
    ranges,
    shortened,
    shown,
    trimmed,
)
from friday_desktop.tools.documents.workbook import Workbook

_FIRST_ROWS, _LAST_ROWS, _FORMATS, _ALIGNED_ROWS, _CELL_CHARS = 8, 3, 8, 5000, 100
Pair = tuple[int | None, int | None]  # a row or a column before and after; None if it was added or removed


def compare_workbooks(old: Workbook, new: Workbook, difference: Difference) -> None:
    before, names = {sheet.name: sheet for sheet in old.sheets}, [sheet.name for sheet in new.sheets]
    lines = difference.holdings(old.holds, new.holds)
    if list(before) != names:
        lines[:0] = [f"-sheets: {', '.join(before)}", f"+sheets: {', '.join(names)}"]
    difference.add("workbook", lines)
    gone = [sheet for sheet in old.sheets if sheet.name not in names]
    errors = 0
    for sheet in new.sheets:
        was = before.get(sheet.name) or next((each for each in gone if each.rows[:1] == sheet.rows[:1]), None)
        gone = [each for each in gone if each is not was]
        heading = "new sheet" if not was else "sheet" if was.name == sheet.name else f'sheet "{was.name}", renamed'
        was = was or Sheet(sheet.name, [])
        _compare_sheets(was, sheet, f'{heading} "{sheet.name}"', difference)
        if len(broken := _errors(sheet)) > (known := len(_errors(was))):
            errors += len(broken) - known
            codes = ", ".join(sorted({str(_cell(sheet, place)) for place in broken}))
            difference.lines[:0] = [f'@@ ERRORS in "{sheet.name}"', f"-now broken: {codes} at {ranges(broken)}"]
    for sheet in gone:
        difference.lose("sheet", 1, f': "{sheet.name}", with {count(len(sheet.filled) + len(sheet.unread), "row")}')
    if errors:
        difference.alarms.append(count(errors, "new error"))
    if any(sheet.unread for sheet in (*old.sheets, *new.sheets)):
        difference.alarms.append("compared in part")


def _compare_sheets(old: Sheet, new: Sheet, heading: str, difference: Difference) -> None:
    where = f' in "{new.name}"'
    lines = [f"+now {'hidden' if new.remarks else 'visible'}"] * (old.remarks != new.remarks)
    lines += difference.holdings(old.holds, new.holds, where)
    pairs, across = _aligned(old, new), _aligned_columns(old, new)
    changed = [(pair, columns) for pair in pairs if (columns := _changed_columns(old, new, pair, across))]
    if len(new.formulas) < len(old.formulas):  # or else they only moved
        _lose_formulas(old, new, changed, difference)
    if blank := [place for place in new.uncomputed - old.uncomputed if place in old.formulas]:
        difference.lose("computed value", len(blank), f"{where}, blank until recalculated: {ranges(blank)}")
    if (fewer := len(old.filled) + len(old.unread) - len(new.filled) - len(new.unread)) > 0:
        difference.lose("row", fewer, where)
    facts = [heading, *_columns_moved(across)]
    if places := [(k, now) for (_, k), columns in changed for _, now in columns if k is not None and now is not None]:
        facts.append(f"{count(len(places), 'cell')} set ({ranges(places)})")
    if changed and Counter(_keys(old)) == Counter(_keys(new)) and _keys(old) != _keys(new):
        facts.append("the same rows in another order")
    if unread := new.unread or old.unread:
        facts.append(f"rows {unread.start + 1} to {unread.stop} not compared")
    lines += _formats(old, new, pairs, across)
    for position, (pair, columns) in enumerate(changed):
        if position < _FIRST_ROWS or position >= len(changed) - _LAST_ROWS:
            lines += _row_lines(old, new, pair, columns)
        elif position == _FIRST_ROWS:
            lines.append(f" … {count(len(changed) - _FIRST_ROWS - _LAST_ROWS, 'more row')}")
    if lines or len(facts) > 1 or not heading.startswith(f'sheet "{new.name}"'):
        difference.lines += [f"@@ {', '.join(facts)}", *lines]


def _lose_formulas(old: Sheet, new: Sheet, changed: list[tuple[Pair, list[Pair]]], difference: Difference) -> None:
    """Those of a removed row are left to the count of rows."""
    flat: list[Place] = []
    deleted: list[Place] = []
    for (i, k), columns in changed:
        for was, now in columns:
            if i is None or k is None or was is None or (i, was) not in old.formulas:
                continue
            if now is None:
                deleted.append((i, was))
            elif (k, now) not in new.formulas:
                flat.append((k, now))
    for places, fate in ((flat, "now plain or empty"), (deleted, "gone with their column")):
        if places:
            difference.lose("formula", len(places), f' in "{new.name}", {fate}: {ranges(places)}')


def _keys(sheet: Sheet) -> list[tuple[Cell, ...]]:
    """Each row's typed-in values, which stay the same when it moves."""
    return [
        tuple(trimmed([None if (at, column) in sheet.formulas else cell for column, cell in enumerate(sheet.row(at))]))
        for at in sheet.filled
    ]


def _aligned(old: Sheet, new: Sheet) -> list[Pair]:
    """Rows by their numbers, or by content if some came or went, so that the rest don't all count as changed."""
    if len(old.filled) == len(new.filled) or old.unread or new.unread or len(old.filled) > _ALIGNED_ROWS:
        rows = sorted({*old.filled, *new.filled})
        return [(at, at) for at in rows if at not in old.unread and at not in new.unread]
    blocks = SequenceMatcher(None, _keys(old), _keys(new)).get_opcodes()
    return [pair for _, i, j, k, m in blocks for pair in zip_longest(old.filled[i:j], new.filled[k:m])]


def _aligned_columns(old: Sheet, new: Sheet) -> list[Pair]:
    """Likewise: by their letters, or by their headings or else their typed-in values if some came or went."""
    if old.width == new.width:
        return [(at, at) for at in range(new.width)]
    if old.header is not None and new.header is not None:
        headings = (old.row(old.header), new.row(new.header))
        before, after = ([cell or object() for cell in row] for row in headings)  # a blank one matches no other
    else:
        before, after = (list[Cell](zip_longest(*_keys(sheet), [None] * sheet.width)) for sheet in (old, new))
    blocks = SequenceMatcher(None, before, after).get_opcodes()
    return [pair for _, i, j, k, m in blocks for pair in zip_longest(range(i, j), range(k, m))]


def _columns_moved(across: list[Pair]) -> Iterator[str]:
    if any(was != now for was, now in across if was is not None and now is not None):
        deleted = [letters(was) for was, now in across if was is not None and now is None]
        inserted = [letters(now) for was, now in across if was is None and now is not None]
        for names, verb in ((deleted, "deleted"), (inserted, "inserted")):
            if names:
                yield f"{count(len(names), 'column')} {verb} ({some(names, 6)})"


def _changed_columns(old: Sheet, new: Sheet, pair: Pair, across: list[Pair]) -> list[Pair]:
    i, k = (-1 if at is None else at for at in pair)
    old_row, new_row, columns = old.row(i) if i >= 0 else [], new.row(k) if k >= 0 else [], []
    for j, m in across:
        was, before = (old_row[j], old.formulas.get((i, j))) if old_row and j is not None else (None, None)
        now, after = (new_row[m], new.formulas.get((k, m))) if new_row and m is not None else (None, None)
        if before and after and (i != k or j != m or before == after):  # moved formulas are rewritten to suit
            is_unknown = (k, m) in new.uncomputed or (i, j) in old.uncomputed
            is_same = j == m if is_unknown else _is_same(was, now)
        else:
            is_same = before == after and _is_same(was, now)
        if not is_same:
            columns.append((j, m))
    return columns


def _is_same(was: Cell, now: Cell) -> bool:
    if isinstance(was, float) and isinstance(now, float):
        return math.isclose(was, now, rel_tol=1e-14)
    return was == now and isinstance(was, bool) == isinstance(now, bool)


def _row_lines(old: Sheet, new: Sheet, pair: Pair, columns: list[Pair]) -> Iterator[str]:
    for side, (sign, sheet, row) in enumerate((("-", old, pair[0]), ("+", new, pair[1]))):
        places = [(row, column) for each in columns if row is not None and (column := each[side]) is not None]
        if cells := list(filter(None, (_described(sheet, place) for place in places))):
            yield sign + shortened(" | ".join(cells), LINE_CHARS)


def _described(sheet: Sheet, place: Place) -> str:
    cell = _cell(sheet, place)
    is_lookalike = isinstance(cell, str) and cell[:1] in "=#-0123456789"  # text, though it reads as something else
    text = shortened(f'"{cell}"'.replace("\n", "\\n") if is_lookalike else shown(cell), _CELL_CHARS)
    if formula := sheet.formulas.get(place):
        text = f"{shortened(formula, _CELL_CHARS)} → {'no value saved' if place in sheet.uncomputed else text}"
    return text and f"{address(place)}: {text}"


def _formats(old: Sheet, new: Sheet, pairs: list[Pair], across: list[Pair]) -> list[str]:
    origins, sources = ({now: was for was, now in each if now is not None} for each in (pairs, across))
    targets = {was: now for was, now in across if now is not None}
    gone = {was for was, now in across if now is None}
    formerly = (
        (row, targets.get(column, column)) for row, column in old.looks if row in origins and column not in gone
    )
    changes: defaultdict[tuple[str, str], list[Place]] = defaultdict(list)
    for row, column in sorted({*new.looks, *formerly}):
        origin = origins.get(row, row if len(old.filled) == len(new.filled) else None)
        source = sources.get(column, column)
        was = () if origin is None or source is None else old.looks.get((origin, source), ())
        if was != (now := new.looks.get((row, column), ())) and row not in old.unread and row not in new.unread:
            for sign, these, others in (("-", was, now), ("+", now, was)):
                if facts := ", ".join(fact for fact in these if fact not in others):
                    changes[sign, facts].append((row, column))
    lines = [f"{sign}{ranges(places)} {{{facts}}}" for (sign, facts), places in list(changes.items())[:_FORMATS]]
    return lines + [f" … {count(len(changes) - _FORMATS, 'more format')}"] * (len(changes) > _FORMATS)


def _cell(sheet: Sheet, place: Place) -> Cell:
    return sheet.row(place[0])[place[1]] if place[1] < sheet.width else None


def _errors(sheet: Sheet) -> list[Place]:
    return [(at, column) for at, row in enumerate(sheet.rows) for column, cell in enumerate(row) if type(cell) is Error]
