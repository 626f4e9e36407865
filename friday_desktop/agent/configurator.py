"""Fills a task's working memory with what the model needs to know."""

import os
import platform
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

from friday_desktop.agent.previews import Preview, listing, previews
from friday_desktop.agent.request import Request
from friday_desktop.errors import FridayError
from friday_desktop.memory.conversations import Record
from friday_desktop.memory.facts import Fact
from friday_desktop.tools.library import Tool, ToolLibrary
from friday_desktop.workspace.naming import locate, named_paths
from friday_desktop.workspace.scope import Scope

_PREVIEWS, _SKILLS = 8, 2
_TOOLS, _SENTENCES, _SPLIT_CHARS = 12, 12, 4000
_TURNS_THAT_NAME = 10


@dataclass(slots=True)
class WorkingMemory:
    typed: str
    request: str  # with its attachments
    home: str
    folder: str
    now: str
    system: str
    history: Sequence[Record]
    previews: list[Preview]
    listing: str  # of the current folder, if there is nothing to preview
    tools: list[Tool]
    skills: dict[str, str]  # each one's instructions
    facts: Sequence[Fact]
    coaching: str = ""  # from Friday itself, for the planner
    is_lesson: bool = False
    wishes: list[str] = field(default_factory=list)  # changes that the user asked for on a card


def paths_of(request: Request) -> list[str]:
    folder = str(request.folder)
    attached = [locate(str(path), folder) for path in request.attachments]
    return list(dict.fromkeys([*attached, *named_paths(request.text, folder)]))


def earlier_paths(history: Sequence[Record]) -> list[str]:
    """What the user named lately stays in view. Only their own words count."""
    turns = [record.turn for record in history[-_TURNS_THAT_NAME:]]
    return [path for turn in turns for path in (*turn.attachments, *named_paths(turn.request, turn.folder))]


def remembered_paths(facts: Sequence[Fact], folder: str) -> list[str]:
    """What the user's own facts name is in view. It gets no preview, for the fact may not really fit the request."""
    return [path for fact in facts if fact.kind == "fact" for path in named_paths(fact.text, folder)]


def configure(
    request: Request, history: Sequence[Record], facts: Sequence[Fact], scope: Scope, library: ToolLibrary
) -> WorkingMemory:
    hidden, paths = scope.hidden(), [path for path in paths_of(request) if path in scope.named]
    seen = previews(paths[:_PREVIEWS], hidden)
    attached = "".join(f"\nAttached: {locate(str(path), scope.folder)}" for path in request.attachments)
    now = time.strftime("%A %Y-%m-%d %H:%M %Z")
    shell = "PowerShell" if os.name == "nt" else "bash"
    system = (
        f"{_system_name()}, {shell}, Python {platform.python_version()}. Now: {now}.\n"
        f"Home: {scope.home}. Current folder: {scope.folder}"
    )
    text, here = request.text + attached, "" if seen else listing(scope.folder, hidden)
    tools = _tools_for(request.text, library)
    skills = _instructions([tool for tool in tools if tool.is_skill][:_SKILLS], library)
    tools = [tool for tool in tools if tool.name not in skills]
    return WorkingMemory(
        request.text, text, scope.home, scope.folder, now, system, history, seen, here, tools, skills, facts
    )


def _tools_for(text: str, library: ToolLibrary) -> list[Tool]:
    """A request of several sentences may need a tool for each, which the whole of it would drown out."""
    sentences = [
        each
        for each in re.split(r"(?<=[.!?;])\s+|,? (?:and )?then |[\n。；]|然后", text[:_SPLIT_CHARS])
        if each.strip()
    ]
    whole = library.relevant(text)
    if len(sentences) < 2:
        return whole
    rankings = [whole, *map(library.relevant, sentences[:_SENTENCES])]
    in_turn = {tool.name: tool for rank in zip_longest(*rankings) for tool in rank if tool}
    return list(in_turn.values())[: max(_TOOLS, len(whole))]


def _instructions(skills: Sequence[Tool], library: ToolLibrary) -> dict[str, str]:
    found = {}
    for skill in skills:
        with suppress(FridayError):  # it is then offered like any tool, and calling it gives the reason
            found[skill.name] = library.instructions(skill)
    return found


def previews_for(text: str, scope: Scope) -> list[str]:
    """Previews of the files that earlier steps' output names, where they are in view already."""
    paths = [path for path in named_paths(text, scope.folder) if os.path.isfile(path)][:_PREVIEWS]
    unseen, hidden = scope.out_of_view(paths), scope.hidden()
    return [each.text for each in previews([path for path in paths if path not in unseen], hidden)]


def _system_name() -> str:
    try:
        return platform.freedesktop_os_release()["PRETTY_NAME"]
    except OSError:
        return platform.platform(terse=True)
