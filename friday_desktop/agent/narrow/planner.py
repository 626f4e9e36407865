"""Plans with one model call: the model picks from a menu, and code turns its choice into a step."""

import asyncio
import glob
import json
import os
import re
from collections.abc import Callable
from typing import Any

from friday_desktop.agent.narrow.actions import ACTIONS, KNOWN, OTHER, VERBS, form_of, menu_for
from friday_desktop.agent.narrow.choice import Choice
from friday_desktop.agent.narrow.english import words
from friday_desktop.agent.narrow.mentions import Mentions
from friday_desktop.agent.narrow.report import STRONGER, shown
from friday_desktop.agent.planner import Planner
from friday_desktop.agent.progress import Progress
from friday_desktop.agent.replies import PlannerReply
from friday_desktop.plan import Step
from friday_desktop.redaction import Redactor
from friday_desktop.text import printable, some
from friday_desktop.workspace.naming import locate

_MAX_REQUEST_CHARS, _OFFERED_PATHS = 1000, 8
_LOOK_UP = "look-up"
_BEYOND = (
    "This model is small. It does one plain thing at a time, asked in English, to files that you name: "
    f"list, count, find, read, write, copy, move, rename or delete. {STRONGER}"
)


class NarrowPlanner(Planner):
    _chosen: tuple[str, dict[str, Any]]  # the action and its arguments, while its file is looked up

    async def plan(self, on_titles: Callable[[list[str]], None]) -> PlannerReply:
        request, folder = self.memory.request, self.memory.folder
        if len(request) > _MAX_REQUEST_CHARS:
            return PlannerReply(cannot=_BEYOND)
        redactor = Redactor(request)  # the menu goes to the model too
        sent = await asyncio.to_thread(menu_for, Mentions(printable(redactor.redact(request)), folder, KNOWN))
        menu = json.loads(redactor.restore(json.dumps(sent)))
        choice = await self._counsel.consult(
            "narrow", "request", {"request": request}, Choice, lambda choice: choice.check(menu), form_of(sent)
        )
        if choice.do == OTHER or (arguments := choice.as_typed(request)) is None:
            return PlannerReply(cannot=_BEYOND)
        action, notes = ACTIONS[choice.do], []
        if left_out := choice.left_out(request, folder):
            if VERBS.intersection(left_out) or action.words.isdisjoint(words(request)):  # it asks for something else
                return PlannerReply(cannot=_BEYOND)
            quoted = some([f"“{word}”" for word in left_out])
            notes = [f"This model is small, and can't take {quoted} into account. {STRONGER}"]
            if action.verbs:  # part of an answer is of some use, but part of a change can do harm
                return PlannerReply(cannot=notes[0])
        arguments = {slot: _located(slot, arguments[slot], folder) for slot in menu[choice.do]}
        return PlannerReply(steps=await asyncio.to_thread(self._steps, choice.do, arguments), assumptions=notes)

    async def write_step(self, progress: Progress, step_id: str, problem: str, previews: list[str]) -> PlannerReply:
        """Act on the file that was looked up. A tool's error is final, for a second guess would only be worse."""
        if problem:
            return PlannerReply(cannot=re.sub(r"^\[Errno \d+\] | \(exit status 1\)$", "", problem))
        action, arguments = self._chosen
        (folder, name), found = os.path.split(_source(arguments)), progress.steps[_LOOK_UP].outcome.result
        if not found:
            return PlannerReply(cannot=f"There is no file called {shown(name)} in {shown(folder)}.")
        if len(found) > 1:
            paths = some([shown(path) for path in found], _OFFERED_PATHS)
            return PlannerReply(cannot=f"Several files have that name: {paths}. Ask again with the path of one.")
        source = {"paths": found} if "paths" in arguments else {"path": found[0]}
        return PlannerReply(steps=[_step(action, arguments | source)])

    async def replan(self, progress: Progress, reason: str, evidence: dict[str, Any]) -> PlannerReply:
        return PlannerReply(cannot="This model is small, and can't revise a plan. Ask again for just what you want.")

    def _steps(self, action: str, arguments: dict[str, Any]) -> list[Step]:
        """The action's step. A file that was given by its name alone may first need finding."""
        step, source = _step(action, arguments), _source(arguments)
        folder, name = os.path.split(source)
        is_bare = name and "*" not in name and f"/{name}" not in self.memory.request
        if action in ("write", "mkdir") or not is_bare or os.path.lexists(source):
            return [step]
        self._chosen = action, arguments
        pattern = f"{glob.escape(name)}|{glob.escape(name)}.*"
        return [
            Step(id=_LOOK_UP, title=f"Find {name}", tool="find_files", args={"folder": folder, "pattern": pattern}),
            Step(id=action, title=step.title, needs=[_LOOK_UP]),
        ]


def _step(action: str, arguments: dict[str, Any]) -> Step:
    tool, args = ACTIONS[action].call(*arguments.values())
    return Step(id=action, title=tool.replace("_", " ").capitalize(), tool=tool, args=args)


def _source(arguments: dict[str, Any]) -> str:
    """The one path that is acted on, or else the empty string."""
    paths = arguments.get("paths") or [arguments.get("path", "")]
    return str(paths[0]) if len(paths) == 1 else ""


def _located(slot: str, value: Any, folder: str) -> Any:
    if slot == "paths":
        return [locate(path, folder) for path in value]
    return locate(value, folder) if slot in ("path", "in", "to") else value
