"""A reply, put together from the chunks of any provider."""

import re
from typing import Any

from pydantic import BaseModel

from friday_desktop.errors import ModelError
from friday_desktop.language import tr
from friday_desktop.llm.failures import Complaint
from friday_desktop.text import printable

_MOST_CHARACTERS = 500_000
_THINKING = re.compile(r"\s*<(think|thinking|thought)>.*?(</\1>|\Z)", re.DOTALL)


class _PromptDetails(BaseModel):
    cached_tokens: int | None = None


class Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    prompt_tokens_details: _PromptDetails | None = None
    cost: Any = None  # a number of dollars on OpenRouter, and other shapes elsewhere


class _Part(BaseModel):
    text: str = ""


class _Delta(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    message: _Delta | None = None
    finish_reason: str | None = None
    error: Any = None


class _Chunk(BaseModel):
    model: str | None = None
    choices: list[_Choice] | None = None
    usage: Usage | None = None
    error: Any = None


class Reply:
    def __init__(self) -> None:
        self.model = self.finish_reason = ""
        self.usage = Usage()
        self.content = self._thinking = self._refusal = ""

    def add(self, data: object) -> None:
        """Take in one chunk, or a whole reply that wasn't streamed."""
        chunk = _Chunk.model_validate(data[0] if isinstance(data, list) and data else data)
        choice = chunk.choices[0] if chunk.choices else _Choice()
        if error := chunk.error or choice.error:
            raise Complaint.inside_reply(error)
        delta = choice.delta or choice.message or _Delta()
        content = delta.content or ""
        self.content += content if isinstance(content, str) else "".join(part.text for part in content)
        self._thinking += delta.reasoning_content or delta.reasoning or ""
        self._refusal += delta.refusal or ""
        self.model, self.usage = chunk.model or self.model, chunk.usage or self.usage
        self.finish_reason = choice.finish_reason or self.finish_reason or ("stop" if choice.message else "")
        if self.characters > _MOST_CHARACTERS:
            raise ModelError(tr("The model kept writing without end. Try again, or choose another model."))

    @property
    def characters(self) -> int:
        return len(self.content) + len(self._thinking)

    def text(self) -> str:
        """What the model answered, without its thinking. Raises unless the reply is whole."""
        if self._refusal or self.finish_reason == "content_filter":
            reason = printable(self._refusal)[:300].rstrip(".") or tr("the provider's content filter stopped it")
            raise ModelError(tr("The model declined to answer ({reason}). Reword the request.", reason=reason))
        if self.finish_reason == "length":
            raise ModelError(
                tr("The model's reply hit its length limit. Ask for less at once, or choose another model.")
            )
        if self.finish_reason in ("", "error", "abort", "insufficient_system_resource"):
            raise ModelError(tr("The model's reply was cut off before its end. Try again."))
        answer = without_thinking(self.content)
        # Held to JSON from its first token, a thinking model can have its whole answer filed as thinking.
        thinking = self._thinking.strip()
        return thinking if not answer and thinking.startswith("{") and thinking.endswith("}") else answer


def without_thinking(content: str) -> str:
    """Drop leading thinking, whose opening tag may be missing. Tags inside the answer are the user's text."""
    if found := _THINKING.match(content):
        return content[found.end() :].strip()
    if not content.lstrip().startswith(("{", "```")) and (found := re.search(r"</think>(?=\s*(\n|\{\s*\"))", content)):
        return content[found.end() :].strip()
    return content.strip()
