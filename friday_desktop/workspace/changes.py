"""Describes edits to the user and the critic."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from friday_desktop.cards import Change
from friday_desktop.language import tr
from friday_desktop.text import printable, short_path, size
from friday_desktop.workspace.diffs import text_diff
from friday_desktop.workspace.edit import Edit
from friday_desktop.workspace.layer import Staged
from friday_desktop.workspace.nodes import Node, is_folder

_DIFF_FILE_BYTES, _DIFF_SECONDS = 5_000_000, 1.0
_OPENED_FILES, _OPENING_BYTES, _OPENING_LINES = 6, 2000, 30


class Versions(NamedTuple):
    """A file, and where its bytes are before and after. `before` is empty for a new one."""

    path: str
    before: str
    after: str


Comparer = Callable[[Sequence[Versions]], Mapping[str, tuple[str, str]]]  # a note and a diff for the files it knows


def describe(edits: Sequence[Edit], compare: Comparer) -> list[Change]:
    changes = _changes(edits)
    contents = {
        edit.path: edit.after.content
        for edit in edits
        if edit.after and edit.after.node.kind == "file" and not edit.stays
    }
    files = [
        Versions(change.path, change.path if change.kind == "change" else "", contents[change.path])
        for change in changes
        if change.kind in ("create", "change") and change.path in contents
    ]
    created = islice((each for each in files if not each.before), _OPENED_FILES)
    found = {each.path: ("", _opening(each.after)) for each in created} | dict(compare(files))
    return [_with(change, *found[change.path]) if change.path in found else change for change in changes]


def _with(change: Change, note: str, diff: str) -> Change:
    if change.kind not in ("create", "change"):  # what was at the same path before
        return change
    return replace(change, note="; ".join(filter(None, (printable(note), change.note))), diff=printable(diff))


def _opening(path: str) -> str:
    """The start of a new text file."""
    try:
        with open(path, "rb") as file:
            start = file.read(_OPENING_BYTES)
    except OSError:
        return ""
    if not start or b"\0" in start:
        return ""
    lines = start.decode("utf-8", "backslashreplace").splitlines()
    is_cut = len(start) == _OPENING_BYTES or len(lines) > _OPENING_LINES
    shown = [f"+{line}" for line in lines[:_OPENING_LINES]]
    return "\n".join([f"@@ -0,0 +1,{len(shown)} @@", *shown, *[" … the rest is not shown"] * is_cut])


def _changes(edits: Sequence[Edit]) -> list[Change]:
    befores = {edit.path: edit.before for edit in edits}
    sources = {edit.path: edit.source for edit in edits if edit.source}
    moved = set(sources.values())
    deadline = time.monotonic() + _DIFF_SECONDS
    changes = []
    for edit in edits:
        path, after, source = edit.path, edit.after, sources.get(edit.path, "")
        before = None if path in moved else edit.before
        if before and after and not source and before.kind == after.node.kind:
            if change := _changed(edit, before, after, with_diff=time.monotonic() < deadline):
                changes.append(change)
            continue
        if before:
            note = tr("replaced by {source}", source=short_path(source)) if source else ""
            changes.append(Change("delete", path, before.kind == "folder", before.size, note=note))
        if after and (was := befores.get(source)):
            modes = _modes(was, after.node)
            changes.append(Change("move", path, is_folder(was), was.size, source, modes, sets_mode=bool(modes)))
        elif after:
            changes.append(
                Change("create", path, after.node.kind == "folder", after.node.size, note=_oddity(after.node))
            )
    return changes


def _changed(edit: Edit, before: Node, after: Staged, *, with_diff: bool) -> Change | None:
    modes, node = _modes(before, after.node), after.node
    if edit.stays and modes:
        return Change("permissions", edit.path, node.kind == "folder", node.size, note=modes, sets_mode=True)
    if edit.stays:
        return None if node.kind == "folder" else Change("change", edit.path, size=node.size, note=tr("only its date"))
    if node.kind != "file":
        return Change("change", edit.path, note=_oddity(node))
    comparable = with_diff and max(before.size, node.size) <= _DIFF_FILE_BYTES
    diff = text_diff(edit.path, after.content) if comparable else ""
    notes = ["" if diff else f"{size(before.size)} → {size(node.size)}", modes, _links(edit.path, after)]
    return Change(
        "change", edit.path, size=node.size, note=", ".join(filter(None, notes)), diff=diff, sets_mode=bool(modes)
    )


def _links(path: str, after: Staged) -> str:
    with suppress(OSError):
        if others := os.lstat(path).st_nlink - 1:
            return (
                tr("1 other hard link to it won't change")
                if others == 1
                else tr("{n:,} other hard links to it won't change", n=others)
            )
    return tr("becomes a hard link") if after.is_linked else ""


def _modes(before: Node, after: Node) -> str:
    return f"{before.mode:o} → {after.mode:o}" if before.mode != after.mode else ""


def _oddity(node: Node) -> str:
    """What sets a new entry apart from an ordinary file or folder."""
    if node.kind == "link":
        return tr("link to {target}", target=short_path(node.target))
    if node.kind == "special":
        return tr("named pipe")
    return tr("executable") if node.kind == "file" and node.mode & 0o111 else ""
