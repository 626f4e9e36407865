"""What a finished task leaves in procedural memory."""

import asyncio
import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Literal

from pydantic import ValidationError

from friday_desktop.errors import FridayError
from friday_desktop.events import Front, Mode, Notice, ToolLearned, Working
from friday_desktop.language import tr
from friday_desktop.plan import Plan, Step
from friday_desktop.text import printable
from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.examples import Example
from friday_desktop.tools.functions import entry_function
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.skills import MAX_NAME

if TYPE_CHECKING:
    from friday_desktop.agent.replies import Review

KEPT_ABOVE = 8
_QUOTED_CHARS, _KEYWORD_CHARS = 80, 300


class Keeper:
    """Serves one task, which is done by now, so nothing that goes wrong here is more than a notice."""

    def __init__(
        self,
        library: ToolLibrary,
        front: Front,
        mode: Mode,
        request: str,
        is_clean: Callable[[str], bool],
        origin: Literal["learned", "lesson"] = "learned",
        task: str = "",
    ) -> None:
        self._library, self._front, self._mode = library, front, mode
        self._request, self._is_clean, self._origin, self._task = request, is_clean, origin, task

    async def keep(self, plan: Plan, review: "Review") -> None:
        """Keep the functions that scored high, as they were when they passed, once they have been tested."""
        for step in plan.steps:
            score = math.ceil(review.scores.get(step.id, 0))
            if score > KEPT_ABOVE and (draft := self._draft(step, review.examples)):
                await self._keep(draft, score)

    async def keep_flow(self, code: str) -> None:
        """A flow that has just worked in an app. It can't be tested without the desktop."""
        if (function := entry_function(code)) and self._is_clean(code):
            await self._keep(Draft(function, code, capabilities=["desktop"]), KEPT_ABOVE + 1)

    async def count(self, used: Iterable[str], failed: Iterable[str]) -> None:
        failures = set(failed)
        for name in {*used, *failures} - self._library.built_in.keys():
            with self._noticing(tr("The use of {name} wasn't counted", name=name)):
                await asyncio.to_thread(self._library.count, name, has_worked=name not in failures, task=self._task)

    def _draft(self, step: Step, examples: object) -> Draft | None:
        function = entry_function(step.python or "")
        if not (function and function.description and len(function.name) <= MAX_NAME and self._is_clean(step.action)):
            return None
        given = examples.get(step.id) or examples.get(function.name) if isinstance(examples, dict) else None
        given = given[0] if isinstance(given, list) and given else given
        fields = given if isinstance(given, dict) and all(map(self._is_clean, map(str, given.values()))) else {}
        keywords, tests = " ".join(re.findall(r"\w+", str(fields.get("keywords") or "")))[:_KEYWORD_CHARS], []
        with suppress(ValidationError):
            tests = [Example.model_validate(fields)]
        return Draft(function, step.action, tests, step.uses, step.packages, keywords=keywords)

    async def _keep(self, draft: Draft, score: int) -> None:
        with self._noticing(tr("{name} wasn't kept as a tool", name=draft.function.name)):
            await self._learn(draft, score)

    async def _learn(self, draft: Draft, score: int) -> None:
        from friday_desktop.tools.workshop import Workshop

        self._front.show(Working(tr("Keeping a new tool")))
        if tool := await Workshop(self._library, self._mode).learn(draft, score, self._origin, self._task):
            self._front.show(ToolLearned(tool.name, score, tool.version, tool.is_tested))
            if self._task and tool.version == 1 and self._is_clean(self._request):
                quote = printable(" ".join(self._request.split()))
                quote = quote if len(quote) <= _QUOTED_CHARS else f"{quote[:_QUOTED_CHARS]}…"
                await asyncio.to_thread(self._library.shelf.note_request, self._task, quote)

    @contextmanager
    def _noticing(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # whatever the model wrote, or the disk did
            reason = str(error) if isinstance(error, FridayError | OSError) else repr(error)
            self._front.show(Notice(printable(tr("{what}: {reason}.", what=what, reason=reason.rstrip(".。")))))
