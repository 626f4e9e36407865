"""A task's changes as an outline: kinds, then folders, then files, then the lines of a diff."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from friday_desktop.cards import Change, ChangeGroup, ChangeKind, grouped, headline
from friday_desktop.cards import tally as tally_of_files
from friday_desktop.gui.chat.findings import in_users_words
from friday_desktop.language import tr
from friday_desktop.text import printable, wrapped

FEW = 8  # so few changes are listed one by one, whatever their folders
_DIFF_WIDTH = 70  # columns; a longer line goes on in the next row


@dataclass(frozen=True, slots=True)
class Section:
    kind: ChangeKind
    tally: str
    size: int


@dataclass(frozen=True, slots=True, eq=False)
class Folder:
    group: ChangeGroup
    sample: str
    tally: str
    size: int


@dataclass(frozen=True, slots=True)
class DiffLine:
    number: str
    sign: str  # "+", "-", " ", or "@" for a gap or a remark
    text: str


Row = Section | Folder | Change | DiffLine


@dataclass(frozen=True, slots=True)
class Outline:
    headline: str
    count: int
    rows: list[Row]  # with everything folded


def outline(changes: Sequence[Change]) -> Outline:
    """Takes time in proportion to the changes, so call it in a thread."""
    rows: list[Row] = []
    for kind, groups in grouped(changes).items():
        of_kind = [change for group in groups for change in group.changes]
        rows.append(Section(kind, tally(of_kind), _size(of_kind)))
        loose: list[Change] = []
        for group in groups:
            if kind == "setting" or len(changes) <= FEW or len(group.changes) <= (1 if kind == "move" else 3):
                loose += group.changes
            else:
                rows.append(Folder(group, _sample(group.changes), tally(group.changes), _size(group.changes)))
        rows += loose
    return Outline(headline(changes), len(changes), rows)


def verb(kind: ChangeKind) -> str:
    return {
        "create": tr("Create"),
        "move": tr("Move"),
        "change": tr("Change"),
        "permissions": tr("Set permissions of"),
        "delete": tr("Delete"),
        "setting": tr("Set"),
    }[kind]


def tally(changes: Sequence[Change]) -> str:
    """Such as "3 files and 1 folder". The changes are of one kind."""
    if changes[0].kind == "setting":
        return tr("1 setting") if len(changes) == 1 else tr("{n} settings", n=len(changes))
    return tally_of_files(changes)


def diff_lines(diff: str) -> Iterator[DiffLine]:
    old = new = 1
    is_numbered = diff.startswith("@@ -")  # a document's diff names cells and pages instead
    for position, line in enumerate(printable(diff).removesuffix("\n").split("\n")):
        sign, text = line[:1], line[1:].expandtabs(4)
        if hunk := re.match(r"@@ -(\d+)\S* \+(\d+)", line):
            old, new = int(hunk[1]), int(hunk[2])
            if position:
                yield DiffLine("", "@", "⋯")
        elif sign in ("+", "-", " "):
            for later, piece in enumerate(wrapped(text, _DIFF_WIDTH)):
                number = "" if later or not is_numbered else str(old if sign == "-" else new)
                yield DiffLine(number, sign, piece)
            old, new = old + (sign != "+"), new + (sign != "-")
        else:
            yield DiffLine("", "@", tr("LOST") if line == "@@ LOST" else line.removeprefix("@@ "))


def _sample(changes: Sequence[Change]) -> str:
    """Names a change with a note if there is one, so that an executable doesn't go unseen in a folded group."""
    first = next((change for change in changes if change.note), changes[0])
    note = f" ({in_users_words(first.note)})" if first.note else ""
    return tr("{name} and {n:,} more", name=os.path.basename(first.path) + note, n=len(changes) - 1)


def _size(changes: Sequence[Change]) -> int:
    return sum(change.size for change in changes)
