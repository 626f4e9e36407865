"""Has the model judge the work by its real effects, before they reach the user's files."""

import asyncio
import re
from typing import Any

from friday_desktop.agent.configurator import WorkingMemory
from friday_desktop.agent.counsel import Counsel
from friday_desktop.agent.progress import Progress
from friday_desktop.agent.replies import Review
from friday_desktop.agent.routine.fitness import may_become_routine
from friday_desktop.events import Mode
from friday_desktop.tools.library import ToolLibrary

_OF_THE_SANDBOX = re.compile(
    r"\b(ps|top|pgrep|p?kill|df|lsblk|mount|ip|ifconfig|ss|netstat|hostname|psutil|socket|disk_usage|statvfs)\b|/proc|denied"
)


class Critic:
    def __init__(self, counsel: Counsel, memory: WorkingMemory, library: ToolLibrary, mode: Mode) -> None:
        self._counsel, self._memory, self._library, self._mode = counsel, memory, library, mode

    async def review(self, progress: Progress, seen: dict[str, Any]) -> Review:
        def check(review: Review) -> None:
            if review.verdict == "repair" and review.step not in progress.steps:
                raise ValueError(f"step must be one of {', '.join(progress.steps)}")
            if review.verdict == "done" and progress.is_finished and not review.answer:
                raise ValueError("it has no answer")

        memory, is_finished = self._memory, progress.is_finished
        extras = {
            "may_score": is_finished and any(step.python for step in progress.plan.steps),
            "may_note": is_finished and (progress.had_trouble or memory.is_lesson),
            "may_repeat": is_finished and await asyncio.to_thread(may_become_routine, progress, memory, self._library),
        }
        known = {
            "memory": memory,
            "mode": self._mode,
            "assumptions": progress.plan.assumptions,
            "is_finished": is_finished,
            "may_be_misled": any(
                _OF_THE_SANDBOX.search(f"{each.step.action} {each.output}") for each in progress.steps.values()
            ),
            "failures": progress.failures[-3:],
        }
        form = Review.form_for(**extras)
        return await self._counsel.consult("critic", "review", known | extras | seen, Review, check, form)
