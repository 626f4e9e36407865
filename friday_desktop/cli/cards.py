"""Cards in the terminal."""

import asyncio
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from friday_desktop.cards import (
    VERBS,
    Card,
    Change,
    ChangesCard,
    Decision,
    PlanCard,
    QuestionCard,
    RunCard,
    grouped,
    tally,
)
from friday_desktop.text import printable, short_path, size

Line = tuple[str, str]  # its text, and its ANSI style
_BOLD, _DIM, _RED, _GREEN, _YELLOW = "1", "2", "31", "32", "33"
_DIFF_STYLES = {"+": _GREEN, "-": _RED, "@": _DIM}
_LISTED, _DIFF_LINES = 30, 40


def show_card(card: Card) -> None:
    lines = [("", ""), (card.title, _BOLD)]
    match card:
        case ChangesCard():
            lines.append(("Nothing has changed yet. If you apply this, you can undo it afterwards.", ""))
            lines += change_lines(card.changes, _LISTED)
        case RunCard():
            lines.append((card.warning, _YELLOW))
            for listing in card.listings:
                lines += [("", ""), (f"{listing.title} ({listing.language})", _BOLD)]
                lines += [(f"  │ {line}", "") for line in listing.code.split("\n")]
                if listing.arguments:
                    lines += [(f"  {line}", "") for line in f"with {listing.arguments}".split("\n")]
        case PlanCard():
            lines += [(f"Assuming: {assumption}", "") for assumption in card.plan.assumptions]
            for step in card.plan.steps:
                lines += [("", ""), (step.title, _BOLD), *((f"  │ {line}", "") for line in step.action.splitlines())]
                lines += [(f"  with {json.dumps(step.args, ensure_ascii=False)}", "")] * bool(step.args)
        case QuestionCard():
            lines.append((card.detail, ""))
    _print(lines)


def change_lines(changes: Sequence[Change], limit: int | None) -> Iterator[Line]:
    """Each kind of change, by folder. With a limit, about that many of each kind are listed."""
    for kind, groups in grouped(changes).items():
        of_kind = [change for group in groups for change in group.changes]
        yield f"{VERBS[kind]} {_amount(of_kind)}", _RED if kind == "delete" else _BOLD
        share = limit and max(1, limit // len(groups))
        for group in groups[:limit]:
            for change in group.changes[:share]:
                yield from _change(change, limit and _DIFF_LINES)
            if share and (rest := group.changes[share:]):
                source = f"from {short_path(group.source_folder)} to" if group.source_folder else "in"
                yield f"    … and {_amount(rest)} more {source} {short_path(group.folder)}", _DIM
        if limit and (rest := [change for group in groups[limit:] for change in group.changes]):
            yield f"  … and {_amount(rest)} in {len(groups) - limit:,} more folders", _DIM


def _amount(changes: Sequence[Change]) -> str:
    total = sum(change.size for change in changes)
    return tally(changes) + (f" ({size(total)})" if total else "")


def _change(change: Change, diff_limit: int | None) -> Iterator[Line]:
    source = f"{short_path(change.source)} → " if change.source else ""
    details = ", ".join(
        filter(None, ("" if change.is_folder or change.kind == "setting" else size(change.size), change.note))
    )
    yield f"  {source}{short_path(change.path)}{os.sep * change.is_folder}{f'  ({details})' if details else ''}", ""
    is_shown = change.diff and not (diff_limit and change.kind == "create")  # new content is only in the full list
    diff = change.diff.split("\n") if is_shown else []
    yield from ((f"    {line}", _DIFF_STYLES.get(line[:1], "")) for line in islice(diff, diff_limit))
    if diff_limit and len(diff) > diff_limit:
        yield f"    … {len(diff) - diff_limit} more lines", _DIM


async def read_decision(card: Card) -> Decision:
    choices = {"y": "allow once", "n": "reject", "c": "ask for changes"}
    if isinstance(card, QuestionCard):
        choices = {"y": card.yes.lower(), "n": card.no.lower()}
    elif isinstance(card, ChangesCard):
        choices |= {"y": "apply", "l": "list everything"}
    elif isinstance(card, PlanCard):
        choices["y"] = "run it"
    if isinstance(card, ChangesCard | RunCard) and card.rule:
        choices["a"] = card.rule[0].lower() + card.rule[1:]
    _drop_typed_ahead()
    while True:
        typed = await _read_line("  ".join(f"[{key}] {label}" for key, label in choices.items()) + "\n> ")
        key = {"yes": "y", "no": "n", "": "n"}.get(typed.lower(), typed.lower())
        match key if key in choices else "":
            case "y" | "a":
                return Decision("approve" if key == "y" else "always")
            case "n":
                return Decision("reject")
            case "c" if feedback := await _read_line("What should be different?\n> "):
                return Decision("revise", feedback)
            case "l" if isinstance(card, ChangesCard):
                _print(change_lines(card.changes, None))


def _drop_typed_ahead() -> None:
    """Keys pressed before a card appeared don't answer it."""
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


async def _read_line(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    if sys.platform == "win32":
        return (await asyncio.to_thread(sys.stdin.readline)).strip()
    loop, typed = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(sys.stdin, typed.set)
    try:
        await typed.wait()
    except asyncio.CancelledError:
        print(file=sys.stderr)
        raise
    finally:
        loop.remove_reader(sys.stdin)
    return os.read(sys.stdin.fileno(), 65536).decode(errors="replace").strip()


def _print(lines: Iterable[Line]) -> None:
    has_colour = sys.stderr.isatty() and not os.environ.get("NO_COLOR")
    styled = (
        f"\x1b[{style}m{printable(text)}\x1b[0m" if style and has_colour else printable(text) for text, style in lines
    )
    print("\n".join(styled), file=sys.stderr, flush=True)
