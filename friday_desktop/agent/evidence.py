"""What the prompts say of the work so far."""

from collections.abc import Sequence
from typing import Any

from friday_desktop.agent.progress import Progress
from friday_desktop.cards import Change, grouped, headline
from friday_desktop.language import in_english
from friday_desktop.text import clip, short_path, size

_LISTED_PER_KIND = 40
_DIFFS_CHARS, _LEAST_DIFF_CHARS = 6000, 600


def evidence(progress: Progress, changes: Sequence[Change], applied: Sequence[Change]) -> dict[str, Any]:
    reports = list(progress.steps.values())
    with in_english():
        effects = {"changes": _listed(changes), "applied": headline(applied), "has_acted": bool(progress.real_acts)}
    return {"reports": reports, "focus": "", **effects}


def _listed(changes: Sequence[Change]) -> str:
    """A few changes of each group, so that none goes unmentioned."""
    lines = [headline(changes)]
    room = max(_LEAST_DIFF_CHARS, _DIFFS_CHARS // max(1, sum(bool(change.diff) for change in changes)))
    for kind, groups in grouped(changes).items():
        shown = max(1, _LISTED_PER_KIND // len(groups))
        for group in groups[:_LISTED_PER_KIND]:
            lines += (_line(change, room) for change in group.changes[:shown])
            if more := len(group.changes[shown:]):
                lines.append(f"{kind} {more} more in {short_path(group.folder)}")
        if more := len(groups[_LISTED_PER_KIND:]):
            lines.append(f"{kind} more in {more} other folders")
    return "\n".join(lines)


def _line(change: Change, room: int) -> str:
    if change.kind == "setting":
        return f"set {change.path}: {change.note}"
    source = f"{short_path(change.source)} -> " if change.source else ""
    details = "/" if change.is_folder else f" ({', '.join(filter(None, (size(change.size), change.note)))})"
    diff = f"\n{clip(change.diff, room)}" if change.diff else ""
    return f"{change.kind} {source}{short_path(change.path)}{details}{diff}"
