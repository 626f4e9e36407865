"""Puts one task's parts together, for a request or for a lesson."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from friday_desktop.agent.configurator import WorkingMemory
from friday_desktop.agent.jobs import Jobs
from friday_desktop.agent.keeping import Keeper
from friday_desktop.agent.listener import Listener
from friday_desktop.agent.loop import Task
from friday_desktop.agent.senses import Senses
from friday_desktop.events import Front
from friday_desktop.memory.conversations import Turn
from friday_desktop.memory.facts import Facts
from friday_desktop.memory.routines import Routines
from friday_desktop.redaction import redacted
from friday_desktop.settings import Settings
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.packages import Packages
from friday_desktop.workspace.permission import Permission
from friday_desktop.workspace.rules import Rules
from friday_desktop.workspace.workspace import Workspace

if TYPE_CHECKING:
    from friday_desktop.agent.counsel import Counsel
    from friday_desktop.agent.mind import Mind
    from friday_desktop.llm.model import Model


@dataclass(frozen=True, slots=True)
class Means:
    """What all tasks share."""

    data_folder: Path
    tools: ToolLibrary
    facts: Facts
    models_folder: Path
    has_model: Callable[[], Awaitable[bool]]
    open_model: "Callable[[Front], Awaitable[Model]]"


class Wiring:
    """`users_words` is all that the user typed in the conversation."""

    def __init__(
        self,
        means: Means,
        turn: Turn,
        settings: Settings,
        workspace: Workspace,
        rules: Rules,
        users_words: str,
        front: Front,
    ) -> None:
        self._means, self._turn, self._settings, self._front = means, turn, settings, front
        self.workspace, self._users_words = workspace, users_words
        self.counsel: Counsel | None = None
        jobs = Jobs(means.tools, Packages(means.data_folder), settings, workspace.scope.folder, users_words)
        listener = Listener(means.models_folder, front)
        senses = Senses(self._counsel_if_set_up, listener, front, settings.transcription_model)
        self.task = Task(workspace, Permission(front, rules, workspace), jobs, front, settings.step_time_limit, senses)

    async def open_counsel(self) -> "Counsel":
        if not self.counsel:
            model = await self._means.open_model(self._front)
            from friday_desktop.agent.counsel import Counsel

            self.counsel = self.counsel or Counsel(model, self._front, self._settings, self._users_words)
        return self.counsel

    async def mind(self, memory: WorkingMemory, routines: Routines | None) -> "Mind":
        counsel, means = await self.open_counsel(), self._means
        from friday_desktop.agent.learner import Learner
        from friday_desktop.agent.mind import mind_for

        keeper = self._keeper(is_lesson=memory.is_lesson)
        learner = Learner(self._turn, memory, means.facts, routines, means.tools, keeper, self._is_clean, self._front)
        return mind_for(counsel, learner, self.workspace.mode)

    def redact(self, text: str) -> str:
        return self.counsel.redactor.redact(text) if self.counsel else redacted(text)

    async def close(self, *, was_stopped: bool) -> None:
        await self.task.close(was_stopped=was_stopped)
        if progress := self.task.progress:
            used = [each.step.tool for each in progress.steps.values() if each.step.tool and each.state == "done"]
            await self._keeper().count(used, progress.failed_tools)

    def _keeper(self, *, is_lesson: bool = False) -> Keeper:
        means, mode, request = self._means, self.workspace.mode, self._turn.request
        origin: Literal["lesson", "learned"] = "lesson" if is_lesson else "learned"
        return Keeper(means.tools, self._front, mode, request, self._is_clean, origin, self._turn.task)

    def _is_clean(self, text: str) -> bool:
        return self.redact(text) == text

    async def _counsel_if_set_up(self) -> "Counsel | None":
        """A plan opens the model only when one of its steps needs to see or hear."""
        return await self.open_counsel() if self.counsel or await self._means.has_model() else None
