"""One task's place of work: it runs jobs, holds what they changed, and commits it."""

import asyncio
import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from friday_desktop.cards import Change, headline
from friday_desktop.desktop.system.switches import Switch
from friday_desktop.errors import FridayError
from friday_desktop.events import Mode
from friday_desktop.language import tr
from friday_desktop.storage import is_full
from friday_desktop.text import short_path
from friday_desktop.workspace.changes import Comparer, describe
from friday_desktop.workspace.edit import Edit
from friday_desktop.workspace.job import Job, Outcome
from friday_desktop.workspace.journal import Conflict, Journal
from friday_desktop.workspace.layer import Layer, Refused
from friday_desktop.workspace.nodes import Disk, remove_tree
from friday_desktop.workspace.process import Capture, end_marked
from friday_desktop.workspace.runners import Direct, Runner, Sandboxed
from friday_desktop.workspace.scope import Scope
from friday_desktop.workspace.stage import Stage
from friday_desktop.workspace.staging import OUTSIDE_THE_VIEW, Staging
from friday_desktop.workspace.view import Blind, View

T = TypeVar("T")


class Workspace:
    def __init__(
        self, task: str, mode: Mode, scope: Scope, journal: Journal, data_folder: Path, comparer: Comparer
    ) -> None:
        self.mode, self.scope, self._comparer = mode, scope, comparer
        self._task, self._journal, self._data_folder = task, journal, data_folder
        self._stage = Stage()
        self._view: View | None = None
        self._areas: Collection[str] = ()
        self._edits: list[Edit] = []
        self._switches: dict[str, list[Switch]] = {}  # by step, in the order that they finished
        self._ran_directly = False
        self._thread = ThreadPoolExecutor(1)  # one, so that work on the disk happens in order, even after a Stop

    def is_real(self, job: Job) -> bool:
        """Whether running the job is itself an act that can't be taken back."""
        return bool(job.uses) or (self.mode == "guarded" and job.nature == "code")

    def is_confined(self, job: Job) -> bool:
        """Whether the job is held to the task's scope."""
        if self.mode == "rehearsal":
            return set(job.uses) <= {"network"} and job.nature != "facts"
        return job.nature == "web" or (job.nature in ("reads", "edits") and not job.uses)

    def sees_staged_files(self, job: Job) -> bool:
        return self.mode == "rehearsal" and not job.uses and job.nature != "facts"

    @property
    def staged_steps(self) -> set[str]:
        """The steps whose changes are not applied yet."""
        return {layer.step for layer in self._stage.layers} | self._switches.keys()

    def grant(self, paths: Collection[str]) -> None:
        self.scope.grant(paths)
        self._view = None

    async def run(self, step: str, job: Job, on_output: Callable[[str], None]) -> Outcome:
        """Run a job. What it changed is staged if it succeeds, and dropped if not."""
        if job.perform:
            outcome = await job.perform()
            await self._off_loop(self._note_real_act)
            return outcome
        try:
            layer, runner = await self._off_loop(lambda: self._prepare(step, job))
            try:
                capture = await runner.run(on_output)
                return await self._off_loop(lambda: self._collect(job, layer, runner, capture))
            finally:
                self._thread.submit(self._drop_unless_staged, layer)
        except Refused as error:
            return Outcome(error=str(error))
        except OSError as error:
            place = f" ({short_path(str(error.filename))})" if error.filename else ""
            problem = tr("The step couldn't be run: {cause}{place}.", cause=error.strerror or error, place=place)
            if is_full(error):  # no repair would help
                raise FridayError(tr("{problem} Free some space, then try again.", problem=problem)) from error
            return Outcome(error=problem)

    def withdraw(self, steps: Collection[str]) -> set[str]:
        """Forget these steps' changes. Returns the steps that lost theirs, which includes those that built on them."""
        switching = {step for step in steps if self._switches.pop(step, None)}
        return self._stage.withdraw(steps) | switching

    def start_over(self, kept: Collection[str] = ()) -> None:
        """Forget what is staged, except the changes of `kept` steps, and look at the real files afresh."""
        self._stage, self._view = self._stage.renewed(kept), None
        self._switches = {step: each for step, each in self._switches.items() if step in kept}

    async def clear_scratch(self) -> None:
        await self._off_loop(self._staging.clear_scratch)

    async def review(self) -> list[Change]:
        """What committing would change."""

        def compare() -> list[Change]:
            with self._stage.opened():
                self._edits = self._stage.edits()
                settings = [Change("setting", each.label, note=each.note) for each in self._net_switches()]
                return [*describe(self._edits, self._comparer), *settings]

        return await self._off_loop(compare)

    async def commit(self, changes: list[Change]) -> None:
        """Apply what the last review showed. Raises Conflict if files have changed since the steps saw them."""
        await self._off_loop(lambda: self._commit(changes))

    async def close(self, *, was_stopped: bool) -> None:
        if was_stopped and self._ran_directly:
            await self._off_loop(lambda: end_marked(f"{self._task}-"))
        self._thread.submit(self._clear_away)
        self._thread.shutdown(wait=False)

    async def _off_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    @cached_property
    def _staging(self) -> Staging:
        return Staging(OUTSIDE_THE_VIEW if self.mode == "rehearsal" else str(self._data_folder / "drafts"))

    def _clear_away(self) -> None:
        if "_staging" in vars(self):
            self._staging.remove()
            self._staging.remove_abandoned()

    def _prepare(self, step: str, job: Job) -> tuple[Layer, Runner]:
        self._stage.begin()
        layer = Layer(step, self._staging.new_path("layer"), self._stage.layers if self.sees_staged_files(job) else ())
        runner: Runner
        if self.mode == "rehearsal" and self.is_confined(job):
            runner = Sandboxed(job, layer, self.scope, self._view_for(job))
        else:
            self._ran_directly = True
            marker = f"{self._task}-{os.path.basename(layer.folder)}-"
            runner = Direct(job, layer, self.scope, marker, self.scope.fence() if self.is_confined(job) else None)
        runner.prepare()
        return layer, runner

    def _view_for(self, job: Job) -> View:
        if self._view is None:
            vaults = self._journal.vaults()
            self.scope.own |= {vaults.of(place) for place in self.scope.places()}
            self._view = View(self.scope, self._staging.new_path("cover"), self._areas)
            self._areas = self._view.areas
        if job.uses:
            blind = Blind(job.inputs, folders=job.mentions, closed=job.mentions if job.nature == "code" else ())
            return View(self.scope, self._staging.new_path("cover"), self._areas, blind)
        return self._view

    def _collect(self, job: Job, layer: Layer, runner: Runner, capture: Capture) -> Outcome:
        outcome = runner.collect(capture, disk := Disk())
        if isinstance(runner, Direct) and self.is_real(job):
            self._note_real_act()
        if isinstance(runner, Direct) and runner.switches:
            if os.path.realpath(self.scope.home) != os.path.realpath(os.path.expanduser("~")):
                raise Refused("A trial or a lesson can't change the system's settings.")
            self._switches[layer.step] = runner.switches
        if outcome.error or outcome.wanted or not layer.entries:
            return outcome
        if own := next((path for path in layer.entries if self.scope.holds_own(path)), None):
            raise Refused(f"{short_path(own)} is Friday's own data, which a step can't change.")
        if path := self._stage.collision(layer):
            return replace(outcome, error=f"Another step changed {short_path(path)} at the same time.", collided=True)
        self._stage.accept(layer, disk)
        return outcome

    def _net_switches(self) -> list[Switch]:
        """The last word on each setting, if that changes it."""
        latest = {switch.name: switch for switches in self._switches.values() for switch in switches}
        return [switch for _, switch in sorted(latest.items()) if switch.before != switch.after]

    def _note_real_act(self) -> None:
        if not self._stage.layers:
            self._stage.started_ns = 0  # what it changed is no conflict for the steps after it

    def _drop_unless_staged(self, layer: Layer) -> None:
        if layer.uppers and layer not in self._stage.layers:  # one that wrote nothing can wait for the end
            remove_tree(layer.folder)

    def _commit(self, changes: list[Change]) -> None:
        if changes:
            if stale := self._stage.stale(self._edits, self.scope.named):
                raise Conflict(tr("{paths} changed in the meantime."), stale)
            with self._stage.opened():
                self._journal.apply(self._task, headline(changes), self._edits, self._net_switches())
            self.scope.keep_in_view(change.path for change in changes if change.kind not in ("delete", "setting"))
            for layer in self._stage.layers:  # or what was committed would stay hard-linked to them
                self._thread.submit(remove_tree, layer.folder)
        self.start_over()
