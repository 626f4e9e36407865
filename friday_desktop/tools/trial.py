"""Runs a function alone on its examples, in a rehearsal that has none of the user's files."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from friday_desktop.events import Mode
from friday_desktop.language import tr
from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.examples import Example
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.packages import Packages
from friday_desktop.workspace.job import Job, Outcome
from friday_desktop.workspace.scratch import scratch
from friday_desktop.workspace.workspace import Workspace

SECONDS = 30
_PRELUDE = "import json, os; from pathlib import Path\n"
# A check must fail when nothing was done, whether the result is then missing or a meaningless object.
_CONTROL = """
def passes_anyway():
    for result in (None, object()):
        try:
            exec(check, {"result": result})
            return True
        except Exception:
            pass
    return False
"""


class Trial:
    def __init__(self, library: ToolLibrary, mode: Mode) -> None:
        self._library, self._mode, self._packages = library, mode, Packages(library.data_folder)

    def obstacle(self, draft: Draft) -> str:
        """Why the function can't be rehearsed, or else the empty string. Its examples are never run for real."""
        if draft.is_skill:
            return tr("it isn't a single function")
        if self._mode != "rehearsal":
            return tr("there is no sandbox here")
        return f"it uses the {' and the '.join(draft.capabilities)}" if draft.capabilities else ""

    async def first_failure(self, draft: Draft, examples: Iterable[Example]) -> str:
        for example in examples:
            if failure := await self.failure(draft, example):
                return failure
        return ""

    async def failure(self, draft: Draft, example: Example) -> str:
        """What goes wrong, or else the empty string."""
        if problem := self.obstacle(draft) or draft.function.mismatch(example.args):
            return problem
        try:
            async with scratch(self._library.data_folder) as workspace, asyncio.timeout(SECONDS):
                return await self._try(workspace, draft, example)
        except TimeoutError:
            return tr("it took over {seconds} seconds", seconds=SECONDS)

    async def _try(self, workspace: Workspace, draft: Draft, example: Example) -> str:
        setup, check = Job("python", _PRELUDE + example.setup), _PRELUDE + example.check
        if example.setup and (error := (await self._run(workspace, "setup", setup)).error):
            return f"the example's files couldn't be made: {error}"
        # The check's words are repeated in a comment, which gets this job the tools that the check imports.
        control = Job("python", f"check = {check!r}  # {' '.join(check.split())}{_CONTROL}", "passes_anyway")
        if (await self._run(workspace, "control", control)).result is not False:
            return tr("the example passes without the function, so it is no test")
        workspace.withdraw(["control"])
        call = await self._run(workspace, "call", Job("python", draft.source, draft.function.name, example.args))
        if call.error:
            return call.error
        result = None if draft.function.signature.endswith("-> None") else call.result
        verdict = await self._run(workspace, "check", Job("python", check, None, {"result": result}))
        if verdict.error.startswith("AssertionError"):
            return f"it gave {call.returned[:200] or 'nothing'}, and the check was: {example.check[:300]}"
        return verdict.error

    async def _run(self, workspace: Workspace, step: str, job: Job) -> Outcome:
        job = await asyncio.to_thread(self._library.equipped, job)
        if self._packages.folder.is_dir():
            job = replace(job, packages=str(self._packages.folder))
        outcome = await workspace.run(step, job, lambda _: None)
        error = f"it needs the {outcome.wanted[0]}" if outcome.wanted else outcome.error
        return replace(outcome, error=error.removesuffix(" (exit status 1)"))
