"""The one place where a step gets leave to run."""

import asyncio
import os
from collections.abc import Sequence

from friday_desktop.agent.jobs import Jobs
from friday_desktop.agent.progress import Progress, StepProgress
from friday_desktop.errors import FridayError
from friday_desktop.language import tr
from friday_desktop.text import short_path
from friday_desktop.workspace.job import Job
from friday_desktop.workspace.permission import ChangesRequested, Permission, Rejected
from friday_desktop.workspace.proposals import Proposal
from friday_desktop.workspace.workspace import Workspace


class Checkpoint:
    def __init__(self, progress: Progress, workspace: Workspace, permission: Permission, jobs: Jobs) -> None:
        self._progress, self._workspace, self._permission, self._jobs = progress, workspace, permission, jobs
        self._one_at_a_time = asyncio.Lock()
        self._refusal: Exception | None = None

    def reopen(self) -> None:
        """After a no, nothing more starts, even if it was allowed, until the plan has been dealt with."""
        self._refusal = None

    def may_start(self, progress: StepProgress) -> bool:
        """Its needs are met and, if it can't see staged files, those of its needs are committed."""
        step = progress.step
        if not self._progress.is_ready(step) or (progress.follows_commit and self._workspace.staged_steps):
            return False
        is_barrier = step.kind is not None and not self._workspace.sees_staged_files(self._job(progress))
        return not (is_barrier and self._progress.plan.ancestors(step.id) & self._workspace.staged_steps)

    def drives(self, progress: StepProgress) -> bool:
        return progress.step.kind == "tool" and self._job(progress).nature == "drives"

    async def ask_for_all_code(self, waiting: Sequence[StepProgress]) -> None:
        """With no sandbox, one card shows all the code that is known before any of it runs."""
        jobs = {each: self._job(each) for each in waiting if each.step.kind}
        await self._ask_to_run({each: job for each, job in jobs.items() if job.nature == "code"})

    async def clear(self, progress: StepProgress) -> Job:
        """Ask for whatever the step needs, and return its job. A leave to act for real is for this one run."""
        job = self._with_results(progress)
        is_real, act = self._workspace.is_real(job), _act(job)
        if is_real or job.inputs or progress.step.packages or job.libraries or self._secrets(job):
            async with self._one_at_a_time:
                await self._ask(progress, job)
        if job.nature == "connected":
            self._progress.set_state(progress, "running", detail=tr("Connecting"))
        job = await self._jobs.supplied(job)
        if is_real:
            self._stop_if_refused()
            progress.allowed, progress.has_run = None, True
            self._progress.real_acts[act] = progress.step.title
        return job

    async def _ask(self, progress: StepProgress, job: Job) -> None:
        self._stop_if_refused()
        try:
            await self._ask_to_install(progress, job)
            await self._ask_to_see(progress, job)
            if self._workspace.is_real(job) and not _is_allowed(progress, job):
                await self._ask_to_run({progress: job} | self._alike(job))
        except (Rejected, ChangesRequested) as refusal:
            self._refusal = refusal
            raise

    def _stop_if_refused(self) -> None:
        if self._refusal:
            raise self._refusal

    def _job(self, progress: StepProgress) -> Job:
        """The step's job, its arguments still as written."""
        if progress.job is None or progress.job[0] != progress.step:
            progress.job = progress.step, self._jobs.of(progress.step)
        return progress.job[1]

    def _with_results(self, progress: StepProgress) -> Job:
        outcomes = {need: self._progress.steps[need].outcome for need in progress.step.takes_from}
        if cut := next((need for need, outcome in outcomes.items() if outcome.is_cut), None):
            raise FridayError(tr("Step {cut!r} printed too much to pass on. Have it write a file instead.", cut=cut))
        arguments = progress.step.arguments({need: outcome.result for need, outcome in outcomes.items()})
        return self._jobs.with_arguments(self._job(progress), arguments)

    def _alike(self, job: Job) -> dict[StepProgress, Job]:
        """The steps that could start now and ask for the same thing, so that one card serves them all."""
        ready = [each for each in self._progress.waiting() if each.step.kind and self.may_start(each)]
        jobs = {each: self._with_results(each) for each in ready}
        return {each: other for each, other in jobs.items() if (other.nature, other.uses) == (job.nature, job.uses)}

    async def _ask_to_run(self, jobs: dict[StepProgress, Job]) -> None:
        if not (asking := {each: each.step for each, job in jobs.items() if not _is_allowed(each, job)}):
            return
        proposals = []
        for each, step in asking.items():
            has_run = each.has_run or _act(jobs[each]) in self._progress.real_acts
            proposals.append(Proposal(step.title, jobs[each], step.tool or "", has_run, each.was_noticed))
            self._progress.set_state(each, "needs_you")
        await self._permission.for_running(proposals)
        for each, step in asking.items():
            each.allowed = step, jobs[each].arguments
            self._progress.set_state(each, "waiting")

    def _secrets(self, job: Job) -> list[str]:
        """The credential stores and private files that both the request and the step name."""
        scope = self._workspace.scope
        return [path for path in job.mentions if path in scope.named and scope.is_sensitive(path)]

    async def _ask_to_see(self, progress: StepProgress, job: Job) -> None:
        scope, wanted = self._workspace.scope, list(dict.fromkeys([*job.inputs, *self._secrets(job)]))
        if not wanted or not self._workspace.is_confined(job):
            return
        if own := next((path for path in wanted if scope.holds_own(os.path.realpath(path))), None):
            raise FridayError(tr("{own} is Friday's own data, which no step may reach.", own=short_path(own)))
        if unseen := await asyncio.to_thread(scope.out_of_view, wanted):
            self._progress.set_state(progress, "needs_you")
            await self._permission.for_seeing(Proposal(progress.step.title, job, progress.step.tool or ""), unseen)
            self._workspace.grant(unseen)

    async def _ask_to_install(self, progress: StepProgress, job: Job) -> None:
        packages, needed = self._jobs.packages, list(dict.fromkeys([*progress.step.packages, *job.libraries]))
        if needed and (missing := await asyncio.to_thread(packages.missing, needed)):
            self._progress.set_state(progress, "needs_you")
            await self._permission.for_installing(progress.step.title, missing)
            self._progress.set_state(progress, "running", detail=tr("Installing {names}", names=", ".join(missing)))
            for name in missing:
                await packages.install(name)


def _is_allowed(progress: StepProgress, job: Job) -> bool:
    """A card showed either these arguments or, with no sandbox, where they would come from."""
    return progress.allowed in ((progress.step, job.arguments), (progress.step, progress.step.args))


def _act(job: Job) -> str:
    """What a job does, whatever its step is called."""
    return repr((job.code, job.function, sorted(job.arguments.items())))
