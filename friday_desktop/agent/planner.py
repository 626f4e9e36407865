"""Asks the model for a plan, and later for a step's action, a repair, or other steps."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from friday_desktop.agent.configurator import WorkingMemory
from friday_desktop.agent.counsel import Counsel
from friday_desktop.agent.drafts import Titles
from friday_desktop.agent.jobs import check_steps
from friday_desktop.agent.mending import mended
from friday_desktop.agent.progress import Progress, StepProgress
from friday_desktop.agent.remembering import speaks_of_memory, wishes_in
from friday_desktop.agent.replies import PlannerReply
from friday_desktop.desktop.launcher_xdg import names_an_app
from friday_desktop.errors import FridayError
from friday_desktop.events import Mode
from friday_desktop.llm.model import OnText
from friday_desktop.plan import Plan, Step
from friday_desktop.redaction import MARKER
from friday_desktop.tools.functions import imported_from_friday
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.toolkits import Toolkit


class Planner:
    """Every question has the same system message, which a provider can therefore cache."""

    def __init__(self, counsel: Counsel, memory: WorkingMemory, library: ToolLibrary, mode: Mode) -> None:
        self._counsel, self.memory, self._library, self._mode = counsel, memory, library, mode

    def hear(self, wish: str) -> None:
        """Keep a change that the user asked for in every later prompt."""
        self._counsel.redactor.add(wish)
        self.memory.wishes.append(wish)

    async def plan(self, on_titles: Callable[[list[str]], None]) -> PlannerReply:
        """`on_titles` gets the steps' titles while the model is still writing."""
        may_remember = speaks_of_memory(self.memory.typed) and not self.memory.is_lesson

        def check(reply: PlannerReply) -> None:
            if reply.steps or reply.drop:
                Plan(steps=reply.steps)
            if may_remember:
                wishes_in(reply, self.memory)
            elif not (reply.steps or reply.words):
                raise ValueError("it has none of steps, answer, question and cannot")

        form = PlannerReply.remembering_form if may_remember else PlannerReply.form
        return await self._ask("plan", {"may_remember": may_remember}, check, form, Titles(on_titles).read)

    async def write_step(self, progress: Progress, step_id: str, problem: str, previews: list[str]) -> PlannerReply:
        """An open step's action or, given a problem, a repair."""
        related = {step_id, *progress.plan.ancestors(step_id)}
        variables = {
            "reports": [each for key, each in progress.steps.items() if key in related or each.state == "waiting"],
            "focus": step_id,
            "problem": problem,
            "has_run": progress.steps[step_id].has_run or progress.steps[step_id].is_final,
            "ids": list(progress.steps),
            "previews": previews,
            "source": await asyncio.to_thread(self._kept_source, progress.steps[step_id].step) if problem else "",
        }

        def check(reply: PlannerReply) -> None:
            if reply.steps or not reply.words:
                mended(progress, step_id, reply.steps)

        return await self._ask("step", variables, check, PlannerReply.form)

    async def replan(self, progress: Progress, reason: str, evidence: dict[str, Any]) -> PlannerReply:
        def check(reply: PlannerReply) -> None:
            if (reply.steps or reply.drop) and not reply.empties(progress.plan):
                progress.plan.revised(reply.steps, reply.drop)

        return await self._ask("replan", {**evidence, "reason": reason}, check, PlannerReply.revising_form)

    async def _ask(
        self,
        prompt: str,
        variables: dict[str, Any],
        check: Callable[[PlannerReply], object],
        form: dict[str, Any],
        on_text: OnText | None = None,
    ) -> PlannerReply:
        def check_any_steps(reply: PlannerReply) -> None:
            if MARKER in repr([reply.steps, reply.answer if prompt == "step" else ""]):
                raise ValueError(f"{MARKER} stands for a secret that you can't see: have code copy or edit the text")
            check(reply)
            check_steps(reply.steps, self._library)
            _check_imports(reply.steps, toolkits)

        toolkits = await asyncio.to_thread(self._library.toolkits)
        fitting = await asyncio.to_thread(self._fitting, toolkits, variables.get("reports", ()))
        known = {"memory": self.memory, "mode": self._mode, "toolkits": toolkits, "fitting_toolkits": fitting}
        return await self._counsel.consult(
            "planner", prompt, known | variables, PlannerReply, check_any_steps, form, on_text
        )

    def _kept_source(self, step: Step) -> str:
        """A kept tool's code, so that a repair can become its next version."""
        with suppress(FridayError):
            if step.tool and (tool := self._library.get(step.tool)).is_kept and not tool.is_skill:
                return self._library.source(tool)
        return ""

    def _fitting(self, toolkits: list[Toolkit], reports: Iterable[StepProgress]) -> list[Toolkit]:
        """Those that the request, its files or the work so far point to."""
        memory = self.memory
        clues = [memory.request, *memory.wishes, *(record.turn.request for record in memory.history[-2:])]
        # A preview opens with its path and, for a folder, the commonest suffix. A stray file's isn't worth a toolkit.
        clues += [preview.text.partition(", ")[0] for preview in memory.previews]
        clues += [f"{report.text} {report.output[:2000]}" for report in reports]
        clues += ["app"] * names_an_app(memory.request)
        text = "\n".join(clues)
        return [toolkit for toolkit in toolkits if toolkit.fits(text)]


def _check_imports(steps: Iterable[Step], toolkits: list[Toolkit]) -> None:
    """An import in a branch that doesn't run now would otherwise be kept, broken, in a tool."""
    importable = {each.name for toolkit in toolkits if toolkit.is_importable for each in toolkit.functions}
    for step in steps:
        if odd := imported_from_friday(step.python or "") - importable:
            raise ValueError(f'step {step.id!r} imports {min(odd)}, which code can\'t call: give it a "tool" step')
