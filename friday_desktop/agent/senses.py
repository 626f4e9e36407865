"""Seeing and hearing. A media tool prepares a file in its step, and here a model turns that into the step's result."""

import base64
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypedDict

from friday_desktop.errors import UsageError
from friday_desktop.events import Front, Working
from friday_desktop.language import tr
from friday_desktop.llm.builtin.catalogue import PREFIX
from friday_desktop.llm.model import Blind, Deaf, Recording
from friday_desktop.text import clip
from friday_desktop.workspace.job import Job, Outcome
from friday_desktop.workspace.process import OUTPUT_CHARS

if TYPE_CHECKING:
    from friday_desktop.agent.counsel import Counsel
    from friday_desktop.agent.listener import Listener

_BLIND = "NO_PICTURE"  # Some servers drop pictures without a word, and the model would then make its answer up.


class Sight(TypedDict):
    question: str
    pictures: list[str]
    note: str


class Senses:
    """`counsel` gives the task's line to the model, or None if no model is set up."""

    def __init__(
        self, counsel: "Callable[[], Awaitable[Counsel | None]]", listener: "Listener", front: Front, hearing: str
    ) -> None:
        self._counsel, self._listener, self._front, self._hearing = counsel, listener, front, hearing

    async def complete(self, job: Job, outcome: Outcome) -> Outcome:
        """The outcome of any job but a built-in media tool's is left as it is, whatever it looks like."""
        senses: dict[str | None, Callable[[Any], Awaitable[str]]]
        senses = {"ask_about_image": self._look, "transcribe": self._listen}
        if job.nature != "reads" or job.function not in senses or outcome.error or outcome.wanted:
            return outcome
        text = await senses[job.function](outcome.result)
        shown = clip(text, OUTPUT_CHARS)
        return replace(outcome, output=shown, returned=shown, result=text, printed=text)

    async def drive(self, job: Job) -> Outcome:
        from friday_desktop.agent.driving.steps import drive

        return await drive(job, self._front, self._counsel)

    async def _look(self, sight: Sight) -> str:
        from friday_desktop.agent.templates import render  # a plan that needs no model needn't load Jinja

        if not (counsel := await self._counsel()):
            raise UsageError(tr("Looking at a picture needs a model with vision. Choose one with `friday setup`."))
        instructions, note = render("looking", {"blind": _BLIND}) or "", sight["note"]
        answer = await counsel.look(instructions, f"{sight['question']}\n\n{note}".strip(), sight["pictures"])
        if answer.strip(" .`*") == _BLIND:
            raise Blind
        return f"{answer}\n\n({note})" if note else answer

    async def _listen(self, parts: list[dict[str, Any]]) -> str:
        recordings = [Recording(base64.b64decode(part["mp3"]), part["seconds"]) for part in parts]
        # Unless told otherwise, sound stays on this computer once there is a model here for it.
        if self._hearing.startswith(PREFIX) or (not self._hearing and self._listener.is_ready):
            texts = await self._listener.transcribe(recordings, self._hearing, "")
        else:
            try:
                texts = await self._listen_at_endpoint(recordings)
            except Deaf as reason:
                texts = await self._listener.transcribe(recordings, "", str(reason))
        return "\n".join(filter(None, texts)) or "(No speech was heard.)"

    async def _listen_at_endpoint(self, recordings: list[Recording]) -> list[str]:
        if not (counsel := await self._counsel()):
            raise Deaf(tr("No model is set up."))
        texts = []
        for number, recording in enumerate(recordings):
            self._front.show(Working(tr("Transcribing"), number / len(recordings) or None))
            texts.append(await counsel.listen(recording, self._hearing))
        return texts
