"""A task's line to the model. Every call is fitted, redacted, recorded, counted and capped here."""

import asyncio
import base64
import hashlib
import json
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from friday_desktop.agent.replies import Reply
from friday_desktop.agent.templates import estimate_tokens, render
from friday_desktop.cards import QuestionCard
from friday_desktop.errors import FridayError, ModelError, explain
from friday_desktop.events import Front, UsageChanged
from friday_desktop.language import tr
from friday_desktop.llm.model import Completion, ContextOverflow, Deaf, Message, Model, OnText, Recording, Transcriber
from friday_desktop.memory.transcripts import Call
from friday_desktop.redaction import Redactor
from friday_desktop.settings import Settings
from friday_desktop.text import clip, printable, size

R = TypeVar("R", bound=Reply)
_REFITS = 2
_REPLY_SHARE, _MAX_REPLY_TOKENS = 4, 8000
_ECHOED_CHARS = 12_000


class Counsel:
    def __init__(self, model: Model, front: Front, settings: Settings, request: str) -> None:
        self.model, self._front, self._settings = model, front, settings
        self.calls: list[Call] = []
        self.usage = UsageChanged(0, 0, 0, 0)
        self.redactor = Redactor(request)
        self._call_limit, self._dollar_limit = settings.task_call_limit, settings.task_dollar_limit
        self._at_limit = asyncio.Lock()

    async def consult(
        self,
        role: str,
        prompt: str,
        variables: dict[str, Any],
        reply_type: type[R],
        check: Callable[[R], object],
        form: dict[str, Any] | None = None,
        on_text: OnText | None = None,
        pictures: Sequence[str] = (),
    ) -> R:
        """Ask with two templates. A reply that can't be read, or that `check` raises ValueError for, goes back once."""
        follow_up: list[Message] = []
        while True:
            fit = partial(self._fit, role, prompt, variables, follow_up)
            text = await self._complete(fit, form or reply_type.form, on_text, pictures)
            try:
                reply = reply_type.read(self.redactor.restore(text))
                await asyncio.to_thread(check, reply)
            except ValueError as error:
                problem = explain(error) if isinstance(error, ValidationError) else str(error)
                if follow_up:
                    advice = tr("Try again, or choose a stronger model.")
                    raise ModelError(
                        tr(
                            "The model's reply couldn't be used, twice: {problem}. {advice}",
                            problem=problem,
                            advice=advice,
                        )
                    ) from error
                follow_up = [
                    Message(role="assistant", content=clip(text, min(_ECHOED_CHARS, self.model.context_tokens // 2))),
                    Message(role="user", content=f"That can't be used: {problem}. Send the whole corrected JSON."),
                ]
            else:
                return reply

    async def look(self, instructions: str, question: str, pictures: list[str]) -> str:
        await self._keep_within_limits()
        asked = Message(role="user", content=printable(self.redactor.redact(question)))
        return await self._send([Message(role="system", content=instructions), asked], {}, None, pictures)

    async def listen(self, recording: Recording, model: str) -> str:
        if not isinstance(self.model, Transcriber):
            raise Deaf(tr("The built-in model can't hear."))
        model = self.model.hearing(model)
        await self._keep_within_limits()
        note = _attached(f"{recording.seconds:.0f} s of sound for {model}", recording.mp3)
        call = Call([Message(role="user", content=note)], {})
        return await self._recorded(call, self.model.transcribe(recording, model))

    async def _complete(
        self, fit: Callable[[], list[Message]], form: dict[str, Any], on_text: OnText | None, pictures: Sequence[str]
    ) -> str:
        refits = 0
        while True:
            await self._keep_within_limits()
            try:
                return await self._send(await asyncio.to_thread(fit), form, on_text, pictures)
            except ContextOverflow:
                if (refits := refits + 1) > _REFITS:
                    raise

    async def _send(
        self, messages: list[Message], form: dict[str, Any], on_text: OnText | None, pictures: Sequence[str]
    ) -> str:
        """Pictures are data URLs. The record describes them, and keeps no copy."""
        sent, kept = list(messages), list(messages)
        if pictures:
            notes = [_attached("A picture", base64.b64decode(url.partition(",")[2])) for url in pictures]
            sent[1] = Message(role="user", content=messages[1]["content"], pictures=list(pictures))
            kept[1] = Message(role="user", content="\n".join([*notes, messages[1]["content"]]))
        return await self._recorded(Call(kept, form), self.model.complete(sent, form, on_text))

    async def _recorded(self, call: Call, reply: Awaitable[Completion]) -> str:
        self.calls.append(call)
        completion = await reply
        call.reply, used = completion.text, self.usage
        self.usage = UsageChanged(
            len(self.calls),
            used.input_tokens + completion.input_tokens,
            used.output_tokens + completion.output_tokens,
            None if used.dollars is None or completion.dollars is None else used.dollars + completion.dollars,
        )
        self._front.show(self.usage)
        return completion.text

    def _fit(self, role: str, prompt: str, variables: dict[str, Any], follow_up: list[Message]) -> list[Message]:
        window, system = self.model.context_tokens, render(role, variables) or ""
        fixed = estimate_tokens(system + json.dumps(follow_up))
        if (text := render(prompt, variables, window - min(window // _REPLY_SHARE, _MAX_REPLY_TOKENS) - fixed)) is None:
            raise FridayError(
                tr(
                    "This doesn't fit the model's window of {window:,} tokens. "
                    "Attach long text as a file, or choose a model with a larger window.",
                    window=window,
                )
            )
        messages = [Message(role="system", content=system), Message(role="user", content=text), *follow_up]
        return [
            Message(role=each["role"], content=printable(self.redactor.redact(each["content"]))) for each in messages
        ]

    async def _keep_within_limits(self) -> None:
        async with self._at_limit:
            calls, dollars = len(self.calls), self.usage.dollars or 0
            if calls < self._call_limit and dollars < self._dollar_limit:
                return
            spent = tr("1 model call") if calls == 1 else tr("{n:,} model calls", n=calls)
            spent = tr("{calls} and ${dollars:.2f}", calls=spent, dollars=dollars) if dollars else spent
            card = QuestionCard(
                tr("Keep going?"),
                tr("This task has used {spent}, which is its limit.", spent=spent),
                tr("Keep going"),
                tr("Stop"),
            )
            if not (await self._front.ask(card)).approved:
                setting = "task_call_limit" if calls >= self._call_limit else "task_dollar_limit"
                raise FridayError(
                    tr(
                        "The task ended at its limit, after {spent}. To allow more, raise {setting}.",
                        spent=spent,
                        setting=setting,
                    )
                )
            self._call_limit = calls + self._settings.task_call_limit
            self._dollar_limit = dollars + self._settings.task_dollar_limit


def _attached(what: str, content: bytes) -> str:
    return f"[{what}, {size(len(content))}, SHA-256 {hashlib.sha256(content).hexdigest()}]"
