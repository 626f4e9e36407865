"""The one way in for a tool's new code, whether Friday wrote it or the user did: past its tests."""

import asyncio
from dataclasses import replace

from friday_desktop.errors import FridayError, UsageError
from friday_desktop.events import Mode
from friday_desktop.language import tr
from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.functions import Function
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.likeness import is_described_alike, is_named_alike, renamed_like, takes_the_calls_of
from friday_desktop.tools.records import Record
from friday_desktop.tools.skills import MAX_NAME
from friday_desktop.tools.tool import KeptOrigin, Tool
from friday_desktop.tools.trial import Trial


class Unfit(FridayError):
    """Its message completes "The function wasn't kept: ..."."""


class Workshop:
    def __init__(self, library: ToolLibrary, mode: Mode) -> None:
        self._shelf, self._kept, self._trial = library.shelf, library.kept, Trial(library, mode)

    async def learn(self, draft: Draft, score: float, origin: KeptOrigin, task: str = "") -> Tool | None:
        """Keep a function as a new tool or a new version. None if it is known already. Raises Unfit."""
        record, draft = await self._place(draft)
        if record is not None and await asyncio.to_thread(self._knows, record, draft):
            return None
        if not self._trial.obstacle(draft):
            if not draft.tests:
                raise Unfit(tr("it came with no usable example to test it on"))
            if failure := await self._trial.first_failure(draft, draft.tests):
                raise Unfit(tr("it failed its test: {failure}", failure=failure))
            if not record and (twin := await self._twin(draft)):
                record, renamed = twin
                if await asyncio.to_thread(self._knows, record, renamed):
                    return None
                return await self._succeed(
                    record, renamed, score, task, tr("Learned again as {name}", name=draft.function.name)
                )
        if record:
            return await self._succeed(record, draft, score, task)
        passed = self._passed(draft)
        return await asyncio.to_thread(self._kept.create, draft, origin, task=task, score=score, passed=passed)

    async def edit(self, tool: Tool, source: str, note: str = "") -> Tool:
        """Make the user's source the next version of `tool`, if it passes the tests."""
        record = await asyncio.to_thread(self._shelf.get, tool.name)
        old = await self._current(record)
        function = (Draft.of_manifest if old.is_skill else Draft.of_code)(source).function
        if record.in_use != tool.version:
            raise FridayError(
                tr("{name} was changed in the meantime. Copy your text, and edit the new version.", name=tool.name)
            )
        if function.name != tool.name:
            raise UsageError(
                tr("The name must stay {name}. To rename a tool, export it and add it again.", name=tool.name)
            )
        if source == old.source:
            return record.tool
        draft = replace(old, function=function, source=source)
        await asyncio.to_thread(draft.check_imports)
        if not self._trial.obstacle(draft) and (failure := await self._trial.first_failure(draft, draft.tests)):
            raise FridayError(tr("Not saved, because a test failed: {failure}", failure=failure))
        note = note or _difference(function, old.function) or tr("Edited by you")
        fields = {"passed": self._passed(draft), "is_users": True}
        await asyncio.to_thread(lambda: self._kept.revise(record, draft, note, is_put_in_use=True, **fields))
        return (await asyncio.to_thread(self._shelf.get, tool.name)).tool

    async def test(self, tool: Tool) -> list[str]:
        """Run a kept tool's tests again, and note how many pass. Returns each one's failure, if it has one."""
        version = (await asyncio.to_thread(self._shelf.get, tool.name)).current
        draft = await asyncio.to_thread(self._kept.draft, version)
        if obstacle := self._trial.obstacle(draft) or ("" if draft.tests else tr("it has no tests")):
            raise UsageError(tr("{name} can't be tested: {obstacle}.", name=tool.name, obstacle=obstacle))
        failures = [await self._trial.failure(draft, example) for example in draft.tests]

        def note() -> None:
            with self._shelf.changing(tool.name) as record:
                if tested := record.version(version.number):
                    tested.tests, tested.passed = len(failures), failures.count("")

        await asyncio.to_thread(note)
        return failures

    async def _place(self, draft: Draft) -> tuple[Record | None, Draft]:
        """The draft under the first name, its own or a numbered one, that is free or whose tool does the same job."""
        name = draft.function.name
        for candidate in (name, *(f"{name[: MAX_NAME - 3]}_{number}" for number in range(2, 100))):
            named = draft if candidate == name else renamed_like(draft, replace(draft.function, name=candidate))
            if named is None or await asyncio.to_thread(self._kept.is_built_in, candidate):
                continue
            record = await asyncio.to_thread(self._shelf.find, candidate)
            if record is None or await self._is_for_the_job_of(named, record):
                return record, named
        raise Unfit(tr("its name is taken"))

    async def _is_for_the_job_of(self, draft: Draft, record: Record) -> bool:
        """It is called alike, and either says the same of itself or passes the tool's tests."""
        tool, function = record.tool, draft.function
        if tool.is_skill or tool.name != function.name or not takes_the_calls_of(function, tool.function):
            return False
        if is_described_alike(function, tool.function):
            return True
        return tool.is_tested and not await self._trial.first_failure(draft, (await self._current(record)).tests)

    async def _current(self, record: Record) -> Draft:
        """The version in use. An example that it has never been seen to pass, and fails now, is no test of the next."""
        draft = await asyncio.to_thread(self._kept.draft, record.current)
        if record.current.passed is not None or self._trial.obstacle(draft):
            return draft
        return replace(draft, tests=[test for test in draft.tests if not await self._trial.failure(draft, test)])

    def _passed(self, draft: Draft) -> int | None:
        """For a draft that has passed whatever could be tried."""
        return None if self._trial.obstacle(draft) else len(draft.tests) or None

    def _knows(self, record: Record, draft: Draft) -> bool:
        """Code that was rolled back isn't brought back. Untested code is, once it can be tested."""
        can_improve = bool(draft.tests) and not (self._trial.obstacle(draft) or record.tool.is_tested)
        versions = [each for each in record.versions if not (can_improve and each is record.current)]
        return any(self._kept.draft(version).source.strip() == draft.source.strip() for version in versions)

    async def _twin(self, draft: Draft) -> tuple[Record, Draft] | None:
        """A tool of another name that does the same job: each passes the other's tests. The draft takes its name."""
        for record in await asyncio.to_thread(self._kept.resembling, draft.function):
            tool = record.tool
            if not (tool.is_tested and is_named_alike(draft.function, tool.function)) or record.current.is_users:
                continue
            old, new = await asyncio.to_thread(self._kept.draft, record.current), renamed_like(draft, tool.function)
            if new and not (
                await self._trial.first_failure(old, new.tests)
                or await self._trial.first_failure(new, [*old.tests, *new.tests])
            ):
                return record, new
        return None

    async def _succeed(self, record: Record, draft: Draft, score: float, task: str, twin_note: str = "") -> Tool:
        """Store a draft, which has passed its own tests, as the record's next version."""
        old, name = await self._current(record), record.name
        if record.is_disabled:
            raise Unfit(tr("the tool {name} is disabled", name=name))
        obstacle = self._trial.obstacle(draft)
        if obstacle and record.tool.is_tested:
            raise Unfit(
                tr("the tests of the tool {name} can't be run on it, since {obstacle}", name=name, obstacle=obstacle)
            )
        if not (obstacle or twin_note) and (failure := await self._trial.first_failure(draft, old.tests)):
            raise Unfit(
                tr("it fails a test of the tool {name}, which stays as it was: {failure}", name=name, failure=failure)
            )
        draft = replace(draft, tests=[*old.tests, *(test for test in draft.tests if test not in old.tests)])
        draft = replace(draft, keywords=draft.keywords or old.keywords)
        note = twin_note or _difference(draft.function, old.function) or tr("Rewritten after use")
        is_users, fields = record.current.is_users, {"score": score, "task": task, "passed": self._passed(draft)}
        number = await asyncio.to_thread(
            lambda: self._kept.revise(record, draft, note, is_put_in_use=not is_users, **fields)
        )
        if is_users:
            raise Unfit(
                tr(
                    "your own version of {name} stays in use. To switch, restore its version {number} in Tools",
                    name=name,
                    number=number,
                )
            )
        return (await asyncio.to_thread(self._shelf.get, name)).tool


def _difference(new: Function, old: Function) -> str:
    known = {parameter.name for parameter in old.parameters}
    if added := [parameter.name for parameter in new.parameters if parameter.name not in known]:
        return tr("Added the {name} parameter", name=added[0])
    return new.description.rstrip(".") if new.description != old.description else ""
