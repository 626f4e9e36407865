"""Puts a tool's own result into words. A small model retells nothing, so it can't claim what didn't happen."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from friday_desktop.agent.critic import Critic
from friday_desktop.agent.progress import Progress
from friday_desktop.agent.replies import Review
from friday_desktop.text import code_block, count, fence_for, printable, short_path, size

STRONGER = "If it can't be said more plainly, it needs a stronger model: choose one in Settings or with `friday setup`."
_LISTED, _SHOWN_CHARS, _PROGRAMS = 50, 20_000, 3
Facts = dict[str, Any]


class Reporter(Critic):
    """Stands in for the critic, with no model call. The card is the only review."""

    async def review(self, progress: Progress, seen: dict[str, Any]) -> Review:
        last = progress.steps[progress.plan.last_steps[0].id]
        answer = _WORDINGS[last.step.id](last.step.args, last.outcome.result)
        caveats = [printable(each.outcome.warnings) for each in progress.steps.values()]
        return Review(verdict="done", answer="\n\n".join(filter(None, (answer, *caveats, *progress.plan.assumptions))))


def shown(text: str) -> str:
    """A name or a path as Markdown that shows it just as it is."""
    ticks = fence_for(text := short_path(text), 1)
    return f"`{text}`" if ticks == "`" else f"{ticks} {text} {ticks}"


def _bullets(paths: Sequence[str]) -> str:
    more = [f"- and {len(paths) - _LISTED:,} more"] * (len(paths) > _LISTED)
    return "\n".join([*(f"- {shown(path)}" for path in paths[:_LISTED]), *more])


def _files(number: int, args: Facts) -> str:
    pattern = f" matching {shown(args['pattern'])}" if args["pattern"] != "*" else ""
    text = f" containing {shown(args['containing'])}" if args.get("containing") else ""
    return count(number, "file") + pattern + text


def _listing(args: Facts, entries: list[Any]) -> str:
    if "pattern" in args:
        heading, names = f"Found {_files(len(entries), args)} in {shown(args['folder'])}", entries
    else:
        folders = [f"{entry['name']}/" for entry in entries if entry["kind"] == "folder"]
        files = [entry["name"] for entry in entries if entry["kind"] != "folder"]
        heading = f"{shown(args['folder'])} has {count(len(files), 'file')} and {count(len(folders), 'folder')}"
        names = sorted(folders + files, key=lambda name: (name.startswith("."), not name.endswith("/")))
    return f"{heading}:\n\n{_bullets(names)}" if names else f"{heading}."


def _count(args: Facts, facts: Facts) -> str:
    if args["path"] in facts["largest"]:
        return _size(args, facts)
    total, deeper = facts["files"], facts["of_which_in_subfolders"]
    split = f": {total - deeper:,} directly in it, and {deeper:,} in its subfolders" if deeper else ""
    return f"{shown(args['path'])} has {_files(total, args)}{split}."


def _size(args: Facts, facts: Facts) -> str:
    if args["path"] in facts["largest"]:
        return f"{shown(args['path'])} is {size(facts['bytes'])}."
    largest = "".join(f"\n- {shown(path)}, {size(amount)}" for path, amount in facts["largest"].items())
    heading = f"{shown(args['path'])} has {_files(facts['files'], args)}, {size(facts['bytes'])} in all."
    return f"{heading} The largest:\n{largest}" if largest else heading


def _text(args: Facts, text: str) -> str:
    if not text.strip():
        return f"{shown(args['path'])} has no text."
    block = code_block(text.rstrip("\n"), _SHOWN_CHARS)
    return f"{shown(args['path'])} says:\n\n{block}"


def _done(args: Facts, result: str) -> str:
    """From the tools' "Moved 2 to …", "Copied 2 to …" and "Deleted 2", or the new path of a renamed file."""
    if "path" in args:
        return f"{shown(args['path'])} is now {shown(result)}."
    verb, number = result.split()[:2]
    target = (
        f" to {shown(os.path.normpath(os.path.join(args['folder'], args.get('new_name', ''))))}"
        if "folder" in args
        else ""
    )
    sources = ", ".join(map(shown, args["paths"]))
    if int(number) != len(args["paths"]) or "*" in sources:
        sources = f"{count(int(number), 'file')} matching {sources}"
    return f"{verb} {sources}{target}."


def _disks(_: Facts, disks: Facts) -> str:
    lines = (f"- {shown(place)}: {disk['free_gb']} GB free of {disk['total_gb']} GB" for place, disk in disks.items())
    return "\n".join(lines) or "No disk was found."


def _processes(_: Facts, facts: Facts) -> str:
    def top(ranking: str, field: str, unit: str) -> str:
        return ", ".join(f"{shown(each['name'] or '?')} {each[field]}{unit}" for each in facts[ranking][:_PROGRAMS])

    return (
        f"- Memory: {facts['memory_available_gb']} GB available of {facts['memory_gb']} GB. "
        f"Using most: {top('most_memory', 'memory_mb', ' MB')}\n"
        f"- CPU: {facts['cpu_percent']}% busy. Using most: {top('most_cpu', 'cpu_percent', '%')}"
    )


def _battery(_: Facts, facts: Facts) -> str:
    if "percent" not in facts:
        return "No battery was found."
    return f"The battery is at {facts['percent']}%{', and plugged in' if facts['is_plugged_in'] else ''}."


def _network(_: Facts, facts: Facts) -> str:
    lines = [
        f"- {shown(name)}: {', '.join(interface['addresses'])}"
        for name, interface in facts["interfaces"].items()
        if interface["is_up"] and interface["addresses"]
    ]
    return "\n".join([f"This computer is {shown(facts['host_name'])}.\n", *lines])


_WORDINGS: dict[str, Callable[[Facts, Any], str]] = {
    **dict.fromkeys(("list", "find", "search"), _listing),
    **dict.fromkeys(("copy", "move", "rename", "delete"), _done),
    "count": _count,
    "size": _size,
    "read": _text,
    "write": lambda _, path: f"Wrote {shown(path)}.",
    "append": lambda _, path: f"Added the text to {shown(path)}.",
    "mkdir": lambda _, path: f"The folder {shown(path)} is ready.",
    "disk": _disks,
    "memory": _processes,
    "battery": _battery,
    "network": _network,
}
