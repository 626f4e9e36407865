"""A model at any OpenAI-compatible endpoint: what to send, when to try again, and what to learn from a refusal."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any

from friday_desktop.errors import ModelError
from friday_desktop.language import tr
from friday_desktop.llm.connection import Connection, Dropped
from friday_desktop.llm.failures import Complaint
from friday_desktop.llm.lessons import LessonBook, Lessons
from friday_desktop.llm.model import Blind, Completion, ContextOverflow, Deaf, Message, OnText, Recording
from friday_desktop.llm.prices import list_price, priced
from friday_desktop.llm.providers import Format
from friday_desktop.llm.reply import Reply

_PAUSES = (0.5, 1.5)  # before each retry, unless the endpoint names its own
_LONGEST_PAUSE = 30
_SMALLEST_WINDOW = 512


class ChatModel:
    """`context_tokens` is the user's own figure for the window, or 0."""

    def __init__(
        self,
        connection: Connection,
        name: str,
        *,
        is_small: bool = False,
        context_tokens: int = 0,
        book: LessonBook | None = None,
    ) -> None:
        self.connection, self.name, self.is_small = connection, name, is_small
        self._provider, self._book = connection.provider, book
        self._lessons = book.read() if book else Lessons()
        self._window_is_known = bool(context_tokens or self._lessons.context_tokens)
        self.context_tokens = context_tokens or self._lessons.context_tokens or self._provider.context_tokens

    async def complete(
        self, messages: Sequence[Message], schema: dict[str, Any], on_text: OnText | None = None
    ) -> Completion:
        if self._provider.prices:  # The table of prices loads while the model works.
            asyncio.get_running_loop().run_in_executor(None, list_price, self._provider, self.name)
        completion = await self._attempt(messages, schema, on_text)
        if not completion.text:  # JSON mode can leave a reply empty.
            empty, completion = completion, await self._attempt(messages, None, on_text)
            completion = Completion(
                completion.text,
                empty.input_tokens + completion.input_tokens,
                empty.output_tokens + completion.output_tokens,
                completion.dollars and completion.dollars + (empty.dollars or 0),
            )
        if not completion.text:
            raise ModelError(
                tr("{name} sent an empty reply twice. Try again, or choose another model.", name=self.name)
            )
        return completion

    def hearing(self, model: str) -> str:
        if not (model := model or self._provider.transcription_model):
            raise Deaf(tr("Friday knows no transcription model at {name}.", name=self._provider.name))
        return model

    async def transcribe(self, recording: Recording, model: str) -> Completion:
        pauses = list(_PAUSES)
        while True:
            try:
                text = await self.connection.transcription(model, recording.mp3)
            except Dropped:  # As when a server refuses an upload without reading it.
                if not pauses:
                    raise Deaf(tr("{address} hung up on the recording.", address=self.connection.base_url)) from None
                await asyncio.sleep(pauses.pop(0))
            except Complaint as complaint:
                if complaint.is_about_transcribing:
                    said = self.connection.quote(complaint)
                    raise Deaf(
                        tr(
                            "{address} doesn't transcribe with {model}{said}.",
                            address=self.connection.base_url,
                            model=model,
                            said=said,
                        )
                    ) from None
                await self._wait_out(complaint, pauses, model)
            else:
                price = 0 if self._provider.is_local else self._provider.transcription_prices.get(model)
                return Completion(text, 0, 0, price and price * recording.seconds / 60)

    async def close(self) -> None:
        await self.connection.close()

    async def _attempt(
        self, messages: Sequence[Message], schema: dict[str, Any] | None, on_text: OnText | None
    ) -> Completion:
        reply = await self._negotiate(messages, schema, on_text)
        if self._provider.loaded_models_path and not self._window_is_known:
            self._window_is_known = True
            if window := await self.connection.loaded_window(self.name):
                self.context_tokens = window
                await self._learn(context_tokens=window)
        if window := self._window_that_cut(messages, reply.usage.prompt_tokens or 0):
            raise await self._overflow(window)
        return await priced(reply, messages, self.name, self._provider)

    async def _negotiate(
        self, messages: Sequence[Message], schema: dict[str, Any] | None, on_text: OnText | None
    ) -> Reply:
        """Send ever plainer requests until one is taken. Only then is it certain what was refused."""
        refused, pauses = list(self._lessons.refused), list(_PAUSES)
        while True:
            form = next(form for form in self._provider.formats if form not in refused) if schema else "text"
            optional = {"stream_options": {"include_usage": True}, "stream": True, **self._provider.fields}
            optional = {name: value for name, value in optional.items() if name not in refused}
            request = {
                "model": self.name,
                "messages": list(map(_as_sent, messages)),
                **optional,
                **_asking_for(form, schema),
            }
            try:
                reply = await self.connection.chat(request, on_text)
            except Dropped:
                if not pauses:
                    raise
                await asyncio.sleep(pauses.pop(0))
            except Complaint as complaint:
                has_pictures = any("pictures" in message for message in messages)
                if complaint.is_overflow and has_pictures:  # That tells little about the window for text.
                    raise ModelError(
                        tr("The pictures are too much for {name}. Ask about fewer pages.", name=self.name)
                    ) from None
                if complaint.is_overflow:
                    raise await self._overflow(complaint.window) from None
                if complaint.is_about_pictures and has_pictures:
                    raise Blind(self.connection.quote(complaint)) from None
                if culprits := _culprits(complaint, list(optional), form):
                    refused += culprits
                else:
                    await self._wait_out(complaint, pauses, self.name)
            else:
                if set(refused) - set(self._lessons.refused):
                    await self._learn(refused=refused)
                return reply

    async def _wait_out(self, complaint: Complaint, pauses: list[float], model: str) -> None:
        """Use up one of the pauses, or raise if trying again wouldn't help."""
        if not (complaint.is_passing and pauses and (complaint.retry_after or 0) <= _LONGEST_PAUSE):
            raise self.connection.explain(complaint, model) from None
        pause = pauses.pop(0)
        await asyncio.sleep(pause if complaint.retry_after is None else complaint.retry_after)

    def _window_that_cut(self, messages: Sequence[Message], counted: int) -> int | None:
        """Some servers drop what doesn't fit and say nothing. It shows in their count of the prompt's tokens."""
        prompt = " ".join(message["content"] for message in messages)
        too_few = 0 < counted < 0.9 * len(re.findall(r"\w+", prompt))  # A word is at least one token.
        limit = round(counted / 1024) * 1024
        at_a_limit = limit > 0 and abs(counted - limit) <= 8
        if self._provider.cuts_prompts:
            could_overflow = len(prompt.encode(errors="replace")) > 2 * self.context_tokens
            if could_overflow and (too_few or (at_a_limit and limit == self.context_tokens)):
                return self.context_tokens
        return limit if too_few and at_a_limit else None

    async def _overflow(self, window: int | None) -> ContextOverflow:
        if window and _SMALLEST_WINDOW <= window < self.context_tokens:
            self.context_tokens = window
            await self._learn(context_tokens=window)
        else:  # Either the size is unknown, or it was known and the prompt's tokens were underestimated.
            self.context_tokens = max(_SMALLEST_WINDOW, int(self.context_tokens * (0.75 if window else 0.5)))
        return ContextOverflow(
            tr(
                "The request doesn't fit the context window of {name}. "
                "Shorten it, give the model a larger window, or choose another model.",
                name=self.name,
            )
        )

    async def _learn(self, **news: Any) -> None:
        self._lessons = self._lessons.model_copy(update=news)
        if self._book:
            await asyncio.to_thread(self._book.write, self._lessons)


def _culprits(complaint: Complaint, optional: list[str], form: Format) -> list[str]:
    """What to leave out of the next request: a field that the complaint names, or else the format."""
    if not complaint.may_be_about_the_form:
        return []
    for name in optional:
        if complaint.mentions(rf"\b{name}\b"):
            return [name, "stream_options"] if name == "stream" else [name]
    return [] if form == "text" else [form]


def _asking_for(form: Format, schema: dict[str, Any] | None) -> dict[str, Any]:
    if form == "json_schema":  # Not strict, which would forbid free-form objects and optional fields.
        return {"response_format": {"type": form, form: {"name": "reply", "schema": schema}}}
    return {"response_format": {"type": form}} if form == "json_object" else {}


def _as_sent(message: Message) -> dict[str, Any]:
    # A file name that isn't valid UTF-8 reaches us as lone surrogates.
    text = message["content"].encode(errors="backslashreplace").decode()
    pictures = [{"type": "image_url", "image_url": {"url": url}} for url in message.get("pictures", ())]
    return {"role": message["role"], "content": [*pictures, {"type": "text", "text": text}] if pictures else text}
